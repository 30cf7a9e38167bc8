/* Builds rings, bridges their holes, and triangulates them by ear clipping. */
#include "triangulator.h"

/* Whether `tip` is the tip of a zero-width spike, or repeats a neighbour. */
static bool doubles_back(const weft_ring_node *from, const weft_ring_node *tip,
                         const weft_ring_node *to)
{
    return dvec2_orientation(from->at, tip->at, to->at) == 0 &&
           weft_vec2_dot(dvec2_delta(from->at, tip->at), dvec2_delta(tip->at, to->at)) <= 0;
}

bool weft_rings_add(weft_rings *rings, const weft_vec2 *points, uint32_t count)
{
    if (count < 3 || !weft_array_make_room(rings, count))
        return count < 3;
    weft_ring_node *ring = rings->items + rings->count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        weft_ring_node node = {dvec2_from_vec2(points[i]), .vertex = i};
        while (kept >= 2 && doubles_back(&ring[kept - 2], &ring[kept - 1], &node))
            kept--;
        ring[kept++] = node;
    }
    const weft_ring_node *first = ring;
    for (; kept >= 3; kept--) {
        if (doubles_back(&first[kept - 1], first, &first[1]))
            first++;
        else if (!doubles_back(&first[kept - 2], &first[kept - 1], first))
            break;
    }
    memmove(ring, first, kept * sizeof *ring);
    for (uint32_t i = 0; kept >= 3 && i < kept; i++)
        weft_ring_link(rings->items, rings->count + i, rings->count + (i + 1) % kept);
    rings->count += kept >= 3 ? kept : 0;
    return true;
}

/* Moves each of 16 bits to twice its position, which makes half of a Morton code. */
static uint32_t spread_bits(double value)
{
    uint32_t bits = (uint32_t)weft_clamp((float)value, 0, UINT16_MAX);
    bits = (bits | bits << 8) & 0x00FF00FFu;
    bits = (bits | bits << 4) & 0x0F0F0F0Fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

bool weft_rings_assign_leaves(weft_triangulator *triangulator, uint32_t spare)
{
    weft_ring_node *nodes = triangulator->rings.items;
    const uint32_t count = triangulator->rings.count;
    if (!weft_array_reserve(&triangulator->order, count + spare))
        return false;
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        box = weft_box_union(box, vec2_box(dvec2_to_vec2(nodes[i].at)));
    weft_rect bounds = weft_box_rect(box);
    double scale = UINT16_MAX / fmaxf(fmaxf(bounds.width, bounds.height), 1e-9f);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x_bits = spread_bits((nodes[i].at.x - bounds.x) * scale);
        uint32_t y_bits = spread_bits((nodes[i].at.y - bounds.y) * scale);
        triangulator->order.items[i] = (weft_sort_pair){x_bits | y_bits << 1, i};
    }
    triangulator->order.count = count;
    if (!weft_sort(&triangulator->order, &triangulator->order_scratch))
        return false;
    for (uint32_t leaf = 0; leaf < count; leaf++)
        nodes[triangulator->order.items[leaf].value].leaf = leaf;
    return weft_box_tree_reset(&triangulator->tree, count + spare) &&
           weft_box_tree_reset(&triangulator->inset_tree, count + spare);
}

bool weft_triangulate(weft_triangulator *triangulator, const weft_vec2 *points, uint32_t count,
                      weft_triangles *out)
{
    weft_triangles_clear(out);
    for (uint32_t i = 0; i < count; i++) {
        if (!weft_array_push(&out->vertices, (weft_vertex){.position = points[i]}))
            return false;
    }
    triangulator->rings.count = 0;
    return weft_rings_add(&triangulator->rings, points, count) &&
           weft_rings_assign_leaves(triangulator, 0) &&
           (!triangulator->rings.count || weft_rings_clip_ears(triangulator, 0, out));
}

void weft_triangulator_free(weft_triangulator *triangulator)
{
    weft_array_free(&triangulator->rings);
    weft_array_free(&triangulator->loops);
    weft_array_free(&triangulator->order);
    weft_array_free(&triangulator->order_scratch);
    weft_array_free(&triangulator->status.states);
    weft_array_free(&triangulator->status.slots);
    weft_array_free(&triangulator->crossings);
    weft_array_free(&triangulator->tree);
    weft_array_free(&triangulator->inset_tree);
    weft_array_free(&triangulator->ears);
}

/* Bridging holes. During this step, the tree holds the edges that a bridge can lead to: those of
 * the outer rings, and of the holes that have been joined so far. */

#define NO_NODE UINT32_MAX

static const double ray_end_x = 1e10;

static void insert_edge(weft_triangulator *triangulator, uint32_t i)
{
    const weft_ring_node *nodes = triangulator->rings.items;
    weft_box_tree_set(&triangulator->tree, nodes[i].leaf,
                      weft_box_of_edge(nodes[i].at, nodes[nodes[i].next].at));
}

static void insert_ring(weft_triangulator *triangulator, uint32_t start)
{
    uint32_t i = start;
    do {
        insert_edge(triangulator, i);
        i = triangulator->rings.items[i].next;
    } while (i != start);
}

/* Whether a line from the node to the point starts on the inside of the ring. */
static bool faces(const weft_ring_node *nodes, uint32_t i, weft_dvec2 point)
{
    bool inside_previous = dvec2_orientation(nodes[nodes[i].previous].at, nodes[i].at, point) >= 0;
    bool inside_next = dvec2_orientation(nodes[i].at, nodes[nodes[i].next].at, point) >= 0;
    return weft_ring_cross(nodes, i) > 0 ? inside_previous && inside_next
                                         : inside_previous || inside_next;
}

/* Casts a ray to the right. Returns the right-hand end of the first edge that it hits, and stores
 * the point in `hit`. */
static uint32_t cast_ray(const weft_triangulator *triangulator, weft_dvec2 from, weft_dvec2 *hit)
{
    const weft_ring_node *nodes = triangulator->rings.items;
    uint32_t found = NO_NODE;
    *hit = (weft_dvec2){ray_end_x, from.y};
    weft_box_search search = weft_box_search_in(from, *hit, *hit, 1);
    for (uint32_t leaf; weft_box_tree_next(&triangulator->tree, &search, &leaf);) {
        uint32_t i = triangulator->order.items[leaf].value;
        weft_dvec2 p = nodes[i].at, q = nodes[nodes[i].next].at;
        if (p.y > from.y || q.y < from.y || p.y == q.y)
            continue;
        double x = p.x + (from.y - p.y) / (q.y - p.y) * (q.x - p.x);
        if (dvec2_orientation(p, q, from) >= 0 && x < hit->x) {
            hit->x = x;
            found = from.y == p.y || (from.y != q.y && p.x > q.x) ? i : nodes[i].next;
            search = weft_box_search_in(from, *hit, *hit, search.position);
        }
    }
    return found;
}

/* The end of the edge that the ray hit may be hidden from the hole. If so, the corner that is
 * nearest in angle to the ray is visible. */
static uint32_t find_visible(const weft_triangulator *triangulator, uint32_t end, weft_dvec2 from,
                             weft_dvec2 hit)
{
    const weft_ring_node *nodes = triangulator->rings.items;
    weft_dvec2 far = nodes[end].at, b = far.y > from.y ? hit : far, c = far.y > from.y ? far : hit;
    uint32_t best = end;
    double min_slope = INFINITY;
    weft_box_search search = weft_box_search_in(from, b, c, 1);
    for (uint32_t leaf; weft_box_tree_next(&triangulator->tree, &search, &leaf);) {
        uint32_t i = triangulator->order.items[leaf].value;
        weft_dvec2 at = nodes[i].at;
        if (at.x <= from.x || at.x > fmax(far.x, hit.x) || !dvec2_in_triangle(at, from, b, c) ||
            !faces(nodes, i, from))
            continue;
        double slope = fabs(at.y - from.y) / (at.x - from.x);
        if (slope < min_slope || (slope == min_slope && at.x < nodes[best].at.x)) {
            best = i;
            min_slope = slope;
        }
    }
    return best;
}

/* Duplicates a node. The rings and the order must have room for it. */
static uint32_t duplicate_node(weft_triangulator *triangulator, uint32_t node)
{
    uint32_t copy = triangulator->rings.count++;
    weft_ring_node *nodes = triangulator->rings.items;
    nodes[copy] = nodes[node];
    nodes[copy].leaf = triangulator->order.count;
    nodes[copy].original = nodes[node].is_copy ? nodes[node].original : node;
    nodes[copy].is_copy = true;
    triangulator->order.items[triangulator->order.count++].value = copy;
    return copy;
}

static void bridge_hole(weft_triangulator *triangulator, uint32_t rightmost)
{
    weft_ring_node *nodes = triangulator->rings.items;
    weft_dvec2 hit;
    uint32_t outer = cast_ray(triangulator, nodes[rightmost].at, &hit);
    if (outer == NO_NODE)
        return;
    outer = find_visible(triangulator, outer, nodes[rightmost].at, hit);
    insert_ring(triangulator, rightmost);
    uint32_t hole_copy = duplicate_node(triangulator, rightmost),
             outer_copy = duplicate_node(triangulator, outer);
    weft_ring_link(nodes, nodes[rightmost].previous, hole_copy);
    weft_ring_link(nodes, outer_copy, nodes[outer].next);
    weft_ring_link(nodes, hole_copy, outer_copy);
    weft_ring_link(nodes, outer, rightmost);
    insert_edge(triangulator, outer);
    insert_edge(triangulator, hole_copy);
    insert_edge(triangulator, outer_copy);
}

bool weft_rings_join_holes(weft_triangulator *triangulator)
{
    const weft_loop *loops = triangulator->loops.items;
    uint32_t copies = 0;
    for (uint32_t i = 0; i < triangulator->loops.count; i++)
        copies += loops[i].is_hole ? 2 : 0;
    if (!copies)
        return true;
    if (!weft_array_make_room(&triangulator->rings, copies) ||
        !weft_rings_assign_leaves(triangulator, copies))
        return false;
    for (uint32_t i = 0; i < triangulator->loops.count; i++) {
        if (!loops[i].is_hole)
            insert_ring(triangulator, loops[i].rightmost);
    }
    for (uint32_t i = 0; i < triangulator->loops.count; i++) {
        if (loops[i].is_hole)
            bridge_hole(triangulator, loops[i].rightmost);
    }
    return true;
}

/* Ear clipping. During this step, the trees hold the remaining corners of the ring: one at their
 * own positions, and one where the fringe insets them to. */

enum {
    MAX_PASSES = 8,        /* per ear test; a second pass helps only where corners coincide */
    MAX_UNFLIP_PASSES = 64 /* unflipping one sliver of a fan can flip the next */
};

/* The test that an ear must pass. When no corner passes it, the next, weaker one is used. */
typedef enum ear_test {
    STAYS_CLOCKWISE, /* even when inset and snapped; a flipped sliver is covered three times */
    IS_EMPTY,
    IS_CONVEX,
    ANY_CORNER
} ear_test;

typedef struct ear_clipper {
    weft_triangulator *triangulator;
    weft_triangles *out;
    ear_test test;
    uint32_t start, corners; /* of the remaining ring */
} ear_clipper;

static weft_dvec2 position_of(const ear_clipper *c, const weft_ring_node *node, bool inset)
{
    return inset ? dvec2_from_vec2(c->out->vertices.items[node->vertex].position) : node->at;
}

static void set_corner_in_trees(const ear_clipper *c, uint32_t i, bool is_present)
{
    weft_ring_node *nodes = c->triangulator->rings.items;
    weft_ring_node *node = &nodes[nodes[i].is_copy ? nodes[i].original : i];
    if (is_present ? node->copies_left++ : --node->copies_left)
        return;
    for (int inset = 0; inset <= 1; inset++) {
        weft_dvec2 at = position_of(c, node, inset);
        weft_box_tree_set(inset ? &c->triangulator->inset_tree : &c->triangulator->tree, node->leaf,
                          is_present ? weft_box_of_edge(at, at) : WEFT_EMPTY_BOX);
    }
}

/* The most that snapping to 1/256 of a pixel can subtract from a triangle's cross product. */
static double snapping_loss(const ear_clipper *c, weft_dvec2 p, weft_dvec2 q, weft_dvec2 r)
{
    double side_lengths = fabs(p.x - q.x) + fabs(p.y - q.y) + fabs(r.x - q.x) + fabs(r.y - q.y);
    return side_lengths * c->triangulator->pixel / 256;
}

/* Whether the triangle at node `i` runs clockwise and contains no other corner. When it is inset,
 * it must do both with a margin for snapping, so that it neither is a sliver nor leaves one. */
static bool is_clear(const ear_clipper *c, uint32_t i, bool inset)
{
    const weft_ring_node *nodes = c->triangulator->rings.items;
    const weft_ring_node *before = &nodes[nodes[i].previous], *after = &nodes[nodes[i].next];
    weft_dvec2 p = position_of(c, before, inset), q = position_of(c, &nodes[i], inset),
               r = position_of(c, after, inset);
    double bend = dvec2_orientation(p, q, r), loss = inset ? snapping_loss(c, p, q, r) : 0;
    if (bend <= loss)
        return false;
    if (inset) {
        p = dvec2_lerp(q, p, 1 + loss / bend);
        r = dvec2_lerp(q, r, 1 + loss / bend);
    }
    const weft_box_tree *tree = inset ? &c->triangulator->inset_tree : &c->triangulator->tree;
    weft_box_search search = weft_box_search_in(p, q, r, 1);
    for (uint32_t leaf; weft_box_tree_next(tree, &search, &leaf);) {
        const weft_ring_node *other = &nodes[c->triangulator->order.items[leaf].value];
        if (!dvec2_equal(other->at, before->at) && !dvec2_equal(other->at, nodes[i].at) &&
            !dvec2_equal(other->at, after->at) &&
            dvec2_in_triangle(position_of(c, other, inset), r, p, q))
            return false;
    }
    return true;
}

static bool is_ear(const ear_clipper *c, uint32_t i)
{
    if (c->test >= IS_CONVEX)
        return c->test == ANY_CORNER || weft_ring_cross(c->triangulator->rings.items, i) > 0;
    return is_clear(c, i, false) && (c->test == IS_EMPTY || is_clear(c, i, true));
}

/* Moves the node to the back of the queue, which must have room. */
static void enqueue(weft_triangulator *triangulator, uint32_t i)
{
    triangulator->rings.items[i].queue_index = triangulator->ears.count;
    triangulator->ears.items[triangulator->ears.count++] = i;
}

/* Whether the node's neighbours are so close together that rounding may have swapped them. */
static bool is_spike(const weft_triangulator *triangulator, uint32_t i)
{
    const weft_ring_node *nodes = triangulator->rings.items;
    weft_dvec2 before = nodes[nodes[i].previous].at, after = nodes[nodes[i].next].at;
    return fabs(before.x - after.x) + fabs(before.y - after.y) <= triangulator->pixel * 0x1p-24;
}

/* Clipping an ear changes only its neighbours. They go to the back of the queue, which avoids thin
 * fans. But a neighbour that has become a spike is clipped at once, or its two sides could be
 * mistaken for those of a polygon. */
static bool clip_ear(ear_clipper *c, uint32_t i)
{
    weft_ring_node *nodes = c->triangulator->rings.items;
    do {
        uint32_t previous = nodes[i].previous, next = nodes[i].next;
        if (weft_ring_cross(nodes, i) >= 0 &&
            !weft_triangles_add(c->out, nodes[previous].vertex, nodes[i].vertex,
                                nodes[next].vertex))
            return false;
        weft_ring_link(nodes, previous, next);
        nodes[i].done = true;
        set_corner_in_trees(c, i, false);
        enqueue(c->triangulator, previous);
        enqueue(c->triangulator, next);
        c->start = next;
        i = is_spike(c->triangulator, previous) ? previous : next;
    } while (--c->corners > 2 && is_spike(c->triangulator, i));
    return true;
}

static bool clip_pass(ear_clipper *c)
{
    weft_triangulator *triangulator = c->triangulator;
    const weft_ring_node *nodes = triangulator->rings.items;
    triangulator->ears.count = 0;
    for (uint32_t i = c->start; triangulator->ears.count < c->corners; i = nodes[i].next)
        enqueue(triangulator, i);
    for (uint32_t queue_index = 0, all = c->corners; queue_index < all && c->corners > 2;
         queue_index++) {
        uint32_t i = triangulator->ears.items[queue_index];
        if (!nodes[i].done && is_spike(triangulator, i) && !clip_ear(c, i))
            return false;
    }
    for (uint32_t queue_index = 0; queue_index < triangulator->ears.count && c->corners > 2;
         queue_index++) {
        uint32_t i = triangulator->ears.items[queue_index];
        if (nodes[i].queue_index == queue_index && !nodes[i].done && is_ear(c, i) &&
            !clip_ear(c, i))
            return false;
    }
    return true;
}

/* Removes the inset from every triangle, from index `first` on, that the inset flipped. It sets
 * uv.y on each vertex that it has moved, and returns whether it moved any. */
static bool unflip_triangles(weft_triangles *out, uint32_t first)
{
    weft_vertex *vertices = out->vertices.items;
    bool moved = false;
    for (const uint32_t *corners = out->indices.items + first; first < out->indices.count;
         first += 3, corners += 3) {
        if (vec2_orientation(vertices[corners[0]].position, vertices[corners[1]].position,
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

bool weft_rings_clip_ears(weft_triangulator *triangulator, uint32_t start, weft_triangles *out)
{
    const uint32_t first = out->indices.count;
    const weft_ring_node *nodes = triangulator->rings.items;
    ear_clipper c = {triangulator, out, STAYS_CLOCKWISE, start, 0};
    for (uint32_t i = start; !c.corners || i != start; i = nodes[i].next, c.corners++)
        set_corner_in_trees(&c, i, true);
    if (!weft_array_reserve(&triangulator->ears, 3 * (size_t)c.corners))
        return false;
    for (int passes = 1; c.corners > 2; passes++) {
        uint32_t before = c.corners;
        if (!clip_pass(&c))
            return false;
        if (c.corners == before || passes == MAX_PASSES) {
            c.test += c.test != ANY_CORNER;
            passes = 0;
        }
    }
    set_corner_in_trees(&c, c.start, false);
    set_corner_in_trees(&c, nodes[c.start].next, false);
    for (int pass = 0; pass < MAX_UNFLIP_PASSES; pass++) {
        if (!unflip_triangles(out, first))
            break;
    }
    return true;
}
