/* Lettering turns a layout into quads for one density of screen. */
#ifndef SCENE_NODES_TEXT_LETTERING_H
#define SCENE_NODES_TEXT_LETTERING_H

#include "atlas.h"
#include "layout.h"

#include <weft/draw.h>

#include <math.h>

/* Quads that make one command. */
typedef struct weft_glyph_run {
    uint32_t texture, shader;
    uint32_t count;
    uint32_t material;  /* held from when it is first drawn */
    bool has_own_color; /* takes only the alpha of the node's */
} weft_glyph_run;

typedef struct weft_lettering {
    WEFT_ARRAY(weft_quad) quads; /* shadows, then outlines, then glyphs */
    WEFT_ARRAY(weft_glyph_run) runs;
    weft_rect extent; /* around them and the layout's box */
    float grid; /* pixels to a unit, for the origin to settle on; 0 if a bitmap's glyph is shown */
} weft_lettering;

static inline float weft_snap_to_grid(float length, float grid)
{
    return floorf(length * grid + 0.5f) / grid;
}

/* `colors` has one for each byte of the text, or is NULL. */
bool weft_letter(weft_lettering *lettering, const weft_text_layout *layout,
                 const weft_color *colors, weft_glyph_atlas *atlas, float density);

#endif
