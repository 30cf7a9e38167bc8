/* Looks glyphs up by key, and rasterises, packs and uploads those that are new. */
#include "atlas.h"

#include "engine/base/failure.h"
#include "engine/base/sort.h"
#include "renderer/resources/textures.h"

#include <string.h>

enum {
    FIRST_SIDE = 512,
    DEFAULT_SIDE = 1024,
    MAX_SIDE = 2048,
    MAX_TEXELS = 1 << 26,
    /* A blank border that is drawn with the glyph, so that its edges stay smooth when it is rotated
     * or scaled. */
    BORDER = 1
};

/* A key has just been written word by word, and reading it in wider pieces would stall. */
static inline uint32_t hash_key(const weft_glyph_key *key)
{
    const uint64_t factor = 0x9E3779B97F4A7C15u;
    uint64_t style = weft_float_key(key->size) * (uint64_t)0x85EBCA77u + key->face +
                     weft_float_key(key->outline) * (uint64_t)0xC2B2AE3Du +
                     weft_float_key(key->blur) * (uint64_t)0x27D4EB2Fu;
    uint64_t hash =
        (style + key->glyph * (uint64_t)0x9E3779B1u + weft_float_key(key->shift) / 4096) * factor;
    return (uint32_t)((hash ^ hash >> 32) * factor >> 32);
}

static inline bool same_key(const weft_glyph_key *a, const weft_glyph_key *b)
{
    return a->glyph == b->glyph && a->face == b->face && a->size == b->size &&
           a->shift == b->shift && a->outline == b->outline && a->blur == b->blur;
}

static bool add_page(weft_glyph_atlas *atlas, int min_side)
{
    int side = min_side > DEFAULT_SIDE                       ? MAX_SIDE
               : min_side > FIRST_SIDE || atlas->pages.count ? DEFAULT_SIDE
                                                             : FIRST_SIDE;
    size_t texels = atlas->texels + (size_t)side * (size_t)side;
    if (texels > MAX_TEXELS)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the glyph atlas is at its limit of %d texels; use fewer sizes of text, "
                         "and scale the labels instead",
                         MAX_TEXELS);
    uint32_t texture =
        weft_array_make_room(&atlas->pages, 1)
            ? weft_texture_acquire_unreduced(atlas->renderer,
                                             &(weft_texture_desc){.width = side, .height = side})
            : 0;
    if (!texture)
        return false;
    if (!weft_shelf_packer_begin_page(&atlas->packer, side, side)) {
        weft_texture_release(atlas->renderer, texture);
        return false;
    }
    atlas->pages.items[atlas->pages.count++] =
        weft_texture_label(atlas->renderer, texture, "the glyphs of labels", NULL);
    atlas->texels = texels;
    return true;
}

/* Finds room on the last page, or else on a new one, which is always large enough. */
static bool allocate_rect(weft_glyph_atlas *atlas, int width, int height, weft_pack_position *at)
{
    return weft_shelf_packer_add(&atlas->packer, width, height, at) ||
           (add_page(atlas, width > height ? width : height) &&
            weft_shelf_packer_add(&atlas->packer, width, height, at));
}

static bool store(weft_glyph_atlas *atlas, weft_glyph_image *image, bool is_in_color)
{
    const weft_coverage *coverage = &atlas->coverage;
    int width = coverage->width + 2 * BORDER, height = coverage->height + 2 * BORDER;
    size_t count = (size_t)coverage->width * (size_t)coverage->height;
    if (!count)
        return true;
    weft_pack_position at;
    if (!weft_array_reserve(&atlas->upload, count) || !allocate_rect(atlas, width, height, &at))
        return false;
    for (size_t i = 0; !is_in_color && i < count; i++)
        memset(&atlas->upload.items[i], coverage->pixels.items[i], sizeof(weft_color));
    image->texture = *weft_array_last(&atlas->pages);
    weft_image upload = {coverage->width, coverage->height,
                         is_in_color ? coverage->colors.items : atlas->upload.items};
    if (!weft_texture_write(atlas->renderer, image->texture, at.x + BORDER, at.y + BORDER, upload))
        return false;
    float side = (float)atlas->packer.width;
    image->area = (weft_rect){(float)(coverage->left - BORDER), (float)(coverage->top - BORDER),
                              (float)width, (float)height};
    image->uv = (weft_rect){(float)at.x / side, (float)at.y / side, (float)width / side,
                            (float)height / side};
    return true;
}

static bool rasterize(weft_coverage *coverage, const weft_face *face, const weft_glyph_key *key)
{
    return face->class->rasterize(face, key->glyph & ~WEFT_GLYPH_IN_COLOR, key->size, key->shift,
                                  coverage) &&
           weft_coverage_dilate(coverage, key->outline) && weft_coverage_blur(coverage, key->blur);
}

WEFT_COLD static const weft_glyph_image *add(weft_glyph_atlas *atlas, const weft_face *face,
                                             const weft_glyph_key *key)
{
    weft_atlas_glyph glyph = {.key = *key};
    bool ok = rasterize(&atlas->coverage, face, key) &&
              store(atlas, &glyph.image, key->glyph & WEFT_GLYPH_IN_COLOR) &&
              weft_array_push(&atlas->glyphs, glyph) &&
              weft_hash_map_insert(&atlas->by_key, hash_key(key), atlas->glyphs.count);
    return ok ? &weft_array_last(&atlas->glyphs)->image : NULL;
}

const weft_glyph_image *weft_atlas_glyph_image(weft_glyph_atlas *atlas, const weft_face *face,
                                               const weft_glyph_key *key)
{
    weft_hash_map_search search = weft_hash_map_find(&atlas->by_key, hash_key(key));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        const weft_atlas_glyph *glyph = &atlas->glyphs.items[found - 1];
        if (same_key(&glyph->key, key))
            return &glyph->image;
    }
    return add(atlas, face, key);
}

const weft_glyph_mask *weft_atlas_glyph_mask(weft_glyph_atlas *atlas, const weft_face *face,
                                             const weft_glyph_key *key)
{
    weft_hash_map_search search = weft_hash_map_find(&atlas->masks_by_key, hash_key(key));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        if (same_key(&atlas->masks.items[found - 1].key, key))
            return &atlas->masks.items[found - 1];
    }
    const weft_coverage *coverage = &atlas->coverage;
    if (!rasterize(&atlas->coverage, face, key))
        return NULL;
    const bool is_in_color = key->glyph & WEFT_GLYPH_IN_COLOR;
    size_t count =
        (size_t)coverage->width * (size_t)coverage->height * (is_in_color ? sizeof(weft_color) : 1);
    weft_glyph_mask mask = {*key,
                            {(float)coverage->left, (float)coverage->top, (float)coverage->width,
                             (float)coverage->height},
                            atlas->levels.count};
    if (!weft_array_make_room(&atlas->levels, count + 1) || !weft_array_push(&atlas->masks, mask) ||
        !weft_hash_map_insert(&atlas->masks_by_key, hash_key(key), atlas->masks.count))
        return NULL;
    memcpy(atlas->levels.items + atlas->levels.count,
           is_in_color ? (const void *)coverage->colors.items : coverage->pixels.items, count);
    atlas->levels.count += (uint32_t)count;
    return weft_array_last(&atlas->masks);
}

const weft_glyph_image *weft_atlas_find_tile(const weft_glyph_atlas *atlas, uint64_t digest)
{
    weft_hash_map_search search = weft_hash_map_find(&atlas->tiles_by_digest, (uint32_t)digest);
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        if (atlas->tiles.items[found - 1].digest == digest)
            return &atlas->tiles.items[found - 1].image;
    }
    return NULL;
}

const weft_glyph_image *weft_atlas_add_tile(weft_glyph_atlas *atlas, uint64_t digest,
                                            weft_image image)
{
    weft_pack_position at;
    if (!allocate_rect(atlas, image.width, image.height, &at))
        return NULL;
    float side = (float)atlas->packer.width;
    weft_atlas_tile tile = {digest,
                            {*weft_array_last(&atlas->pages),
                             .uv = {(float)(at.x + BORDER) / side, (float)(at.y + BORDER) / side,
                                    (float)(image.width - 2 * BORDER) / side,
                                    (float)(image.height - 2 * BORDER) / side}}};
    bool ok = weft_texture_write(atlas->renderer, tile.image.texture, at.x, at.y, image) &&
              weft_array_push(&atlas->tiles, tile) &&
              weft_hash_map_insert(&atlas->tiles_by_digest, (uint32_t)digest, atlas->tiles.count);
    return ok ? &weft_array_last(&atlas->tiles)->image : NULL;
}

void weft_atlas_clear(weft_glyph_atlas *atlas)
{
    for (uint32_t i = 0; i < atlas->pages.count; i++)
        weft_texture_release(atlas->renderer, atlas->pages.items[i]);
    weft_array_free(&atlas->glyphs);
    weft_array_free(&atlas->masks);
    weft_array_free(&atlas->tiles);
    weft_array_free(&atlas->levels);
    weft_hash_map_free(&atlas->by_key);
    weft_hash_map_free(&atlas->masks_by_key);
    weft_hash_map_free(&atlas->tiles_by_digest);
    weft_array_free(&atlas->pages);
    weft_shelf_packer_free(&atlas->packer);
    weft_coverage_free(&atlas->coverage);
    weft_array_free(&atlas->upload);
    *atlas = (weft_glyph_atlas){.renderer = atlas->renderer};
}
