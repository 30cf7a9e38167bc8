/* What the shape node shares with its reader, and with trails. */
#ifndef WEFT_SHAPES_H
#define WEFT_SHAPES_H

#include "file/loading.h"
#include "tessellation.h"

extern const weft_file_type weft_shape_file_types[];

/* shape.c */
bool weft_shape_is_stroked(const weft_shape_desc *desc);

/* grain.c */

/* The last answer, which holds for a frame. All zeros is none. */
typedef struct weft_scale_memo {
    uint32_t cameras, pane; /* a bit for each that sees the node */
    float scale;
} weft_scale_memo;

/* Pixels to a unit of the space that the node is drawn in, for the closest camera that sees it. */
float weft_view_scale(const weft_scene *scene, uint32_t node, weft_scale_memo *memo);

/* Changes whenever a camera or a pane changes any of those. */
uint64_t weft_view_scales_digest(const weft_scene *scene);

/* For geometry that `transform` maps to that space. */
weft_grain weft_grain_through(weft_affine transform, float view_scale);

#endif
