/* Fills contours. Where they cross they are rejoined into loops that only touch; the loops that
 * part inside from outside get a fringe, and what they enclose is triangulated. */
#include "tessellation.h"

#include <stdlib.h>

enum {
    MAX_CROSSINGS = 4096, /* any more are left crossed */
    STRETCHES = 256       /* of neighbouring edges, each of which one test of a box can rule out */
};

static bool add_ring(weft_rings *rings, const weft_vec2 *points, uint32_t count)
{
    uint32_t first = rings->count;
    count -= count > 1 && vec2_equal(points[0], points[count - 1]);
    for (uint32_t i = 0; count >= 3 && i < count; i++) {
        weft_ring_node node = {fine_of(points[i]), first + (i ? i : count) - 1,
                               .next = first + (i + 1 < count ? i + 1 : 0)};
        if (!weft_array_push(rings, node))
            return false;
    }
    return true;
}

/* It bends one way only, never doubles back, and goes round once. */
static bool is_convex(const weft_rings *rings)
{
    int lefts = 0, rights = 0, reversals = 0;
    float heading = 0;
    for (uint32_t i = 0; i < rings->count; i++) {
        const weft_ring_node *node = &rings->items[i];
        weft_fine previous = rings->items[node->previous].at, next = rings->items[node->next].at;
        weft_vec2 on = fine_step(node->at, next);
        double bend = fine_bend(previous, node->at, next);
        if (bend == 0 && weft_vec2_dot(fine_step(previous, node->at), on) < 0)
            return false;
        lefts += bend < 0;
        rights += bend > 0;
        reversals += on.x * heading < 0;
        heading = on.x != 0 ? on.x : heading;
    }
    return !(lefts && rights) && reversals <= 2;
}

/* Moves every point by less than the rasteriser can tell, so that edges which only touch, or lie
 * along each other, either cross or miss. */
static void jiggle(weft_rings *rings, float pixel)
{
    uint64_t random = 1;
    for (uint32_t i = 0; i < 2 * rings->count; i++) {
        weft_fine *at = &rings->items[i / 2].at;
        random = random * 6364136223846793005u + 1442695040888963407u;
        *(i % 2 ? &at->y : &at->x) += ((double)(random >> 32) * 0x1p-32 - 0.5) * pixel / 4096;
    }
}

/* Sends the edge from `from` to `point`, and on to `to`. The rings have room. */
static void divert(weft_rings *rings, uint32_t from, weft_fine point, uint32_t to)
{
    rings->items[from].next = rings->items[to].previous = rings->count;
    rings->items[rings->count++] = (weft_ring_node){point, from, .next = to};
}

static bool lie_apart(double p, double q, double r, double s)
{
    return (p < r && p < s && q < r && q < s) || (p > r && p > s && q > r && q > s);
}

/* The boxes are compared first, or rounding could have two parts of one edge cross. */
static bool uncross_edges(weft_rings *rings, uint32_t a, uint32_t b)
{
    const weft_ring_node *nodes = rings->items;
    uint32_t a_end = nodes[a].next, b_end = nodes[b].next;
    weft_fine p = nodes[a].at, q = nodes[a_end].at, r = nodes[b].at, s = nodes[b_end].at;
    if (lie_apart(p.x, q.x, r.x, s.x) || lie_apart(p.y, q.y, r.y, s.y))
        return true;
    double before = fine_bend(r, s, p), after = fine_bend(r, s, q);
    if (before * after >= 0 || fine_bend(p, q, r) * fine_bend(p, q, s) >= 0)
        return true;
    if (!weft_array_make_room(rings, 2))
        return false;
    weft_fine point = fine_mix(p, q, before / (before - after));
    divert(rings, a, point, b_end);
    divert(rings, b, point, a_end);
    return true;
}

typedef struct span {
    weft_fine low, high;
} span;

static span widened(span box, weft_fine point)
{
    return (span){{fmin(box.low.x, point.x), fmin(box.low.y, point.y)},
                  {fmax(box.high.x, point.x), fmax(box.high.y, point.y)}};
}

/* Uncrossing only shortens an edge, so the box of its stretch goes on holding it. */
static bool uncross(weft_rings *rings, float pixel)
{
    jiggle(rings, pixel);
    const uint32_t most = rings->count + 2 * MAX_CROSSINGS, length = most / STRETCHES + 1;
    span boxes[STRETCHES];
    for (uint32_t a = 0; a < rings->count && rings->count < most; a++) {
        weft_fine p = rings->items[a].at, q = rings->items[rings->items[a].next].at;
        span *own = &boxes[a / length];
        *own = widened(widened(a % length ? *own : (span){p, p}, p), q);
        for (uint32_t first = 0; first < a; first += length) {
            span box = boxes[first / length];
            if (lie_apart(p.x, q.x, box.low.x, box.high.x) ||
                lie_apart(p.y, q.y, box.low.y, box.high.y))
                continue;
            for (uint32_t b = first; b < a && b < first + length && rings->count < most; b++) {
                if (!uncross_edges(rings, a, b))
                    return false;
            }
        }
    }
    return true;
}

/* Marks its nodes done. */
static weft_loop measure_loop(weft_ring_node *nodes, uint32_t start)
{
    weft_loop loop = {.rightmost = start};
    weft_box box = WEFT_NO_BOX;
    double area = 0;
    float longest = 0;
    for (uint32_t i = start; !nodes[i].done; i = nodes[i].next) {
        weft_fine at = nodes[i].at, next = nodes[nodes[i].next].at;
        nodes[i].done = true;
        area += fine_bend(nodes[start].at, at, next) / 2;
        float length = weft_vec2_length(fine_step(at, next));
        loop.perimeter += length;
        loop.sample = length > longest ? fine_mix(at, next, 0.47) : loop.sample;
        longest = fmaxf(longest, length);
        loop.rightmost = at.x > nodes[loop.rightmost].at.x ? i : loop.rightmost;
        box = weft_box_union(box, vec2_box(fine_round(at)));
    }
    loop.area = (float)area;
    loop.box = weft_box_rect(weft_box_pad(box, 0));
    return loop;
}

static bool encloses(const weft_ring_node *nodes, const weft_loop *loop, weft_fine point)
{
    weft_rect box = loop->box;
    bool inside = false;
    if (point.x < box.x || point.y < box.y || point.x > box.x + box.width ||
        point.y > box.y + box.height)
        return false;
    uint32_t i = loop->rightmost;
    do {
        weft_fine from = nodes[i].at, to = nodes[nodes[i].next].at;
        if ((from.y > point.y) != (to.y > point.y))
            inside ^= (fine_bend(from, to, point) > 0) == (to.y > from.y);
        i = nodes[i].next;
    } while (i != loop->rightmost);
    return inside;
}

static int role_of(const weft_filling *work, const weft_loop *loop)
{
    int outside = 0;
    for (uint32_t i = 0; i < work->loops.count; i++) {
        const weft_loop *other = &work->loops.items[i];
        if (fabsf(other->area) > fabsf(loop->area) &&
            encloses(work->rings.items, other, loop->sample))
            outside += other->area > 0 ? 1 : -1;
    }
    return outside == 0 ? 1 : outside == (loop->area > 0 ? -1 : 1) ? -1 : 0;
}

static int rightmost_first(const void *a, const void *b)
{
    const weft_loop *first = a, *second = b;
    float p = first->box.x + first->box.width, q = second->box.x + second->box.width;
    return p != q ? (p < q) - (p > q) : first->rightmost < second->rightmost ? -1 : 1;
}

/* Leaves out the slivers that jiggling makes. */
static bool find_loops(weft_filling *work, float pixel)
{
    work->loops.count = 0;
    for (uint32_t i = 0; i < work->rings.count; i++) {
        weft_loop loop = measure_loop(work->rings.items, i);
        if (fabsf(loop.area) > loop.perimeter * pixel / 256 && !weft_array_push(&work->loops, loop))
            return false;
    }
    for (uint32_t i = 0; i < work->loops.count; i++)
        work->loops.items[i].role = role_of(work, &work->loops.items[i]);
    if (work->loops.count > 1)
        qsort(work->loops.items, work->loops.count, sizeof(weft_loop), rightmost_first);
    return true;
}

/* Has the inside lie to the right of every edge, and the nodes count as not done. */
static void orient(weft_ring_node *nodes, const weft_loop *loop)
{
    bool reverses = (loop->area > 0) != (loop->role > 0);
    for (uint32_t i = loop->rightmost; nodes[i].done; i = nodes[i].next) {
        weft_ring_node node = nodes[i];
        nodes[i] = (weft_ring_node){node.at, reverses ? node.next : node.previous,
                                    .next = reverses ? node.previous : node.next};
    }
}

/* A loop thinner than a pixel is inset no further than its middle, and is that much fainter. */
static bool add_fringe(weft_ring_node *nodes, const weft_loop *loop, weft_grain grain,
                       weft_triangles *out)
{
    float across = loop->box.width < loop->box.height ? grain.scale.x : grain.scale.y;
    float thickness =
        fminf(4 * fabsf(loop->area) / loop->perimeter, fminf(loop->box.width, loop->box.height));
    float fullness = grain.aliased || loop->role < 0 ? 1 : fminf(thickness * across, 1);
    uint32_t i = loop->rightmost, first = out->vertices.count;
    do {
        weft_ring_node *node = &nodes[i];
        weft_vec2 fringe =
            weft_fringe(grain, vec2_left(fine_step(nodes[node->previous].at, node->at)),
                        vec2_left(fine_step(node->at, nodes[node->next].at)));
        node->vertex = out->vertices.count;
        i = node->next;
        if (!weft_fringe_add(out, vec2_along(fine_round(node->at), fringe, -fullness),
                             vec2_along(fine_round(node->at), fringe, 2 - fullness), fullness) ||
            !weft_fringe_join(out, grain, node->vertex,
                              i == loop->rightmost ? first : node->vertex + 2))
            return false;
    } while (i != loop->rightmost);
    return true;
}

/* Zigzags from one side to the other, which makes fewer slivers than a fan. */
static bool fill_convex(const weft_ring_node *nodes, weft_triangles *out)
{
    uint32_t ahead = 0, behind = nodes[0].previous;
    for (bool forwards = true; nodes[ahead].next != behind; forwards = !forwards) {
        uint32_t third = forwards ? nodes[ahead].next : nodes[behind].previous;
        if (!weft_triangles_add(out, nodes[behind].vertex, nodes[ahead].vertex,
                                nodes[third].vertex))
            return false;
        *(forwards ? &ahead : &behind) = third;
    }
    return true;
}

bool weft_fill(weft_filling *work, const weft_contours *contours, weft_grain grain,
               weft_triangles *out)
{
    weft_rings *rings = &work->rings;
    bool ok = true;
    rings->count = 0;
    for (uint32_t i = 0; ok && i < contours->list.count; i++) {
        const weft_contour *contour = &contours->list.items[i];
        ok = add_ring(rings, contours->points.items + contour->first, contour->count);
    }
    bool convex = ok && contours->list.count == 1 && is_convex(rings);
    float pixel = 1 / fmaxf(grain.scale.x, grain.scale.y);
    ok = ok && (convex || uncross(rings, pixel)) && find_loops(work, pixel);
    for (uint32_t i = 0; ok && i < work->loops.count; i++) {
        const weft_loop *loop = &work->loops.items[i];
        if (!loop->role)
            continue;
        orient(rings->items, loop);
        ok = add_fringe(rings->items, loop, grain, out) &&
             (loop->role > 0 || weft_rings_bridge(rings, loop->rightmost));
    }
    for (uint32_t i = 0; ok && i < work->loops.count; i++) {
        const weft_loop *loop = &work->loops.items[i];
        if (loop->role > 0)
            ok = convex ? fill_convex(rings->items, out)
                        : weft_rings_clip_ears(rings, loop->rightmost, out);
    }
    return ok;
}
