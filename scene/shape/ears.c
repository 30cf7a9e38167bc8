/* Triangulation by ear clipping, after each hole is joined to its surroundings by a slit. */
#include "tessellation.h"

#define NO_NODE UINT32_MAX

enum {
    MAX_RIGHTINGS = 16
};

static double bend_at(const weft_ring_node *nodes, uint32_t i)
{
    return fine_bend(nodes[nodes[i].previous].at, nodes[i].at, nodes[nodes[i].next].at);
}

/* Of a triangle that runs clockwise, with its edges. */
static bool is_within(weft_fine point, weft_fine a, weft_fine b, weft_fine c)
{
    return fine_bend(a, b, point) >= 0 && fine_bend(b, c, point) >= 0 &&
           fine_bend(c, a, point) >= 0;
}

/* Whether a line from the node to the point sets off into the inside. */
static bool faces(const weft_ring_node *nodes, uint32_t i, weft_fine point)
{
    bool of_last = fine_bend(nodes[nodes[i].previous].at, nodes[i].at, point) >= 0;
    bool of_next = fine_bend(nodes[i].at, nodes[nodes[i].next].at, point) >= 0;
    return bend_at(nodes, i) > 0 ? of_last && of_next : of_last || of_next;
}

/* The right-hand end of the first edge that a ray rightwards meets, and where it meets it. */
static uint32_t cast_ray(const weft_rings *rings, weft_fine from, weft_fine *hit)
{
    uint32_t found = NO_NODE;
    *hit = (weft_fine){INFINITY, from.y};
    for (uint32_t i = 0; i < rings->count; i++) {
        const weft_ring_node *node = &rings->items[i];
        weft_fine p = node->at, q = rings->items[node->next].at;
        if (node->done || p.y > from.y || q.y < from.y || p.y == q.y)
            continue;
        double x = p.x + (from.y - p.y) / (q.y - p.y) * (q.x - p.x);
        if (fine_bend(p, q, from) >= 0 && x < hit->x) {
            hit->x = x;
            found = from.y == p.y || (from.y != q.y && p.x > q.x) ? i : node->next;
        }
    }
    return found;
}

/* The ray's end may be hidden from the hole. Then the corner nearest in angle to the ray is not. */
static uint32_t find_visible(const weft_ring_node *nodes, uint32_t end, weft_fine from,
                             weft_fine hit)
{
    weft_fine far = nodes[end].at;
    uint32_t best = end, i = end;
    double least = INFINITY;
    do {
        weft_fine at = nodes[i].at;
        bool between =
            at.x > from.x && at.x <= fmax(far.x, hit.x) &&
            (far.y > from.y ? is_within(at, from, hit, far) : is_within(at, from, far, hit));
        double slope = between ? fabs(at.y - from.y) / (at.x - from.x) : INFINITY;
        if (between && faces(nodes, i, from) &&
            (slope < least || (slope == least && at.x < nodes[best].at.x))) {
            best = i;
            least = slope;
        }
        i = nodes[i].next;
    } while (i != end);
    return best;
}

static void link_nodes(weft_ring_node *nodes, uint32_t from, uint32_t to)
{
    nodes[from].next = to;
    nodes[to].previous = from;
}

bool weft_rings_bridge(weft_rings *rings, uint32_t rightmost)
{
    if (!weft_array_make_room(rings, 2))
        return false;
    weft_ring_node *nodes = rings->items;
    for (uint32_t i = rightmost; !nodes[i].done; i = nodes[i].next)
        nodes[i].done = true;
    weft_fine hit;
    uint32_t outer = cast_ray(rings, nodes[rightmost].at, &hit);
    if (outer == NO_NODE)
        return true;
    for (uint32_t i = rightmost; nodes[i].done; i = nodes[i].next)
        nodes[i].done = false;

    outer = find_visible(nodes, outer, nodes[rightmost].at, hit);
    uint32_t hole_again = rings->count++, outer_again = rings->count++;
    nodes[hole_again] = nodes[rightmost];
    nodes[outer_again] = nodes[outer];
    link_nodes(nodes, nodes[rightmost].previous, hole_again);
    link_nodes(nodes, outer_again, nodes[outer].next);
    link_nodes(nodes, hole_again, outer_again);
    link_nodes(nodes, outer, rightmost);
    return true;
}

/* What is asked of an ear. A lap of the ring that finds none lowers it. */
typedef enum demand {
    STAYS_UPRIGHT, /* once inset for the fringe: a sliver that flips would be covered twice */
    IS_EMPTY,
    IS_CONVEX,
    NOTHING
} demand;

static bool is_ear(const weft_ring_node *nodes, uint32_t i, demand asked, const weft_vertex *inset)
{
    const weft_ring_node *a = &nodes[nodes[i].previous], *b = &nodes[i], *c = &nodes[b->next];
    if (bend_at(nodes, i) <= 0 || asked >= IS_CONVEX)
        return asked == NOTHING || bend_at(nodes, i) > 0;
    weft_fine p = fine_of(inset[a->vertex].position), q = fine_of(inset[b->vertex].position),
              r = fine_of(inset[c->vertex].position);
    if (asked == STAYS_UPRIGHT && fine_bend(p, q, r) <= 0)
        return false;
    for (uint32_t other = c->next; other != b->previous; other = nodes[other].next) {
        weft_fine at = nodes[other].at;
        bool intrudes = is_within(at, c->at, a->at, b->at) ||
                        (asked == STAYS_UPRIGHT &&
                         is_within(fine_of(inset[nodes[other].vertex].position), r, p, q));
        if (intrudes && !fine_equal(at, a->at) && !fine_equal(at, b->at) && !fine_equal(at, c->at))
            return false;
    }
    return true;
}

/* Takes back the inset of any triangle from index `first` on that it flipped. Marks uv.y. */
static bool right_triangles(weft_triangles *out, uint32_t first)
{
    weft_vertex *vertices = out->vertices.items;
    bool moved = false;
    for (const uint32_t *corners = out->indices.items + first; first < out->indices.count;
         first += 3, corners += 3) {
        if (vec2_bend(vertices[corners[0]].position, vertices[corners[1]].position,
                      vertices[corners[2]].position) >= 0)
            continue;
        for (int i = 0; i < 3; i++) {
            weft_vertex *inner = &vertices[corners[i]];
            moved |= inner->uv.y == 0;
            inner->position =
                weft_vec2_lerp(inner->position, inner[1].position, inner->uv.y == 0 ? 0.5f : 0);
            inner->uv.y = 1;
        }
    }
    return moved;
}

bool weft_rings_clip_ears(weft_rings *rings, uint32_t start, weft_triangles *out)
{
    const uint32_t first = out->indices.count;
    weft_ring_node *nodes = rings->items;
    demand asked = STAYS_UPRIGHT;
    for (uint32_t i = start, lap = start; nodes[i].previous != nodes[i].next;) {
        uint32_t previous = nodes[i].previous, next = nodes[i].next;
        if (!is_ear(nodes, i, asked, out->vertices.items)) {
            i = next;
            asked += i == lap;
            continue;
        }
        if (bend_at(nodes, i) >= 0 &&
            !weft_triangles_add(out, nodes[previous].vertex, nodes[i].vertex, nodes[next].vertex))
            return false;
        link_nodes(nodes, previous, next);
        i = lap = nodes[next].next;
    }
    for (int pass = 0; asked != STAYS_UPRIGHT && pass < MAX_RIGHTINGS; pass++) {
        if (!right_triangles(out, first))
            break;
    }
    return true;
}
