/* Finds glyphs by key, and packs new ones on shelves. */
#include "atlas.h"

#include "engine/base/failure.h"
#include "renderer/resources/textures.h"
#include "engine/math/affine.h"
#include "engine/math/tint.h"

enum {
    FIRST_SIDE = 512,
    USUAL_SIDE = 1024,
    LARGEST_SIDE = 2048,
    MAX_TEXELS = 1 << 26,
    SHELF_STEP = 4,
    BORDER = 1 /* blank, and drawn too, so that a turned or scaled glyph has smooth edges */
};

static uint32_t hash_key(const weft_glyph_key *key)
{
    uint32_t words[6];
    uint64_t hash = 0;
    _Static_assert(sizeof words == sizeof *key, "the whole key is hashed");
    memcpy(words, key, sizeof words);
    for (size_t i = 0; i < WEFT_COUNT_OF(words); i++)
        hash = (hash + words[i]) * 0x9E3779B97F4A7C15u;
    return (uint32_t)(hash >> 32);
}

static bool add_page(weft_glyph_atlas *atlas, int least_side)
{
    int side = least_side > USUAL_SIDE                         ? LARGEST_SIDE
               : least_side > FIRST_SIDE || atlas->pages.count ? USUAL_SIDE
                                                               : FIRST_SIDE;
    size_t texels = atlas->texels + (size_t)side * (size_t)side;
    if (texels > MAX_TEXELS)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the glyph atlas is at its limit of %d texels; use fewer sizes of text, "
                         "and scale the labels instead",
                         MAX_TEXELS);
    weft_texture_desc desc = {.width = side, .height = side};
    uint32_t texture =
        weft_array_make_room(&atlas->pages, 1) ? weft_texture_acquire(atlas->renderer, &desc) : 0;
    if (!texture)
        return false;
    atlas->pages.items[atlas->pages.count++] = texture;
    atlas->shelves.count = 0;
    atlas->side = side;
    atlas->texels = texels;
    return true;
}

/* One that has room, and is at most half as tall again as is needed; or NULL. */
static weft_atlas_shelf *find_shelf(weft_glyph_atlas *atlas, int width, int height)
{
    int wanted = (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP, bottom = 0;
    for (uint32_t i = 0; i < atlas->shelves.count; i++) {
        weft_atlas_shelf *shelf = &atlas->shelves.items[i];
        if (shelf->height >= height && shelf->height <= wanted + wanted / 2 &&
            shelf->used + width <= atlas->side)
            return shelf;
        bottom = shelf->y + shelf->height;
    }
    bool is_full = width > atlas->side || bottom + wanted > atlas->side;
    if ((is_full && !add_page(atlas, width > wanted ? width : wanted)) ||
        !weft_array_push(&atlas->shelves, (weft_atlas_shelf){is_full ? 0 : bottom, wanted, 0}))
        return NULL;
    return weft_array_last(&atlas->shelves);
}

static bool store(weft_glyph_atlas *atlas, weft_glyph_picture *picture)
{
    const weft_coverage *coverage = &atlas->coverage;
    int width = coverage->width + 2 * BORDER, height = coverage->height + 2 * BORDER;
    size_t count = (size_t)coverage->width * (size_t)coverage->height;
    if (!count)
        return true;
    weft_atlas_shelf *shelf =
        weft_array_reserve(&atlas->upload, count) ? find_shelf(atlas, width, height) : NULL;
    if (!shelf)
        return false;
    for (size_t i = 0; i < count; i++)
        memset(&atlas->upload.items[i], coverage->pixels.items[i], sizeof(weft_color));
    picture->texture = *weft_array_last(&atlas->pages);
    weft_image image = {coverage->width, coverage->height, atlas->upload.items};
    if (!weft_texture_write(atlas->renderer, picture->texture, shelf->used + BORDER,
                            shelf->y + BORDER, image))
        return false;
    float side = (float)atlas->side;
    picture->area = (weft_rect){(float)(coverage->left - BORDER), (float)(coverage->top - BORDER),
                                (float)width, (float)height};
    picture->uv = (weft_rect){(float)shelf->used / side, (float)shelf->y / side,
                              (float)width / side, (float)height / side};
    shelf->used += width;
    return true;
}

WEFT_COLD static const weft_glyph_picture *add(weft_glyph_atlas *atlas, const weft_face *face,
                                               const weft_glyph_key *key)
{
    weft_atlas_glyph glyph = {.key = *key};
    weft_coverage *coverage = &atlas->coverage;
    bool ok = face->class->rasterize(face, key->glyph, key->size, key->shift, coverage) &&
              weft_coverage_thicken(coverage, key->outline) &&
              weft_coverage_blur(coverage, key->blur) && store(atlas, &glyph.picture) &&
              weft_array_push(&atlas->glyphs, glyph) &&
              weft_hash_map_insert(&atlas->by_key, hash_key(key), atlas->glyphs.count);
    return ok ? &weft_array_last(&atlas->glyphs)->picture : NULL;
}

const weft_glyph_picture *weft_atlas_picture(weft_glyph_atlas *atlas, const weft_face *face,
                                             const weft_glyph_key *key)
{
    weft_hash_map_search search = weft_hash_map_find(&atlas->by_key, hash_key(key));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        const weft_atlas_glyph *glyph = &atlas->glyphs.items[found - 1];
        if (weft_same_bytes(&glyph->key, key, sizeof *key))
            return &glyph->picture;
    }
    return add(atlas, face, key);
}

void weft_atlas_clear(weft_glyph_atlas *atlas)
{
    for (uint32_t i = 0; i < atlas->pages.count; i++)
        weft_texture_release(atlas->renderer, atlas->pages.items[i]);
    weft_array_free(&atlas->glyphs);
    weft_hash_map_free(&atlas->by_key);
    weft_array_free(&atlas->pages);
    weft_array_free(&atlas->shelves);
    weft_coverage_free(&atlas->coverage);
    weft_array_free(&atlas->upload);
    *atlas = (weft_glyph_atlas){.renderer = atlas->renderer};
}
