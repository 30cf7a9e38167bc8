/* Sutherland-Hodgman clipping of convex polygons, and triangle lists. */
#include "convex.h"

#include <string.h>

/* The end of an edge that an intersection is interpolated from. Rounding depends on it, so every
 * polygon that has the edge must choose the same end. */
typedef enum edge_origin {
    FROM_LOWER_END, /* enough if all of them are given the same heights */
    FROM_LEFT_END   /* also if some are given the heights negated */
} edge_origin;

static inline bool crosses_zero(float a, float b)
{
    return (a > 0 && b < 0) || (a < 0 && b > 0);
}

/* A vertex starts with its position and UV, which are interpolated as one vector. */
WEFT_ALWAYS_INLINE void intersect(const weft_vertex *vertices, const float *heights, uint32_t from,
                                  uint32_t to, weft_vertex *out)
{
    f32x4 start = f32x4_load(&vertices[from]), end = f32x4_load(&vertices[to]);
    f32x4 fraction = f32x4_splat(heights[from] / (heights[from] - heights[to]));
    f32x4_store(out, f32x4_add(start, f32x4_mul(f32x4_sub(end, start), fraction)));
    out->color = vertices[from].color;
}

/* Keeps the part above zero if `side` is 1, and the part below if it is -1. Only rounding errors
 * could exceed the capacity, and then the vertex that is dropped is not a real one. */
WEFT_ALWAYS_INLINE uint32_t clip(const weft_vertex *vertices, const float *heights, uint32_t count,
                                 float side, edge_origin origin, weft_vertex *out,
                                 uint32_t capacity)
{
    uint32_t kept = 0;
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        if (crosses_zero(heights[last], heights[i]) && kept < capacity) {
            bool is_reversed =
                origin == FROM_LOWER_END
                    ? heights[i] < 0
                    : weft_convex_is_reversed(vertices[last].position, vertices[i].position);
            intersect(vertices, heights, is_reversed ? i : last, is_reversed ? last : i,
                      &out[kept++]);
        }
        if (side * heights[i] >= 0 && kept < capacity)
            out[kept++] = vertices[i];
    }
    return kept;
}

uint32_t weft_convex_clip(const weft_vertex *vertices, const float *heights, uint32_t count,
                          weft_vertex *out, uint32_t capacity)
{
    return clip(vertices, heights, count, 1, FROM_LEFT_END, out, capacity);
}

/* An intersection on the closing edge comes out first. It is moved to the end, so that the part's
 * triangle fan starts at the same vertex as the whole's, if it has that vertex. */
WEFT_ALWAYS_INLINE void keep_side(const weft_convex *whole, const float *heights, float side,
                                  weft_convex *part)
{
    part->count = clip(whole->corners, heights, whole->count, side, FROM_LOWER_END, part->corners,
                       WEFT_MAX_CONVEX_CORNERS);
    if (part->count && crosses_zero(heights[whole->count - 1], heights[0])) {
        weft_vertex first = part->corners[0];
        memmove(part->corners, part->corners + 1, (part->count - 1) * sizeof first);
        part->corners[part->count - 1] = first;
    }
}

void weft_convex_split(const weft_convex *whole, const float *heights, weft_convex *below,
                       weft_convex *above)
{
    bool any_below = false, any_above = false;
    for (uint32_t i = 0; i < whole->count; i++) {
        any_below |= heights[i] < 0;
        any_above |= heights[i] > 0;
    }
    const weft_convex source = *whole;
    below->count = above->count = 0;
    if (any_below || !any_above)
        keep_side(&source, heights, -1, below);
    if (any_above)
        keep_side(&source, heights, 1, above);
}

void weft_convex_cut(const weft_convex *whole, weft_vec2 point, weft_vec2 normal,
                     weft_convex *below, weft_convex *above)
{
    float heights[WEFT_MAX_CONVEX_CORNERS] = {0};
    for (uint32_t i = 0; i < whole->count; i++)
        heights[i] = weft_vec2_dot(weft_vec2_subtract(whole->corners[i].position, point), normal);
    weft_convex_split(whole, heights, below, above);
}

weft_convex weft_convex_of_triangle(const weft_vertex *vertices, const uint32_t *indices)
{
    return (weft_convex){{vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]}, 3};
}

bool weft_triangles_add_convex(weft_triangles *triangles, const weft_convex *polygon)
{
    uint32_t first = triangles->vertices.count;
    for (uint32_t i = 0; i < polygon->count; i++) {
        if (!weft_array_push(&triangles->vertices, polygon->corners[i]) ||
            (i >= 2 && !weft_triangles_add(triangles, first, first + i - 1, first + i)))
            return false;
    }
    return true;
}

bool weft_triangles_hold(const weft_triangles *triangles, weft_vec2 point)
{
    const weft_vertex *vertices = triangles->vertices.items;
    for (uint32_t i = 0; i < triangles->indices.count; i += 3) {
        const uint32_t *corners = triangles->indices.items + i;
        weft_vec2 a = vertices[corners[0]].position, b = vertices[corners[1]].position,
                  c = vertices[corners[2]].position;
        double winding = vec2_orientation(a, b, c);
        if (winding != 0 && vec2_orientation(a, b, point) * winding >= 0 &&
            vec2_orientation(b, c, point) * winding >= 0 &&
            vec2_orientation(c, a, point) * winding >= 0)
            return true;
    }
    return false;
}

void weft_triangles_free(weft_triangles *triangles)
{
    weft_array_free(&triangles->vertices);
    weft_array_free(&triangles->indices);
}
