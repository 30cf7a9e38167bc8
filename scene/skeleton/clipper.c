/* Ear clipping splits the polygon, and Sutherland and Hodgman's method cuts to each piece. */
#include "clipper.h"

#include "pose/angles.h"

/* Positive if `point` is to the left of the line. Exchanging the line's ends negates it exactly, so
 * two pieces agree on the edge that they share. */
static float side_of(weft_vec2 from, weft_vec2 to, weft_vec2 point)
{
    bool is_reversed = from.x != to.x ? from.x > to.x : from.y > to.y;
    return is_reversed ? -vec2_cross(vec2_sub(from, to), vec2_sub(point, to))
                       : vec2_cross(vec2_sub(to, from), vec2_sub(point, from));
}

static void add_piece(weft_clipper *clipper, const weft_vec2 *points, uint32_t count)
{
    weft_convex_piece piece = {clipper->points.count, count, WEFT_NO_BOX};
    for (uint32_t i = 0; i < count; i++) {
        weft_vec2 p = clipper->points.items[clipper->points.count++] = points[i];
        piece.box = weft_box_union(piece.box, vec2_box(p));
    }
    clipper->pieces.items[clipper->pieces.count++] = piece;
}

static float turn_at(const weft_vec2 *ring, uint32_t count, uint32_t i)
{
    return side_of(ring[(i + count - 1) % count], ring[i], ring[(i + 1) % count]);
}

static bool is_convex(const weft_vec2 *ring, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (turn_at(ring, count, i) < 0)
            return false;
    }
    return true;
}

static bool is_ear(const weft_vec2 *ring, uint32_t count, uint32_t i)
{
    weft_vec2 a = ring[(i + count - 1) % count], b = ring[i], c = ring[(i + 1) % count];
    if (side_of(a, b, c) <= 0)
        return side_of(a, b, c) == 0;
    for (uint32_t j = 2; j + 1 < count; j++) {
        weft_vec2 p = ring[(i + j) % count];
        if (side_of(a, b, p) > 0 && side_of(b, c, p) > 0 && side_of(c, a, p) >= 0)
            return false;
    }
    return true;
}

/* A polygon that crosses itself may have no ear, and then loses any corner. */
static void cut_off_ear(weft_clipper *clipper)
{
    weft_vec2 *ring = clipper->ring.items;
    uint32_t count = clipper->ring.count--, i = 0;
    while (i + 1 < count && !is_ear(ring, count, i))
        i++;
    if (turn_at(ring, count, i) > 0)
        add_piece(
            clipper,
            (const weft_vec2[]){ring[(i + count - 1) % count], ring[i], ring[(i + 1) % count]}, 3);
    memmove(ring + i, ring + i + 1, (count - i - 1) * sizeof *ring);
}

bool weft_clipper_set(weft_clipper *clipper, const weft_vec2 *polygon, uint32_t count)
{
    clipper->pieces.count = clipper->points.count = clipper->ring.count = 0;
    if (!weft_array_reserve(&clipper->pieces, count) ||
        !weft_array_reserve(&clipper->points, 3 * (size_t)count) ||
        !weft_array_reserve(&clipper->ring, count) ||
        !weft_array_reserve(&clipper->corners, 4 * ((size_t)count + 3)))
        return false;
    float area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += vec2_cross(vec2_sub(polygon[i - 1], polygon[0]), vec2_sub(polygon[i], polygon[0]));
    weft_vec2 *ring = clipper->ring.items;
    for (uint32_t i = 0; fabsf(area) > 0 && i < count; i++) {
        uint32_t at = area > 0 ? i : count - 1 - i;
        weft_vec2 point = polygon[at], next = polygon[(at + 1) % count];
        if (!vec2_equal(point, next))
            ring[clipper->ring.count++] = point;
    }
    while (clipper->ring.count >= 3 && !is_convex(ring, clipper->ring.count))
        cut_off_ear(clipper);
    area = 0;
    for (uint32_t i = 0; i < clipper->ring.count; i++)
        area += turn_at(ring, clipper->ring.count, i);
    if (clipper->ring.count >= 3 && area > 0)
        add_piece(clipper, ring, clipper->ring.count);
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
    *count = weft_box_within_reach(box, weft_box_reach(p->box)) ? 3 : 0;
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
}
