/* Most pages are drawn as they are. Those that keep their glyphs in one channel become white. */
#include "bitmap_page.h"

#include "engine/base/failure.h"
#include "engine/io/image.h"
#include "renderer/resources/textures.h"
#include "engine/math/affine.h"
#include "engine/math/tint.h"

enum {
    RED,
    ALPHA = 3
};

static size_t texel_count(weft_image image)
{
    return (size_t)image.width * (size_t)image.height;
}

/* White on black with no alpha, as an 8-bit export is. */
static bool is_grey_mask(weft_image image)
{
    bool has_black = false, has_light = false;
    for (size_t i = 0; i < texel_count(image); i++) {
        weft_color texel = image.pixels[i];
        if (texel.a != 255 || texel.r != texel.g || texel.r != texel.b)
            return false;
        has_black |= texel.r == 0;
        has_light |= texel.r != 0;
    }
    return has_black && has_light;
}

static uint8_t median(weft_color texel)
{
    uint8_t low = texel.r < texel.g ? texel.r : texel.g, high = texel.r ^ texel.g ^ low;
    return texel.b < low ? low : texel.b > high ? high : texel.b;
}

static bool make_page(weft_bitmap_page *page, weft_renderer *renderer, const weft_bmfont *font,
                      weft_image image, weft_texture_desc *desc, int channel)
{
    bool is_field = font->distance_range > 0, has_median = is_field && font->is_multichannel;
    if (channel == WEFT_ALL_CHANNELS && !has_median)
        channel = is_grey_mask(image) ? RED : is_field ? ALPHA : channel;
    page->width = image.width;
    page->height = image.height;
    page->levels = weft_allocate(texel_count(image), 1);
    if (!page->levels)
        return false;
    for (size_t i = 0; i < texel_count(image); i++) {
        const uint8_t *texel = (const uint8_t *)&image.pixels[i];
        page->levels[i] = has_median ? median(image.pixels[i])
                                     : texel[channel == WEFT_ALL_CHANNELS ? ALPHA : channel];
    }
    /* Distances must not be multiplied by whatever is in alpha. */
    if (has_median)
        desc->format = WEFT_PIXELS_RGBA_PREMULTIPLIED;
    else if (channel != WEFT_ALL_CHANNELS)
        *desc = (weft_texture_desc){NULL,
                                    image.width,
                                    image.height,
                                    page->levels,
                                    .format = WEFT_PIXELS_ALPHA,
                                    .filter = desc->filter};
    page->texture = weft_texture_acquire(renderer, desc);
    return page->texture != 0;
}

bool weft_bitmap_page_load(weft_bitmap_page *page, weft_renderer *renderer, const weft_bmfont *font,
                           weft_texture_desc desc, int channel)
{
    weft_image image = weft_image_read(weft_renderer_mounts(renderer), desc.path);
    bool ok = image.pixels && make_page(page, renderer, font, image, &desc, channel);
    weft_image_destroy(image);
    return ok;
}

void weft_bitmap_page_free(weft_bitmap_page *page, weft_renderer *renderer)
{
    if (page->texture)
        weft_texture_release(renderer, page->texture);
    weft_free(page->levels);
}

static float level_at(const weft_bitmap_page *page, weft_rect source, float x, float y)
{
    bool is_inside = x >= source.x && y >= source.y && x < source.x + source.width &&
                     y < source.y + source.height;
    return is_inside ? (float)page->levels[(size_t)y * (size_t)page->width + (size_t)x] / 255 : 0;
}

float weft_bitmap_page_level(const weft_bitmap_page *page, weft_rect source, weft_vec2 point)
{
    float x = floorf(point.x - 0.5f), y = floorf(point.y - 0.5f);
    float across = point.x - 0.5f - x, down = point.y - 0.5f - y, level = 0;
    for (int row = 0; row < 2; row++)
        level +=
            (row ? down : 1 - down) * ((1 - across) * level_at(page, source, x, y + (float)row) +
                                       across * level_at(page, source, x + 1, y + (float)row));
    return level;
}
