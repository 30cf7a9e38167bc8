/* Turns a text layout into textured quads for one raster scale. */
#ifndef SCENE_NODES_TEXT_GLYPH_QUADS_H
#define SCENE_NODES_TEXT_GLYPH_QUADS_H

#include "engine/math/affine.h"
#include "flatten.h"
#include "layout.h"

#include <weft/draw.h>

#include <math.h>

enum {
    WEFT_MAX_EM_PIXELS = 512 /* larger text is rasterised at this size, and magnified */
};

/* Consecutive quads that make one command. */
typedef struct weft_glyph_run {
    uint32_t texture, shader;
    uint32_t count;
    uint32_t material;  /* retained from when it is first drawn */
    weft_filter filter; /* unless the node has one */
    bool has_own_color; /* and so takes only the alpha of the node's colour */
} weft_glyph_run;

typedef struct weft_glyph_quads {
    WEFT_ARRAY(weft_quad) quads; /* shadows, then outlines, then glyphs; or else tiles */
    WEFT_ARRAY(weft_glyph_run) runs;
    weft_box bounds; /* around the quads and the layout's box */
    /* The pixels per unit to which its lines are snapped. It is 0 if any glyph is from a BMFont's
     * page, and then the label's origin is not snapped. */
    float grid;
    weft_filter filter; /* of the first font, which its glyphs in the atlas follow */
    bool has_page_glyphs, has_atlas_glyphs, has_icons, has_effects, has_translucent_parts;
    bool has_uneven_shadow; /* it is translucent, and the quads of its glyphs overlap */
    bool is_abandoned;      /* it would have passed the atlas's budget, and must not be used */
} weft_glyph_quads;

/* How to rasterise a label. It is compared as bytes, so it must have no padding. */
typedef struct weft_raster_desc {
    float density, scale;     /* pixels per unit: with no zoom, and as the label is drawn */
    weft_color flat_color;    /* the label's own, to flatten it with; or all zeros */
    weft_filter filter;       /* the node's, for flattening */
    uint32_t flattens_shadow; /* by itself, under ordinary quads */
} weft_raster_desc;

/* The atlas, and what labels may take of it to be magnified or flattened. */
typedef struct weft_text_raster {
    weft_glyph_atlas atlas;
    weft_flattener flattener;
    size_t budget;       /* the atlas's size beyond which such quads are abandoned */
    float max_em_pixels; /* to which a zoom may take a glyph */
    bool is_over_budget; /* some were abandoned for that reason */
} weft_text_raster;

static inline float weft_snap_to_grid(float length, float grid)
{
    return floorf(length * grid + 0.5f) / grid;
}

/* `colors` has a colour for each byte of the text, or is NULL. */
bool weft_glyph_quads_build(weft_glyph_quads *geometry, const weft_text_layout *layout,
                            const weft_text_attributes *colors, weft_text_raster *raster,
                            weft_raster_desc desc);

/* Makes room for a copy, which then cannot fail. */
bool weft_glyph_quads_reserve(weft_glyph_quads *to, const weft_glyph_quads *from);

/* `to` must have been cleared. */
bool weft_glyph_quads_copy(weft_glyph_quads *to, const weft_glyph_quads *from);

/* Empties it, and drops its materials. This must come before it is freed. */
void weft_glyph_quads_clear(weft_glyph_quads *geometry, struct weft_renderer *renderer);
void weft_glyph_quads_free(weft_glyph_quads *geometry);

#endif
