/* A concave polygon is split into triangles, and Sutherland and Hodgman's method cuts to each
 * piece. */
#include "clipper.h"

/* Positive if `point` is to the left of the line. Exchanging the line's ends negates it exactly, so
 * two pieces agree on the edge that they share. */
static float side_of(weft_vec2 from, weft_vec2 to, weft_vec2 point)
{
    bool is_reversed = from.x != to.x ? from.x > to.x : from.y > to.y;
    return is_reversed ? -vec2_cross(weft_vec2_subtract(from, to), weft_vec2_subtract(point, to))
                       : vec2_cross(weft_vec2_subtract(to, from), weft_vec2_subtract(point, from));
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

/* Anticlockwise with y up, and with no point twice in a row. Empty if it has no area. */
static void make_ring(weft_clipper *clipper, const weft_vec2 *polygon, uint32_t count)
{
    double area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += vec2_bend(polygon[0], polygon[i - 1], polygon[i]);
    for (uint32_t i = 0; isfinite(area) && area != 0 && i < count; i++) {
        uint32_t at = area > 0 ? i : count - 1 - i;
        if (!vec2_equal(polygon[at], polygon[(at + 1) % count]))
            clipper->ring.items[clipper->ring.count++] = polygon[at];
    }
}

static bool is_convex(const weft_vec2 *ring, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (vec2_bend(ring[i], ring[(i + 1) % count], ring[(i + 2) % count]) < 0)
            return false;
    }
    return true;
}

static bool add_triangles(weft_clipper *clipper)
{
    const weft_vec2 *ring = clipper->ring.items;
    weft_triangles *ears = &clipper->ears;
    if (!weft_triangulate(&clipper->filling, ring, clipper->ring.count, ears))
        return false;
    for (uint32_t i = 0; i < ears->indices.count; i += 3) {
        const uint32_t *at = ears->indices.items + i;
        if (vec2_bend(ring[at[0]], ring[at[1]], ring[at[2]]) > 0)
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
        !weft_array_reserve(&clipper->corners, 4 * ((size_t)count + 3)))
        return false;
    make_ring(clipper, polygon, count);
    if (clipper->ring.count < 3)
        return true;
    if (!is_convex(clipper->ring.items, clipper->ring.count))
        return add_triangles(clipper);
    add_piece(clipper, clipper->ring.items, clipper->ring.count);
    return true;
}

/* Measured from the left end whichever way the edge is walked, so that neighbours leave no crack.
 */
static weft_corner crossing(const weft_corner *a, float side_a, const weft_corner *b, float side_b)
{
    bool is_reversed = a->point.x != b->point.x ? a->point.x > b->point.x : a->point.y > b->point.y;
    f32x4 from = f32x4_load(is_reversed ? b : a), to = f32x4_load(is_reversed ? a : b);
    float amount = is_reversed ? side_b / (side_b - side_a) : side_a / (side_a - side_b);
    weft_corner corner;
    f32x4_store(&corner, f32x4_add(from, f32x4_mul(f32x4_sub(to, from), f32x4_splat(amount))));
    return corner;
}

static uint32_t keep_left(weft_vec2 from, weft_vec2 to, const weft_corner *in, uint32_t count,
                          weft_corner *out, uint32_t room)
{
    uint32_t kept = 0;
    const weft_corner *last = &in[count - 1];
    float last_side = side_of(from, to, last->point);
    for (uint32_t i = 0; i < count && kept + 2 <= room; last = &in[i++]) {
        float side = side_of(from, to, in[i].point);
        if ((side > 0 && last_side < 0) || (side < 0 && last_side > 0))
            out[kept++] = crossing(last, last_side, &in[i], side);
        if (side >= 0)
            out[kept++] = in[i];
        last_side = side;
    }
    return kept;
}

const weft_corner *weft_clipper_cut(weft_clipper *clipper, uint32_t piece,
                                    const weft_corner triangle[3], uint32_t *count)
{
    const weft_convex_piece *p = &clipper->pieces.items[piece];
    const weft_vec2 *points = clipper->points.items + p->first;
    weft_box box = weft_box_around(
        f32x4_shuffle(f32x4_load(&triangle[0]), f32x4_load(&triangle[1]), 0, 1, 0, 1),
        f32x4_load_pair(&triangle[2].point));
    *count = weft_box_overlaps(box, weft_box_query(p->box)) ? 3 : 0;
    /* Each edge adds one corner at most; the rest of the room is for rounding. */
    uint32_t room = 2 * (p->count + 3);
    const weft_corner *corners = triangle;
    for (uint32_t i = 0; i < p->count && *count >= 3; i++) {
        weft_corner *out = clipper->corners.items + (i % 2 ? room : 0);
        *count = keep_left(points[i ? i - 1 : p->count - 1], points[i], corners, *count, out, room);
        corners = out;
    }
    return corners;
}

void weft_clipper_free(weft_clipper *clipper)
{
    weft_array_free(&clipper->pieces);
    weft_array_free(&clipper->points);
    weft_array_free(&clipper->ring);
    weft_array_free(&clipper->corners);
    weft_triangulator_free(&clipper->filling);
    weft_triangles_free(&clipper->ears);
}
