/* The skip list that holds the status of a sweep line. */
#include "sweep_status.h"

bool weft_sweep_reset(weft_sweep_status *status, uint32_t edges)
{
    if (!weft_array_reserve(&status->states, edges) ||
        !weft_array_reserve(&status->slots, edges + 1))
        return false;
    for (status->states.count = 0; status->states.count < edges; status->states.count++)
        status->states.items[status->states.count].slot = 0;
    status->slots.items[0] = (weft_sweep_slot){.edge = WEFT_NO_EDGE};
    status->slots.count = 1;
    return true;
}

/* Returns how many levels link the slot. A hash stands in for the usual random number. */
static int height_of(uint32_t slot)
{
    uint32_t hash = slot * 0x9E3779B9u;
    int height = 1;
    for (; height < WEFT_SWEEP_LEVELS && hash >> 30 == 0; hash <<= 2)
        height++;
    return height;
}

/* Two edges that start at the same point are ordered by their bottom ends. */
static bool belongs_right_of(const weft_sweep_edge *state, const weft_sweep_edge *other)
{
    bool same_top = dvec2_equal(state->top, other->top);
    return weft_sweep_edge_side(other, same_top ? state->bottom : state->top) < 0;
}

void weft_sweep_insert(weft_sweep_status *status, uint32_t edge)
{
    weft_sweep_slot *slots = status->slots.items;
    const weft_sweep_edge *states = status->states.items;
    const uint32_t slot = status->slots.count++;
    const int height = height_of(slot);
    uint32_t left = 0;
    for (int level = WEFT_SWEEP_LEVELS - 1; level >= 0; level--) {
        uint32_t right = slots[left].right[level];
        while (right && belongs_right_of(&states[edge], &states[slots[right].edge])) {
            left = right;
            right = slots[left].right[level];
        }
        if (level >= height)
            continue;
        slots[slot].left[level] = left;
        slots[slot].right[level] = right;
        slots[left].right[level] = slots[right].left[level] = slot;
    }
    weft_sweep_set_slot(status, edge, slot);
}

void weft_sweep_remove(weft_sweep_status *status, uint32_t edge)
{
    weft_sweep_slot *slots = status->slots.items;
    const uint32_t slot = status->states.items[edge].slot;
    for (int level = height_of(slot) - 1; level >= 0; level--) {
        uint32_t left = slots[slot].left[level], right = slots[slot].right[level];
        slots[left].right[level] = right;
        slots[right].left[level] = left;
    }
    status->states.items[edge].slot = 0;
}
