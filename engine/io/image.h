/* Image files, in addition to weft/image.h. The format is detected from the bytes, and the size in
 * the header is checked before any pixels are allocated. Every format is decoded to RGBA. The
 * decoders are declared in image_formats.h and aseprite.h. */
#ifndef ENGINE_IO_IMAGE_H
#define ENGINE_IO_IMAGE_H

#include "file.h"

#include <weft/image.h>

/* Whether the bytes begin with the header of an image format that Weft decodes. */
bool weft_is_image(const void *bytes, size_t size);

/* Whether they are an image of which weft_image_decode() gives all that there is to know. Other
 * images may have frames or layers, or be premultiplied. */
bool weft_is_plain_image(const void *bytes, size_t size);

typedef struct weft_image_options {
    const char *const *layers; /* of an Aseprite file; see weft_texture_desc */
    bool gives_premultiplied;
    bool is_premultiplied; /* in the file, even if that does not say so */
} weft_image_options;

/* Both take the preloaded image if there is one, and otherwise read and decode the file. */
weft_image weft_image_read(const weft_mounts *mounts, const char *path);
weft_image weft_image_read_with(const weft_mounts *mounts, const char *path,
                                weft_image_options options);

/* Returns a clear image, or one with no pixels after a report. */
weft_image weft_image_allocate(int width, int height);

static inline size_t weft_image_area(weft_image image)
{
    return (size_t)image.width * (size_t)image.height;
}

static inline weft_color *weft_row_of(weft_image image, int y)
{
    return image.pixels + (size_t)y * (size_t)image.width;
}

/* Animated images */

/* Receives each frame in turn, as the whole canvas, which is valid only during the call. */
typedef struct weft_frame_sink {
    bool (*add)(struct weft_frame_sink *sink, weft_image canvas, int milliseconds);
    bool wants_first_only;
    int loops; /* set by the decoder; 0 is for ever */
} weft_frame_sink;

/* Whether the bytes are a GIF or WebP file, which may have several frames. */
bool weft_is_animated_image(const void *bytes, size_t size);
bool weft_animated_image_decode(const void *bytes, size_t size, weft_frame_sink *sink);

/* The limit on an animation, which bounds the time that it takes to decode. */
bool weft_check_animation_size(int width, int height, size_t frame_count);

#endif
