/* How a shape becomes triangles. Its outline is flattened into contours (outline.h), the contours
 * are filled (fill.c) or stroked (stroke.c), and the triangles are then given their colours
 * (paint.c). Until that last step, each vertex holds its coverage in uv.x.
 *
 * Edges are anti-aliased by a fringe: a strip one pixel wide, centred on the edge, across which
 * coverage falls to zero. An axis-aligned edge on a pixel boundary therefore stays sharp. The
 * fringe is measured in pixels, so the triangles are valid for only one scale.
 *
 * Under a uniform scale a stroke is equally thick everywhere, and its fringe is added as it is
 * traced (fringe.c). Under any other, its exact edges are traced first, and the fringe is then
 * fitted to how they look in pixels (stretched_fringe.c). */
#ifndef SCENE_NODES_SHAPE_TESSELLATION_H
#define SCENE_NODES_SHAPE_TESSELLATION_H

#include "engine/geometry/triangulator.h"
#include "outline.h"
#include "scene/render/view_stretch.h"

/* The resolution at which to tessellate. */
typedef struct weft_pixel_scale {
    weft_stretch stretch; /* from the node's units to pixels */
    bool aliased;
} weft_pixel_scale;

static inline weft_vec2 weft_to_pixels(weft_pixel_scale pixel_scale, weft_vec2 units)
{
    weft_stretch by = pixel_scale.stretch;
    return (weft_vec2){units.x * by.scale.x + units.y * by.shear, units.y * by.scale.y};
}

static inline weft_vec2 weft_from_pixels(weft_pixel_scale pixel_scale, weft_vec2 pixels)
{
    weft_stretch by = pixel_scale.stretch;
    float y = pixels.y / by.scale.y;
    return (weft_vec2){(pixels.x - y * by.shear) / by.scale.x, y};
}

/* fringe.c */

/* Returns the thickness in pixels of a line that is one unit wide, and has this unit normal. */
float weft_pixels_across(weft_pixel_scale pixel_scale, weft_vec2 normal);

/* Returns the outward offset of half a fringe's width, at a corner whose edges have these outward
 * normals. */
weft_vec2 weft_fringe(weft_pixel_scale pixel_scale, weft_vec2 normal, weft_vec2 next_normal);

/* Adds a pair of vertices: the fringe's inner one, and then its outer one. */
bool weft_fringe_add(weft_triangles *out, weft_vec2 inner, weft_vec2 outer, float coverage);

/* Joins two such pairs with a quad, given the indices of their inner vertices. */
bool weft_fringe_join(weft_triangles *out, weft_pixel_scale pixel_scale, uint32_t pair,
                      uint32_t next_pair);

/* stretched_fringe.c */

/* The directions that are magnified most and least, in the node's units. A dot product with one
 * gives a distance along it in pixels. */
typedef struct weft_principal_axes {
    weft_vec2 major, minor;
} weft_principal_axes;

weft_principal_axes weft_principal_axes_of(weft_pixel_scale pixel_scale);

/* An edge of a clockwise outline. Its coverage is the thickness of what lies behind it, in pixels,
 * up to 1. */
typedef struct weft_fringe_edge {
    weft_vec2 delta;
    float coverage;
} weft_fringe_edge;

/* Adds the fringe at the corner between two edges: one pair of vertices that they share, or a pair
 * for each. */
bool weft_fringe_corner(weft_triangles *out, weft_pixel_scale pixel_scale, weft_vec2 at,
                        const weft_fringe_edge edges[2], bool has_one_inner_vertex);

typedef struct weft_strip_point {
    weft_vec2 at;
    float coverage;       /* of the edge that ends here */
    uint32_t vertices[2]; /* the inner ones of that edge and of the next, once there is a fringe */
} weft_strip_point;

/* The left and the right ends of a stroke's cross-sections. A closed one repeats its first. */
typedef struct weft_strip {
    WEFT_ARRAY(weft_strip_point) sides[2];
} weft_strip;

bool weft_strip_tessellate(weft_strip *strip, bool closed, weft_pixel_scale pixel_scale,
                           weft_triangles *out);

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

/* `strip` is scratch space. */
bool weft_stroke(weft_strip *strip, const weft_contours *contours, weft_stroke_style style,
                 weft_pixel_scale pixel_scale, weft_triangles *out);

/* paint.c */

bool weft_check_gradient(const weft_gradient *gradient);

/* Appends `covered` to `out`, painted with the gradient if it has stops, and otherwise with the
 * colour. */
bool weft_paint(const weft_triangles *covered, weft_color color, const weft_gradient *gradient,
                weft_pixel_scale pixel_scale, weft_triangles *out);

#endif
