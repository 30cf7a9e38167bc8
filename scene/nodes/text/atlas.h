/* The glyph atlas. It grows by whole pages, so a glyph never moves while labels point at it. */
#ifndef SCENE_NODES_TEXT_ATLAS_H
#define SCENE_NODES_TEXT_ATLAS_H

#include "face.h"

/* All that decides a glyph's pixels, with no padding. Lengths are pixels. */
typedef struct weft_glyph_key {
    uint32_t face, glyph; /* the first is a serial */
    float size, shift, outline, blur;
} weft_glyph_key;

typedef struct weft_atlas_glyph {
    weft_glyph_key key;
    weft_glyph_picture picture; /* in pixels from the pen on the baseline */
} weft_atlas_glyph;

/* A row of glyphs of like height, on the last page. */
typedef struct weft_atlas_shelf {
    int y, height, used;
} weft_atlas_shelf;

typedef struct weft_glyph_atlas {
    struct weft_renderer *renderer;
    WEFT_ARRAY(weft_atlas_glyph) glyphs;
    weft_hash_map by_key; /* to an index plus one */
    weft_indices pages;
    WEFT_ARRAY(weft_atlas_shelf) shelves;
    int side;      /* of the last page */
    size_t texels; /* of all */
    weft_coverage coverage;
    WEFT_ARRAY(weft_color) upload;
} weft_glyph_atlas;

/* Rasterises the glyph unless it is there. Valid until the next call; NULL after a report. */
const weft_glyph_picture *weft_atlas_picture(weft_glyph_atlas *atlas, const weft_face *face,
                                             const weft_glyph_key *key);

/* Gives up every page and all memory. The atlas can be used again. */
void weft_atlas_clear(weft_glyph_atlas *atlas);

#endif
