/* The status of a line that sweeps downwards: the edges that it currently crosses, from left to
 * right. They occupy the slots of a skip list, and swap slots where they cross. */
#ifndef ENGINE_GEOMETRY_SWEEP_STATUS_H
#define ENGINE_GEOMETRY_SWEEP_STATUS_H

#include "engine/base/array.h"
#include "engine/math/vec2.h"

#define WEFT_NO_EDGE UINT32_MAX

enum {
    WEFT_SWEEP_LEVELS = 7 /* each links a quarter of the slots of the one below */
};

/* The sweep's state for one edge. */
typedef struct weft_sweep_edge {
    weft_dvec2 top, bottom;
    uint32_t slot;      /* 0 before the sweep reaches it, and after it has passed */
    uint32_t last_node; /* the node at which its next piece starts */
    int winding;        /* the winding number to its left on the screen */
    bool descends;
} weft_sweep_edge;

/* Slot 0 is a sentinel that makes each level circular. It holds no edge. */
typedef struct weft_sweep_slot {
    uint32_t edge, left[WEFT_SWEEP_LEVELS], right[WEFT_SWEEP_LEVELS];
} weft_sweep_slot;

typedef struct weft_sweep_status {
    WEFT_ARRAY(weft_sweep_edge) states; /* indexed by edge */
    WEFT_ARRAY(weft_sweep_slot) slots;
} weft_sweep_status;

/* Empties the status, and makes room for `edges` edges. */
bool weft_sweep_reset(weft_sweep_status *status, uint32_t edges);

/* Inserts the edge at the position of its top end. */
void weft_sweep_insert(weft_sweep_status *status, uint32_t edge);
void weft_sweep_remove(weft_sweep_status *status, uint32_t edge);

/* Puts the edge in a slot, replacing the edge that is there. */
static inline void weft_sweep_set_slot(weft_sweep_status *status, uint32_t edge, uint32_t slot)
{
    status->states.items[edge].slot = slot;
    status->slots.items[slot].edge = edge;
}

/* These return an edge's neighbours, or WEFT_NO_EDGE at the ends. */
static inline uint32_t weft_sweep_left_of(const weft_sweep_status *status, uint32_t edge)
{
    const weft_sweep_slot *slots = status->slots.items;
    return slots[slots[status->states.items[edge].slot].left[0]].edge;
}

static inline uint32_t weft_sweep_right_of(const weft_sweep_status *status, uint32_t edge)
{
    const weft_sweep_slot *slots = status->slots.items;
    return slots[slots[status->states.items[edge].slot].right[0]].edge;
}

/* The result is positive if the point lies to the left of the edge's line. */
static inline double weft_sweep_edge_side(const weft_sweep_edge *state, weft_dvec2 point)
{
    return dvec2_orientation(state->top, state->bottom, point);
}

#endif
