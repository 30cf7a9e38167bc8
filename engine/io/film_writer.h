/* Encoders of animated images. Each takes frames of one size in turn, and gives the file's bytes.
 */
#ifndef ENGINE_IO_FILM_WRITER_H
#define ENGINE_IO_FILM_WRITER_H

#include "string_builder.h"

typedef struct weft_film_format {
    int frames_per_second; /* the most that players show at their true speed */
    /* The encoder appends to `file`, at the latest when it finishes. NULL after a report. */
    void *(*open)(weft_string_builder *file, int width, int height);
    /* The frame shows from the end of the last one until this many milliseconds into the film. */
    bool (*add)(void *encoder, weft_image frame, int end);
    bool (*finish)(void *encoder);
    void (*close)(void *encoder);
} weft_film_format;

/* A frame has up to 255 new colours, and is flattened onto black. */
extern const weft_film_format weft_gif_format;

/* Lossless, with alpha. It is all zeros in a build that cannot write WebP. */
extern const weft_film_format weft_webp_format;

#endif
