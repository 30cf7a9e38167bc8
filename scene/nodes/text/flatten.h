/* Flattening composites a label's shadow, outline and glyphs into one image, so that nothing shows
 * through or doubles where they overlap and are translucent. The image is cut into tiles, which the
 * atlas caches by their content. So labels that look alike share them, a fade makes them only once,
 * and a change to a long text makes only those that it touches. */
#ifndef SCENE_NODES_TEXT_FLATTEN_H
#define SCENE_NODES_TEXT_FLATTEN_H

#include "atlas.h"

#include "engine/math/tint.h"

enum {
    /* In pixels. A tile is stored with one more of its neighbours' all round, for the filter. */
    WEFT_TEXT_TILE_WIDTH = 254,
    WEFT_TEXT_TILE_HEIGHT = 62
};

typedef enum weft_glyph_part {
    WEFT_GLYPH_SHADOW,
    WEFT_GLYPH_OUTLINE,
    WEFT_GLYPH_FILL
} weft_glyph_part;

/* One part of one glyph. All before `face` is hashed as bytes, so that must have no padding. */
typedef struct weft_glyph_stamp {
    weft_glyph_key key;
    weft_rect area; /* in pixels */
    weft_color color;
    uint8_t opacity; /* of the whole glyph, with its outline and shadow */
    uint8_t part;
    bool is_from_page, is_nearest;
    const weft_face *face;
    uint32_t first_level; /* of its mask, unless it is from a BMFont's page */
} weft_glyph_stamp;

typedef struct weft_flattener {
    WEFT_ARRAY(weft_glyph_stamp) stamps;  /* shadows, then outlines, then glyphs */
    weft_indices touching;                /* the stamps on the tile in hand */
    WEFT_ARRAY(weft_tint) pixels, shadow; /* premultiplied */
} weft_flattener;

/* The stamps' picture within `area`, which is on whole pixels and no larger than a tile. The result
 * is valid until the atlas changes, and is NULL after a report. */
const weft_glyph_image *weft_flatten_tile(weft_flattener *flattener, weft_glyph_atlas *atlas,
                                          weft_rect area);

void weft_flattener_free(weft_flattener *flattener);

#endif
