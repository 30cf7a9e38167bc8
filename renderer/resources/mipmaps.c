/* Lays out mipmaps, and computes them with a box filter. */
#include "mipmaps.h"

#include <string.h>

static int reduced(int length, int level)
{
    return (length + (1 << level) - 1) >> level;
}

int weft_mipmap_level_count(int width, int height)
{
    int count = 1;
    while (reduced(width, count - 1) > 1 || reduced(height, count - 1) > 1)
        count++;
    return count;
}

/* From level 2 on, each has a spare row for the rounding of its size. */
static weft_texel_rect level_rect(int width, int height, int level)
{
    weft_texel_rect rect = {0, 0, reduced(width, level), reduced(height, level)};
    if (level > 1) {
        rect.x = reduced(width, 1);
        rect.y = height / 2 - (height >> (level - 1)) + level - 2;
    }
    return rect;
}

weft_image weft_mipmap_block(int width, int height)
{
    weft_image block = {0};
    for (int level = 1; level < weft_mipmap_level_count(width, height); level++) {
        weft_texel_rect rect = level_rect(width, height, level);
        block.width = rect.x + rect.width > block.width ? rect.x + rect.width : block.width;
        block.height = rect.y + rect.height > block.height ? rect.y + rect.height : block.height;
    }
    return block;
}

/* Spreads a colour's channels over 16 bits each, so that four can be added at once. */
static uint64_t widen(const weft_color *color)
{
    uint32_t bytes;
    memcpy(&bytes, color, sizeof bytes);
    return (bytes & 0x00FF00FFu) | (uint64_t)(bytes & 0xFF00FF00u) << 24;
}

static void average_rows(weft_color *out, const weft_color *upper, const weft_color *lower,
                         int first, int end, int source_width)
{
    for (int x = first; x < end; x++) {
        int left = 2 * x, right = left + (left + 1 < source_width);
        uint64_t sum = widen(upper + left) + widen(upper + right) + widen(lower + left) +
                       widen(lower + right) + 0x0002000200020002u;
        sum = sum >> 2 & 0x00FF00FF00FF00FFu;
        uint32_t bytes = (uint32_t)(sum | sum >> 24);
        memcpy(out + x, &bytes, sizeof bytes);
    }
}

static weft_color *row_of(weft_image image, weft_texel_rect rect, int y)
{
    return image.pixels + (size_t)(rect.y + y) * (size_t)image.width + rect.x;
}

weft_texel_rect weft_mipmap_update(weft_image block, weft_image image, int level,
                                   weft_texel_rect area)
{
    weft_image source = level > 1 ? block : image;
    weft_texel_rect from = level_rect(image.width, image.height, level > 1 ? level - 1 : 0),
                    to = level_rect(image.width, image.height, level);
    int left = area.x >> level, right = reduced(area.x + area.width, level);
    int top = area.y >> level, bottom = reduced(area.y + area.height, level);
    for (int y = top; y < bottom; y++)
        average_rows(row_of(block, to, y), row_of(source, from, 2 * y),
                     row_of(source, from, 2 * y + (2 * y + 1 < from.height)), left, right,
                     from.width);
    return (weft_texel_rect){to.x + left, to.y + top, right - left, bottom - top};
}
