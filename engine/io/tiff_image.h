/* TIFF images, which only older particle emitter files hold. */
#ifndef ENGINE_IO_TIFF_IMAGE_H
#define ENGINE_IO_TIFF_IMAGE_H

#include "engine/base/mounts.h"

enum {
    WEFT_MAX_TIFF_SIDE = 4096,
    WEFT_MAX_TIFF_SIZE = 4 * WEFT_MAX_TIFF_SIDE * WEFT_MAX_TIFF_SIDE + (1 << 20) /* bytes */
};

/* The pixels are premultiplied. Returns an image with no pixels after a report. */
weft_image weft_tiff_decode(weft_bytes bytes);

#endif
