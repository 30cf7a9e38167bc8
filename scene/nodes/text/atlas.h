/* The glyph atlas caches rasterised glyphs in textures. It grows by whole pages, so a glyph never
 * moves while labels refer to it. */
#ifndef SCENE_NODES_TEXT_ATLAS_H
#define SCENE_NODES_TEXT_ATLAS_H

#include "engine/geometry/shelf_packer.h"
#include "face.h"

/* Everything that determines a glyph's pixels. Lengths are in pixels. It is hashed and compared as
 * bytes, so it must have no padding. */
typedef struct weft_glyph_key {
    uint32_t face, glyph; /* `face` is the face's serial number */
    float size, shift, outline, blur;
} weft_glyph_key;

typedef struct weft_atlas_glyph {
    weft_glyph_key key;
    weft_glyph_image image; /* its area is in pixels from the pen on the baseline */
} weft_atlas_glyph;

typedef struct weft_glyph_atlas {
    struct weft_renderer *renderer;
    WEFT_ARRAY(weft_atlas_glyph) glyphs;
    weft_hash_map by_key; /* to an index plus one */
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

/* Releases every page and all memory. The atlas can be used again. */
void weft_atlas_clear(weft_glyph_atlas *atlas);

#endif
