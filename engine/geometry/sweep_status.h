/* The edges that a line meets as it sweeps down, from left to right. They stand in the slots of a
 * skip list, and change slots where they cross. */
#ifndef ENGINE_GEOMETRY_SWEEP_STATUS_H
#define ENGINE_GEOMETRY_SWEEP_STATUS_H

#include "engine/base/array.h"
#include "engine/math/vec2.h"

#define WEFT_NO_EDGE UINT32_MAX

enum {
    WEFT_FRONT_LEVELS = 7 /* each links a quarter of the slots of the one below */
};

/* An edge, as the sweep sees it. */
typedef struct weft_strand {
    weft_fine top, bottom;
    uint32_t slot;      /* 0 until the front reaches it, and once it has passed */
    uint32_t loose_end; /* the node that its next piece hangs from */
    int winding;        /* to the left of it on the screen */
    bool descends;
} weft_strand;

/* Slot 0 closes each level into a circle, and holds no edge. */
typedef struct weft_front_slot {
    uint32_t edge, left[WEFT_FRONT_LEVELS], right[WEFT_FRONT_LEVELS];
} weft_front_slot;

typedef struct weft_front {
    WEFT_ARRAY(weft_strand) strands; /* by edge */
    WEFT_ARRAY(weft_front_slot) slots;
} weft_front;

/* Makes room for so many edges, none of them on the front. */
bool weft_front_reset(weft_front *front, uint32_t edges);

/* Puts the edge where its top belongs. */
void weft_front_insert(weft_front *front, uint32_t edge);
void weft_front_remove(weft_front *front, uint32_t edge);

/* Puts the edge in a slot, in place of whichever is there. */
static inline void weft_front_seat(weft_front *front, uint32_t edge, uint32_t slot)
{
    front->strands.items[edge].slot = slot;
    front->slots.items[slot].edge = edge;
}

/* These two are WEFT_NO_EDGE at the ends. */
static inline uint32_t weft_front_left_of(const weft_front *front, uint32_t edge)
{
    const weft_front_slot *slots = front->slots.items;
    return slots[slots[front->strands.items[edge].slot].left[0]].edge;
}

static inline uint32_t weft_front_right_of(const weft_front *front, uint32_t edge)
{
    const weft_front_slot *slots = front->slots.items;
    return slots[slots[front->strands.items[edge].slot].right[0]].edge;
}

/* Positive if the point lies to the left of the strand's line. */
static inline double weft_strand_side(const weft_strand *strand, weft_fine point)
{
    return fine_bend(strand->top, strand->bottom, point);
}

#endif
