/* What filling works on: rings of linked corners. It uncrosses them, links each hole to the ring
 * around it, and clips ears. A sweep and a tree of boxes keep each step near n log n. */
#ifndef ENGINE_GEOMETRY_RINGS_H
#define ENGINE_GEOMETRY_RINGS_H

#include "box_tree.h"
#include "convex.h"
#include "engine/base/sort.h"
#include "sweep_status.h"

enum {
    WEFT_MAX_CROSSINGS = 1 << 16
};

typedef struct weft_ring_node {
    weft_fine at;
    uint32_t previous, next;
    int winding;         /* on the left of the edge that leaves it; on the right it is one more */
    uint32_t vertex;     /* of the triangles: inset for the fringe */
    uint32_t leaf;       /* in the trees */
    uint32_t first_twin; /* slits repeat nodes; the trees hold only the first of each, */
    uint32_t twins_left; /* for as long as the ring has any */
    uint32_t turn;       /* its latest place in the queue of ears */
    bool is_twin, done;
} weft_ring_node;

typedef WEFT_ARRAY(weft_ring_node) weft_rings;

typedef struct weft_loop {
    uint32_t rightmost; /* node */
    double right;       /* its x: a slit would cross any hole that rounding put out of turn */
    weft_rect box;
    float area, perimeter; /* the area is positive if it runs clockwise */
    bool is_hole;
} weft_loop;

/* Two neighbours of the front that are yet to change places. */
typedef struct weft_crossing {
    weft_fine at;
    uint32_t left, right; /* edges, each named by the node that it leaves */
} weft_crossing;

/* The memory is kept from one shape to the next. */
typedef struct weft_triangulator {
    float pixel; /* its size in the polygon's units; weft_rings_split_crossings() sets it */
    weft_rings rings;
    WEFT_ARRAY(weft_loop) loops;
    weft_sort_pairs order, spare_order; /* of nodes: from the top, or by leaf */
    weft_front front;
    WEFT_ARRAY(weft_crossing) crossings; /* a heap, with the highest first */
    weft_box_tree tree, inset_tree;
    weft_indices ears;
} weft_triangulator;

static inline void weft_ring_link(weft_ring_node *nodes, uint32_t from, uint32_t to)
{
    nodes[from].next = to;
    nodes[to].previous = from;
}

static inline double weft_ring_bend(const weft_ring_node *nodes, uint32_t i)
{
    return fine_bend(nodes[nodes[i].previous].at, nodes[i].at, nodes[nodes[i].next].at);
}

/* rings.c */

/* Leaves out spikes of no width, and a ring that is left with under three points. */
bool weft_rings_add(weft_rings *rings, const weft_vec2 *points, uint32_t count);

/* Gives neighbours in the plane neighbouring leaves, with `spare` more for nodes to come, and
 * empties the trees. */
bool weft_rings_assign_leaves(weft_triangulator *work, uint32_t spare);

/* Makes `out` the triangles of one clockwise polygon that does not cross itself. */
bool weft_triangulate(weft_triangulator *work, const weft_vec2 *points, uint32_t count,
                      weft_triangles *out);

void weft_triangulator_free(weft_triangulator *work);

/* sweep.c: rejoins the rings where they cross, into loops that only touch, and finds each node's
 * winding. Fails at more than `most` crossings. */
bool weft_rings_split_crossings(weft_triangulator *work, float pixel, uint32_t most);

/* holes.c: links every hole to the ring around it by a slit. Loops are in order from the right. */
bool weft_rings_join_holes(weft_triangulator *work);

/* ears.c: triangulates a clockwise ring, and uses it up. */
bool weft_rings_clip_ears(weft_triangulator *work, uint32_t start, weft_triangles *out);

#endif
