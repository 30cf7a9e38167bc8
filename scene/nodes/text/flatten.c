/* Composites stamps into a tile. A stamp replaces what lies under it as far as it covers it, and is
 * not blended over it. That is what keeps overlapping outlines from doubling, and an outline from
 * showing through its glyph. Only the shadow shows through a translucent outline. */
#include "flatten.h"

#include "engine/math/affine.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static bool overlaps(weft_rect a, weft_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static weft_glyph_stamp stamp_within(const weft_flattener *flattener, uint32_t i, weft_rect tile)
{
    weft_glyph_stamp stamp = flattener->stamps.items[flattener->touching.items[i]];
    stamp.area.x -= tile.x;
    stamp.area.y -= tile.y;
    return stamp;
}

static uint64_t digest_of(const weft_flattener *flattener, weft_rect tile)
{
    uint64_t digest = (uint64_t)tile.width << 32 | (uint64_t)tile.height;
    for (uint32_t i = 0; i < flattener->touching.count; i++) {
        weft_glyph_stamp stamp = stamp_within(flattener, i, tile);
        digest = XXH64(&stamp, offsetof(weft_glyph_stamp, is_nearest) + sizeof(bool), digest);
    }
    return digest;
}

static inline float level_at(const uint8_t *levels, weft_rect area, int x, int y)
{
    int width = (int)area.width;
    return x >= 0 && y >= 0 && x < width && y < (int)area.height ? (float)levels[y * width + x] : 0;
}

/* A mask has the tile's scale, but a shadow's offset can put it between pixels. */
static inline float sample_mask(const uint8_t *levels, weft_rect area, weft_vec2 shift, int x,
                                int y)
{
    float level = level_at(levels, area, x, y);
    if (shift.x == 0 && shift.y == 0)
        return level / 255;
    float lower = level + (level_at(levels, area, x - 1, y) - level) * shift.x;
    float upper = level_at(levels, area, x, y - 1) * (1 - shift.x) +
                  level_at(levels, area, x - 1, y - 1) * shift.x;
    return (lower + (upper - lower) * shift.y) / 255;
}

static weft_tint color_at(const uint8_t *levels, weft_rect area, int x, int y)
{
    if (x >= (int)area.width || y >= (int)area.height)
        return (weft_tint){0};
    const uint8_t *texel = levels + sizeof(weft_color) * (size_t)(y * (int)area.width + x);
    return (weft_tint){(float)texel[0] / 255, (float)texel[1] / 255, (float)texel[2] / 255,
                       (float)texel[3] / 255};
}

static inline weft_tint sample(const weft_glyph_atlas *atlas, const weft_glyph_stamp *stamp,
                               weft_vec2 corner, int x, int y)
{
    weft_rect area = stamp->area;
    if (stamp->is_from_page) {
        weft_vec2 point = {((float)x + 0.5f - area.x) / area.width,
                           ((float)y + 0.5f - area.y) / area.height};
        return stamp->face->class->sample(stamp->face, stamp->key.glyph, point, stamp->key.size,
                                          stamp->is_nearest);
    }
    if (stamp->key.glyph & WEFT_GLYPH_IN_COLOR)
        return color_at(atlas->levels.items + stamp->first_level, area, x - (int)corner.x,
                        y - (int)corner.y);
    float cover = sample_mask(atlas->levels.items + stamp->first_level, area,
                              (weft_vec2){area.x - corner.x, area.y - corner.y}, x - (int)corner.x,
                              y - (int)corner.y);
    return (weft_tint){cover, cover, cover, cover};
}

static inline weft_tint add_scaled(weft_tint sum, weft_tint color, float weight)
{
    return (weft_tint){sum.r + color.r * weight, sum.g + color.g * weight, sum.b + color.b * weight,
                       sum.a + color.a * weight};
}

static void composite(weft_flattener *flattener, const weft_glyph_atlas *atlas,
                      const weft_glyph_stamp *stamp, weft_rect tile)
{
    weft_rect area = stamp->area;
    weft_vec2 corner = {floorf(area.x), floorf(area.y)};
    int right = (int)fminf(ceilf(area.x + area.width), tile.width);
    int bottom = (int)fminf(ceilf(area.y + area.height), tile.height);
    weft_tint paint = weft_tint_multiply(WEFT_NO_TINT, stamp->color, (float)stamp->opacity / 255);
    paint = (weft_tint){paint.r * paint.a, paint.g * paint.a, paint.b * paint.a, paint.a};
    float clarity = stamp->part == WEFT_GLYPH_OUTLINE ? 1 - (float)stamp->color.a / 255 : 0;
    for (int y = (int)fmaxf(corner.y, 0); y < bottom; y++) {
        for (int x = (int)fmaxf(corner.x, 0); x < right; x++) {
            weft_tint ink = sample(atlas, stamp, corner, x, y);
            if (ink.a == 0)
                continue;
            int i = y * (int)tile.width + x;
            weft_tint *pixel = &flattener->pixels.items[i];
            *pixel = add_scaled(
                (weft_tint){ink.r * paint.r, ink.g * paint.g, ink.b * paint.b, ink.a * paint.a},
                *pixel, 1 - ink.a);
            if (stamp->part == WEFT_GLYPH_SHADOW)
                flattener->shadow.items[i] = *pixel;
            else
                *pixel = add_scaled(*pixel, flattener->shadow.items[i], ink.a * clarity);
        }
    }
}

static uint8_t to_byte(float value)
{
    return (uint8_t)weft_min(value * 255 + 0.5f, 255);
}

static const weft_glyph_image *add_tile(weft_flattener *flattener, weft_glyph_atlas *atlas,
                                        weft_rect tile, uint64_t digest)
{
    size_t count = (size_t)tile.width * (size_t)tile.height;
    if (!weft_array_reserve(&flattener->pixels, count) ||
        !weft_array_reserve(&flattener->shadow, count) ||
        !weft_array_reserve(&atlas->upload, count))
        return NULL;
    memset(flattener->pixels.items, 0, count * sizeof(weft_tint));
    memset(flattener->shadow.items, 0, count * sizeof(weft_tint));
    for (uint32_t i = 0; i < flattener->touching.count; i++) {
        weft_glyph_stamp stamp = stamp_within(flattener, i, tile);
        composite(flattener, atlas, &stamp, tile);
    }
    for (size_t i = 0; i < count; i++) {
        weft_tint pixel = flattener->pixels.items[i];
        atlas->upload.items[i] =
            (weft_color){to_byte(pixel.r), to_byte(pixel.g), to_byte(pixel.b), to_byte(pixel.a)};
    }
    return weft_atlas_add_tile(
        atlas, digest, (weft_image){(int)tile.width, (int)tile.height, atlas->upload.items});
}

const weft_glyph_image *weft_flatten_tile(weft_flattener *flattener, weft_glyph_atlas *atlas,
                                          weft_rect area)
{
    static const weft_glyph_image blank;
    weft_rect tile = {area.x - 1, area.y - 1, area.width + 2, area.height + 2};
    flattener->touching.count = 0;
    for (uint32_t i = 0; i < flattener->stamps.count; i++) {
        if (overlaps(flattener->stamps.items[i].area, tile) &&
            !weft_array_push(&flattener->touching, i))
            return NULL;
    }
    if (!flattener->touching.count)
        return &blank;
    uint64_t digest = digest_of(flattener, tile);
    const weft_glyph_image *found = weft_atlas_find_tile(atlas, digest);
    return found ? found : add_tile(flattener, atlas, tile, digest);
}

void weft_flattener_free(weft_flattener *flattener)
{
    weft_array_free(&flattener->stamps);
    weft_array_free(&flattener->touching);
    weft_array_free(&flattener->pixels);
    weft_array_free(&flattener->shadow);
}
