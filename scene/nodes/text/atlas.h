/* The glyph atlas caches rasterised glyphs, and the tiles of flattened labels, in textures. It
 * grows by whole pages, so nothing moves while labels refer to it. For flattening it also caches
 * glyphs as masks, which stay in memory. */
#ifndef SCENE_NODES_TEXT_ATLAS_H
#define SCENE_NODES_TEXT_ATLAS_H

#include "engine/geometry/shelf_packer.h"
#include "face.h"

#include <weft/image.h>

/* In a key's `glyph`: asks for the glyph's own colours, in place of white. */
#define WEFT_GLYPH_IN_COLOR 0x80000000u

/* Everything that determines a glyph's pixels. Lengths are in pixels. It has no padding. */
typedef struct weft_glyph_key {
    uint32_t face, glyph; /* `face` is the face's serial number */
    float size, shift, outline, blur;
} weft_glyph_key;

typedef struct weft_atlas_glyph {
    weft_glyph_key key;
    weft_glyph_image image; /* its area is in pixels from the pen on the baseline */
} weft_atlas_glyph;

typedef struct weft_glyph_mask {
    weft_glyph_key key;
    weft_rect area;       /* in whole pixels from the pen on the baseline */
    uint32_t first_level; /* of its rows, in the atlas's `levels`; four a pixel if in colour */
} weft_glyph_mask;

typedef struct weft_atlas_tile {
    uint64_t digest; /* of all that it shows */
    weft_glyph_image image;
} weft_atlas_tile;

typedef struct weft_glyph_atlas {
    struct weft_renderer *renderer;
    WEFT_ARRAY(weft_atlas_glyph) glyphs;
    WEFT_ARRAY(weft_glyph_mask) masks;
    WEFT_ARRAY(weft_atlas_tile) tiles;
    weft_hash_map by_key, masks_by_key, tiles_by_digest; /* to an index plus one */
    WEFT_ARRAY(uint8_t) levels;
    weft_indices pages;
    weft_shelf_packer packer; /* of the last page; the others take no more glyphs */
    size_t texels;            /* in all the pages */
    weft_coverage coverage;
    WEFT_ARRAY(weft_color) upload;
} weft_glyph_atlas;

/* Finds a glyph, and rasterises it first if it is not in the atlas. The result is valid until the
 * next call, and is NULL after a report. */
const weft_glyph_image *weft_atlas_glyph_image(weft_glyph_atlas *atlas, const weft_face *face,
                                               const weft_glyph_key *key);

/* The same, for a glyph's mask. */
const weft_glyph_mask *weft_atlas_glyph_mask(weft_glyph_atlas *atlas, const weft_face *face,
                                             const weft_glyph_key *key);

/* The first returns NULL if there is no such tile, and the second after a report. The outermost
 * pixels of `image` serve only the filter, and lie outside the result's `uv`. */
const weft_glyph_image *weft_atlas_find_tile(const weft_glyph_atlas *atlas, uint64_t digest);
const weft_glyph_image *weft_atlas_add_tile(weft_glyph_atlas *atlas, uint64_t digest,
                                            weft_image image);

/* The memory of its pages and masks, in texels. */
static inline size_t weft_atlas_size(const weft_glyph_atlas *atlas)
{
    return atlas->texels + atlas->levels.count / sizeof(weft_color);
}

/* Releases every page and all memory. The atlas can be used again. */
void weft_atlas_clear(weft_glyph_atlas *atlas);

#endif
