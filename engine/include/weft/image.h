/* Images in main memory. Weft reads PNG, JPEG, BMP, TGA and GIF, and writes PNG. */
#ifndef WEFT_IMAGE_H
#define WEFT_IMAGE_H

#include <weft/geometry.h>

/* The rows run from top to bottom with no padding, and alpha is straight. Free an image that Weft
 * returned with weft_image_destroy(). After a failure, `pixels` is NULL. */
typedef struct weft_image {
    int width, height;
    weft_color *pixels;
} weft_image;

WEFT_API weft_image weft_image_load(const char *path);

/* Like weft_image_load(), but decodes a file that is already in memory. */
WEFT_API weft_image weft_image_decode(const void *bytes, size_t size);

/* Writes a PNG. A failure leaves an existing file as it was. */
WEFT_API bool weft_image_save(weft_image image, const char *path);

WEFT_API void weft_image_destroy(weft_image image);

#endif
