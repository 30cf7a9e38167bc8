/* Converts pixel formats on the CPU, so that the back end never sees rows of an odd length. */
#include "pixels.h"

#include "engine/base/array.h"
#include "engine/base/failure.h"
#include "engine/math/tint.h"

static const size_t bytes_per_pixel[] = {
    [WEFT_PIXELS_RGBA] = 4,  [WEFT_PIXELS_RGBA_PREMULTIPLIED] = 4,
    [WEFT_PIXELS_RGB] = 3,   [WEFT_PIXELS_GRAY] = 1,
    [WEFT_PIXELS_ALPHA] = 1,
};

static weft_color convert(const uint8_t *in, weft_pixel_format format)
{
    switch (format) {
    case WEFT_PIXELS_RGBA:
        return weft_color_premultiply((weft_color){in[0], in[1], in[2], in[3]});
    case WEFT_PIXELS_RGBA_PREMULTIPLIED:
        return (weft_color){in[0], in[1], in[2], in[3]};
    case WEFT_PIXELS_RGB:
        return (weft_color){in[0], in[1], in[2], 255};
    default:
        return (weft_color){in[0], in[0], in[0], format == WEFT_PIXELS_ALPHA ? in[0] : 255};
    }
}

static bool check_layout(const weft_texture_update_desc *desc)
{
    if (!desc->pixels || (size_t)desc->format >= WEFT_COUNT_OF(bytes_per_pixel))
        return weft_fail(WEFT_ERROR_ARGUMENT, "pixels must be given, in a WEFT_PIXELS_ format");
    size_t row = (size_t)desc->width * bytes_per_pixel[desc->format];
    return !desc->stride || desc->stride >= row ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a stride of %zu bytes is less than a row's %zu",
                     desc->stride, row);
}

weft_image weft_pixels_convert(const weft_texture_update_desc *desc)
{
    size_t width = (size_t)desc->width, height = (size_t)desc->height;
    weft_color *pixels = check_layout(desc) ? weft_allocate(width * height, sizeof *pixels) : NULL;
    if (!pixels)
        return (weft_image){0};
    size_t step = bytes_per_pixel[desc->format],
           stride = desc->stride ? desc->stride : width * step;
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = (const uint8_t *)desc->pixels + y * stride;
        for (size_t x = 0; x < width; x++)
            pixels[y * width + x] = convert(row + x * step, desc->format);
    }
    return (weft_image){desc->width, desc->height, pixels};
}
