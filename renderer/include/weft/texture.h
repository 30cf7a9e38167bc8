/* Textures: images on the GPU, kept premultiplied. */
#ifndef WEFT_TEXTURE_H
#define WEFT_TEXTURE_H

#include <weft/engine.h>
#include <weft/image.h>

typedef struct weft_texture {
    uint64_t id;
} weft_texture;

typedef enum weft_filter {
    WEFT_FILTER_DEFAULT, /* linear for a texture; elsewhere, the texture's own */
    WEFT_FILTER_LINEAR,
    WEFT_FILTER_NEAREST
} weft_filter;

typedef enum weft_wrap {
    WEFT_WRAP_CLAMP,
    WEFT_WRAP_REPEAT,
    WEFT_WRAP_MIRROR
} weft_wrap;

typedef enum weft_pixel_format {
    WEFT_PIXELS_RGBA,
    WEFT_PIXELS_RGBA_PREMULTIPLIED,
    WEFT_PIXELS_RGB,
    WEFT_PIXELS_GRAY,
    WEFT_PIXELS_ALPHA /* white, with this coverage */
} weft_pixel_format;

typedef struct weft_texture_desc {
    /* An image file. Asking again for the same path and sampling gives the same texture. */
    const char *path;

    /* Or a size, with rows of pixels from the top; without pixels the texture is transparent. */
    int width, height;
    const void *pixels;
    size_t stride;            /* bytes from row to row; 0 means tightly packed */
    weft_pixel_format format; /* for a file, only WEFT_PIXELS_RGBA_PREMULTIPLIED has an effect */

    weft_filter filter;
    weft_wrap wrap;
    /* The linear filter uses mipmaps in any case. This asks for them with the nearest filter too,
     * in a user's shader, and for a texture that has been drawn into. */
    bool mipmaps;
} weft_texture_desc;

WEFT_API weft_texture weft_texture_create(weft_engine engine, const weft_texture_desc *desc);

/* Destroys the handle and removes the texture from the cache, so that the next request reads the
 * file again. */
WEFT_API bool weft_texture_destroy(weft_texture texture);

typedef struct weft_texture_update_desc {
    int x, y, width, height; /* in texels; the size defaults to the rest of the texture */
    const void *pixels;
    size_t stride;
    weft_pixel_format format;
} weft_texture_update_desc;

/* Replaces a rectangle of texels. It applies to the whole of a frame that has not ended yet. */
WEFT_API bool weft_texture_update(weft_texture texture, const weft_texture_update_desc *desc);

/* The texture's width and height, in texels. */
WEFT_API weft_vec2 weft_texture_size(weft_texture texture);

/* The file that the texture was loaded from, or "". The string lasts as long as the texture. */
WEFT_API const char *weft_texture_path(weft_texture texture);

/* Whether the texture is transparent because the GL context was lost, and it had been drawn into or
 * its file is missing. It stays lost until it is next updated or drawn into. */
WEFT_API bool weft_texture_is_lost(weft_texture texture);

/* Reads the texels back with straight alpha, waiting for the GPU. The caller owns the result. */
WEFT_API weft_image weft_texture_read_pixels(weft_texture texture);

#endif
