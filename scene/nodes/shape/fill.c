/* Fills contours. Where they cross they are rejoined into loops that only touch; the loops that
 * part inside from outside get a fringe, and what they enclose is triangulated. */
#include "tessellation.h"

#include <stdlib.h>

/* It bends one way only, and goes round once. */
static bool is_convex(const weft_rings *rings)
{
    int lefts = 0, rights = 0, reversals = 0;
    float heading = 0;
    for (uint32_t i = 0; i < rings->count; i++) {
        const weft_ring_node *node = &rings->items[i];
        weft_fine previous = rings->items[node->previous].at, next = rings->items[node->next].at;
        weft_vec2 on = fine_step(node->at, next);
        double bend = fine_bend(previous, node->at, next);
        lefts += bend < 0;
        rights += bend > 0;
        reversals += on.x * heading < 0;
        heading = on.x != 0 ? on.x : heading;
    }
    return !(lefts && rights) && reversals <= 2;
}

/* Marks its nodes done. */
static weft_loop measure_loop(weft_ring_node *nodes, uint32_t start)
{
    weft_loop loop = {.rightmost = start};
    weft_box box = WEFT_EMPTY_BOX;
    double area = 0;

    for (uint32_t i = start; !nodes[i].done; i = nodes[i].next) {
        weft_fine at = nodes[i].at, next = nodes[nodes[i].next].at;
        nodes[i].done = true;
        area += fine_bend(nodes[start].at, at, next) / 2;
        loop.perimeter += weft_vec2_length(fine_step(at, next));
        loop.rightmost = at.x > nodes[loop.rightmost].at.x ? i : loop.rightmost;
        box = weft_box_union(box, vec2_box(fine_round(at)));
    }
    loop.right = nodes[loop.rightmost].at.x;
    loop.area = (float)area;
    loop.box = weft_box_rect(weft_box_pad(box, 0));
    return loop;
}

static int rightmost_first(const void *a, const void *b)
{
    const weft_loop *first = a, *second = b;
    double p = first->right, q = second->right;
    return p != q ? (p < q) - (p > q) : first->rightmost < second->rightmost ? -1 : 1;
}

/* Those with nothing wound round on one side. Leaves out the slivers that jiggling makes. */
static bool find_loops(weft_triangulator *work, float pixel, bool convex)
{
    work->loops.count = 0;
    for (uint32_t i = 0; i < work->rings.count; i++) {
        int left = work->rings.items[i].winding, right = left + 1;
        if (work->rings.items[i].done || (left && right))
            continue;
        weft_loop loop = measure_loop(work->rings.items, i);
        loop.is_hole = !convex && (loop.area > 0 ? right : left) == 0;
        if (fabsf(loop.area) > loop.perimeter * pixel / 256 && !weft_array_push(&work->loops, loop))
            return false;
    }
    if (work->loops.count > 1)
        qsort(work->loops.items, work->loops.count, sizeof(weft_loop), rightmost_first);
    return true;
}

/* Has the inside lie to the right of every edge, and the nodes count as not done. */
static void orient(weft_ring_node *nodes, const weft_loop *loop)
{
    bool reverses = (loop->area > 0) == loop->is_hole;
    for (uint32_t i = loop->rightmost; nodes[i].done; i = nodes[i].next) {
        weft_ring_node node = nodes[i];
        nodes[i].previous = reverses ? node.next : node.previous;
        nodes[i].next = reverses ? node.previous : node.next;
        nodes[i].done = false;
    }
}

/* A loop thinner than a pixel is inset no further than its middle, and is that much fainter. */
static bool add_fringe(weft_ring_node *nodes, const weft_loop *loop, weft_pixel_scale grain,
                       weft_triangles *out)
{
    float across = loop->box.width < loop->box.height ? grain.scale.x : grain.scale.y;
    float thickness =
        fminf(4 * fabsf(loop->area) / loop->perimeter, fminf(loop->box.width, loop->box.height));
    float fullness = grain.aliased || loop->is_hole ? 1 : fminf(thickness * across, 1);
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

static bool add_rings(weft_rings *rings, const weft_contours *contours)
{
    rings->count = 0;
    for (uint32_t i = 0; i < contours->list.count; i++) {
        const weft_contour *contour = &contours->list.items[i];
        if (!weft_rings_add(rings, contours->points.items + contour->first, contour->count))
            return false;
    }
    return true;
}

static bool fill_concave(weft_triangulator *work, weft_triangles *out)
{
    bool ok = weft_rings_join_holes(work) && weft_rings_assign_leaves(work, 0);
    for (uint32_t i = 0; ok && i < work->loops.count; i++) {
        const weft_loop *loop = &work->loops.items[i];
        ok = loop->is_hole || weft_rings_clip_ears(work, loop->rightmost, out);
    }
    return ok;
}

bool weft_check_crossings(weft_triangulator *work, const weft_contours *contours, float scale)
{
    return add_rings(&work->rings, contours) &&
           weft_rings_split_crossings(work, 1 / scale, WEFT_MAX_CROSSINGS);
}

bool weft_fill(weft_triangulator *work, const weft_contours *contours, weft_pixel_scale grain,
               weft_triangles *out)
{
    weft_rings *rings = &work->rings;
    bool ok = add_rings(rings, contours);
    bool convex = ok && contours->list.count == 1 && is_convex(rings);
    float pixel = 1 / fmaxf(grain.scale.x, grain.scale.y);
    /* Curves can cross more often than at the scale that they were checked at. */
    ok = ok && (convex || weft_rings_split_crossings(work, pixel, 2 * WEFT_MAX_CROSSINGS)) &&
         find_loops(work, pixel, convex);
    for (uint32_t i = 0; ok && i < work->loops.count; i++) {
        orient(rings->items, &work->loops.items[i]);
        ok = add_fringe(rings->items, &work->loops.items[i], grain, out);
    }
    if (!ok || !work->loops.count)
        return ok;
    return convex ? fill_convex(rings->items, out) : fill_concave(work, out);
}
