/* Splits a clipping polygon into convex pieces, and clips triangles against their edges. */
#include "clipper.h"

/* Each edge adds at most one vertex to a triangle. The rest is a margin for rounding errors. */
static uint32_t max_vertices(uint32_t edge_count)
{
    return 2 * (edge_count + 3);
}

static void add_piece(weft_clipper *clipper, const weft_vec2 *points, uint32_t count)
{
    weft_convex_piece piece = {clipper->points.count, count, WEFT_EMPTY_BOX};
    for (uint32_t i = 0; i < count; i++) {
        weft_vec2 p = clipper->points.items[clipper->points.count++] = points[i];
        piece.box = weft_box_union(piece.box, vec2_box(p));
    }
    clipper->pieces.items[clipper->pieces.count++] = piece;
}

/* Copies the polygon into `ring`, anticlockwise with y up and without repeated points. The ring
 * stays empty if the polygon has no area. */
static void make_ring(weft_clipper *clipper, const weft_vec2 *polygon, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += vec2_orientation(polygon[0], polygon[i - 1], polygon[i]);
    for (uint32_t i = 0; isfinite(area) && area != 0 && i < count; i++) {
        uint32_t at = area > 0 ? i : count - 1 - i;
        if (!vec2_equal(polygon[at], polygon[(at + 1) % count]))
            clipper->ring.items[clipper->ring.count++] = polygon[at];
    }
}

static bool is_convex(const weft_vec2 *ring, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (vec2_orientation(ring[i], ring[(i + 1) % count], ring[(i + 2) % count]) < 0)
            return false;
    }
    return true;
}

static bool add_triangles(weft_clipper *clipper)
{
    const weft_vec2 *ring = clipper->ring.items;
    weft_triangles *triangles = &clipper->triangles;
    if (!weft_triangulate(&clipper->triangulator, ring, clipper->ring.count, triangles))
        return false;
    for (uint32_t i = 0; i < triangles->indices.count; i += 3) {
        const uint32_t *at = triangles->indices.items + i;
        if (vec2_orientation(ring[at[0]], ring[at[1]], ring[at[2]]) > 0)
            add_piece(clipper, (const weft_vec2[]){ring[at[0]], ring[at[1]], ring[at[2]]}, 3);
    }
    return true;
}

bool weft_clipper_set(weft_clipper *clipper, const weft_vec2 *polygon, uint32_t count)
{
    clipper->pieces.count = clipper->points.count = clipper->ring.count = 0;
    if (!weft_array_reserve(&clipper->pieces, count) ||
        !weft_array_reserve(&clipper->points, 3 * (size_t)count) ||
        !weft_array_reserve(&clipper->ring, count) ||
        !weft_array_reserve(&clipper->vertices, 2 * (size_t)max_vertices(count)) ||
        !weft_array_reserve(&clipper->heights, max_vertices(count)))
        return false;
    make_ring(clipper, polygon, count);
    if (clipper->ring.count < 3)
        return true;
    if (!is_convex(clipper->ring.items, clipper->ring.count))
        return add_triangles(clipper);
    add_piece(clipper, clipper->ring.items, clipper->ring.count);
    return true;
}

/* Stores each vertex's height to the left of the edge, and returns whether none is negative.
 * Reversing the edge negates the heights exactly, so two pieces agree on a shared edge. */
static bool measure_heights(weft_vec2 from, weft_vec2 to, const weft_vertex *vertices,
                            uint32_t count, float *heights)
{
    bool is_reversed = weft_convex_is_reversed(from, to), all_inside = true;
    weft_vec2 origin = is_reversed ? to : from;
    weft_vec2 direction = weft_vec2_subtract(is_reversed ? from : to, origin);
    for (uint32_t i = 0; i < count; i++) {
        float height = vec2_cross(direction, weft_vec2_subtract(vertices[i].position, origin));
        heights[i] = is_reversed ? -height : height;
        all_inside &= heights[i] >= 0;
    }
    return all_inside;
}

const weft_vertex *weft_clipper_clip(weft_clipper *clipper, uint32_t piece,
                                     const weft_vertex triangle[3], uint32_t *count)
{
    const weft_convex_piece *p = &clipper->pieces.items[piece];
    const weft_vec2 *points = clipper->points.items + p->first;
    weft_box box = weft_box_around(
        f32x4_shuffle(f32x4_load(&triangle[0]), f32x4_load(&triangle[1]), 0, 1, 0, 1),
        f32x4_load_pair(&triangle[2].position));
    *count = weft_box_overlaps(box, weft_box_query(p->box)) ? 3 : 0;
    uint32_t capacity = max_vertices(p->count);
    const weft_vertex *vertices = triangle;
    weft_vertex *buffer = clipper->vertices.items;
    float *heights = clipper->heights.items;
    for (uint32_t i = 0; i < p->count && *count >= 3; i++) {
        if (measure_heights(points[i ? i - 1 : p->count - 1], points[i], vertices, *count, heights))
            continue;
        weft_vertex *out = vertices == buffer ? buffer + capacity : buffer;
        *count = weft_convex_clip(vertices, heights, *count, out, capacity);
        vertices = out;
    }
    return vertices;
}

void weft_clipper_free(weft_clipper *clipper)
{
    weft_array_free(&clipper->pieces);
    weft_array_free(&clipper->points);
    weft_array_free(&clipper->ring);
    weft_array_free(&clipper->vertices);
    weft_array_free(&clipper->heights);
    weft_triangulator_free(&clipper->triangulator);
    weft_triangles_free(&clipper->triangles);
}
