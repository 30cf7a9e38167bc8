/* Joins each hole to its surroundings by a slit, so that ears can be clipped from one ring. The
 * tree holds the edges that a slit can lead to: those of the outer rings, with their holes so far.
 */
#include "rings.h"

#define NO_NODE UINT32_MAX

static const double past_every_edge = 1e10;

static void file_edge(weft_triangulator *work, uint32_t i)
{
    const weft_ring_node *nodes = work->rings.items;
    weft_box_tree_set(&work->tree, nodes[i].leaf,
                      weft_box_of_edge(nodes[i].at, nodes[nodes[i].next].at));
}

static void file_ring(weft_triangulator *work, uint32_t start)
{
    uint32_t i = start;
    do {
        file_edge(work, i);
        i = work->rings.items[i].next;
    } while (i != start);
}

/* Whether a line from the node to the point sets off into the inside. */
static bool faces(const weft_ring_node *nodes, uint32_t i, weft_fine point)
{
    bool of_last = fine_bend(nodes[nodes[i].previous].at, nodes[i].at, point) >= 0;
    bool of_next = fine_bend(nodes[i].at, nodes[nodes[i].next].at, point) >= 0;
    return weft_ring_bend(nodes, i) > 0 ? of_last && of_next : of_last || of_next;
}

/* The right-hand end of the first edge that a ray rightwards meets, and where it meets it. */
static uint32_t cast_ray(const weft_triangulator *work, weft_fine from, weft_fine *hit)
{
    const weft_ring_node *nodes = work->rings.items;
    uint32_t found = NO_NODE;
    *hit = (weft_fine){past_every_edge, from.y};
    weft_box_search search = weft_box_search_in(from, *hit, *hit, 1);
    for (uint32_t leaf; weft_box_tree_next(&work->tree, &search, &leaf);) {
        uint32_t i = work->order.items[leaf].value;
        weft_fine p = nodes[i].at, q = nodes[nodes[i].next].at;
        if (p.y > from.y || q.y < from.y || p.y == q.y)
            continue;
        double x = p.x + (from.y - p.y) / (q.y - p.y) * (q.x - p.x);
        if (fine_bend(p, q, from) >= 0 && x < hit->x) {
            hit->x = x;
            found = from.y == p.y || (from.y != q.y && p.x > q.x) ? i : nodes[i].next;
            search = weft_box_search_in(from, *hit, *hit, search.position);
        }
    }
    return found;
}

/* The ray's end may be hidden from the hole. Then the corner nearest in angle to the ray is not. */
static uint32_t find_visible(const weft_triangulator *work, uint32_t end, weft_fine from,
                             weft_fine hit)
{
    const weft_ring_node *nodes = work->rings.items;
    weft_fine far = nodes[end].at, b = far.y > from.y ? hit : far, c = far.y > from.y ? far : hit;
    uint32_t best = end;
    double least = INFINITY;
    weft_box_search search = weft_box_search_in(from, b, c, 1);
    for (uint32_t leaf; weft_box_tree_next(&work->tree, &search, &leaf);) {
        uint32_t i = work->order.items[leaf].value;
        weft_fine at = nodes[i].at;
        if (at.x <= from.x || at.x > fmax(far.x, hit.x) || !fine_is_within(at, from, b, c) ||
            !faces(nodes, i, from))
            continue;
        double slope = fabs(at.y - from.y) / (at.x - from.x);
        if (slope < least || (slope == least && at.x < nodes[best].at.x)) {
            best = i;
            least = slope;
        }
    }
    return best;
}

/* The rings and the order have room. */
static uint32_t repeat_node(weft_triangulator *work, uint32_t node)
{
    uint32_t twin = work->rings.count++;
    weft_ring_node *nodes = work->rings.items;
    nodes[twin] = nodes[node];
    nodes[twin].leaf = work->order.count;
    nodes[twin].first_twin = nodes[node].is_twin ? nodes[node].first_twin : node;
    nodes[twin].is_twin = true;
    work->order.items[work->order.count++].value = twin;
    return twin;
}

static void join(weft_triangulator *work, uint32_t rightmost)
{
    weft_ring_node *nodes = work->rings.items;
    weft_fine hit;
    uint32_t outer = cast_ray(work, nodes[rightmost].at, &hit);
    if (outer == NO_NODE)
        return;
    outer = find_visible(work, outer, nodes[rightmost].at, hit);
    file_ring(work, rightmost);
    uint32_t hole_again = repeat_node(work, rightmost), outer_again = repeat_node(work, outer);
    weft_ring_link(nodes, nodes[rightmost].previous, hole_again);
    weft_ring_link(nodes, outer_again, nodes[outer].next);
    weft_ring_link(nodes, hole_again, outer_again);
    weft_ring_link(nodes, outer, rightmost);
    file_edge(work, outer);
    file_edge(work, hole_again);
    file_edge(work, outer_again);
}

bool weft_rings_join_holes(weft_triangulator *work)
{
    const weft_loop *loops = work->loops.items;
    uint32_t twins = 0;
    for (uint32_t i = 0; i < work->loops.count; i++)
        twins += loops[i].is_hole ? 2 : 0;
    if (!twins)
        return true;
    if (!weft_array_make_room(&work->rings, twins) || !weft_rings_assign_leaves(work, twins))
        return false;
    for (uint32_t i = 0; i < work->loops.count; i++) {
        if (!loops[i].is_hole)
            file_ring(work, loops[i].rightmost);
    }
    for (uint32_t i = 0; i < work->loops.count; i++) {
        if (loops[i].is_hole)
            join(work, loops[i].rightmost);
    }
    return true;
}
