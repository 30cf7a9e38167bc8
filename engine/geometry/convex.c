/* Cutting convex polygons. */
#include "convex.h"

/* Only rounding could fill a polygon, and then the corner that is dropped is no real one. */
static void add_corner(weft_convex *polygon, weft_vertex corner)
{
    if (polygon->count < WEFT_MAX_CONVEX_CORNERS)
        polygon->corners[polygon->count++] = corner;
}

static weft_vertex crossing(const weft_convex *polygon, const float *heights, uint32_t low,
                            uint32_t high)
{
    const weft_vertex *from = &polygon->corners[low], *to = &polygon->corners[high];
    float share = heights[low] / (heights[low] - heights[high]);
    return (weft_vertex){weft_vec2_lerp(from->position, to->position, share),
                         weft_vec2_lerp(from->uv, to->uv, share), from->color};
}

void weft_convex_split(const weft_convex *whole, const float *heights, weft_convex *below,
                       weft_convex *above)
{
    weft_convex low = {0}, high = {0};
    bool dips = false, rises = false;
    for (uint32_t i = 0; i < whole->count; i++) {
        uint32_t next = i + 1 < whole->count ? i + 1 : 0;
        dips |= heights[i] < 0;
        rises |= heights[i] > 0;
        if (heights[i] <= 0)
            add_corner(&low, whole->corners[i]);
        if (heights[i] >= 0)
            add_corner(&high, whole->corners[i]);
        bool climbs = heights[i] < 0 && heights[next] > 0;
        if (climbs || (heights[i] > 0 && heights[next] < 0)) {
            weft_vertex corner = crossing(whole, heights, climbs ? i : next, climbs ? next : i);
            add_corner(&low, corner);
            add_corner(&high, corner);
        }
    }
    low.count = dips || !rises ? low.count : 0;
    high.count = rises ? high.count : 0;
    *below = low;
    *above = high;
}

void weft_convex_cut(const weft_convex *whole, weft_vec2 point, weft_vec2 normal,
                     weft_convex *below, weft_convex *above)
{
    float heights[WEFT_MAX_CONVEX_CORNERS];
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
        double way = vec2_bend(a, b, c);
        if (way != 0 && vec2_bend(a, b, point) * way >= 0 && vec2_bend(b, c, point) * way >= 0 &&
            vec2_bend(c, a, point) * way >= 0)
            return true;
    }
    return false;
}

void weft_triangles_free(weft_triangles *triangles)
{
    weft_array_free(&triangles->vertices);
    weft_array_free(&triangles->indices);
}
