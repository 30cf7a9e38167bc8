/* Small convex polygons, cut by straight lines. */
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

/* Cuts where `heights`, one for each corner, pass zero. Positions and UVs are interpolated, alike
 * for both polygons that share an edge, so no crack opens. `below` or `above` may be `whole`. */
void weft_convex_split(const weft_convex *whole, const float *heights, weft_convex *below,
                       weft_convex *above);

/* `above` takes what `normal` points to, from the line through `point`. */
void weft_convex_cut(const weft_convex *whole, weft_vec2 point, weft_vec2 normal,
                     weft_convex *below, weft_convex *above);

weft_convex weft_convex_of_triangle(const weft_vertex *vertices, const uint32_t *indices);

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

bool weft_triangles_hold(const weft_triangles *triangles, weft_vec2 point);

void weft_triangles_free(weft_triangles *triangles);

#endif
