/* Convex polygons, clipped by straight lines with the Sutherland-Hodgman algorithm, and the
 * triangle lists that collect the results. The caller gives each vertex a height: its signed
 * distance from the line, in any unit. Positions and UVs are interpolated where an edge crosses
 * zero. The result does not depend on the direction of the edge, so no crack opens between polygons
 * that share one. */
#ifndef ENGINE_GEOMETRY_CONVEX_H
#define ENGINE_GEOMETRY_CONVEX_H

#include "engine/base/array.h"
#include "engine/math/vec2.h"

#include <weft/geometry.h>

enum {
    WEFT_MAX_CONVEX_CORNERS = 12
};

typedef struct weft_convex {
    weft_vertex corners[WEFT_MAX_CONVEX_CORNERS];
    uint32_t count;
} weft_convex;

typedef struct weft_triangles {
    WEFT_ARRAY(weft_vertex) vertices;
    weft_indices indices;
} weft_triangles;

/* Whether an edge runs leftwards or, if it is vertical, towards smaller y. */
static inline bool weft_convex_is_reversed(weft_vec2 from, weft_vec2 to)
{
    return from.x != to.x ? from.x > to.x : from.y > to.y;
}

/* Writes the part of a polygon where the height is not negative to `out`, which must not overlap
 * `vertices`, and returns its vertex count. Negated heights give exactly the same intersections. */
uint32_t weft_convex_clip(const weft_vertex *vertices, const float *heights, uint32_t count,
                          weft_vertex *out, uint32_t capacity);

/* Splits a polygon where `heights`, one for each vertex, cross zero. `below` or `above` may be
 * `whole`. */
void weft_convex_split(const weft_convex *whole, const float *heights, weft_convex *below,
                       weft_convex *above);

/* Splits a polygon along the line through `point`. `above` gets the side that `normal` points
 * to. */
void weft_convex_cut(const weft_convex *whole, weft_vec2 point, weft_vec2 normal,
                     weft_convex *below, weft_convex *above);

weft_convex weft_convex_of_triangle(const weft_vertex *vertices, const uint32_t *indices);

/* Appends the polygon as a triangle fan. */
bool weft_triangles_add_convex(weft_triangles *triangles, const weft_convex *polygon);

static inline bool weft_triangles_add(weft_triangles *triangles, uint32_t a, uint32_t b, uint32_t c)
{
    weft_indices *indices = &triangles->indices;
    return weft_array_push(indices, a) && weft_array_push(indices, b) &&
           weft_array_push(indices, c);
}

static inline void weft_triangles_clear(weft_triangles *triangles)
{
    triangles->vertices.count = triangles->indices.count = 0;
}

/* Whether the point is inside or on the edge of any triangle that has an area. */
bool weft_triangles_hold(const weft_triangles *triangles, weft_vec2 point);

void weft_triangles_free(weft_triangles *triangles);

#endif
