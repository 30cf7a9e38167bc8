/* Triangulates polygons that may have holes and may cross themselves.
 *
 * A polygon is held as rings: circular linked lists of corners. A sweep line relinks the rings
 * where they cross, into loops that only touch, and finds the winding numbers (sweep.c). Each hole
 * is then joined to the ring around it by a bridge, and the remaining rings are triangulated by ear
 * clipping (triangulator.c). The sweep and a tree of bounding boxes keep each step near n log n. */
#ifndef ENGINE_GEOMETRY_TRIANGULATOR_H
#define ENGINE_GEOMETRY_TRIANGULATOR_H

#include "box_tree.h"
#include "convex.h"
#include "engine/base/sort.h"
#include "sweep_status.h"

enum {
    WEFT_MAX_CROSSINGS = 1 << 16
};

typedef struct weft_ring_node {
    weft_dvec2 at;
    uint32_t previous, next;
    int winding;          /* left of its outgoing edge; on the right it is one more */
    uint32_t vertex;      /* its output vertex, which is inset for the fringe */
    uint32_t leaf;        /* its leaf in the box trees */
    uint32_t original;    /* bridges duplicate nodes; the trees hold only the original, */
    uint32_t copies_left; /* for as long as any copy is in the ring */
    uint32_t queue_index; /* its latest position in the queue of ears */
    bool is_copy, done;
} weft_ring_node;

typedef WEFT_ARRAY(weft_ring_node) weft_rings;

typedef struct weft_loop {
    uint32_t rightmost; /* the node with the greatest x */
    double right;       /* that x, unrounded, so that no bridge crosses a later hole */
    weft_rect box;
    float area, perimeter; /* the area is positive if it runs clockwise */
    bool is_hole;
} weft_loop;

/* Two edges that are neighbours in the sweep status, and have yet to swap places. */
typedef struct weft_crossing {
    weft_dvec2 at;
    uint32_t left, right; /* edges, each identified by the node at which it starts */
} weft_crossing;

/* Working memory, which is reused from one polygon to the next. */
typedef struct weft_triangulator {
    float pixel; /* a pixel's size in polygon units; set by weft_rings_split_crossings() */
    weft_rings rings;
    WEFT_ARRAY(weft_loop) loops;
    weft_sort_pairs order, order_scratch; /* nodes, sorted by y or by leaf */
    weft_sweep_status status;
    WEFT_ARRAY(weft_crossing) crossings; /* a min-heap by y */
    weft_box_tree tree, inset_tree;
    weft_indices ears;
} weft_triangulator;

static inline void weft_ring_link(weft_ring_node *nodes, uint32_t from, uint32_t to)
{
    nodes[from].next = to;
    nodes[to].previous = from;
}

static inline double weft_ring_cross(const weft_ring_node *nodes, uint32_t i)
{
    return dvec2_orientation(nodes[nodes[i].previous].at, nodes[i].at, nodes[nodes[i].next].at);
}

/* Adds a ring without its zero-width spikes. It adds nothing if under three points remain. */
bool weft_rings_add(weft_rings *rings, const weft_vec2 *points, uint32_t count);

/* Assigns leaves in Morton order, so that nearby nodes have nearby leaves, and empties the trees.
 * It reserves `spare` more leaves for nodes that are added later. */
bool weft_rings_assign_leaves(weft_triangulator *triangulator, uint32_t spare);

/* Replaces `out` with the triangles of one clockwise polygon that does not cross itself. */
bool weft_triangulate(weft_triangulator *triangulator, const weft_vec2 *points, uint32_t count,
                      weft_triangles *out);

void weft_triangulator_free(weft_triangulator *triangulator);

/* Relinks the rings where they cross, into loops that only touch, and finds each node's winding
 * number. Fails if there are more than `max_crossings`. */
bool weft_rings_split_crossings(weft_triangulator *triangulator, float pixel,
                                uint32_t max_crossings);

/* Joins every hole to the ring around it by a bridge. The loops must be sorted from right to
 * left. */
bool weft_rings_join_holes(weft_triangulator *triangulator);

/* Triangulates the clockwise ring through `start`, and consumes it. */
bool weft_rings_clip_ears(weft_triangulator *triangulator, uint32_t start, weft_triangles *out);

#endif
