/* From contours to triangles. An edge is smoothed by a fringe one pixel wide, centred on it, across
 * which coverage falls to zero; so an upright edge on whole pixels stays sharp. Until the triangles
 * are painted, a vertex holds its coverage in uv.x. */
#ifndef SCENE_NODES_SHAPE_TESSELLATION_H
#define SCENE_NODES_SHAPE_TESSELLATION_H

#include "engine/geometry/rings.h"
#include "outline.h"

/* How finely to work. */
typedef struct weft_pixel_scale {
    weft_vec2 scale; /* pixels to a unit, along each of the node's axes */
    bool aliased;
} weft_pixel_scale;

/* Half the fringe's width, outwards from a corner whose edges have these outward normals. */
weft_vec2 weft_fringe(weft_pixel_scale grain, weft_vec2 normal, weft_vec2 next_normal);

/* Adds the fringe's inner vertex, and after it the outer. */
bool weft_fringe_add(weft_triangles *out, weft_vec2 inner, weft_vec2 outer, float coverage);

/* Joins two such pairs, given their inner vertices. */
bool weft_fringe_join(weft_triangles *out, weft_pixel_scale grain, uint32_t pair,
                      uint32_t next_pair);

/* fill.c */

/* Covers what the contours wind round, by the non-zero rule. */
bool weft_fill(weft_triangulator *work, const weft_contours *contours, weft_pixel_scale grain,
               weft_triangles *out);

/* Refuses contours that cross too often to fill. `scale` is what they were flattened at. */
bool weft_check_crossings(weft_triangulator *work, const weft_contours *contours, float scale);

/* stroke.c */

typedef struct weft_nib {
    float width;
    weft_join join;
    weft_cap cap;
} weft_nib;

enum {
    WEFT_MITER_LIMIT = 4 /* half widths from the corner */
};

bool weft_stroke(const weft_contours *contours, weft_nib nib, weft_pixel_scale grain,
                 weft_triangles *out);

/* paint.c */

bool weft_check_gradient(const weft_gradient *gradient);

/* Appends `covered` to `out` in the gradient, or without one in the colour. */
bool weft_paint(const weft_triangles *covered, weft_color color, const weft_gradient *gradient,
                weft_pixel_scale grain, weft_triangles *out);

#endif
