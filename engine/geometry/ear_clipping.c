/* Triangulation by ear clipping. The trees hold the corners that are left of the ring: where they
 * are, and where the fringe insets them to. */
#include "rings.h"

enum {
    MAX_LAPS = 8,      /* for each demand; a second finds ears only where corners coincide */
    MAX_RIGHTINGS = 64 /* righting one sliver of a fan can flip the next */
};

/* What is asked of an ear. When none is left that meets it, it is lowered. */
typedef enum demand {
    STAYS_UPRIGHT, /* once inset and snapped: a sliver that flips is covered thrice */
    IS_EMPTY,
    IS_CONVEX,
    NOTHING
} demand;

typedef struct clipping {
    weft_triangulator *work;
    weft_triangles *out;
    demand asked;
    uint32_t start, corners; /* of what is left */
} clipping;

static weft_fine place_of(const clipping *c, const weft_ring_node *node, bool inset)
{
    return inset ? fine_of(c->out->vertices.items[node->vertex].position) : node->at;
}

static void file_corner(const clipping *c, uint32_t i, bool is_left)
{
    weft_ring_node *nodes = c->work->rings.items;
    weft_ring_node *node = &nodes[nodes[i].is_twin ? nodes[i].first_twin : i];
    if (is_left ? node->twins_left++ : --node->twins_left)
        return;
    for (int inset = 0; inset <= 1; inset++) {
        weft_fine at = place_of(c, node, inset);
        weft_box_tree_set(inset ? &c->work->inset_tree : &c->work->tree, node->leaf,
                          is_left ? weft_box_of_edge(at, at) : WEFT_EMPTY_BOX);
    }
}

/* The most that snapping to a 256th of a pixel can take from a triangle's bend. */
static double snapping_loss(const clipping *c, weft_fine p, weft_fine q, weft_fine r)
{
    double girth = fabs(p.x - q.x) + fabs(p.y - q.y) + fabs(r.x - q.x) + fabs(r.y - q.y);
    return girth * c->work->pixel / 256;
}

/* Whether it runs clockwise, and holds no other corner. Once inset, it must do both with room for
 * snapping, so that it neither is a sliver nor leaves one. */
static bool is_clear(const clipping *c, uint32_t i, bool inset)
{
    const weft_ring_node *nodes = c->work->rings.items;
    const weft_ring_node *before = &nodes[nodes[i].previous], *after = &nodes[nodes[i].next];
    weft_fine p = place_of(c, before, inset), q = place_of(c, &nodes[i], inset),
              r = place_of(c, after, inset);
    double bend = fine_bend(p, q, r), loss = inset ? snapping_loss(c, p, q, r) : 0;
    if (bend <= loss)
        return false;
    if (inset) {
        p = fine_mix(q, p, 1 + loss / bend);
        r = fine_mix(q, r, 1 + loss / bend);
    }
    const weft_box_tree *tree = inset ? &c->work->inset_tree : &c->work->tree;
    weft_box_search search = weft_box_search_in(p, q, r, 1);
    for (uint32_t leaf; weft_box_tree_next(tree, &search, &leaf);) {
        const weft_ring_node *other = &nodes[c->work->order.items[leaf].value];
        if (!fine_equal(other->at, before->at) && !fine_equal(other->at, nodes[i].at) &&
            !fine_equal(other->at, after->at) && fine_is_within(place_of(c, other, inset), r, p, q))
            return false;
    }
    return true;
}

static bool is_ear(const clipping *c, uint32_t i)
{
    if (c->asked >= IS_CONVEX)
        return c->asked == NOTHING || weft_ring_bend(c->work->rings.items, i) > 0;
    return is_clear(c, i, false) && (c->asked == IS_EMPTY || is_clear(c, i, true));
}

/* Sends it to the back of the queue, which has room. */
static void enqueue(weft_triangulator *work, uint32_t i)
{
    work->rings.items[i].turn = work->ears.count;
    work->ears.items[work->ears.count++] = i;
}

/* Its neighbours are so close that rounding may have swapped them. */
static bool is_spike(const weft_triangulator *work, uint32_t i)
{
    const weft_ring_node *nodes = work->rings.items;
    weft_fine before = nodes[nodes[i].previous].at, after = nodes[nodes[i].next].at;
    return fabs(before.x - after.x) + fabs(before.y - after.y) <= work->pixel * 0x1p-24;
}

/* Clipping an ear changes only its neighbours. They wait their turn, which avoids thin fans. But
 * one that is left a spike goes at once, or its two sides could pass for those of a polygon. */
static bool clip(clipping *c, uint32_t i)
{
    weft_ring_node *nodes = c->work->rings.items;
    do {
        uint32_t previous = nodes[i].previous, next = nodes[i].next;
        if (weft_ring_bend(nodes, i) >= 0 &&
            !weft_triangles_add(c->out, nodes[previous].vertex, nodes[i].vertex,
                                nodes[next].vertex))
            return false;
        weft_ring_link(nodes, previous, next);
        nodes[i].done = true;
        file_corner(c, i, false);
        enqueue(c->work, previous);
        enqueue(c->work, next);
        c->start = next;
        i = is_spike(c->work, previous) ? previous : next;
    } while (--c->corners > 2 && is_spike(c->work, i));
    return true;
}

static bool clip_lap(clipping *c)
{
    weft_triangulator *work = c->work;
    const weft_ring_node *nodes = work->rings.items;
    work->ears.count = 0;
    for (uint32_t i = c->start; work->ears.count < c->corners; i = nodes[i].next)
        enqueue(work, i);
    for (uint32_t turn = 0, all = c->corners; turn < all && c->corners > 2; turn++) {
        uint32_t i = work->ears.items[turn];
        if (!nodes[i].done && is_spike(work, i) && !clip(c, i))
            return false;
    }
    for (uint32_t turn = 0; turn < work->ears.count && c->corners > 2; turn++) {
        uint32_t i = work->ears.items[turn];
        if (nodes[i].turn == turn && !nodes[i].done && is_ear(c, i) && !clip(c, i))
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

bool weft_rings_clip_ears(weft_triangulator *work, uint32_t start, weft_triangles *out)
{
    const uint32_t first = out->indices.count;
    const weft_ring_node *nodes = work->rings.items;
    clipping c = {work, out, STAYS_UPRIGHT, start, 0};
    for (uint32_t i = start; !c.corners || i != start; i = nodes[i].next, c.corners++)
        file_corner(&c, i, true);
    if (!weft_array_reserve(&work->ears, 3 * (size_t)c.corners))
        return false;
    for (int laps = 1; c.corners > 2; laps++) {
        uint32_t before = c.corners;
        if (!clip_lap(&c))
            return false;
        if (c.corners == before || laps == MAX_LAPS) {
            c.asked += c.asked != NOTHING;
            laps = 0;
        }
    }
    file_corner(&c, c.start, false);
    file_corner(&c, nodes[c.start].next, false);
    for (int pass = 0; pass < MAX_RIGHTINGS; pass++) {
        if (!right_triangles(out, first))
            break;
    }
    return true;
}
