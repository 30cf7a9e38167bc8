/* How a shape becomes triangles. Its outline is flattened into contours (outline.h), the contours
 * are filled (fill.c) or stroked (stroke.c), and the triangles are then given their colours
 * (paint.c). Until that last step, each vertex holds its coverage in uv.x.
 *
 * Edges are anti-aliased by a fringe: a strip one pixel wide, centred on the edge, across which
 * coverage falls to zero. An axis-aligned edge on a pixel boundary therefore stays sharp. The
 * fringe is measured in pixels, so the triangles are valid for only one scale. */
#ifndef SCENE_NODES_SHAPE_TESSELLATION_H
#define SCENE_NODES_SHAPE_TESSELLATION_H

#include "engine/geometry/triangulator.h"
#include "outline.h"

/* The resolution at which to tessellate. */
typedef struct weft_pixel_scale {
    weft_vec2 scale; /* pixels per unit, along each of the node's axes */
    bool aliased;
} weft_pixel_scale;

/* fringe.c */

/* Returns the outward offset of half a fringe's width, at a corner whose edges have these outward
 * normals. */
weft_vec2 weft_fringe(weft_pixel_scale pixel_scale, weft_vec2 normal, weft_vec2 next_normal);

/* Adds a pair of vertices: the fringe's inner one, and then its outer one. */
bool weft_fringe_add(weft_triangles *out, weft_vec2 inner, weft_vec2 outer, float coverage);

/* Joins two such pairs with a quad, given the indices of their inner vertices. */
bool weft_fringe_join(weft_triangles *out, weft_pixel_scale pixel_scale, uint32_t pair,
                      uint32_t next_pair);

/* fill.c */

/* Fills the contours by the non-zero winding rule. */
bool weft_fill(weft_triangulator *triangulator, const weft_contours *contours,
               weft_pixel_scale pixel_scale, weft_triangles *out);

/* Fails if the contours cross too often to be filled. `scale` is the one at which they were
 * flattened. */
bool weft_check_crossings(weft_triangulator *triangulator, const weft_contours *contours,
                          float scale);

/* stroke.c */

typedef struct weft_stroke_style {
    float width;
    weft_join join;
    weft_cap cap;
} weft_stroke_style;

enum {
    WEFT_MITER_LIMIT = 4 /* in half widths, measured from the corner */
};

bool weft_stroke(const weft_contours *contours, weft_stroke_style style,
                 weft_pixel_scale pixel_scale, weft_triangles *out);

/* paint.c */

bool weft_check_gradient(const weft_gradient *gradient);

/* Appends `covered` to `out`, painted with the gradient if it has stops, and otherwise with the
 * colour. */
bool weft_paint(const weft_triangles *covered, weft_color color, const weft_gradient *gradient,
                weft_pixel_scale pixel_scale, weft_triangles *out);

#endif
