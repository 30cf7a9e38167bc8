/* Turns a text layout into textured quads for one pixel density. */
#ifndef SCENE_NODES_TEXT_GLYPH_QUADS_H
#define SCENE_NODES_TEXT_GLYPH_QUADS_H

#include "atlas.h"
#include "layout.h"

#include <weft/draw.h>

#include <math.h>

/* The colours of one byte of text. The range's covers the span's, and that covers the label's own.
 * All zeros is no colour. */
typedef struct weft_text_color {
    weft_color span, range;
} weft_text_color;

/* Consecutive quads that make one command. */
typedef struct weft_glyph_run {
    uint32_t texture, shader;
    uint32_t count;
    uint32_t material;  /* retained from when it is first drawn */
    bool has_own_color; /* and so takes only the alpha of the node's colour */
} weft_glyph_run;

typedef struct weft_glyph_quads {
    WEFT_ARRAY(weft_quad) quads; /* shadows, then outlines, then glyphs */
    WEFT_ARRAY(weft_glyph_run) runs;
    weft_rect extent; /* around the quads and the layout's box */
    /* The pixels per unit to which the label's origin is snapped. It is 0, for no snapping, if any
     * glyph is drawn from a BMFont's page. */
    float grid;
} weft_glyph_quads;

static inline float weft_snap_to_grid(float length, float grid)
{
    return floorf(length * grid + 0.5f) / grid;
}

/* `colors` has a colour for each byte of the text, or is NULL. */
bool weft_glyph_quads_build(weft_glyph_quads *geometry, const weft_text_layout *layout,
                            const weft_text_color *colors, weft_glyph_atlas *atlas, float density);

#endif
