/* The skip list of a sweep's front. */
#include "sweep_status.h"

bool weft_front_reset(weft_front *front, uint32_t edges)
{
    if (!weft_array_reserve(&front->strands, edges) ||
        !weft_array_reserve(&front->slots, edges + 1))
        return false;
    for (front->strands.count = 0; front->strands.count < edges; front->strands.count++)
        front->strands.items[front->strands.count].slot = 0;
    front->slots.items[0] = (weft_front_slot){.edge = WEFT_NO_EDGE};
    front->slots.count = 1;
    return true;
}

/* How many levels link the slot. */
static int height_of(uint32_t slot)
{
    uint32_t luck = slot * 0x9E3779B9u;
    int height = 1;
    for (; height < WEFT_FRONT_LEVELS && luck >> 30 == 0; luck <<= 2)
        height++;
    return height;
}

/* Two edges that leave one point are told apart by where they go. */
static bool belongs_right_of(const weft_strand *strand, const weft_strand *other)
{
    bool forks = fine_equal(strand->top, other->top);
    return weft_strand_side(other, forks ? strand->bottom : strand->top) < 0;
}

void weft_front_insert(weft_front *front, uint32_t edge)
{
    weft_front_slot *slots = front->slots.items;
    const weft_strand *strands = front->strands.items;
    const uint32_t slot = front->slots.count++;
    const int height = height_of(slot);
    uint32_t left = 0;
    for (int level = WEFT_FRONT_LEVELS - 1; level >= 0; level--) {
        uint32_t right = slots[left].right[level];
        while (right && belongs_right_of(&strands[edge], &strands[slots[right].edge])) {
            left = right;
            right = slots[left].right[level];
        }
        if (level >= height)
            continue;
        slots[slot].left[level] = left;
        slots[slot].right[level] = right;
        slots[left].right[level] = slots[right].left[level] = slot;
    }
    weft_front_seat(front, edge, slot);
}

void weft_front_remove(weft_front *front, uint32_t edge)
{
    weft_front_slot *slots = front->slots.items;
    const uint32_t slot = front->strands.items[edge].slot;
    for (int level = height_of(slot) - 1; level >= 0; level--) {
        uint32_t left = slots[slot].left[level], right = slots[slot].right[level];
        slots[left].right[level] = right;
        slots[right].left[level] = left;
    }
    front->strands.items[edge].slot = 0;
}
