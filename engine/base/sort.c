/* Insertion sort for short arrays, and otherwise an LSD radix sort that skips the bits in which no
 * keys differ. */
#include "sort.h"

#include "bits.h"

enum {
    INSERTION_SORT_LIMIT = 48,
    DIGIT_BITS = 11,
    RADIX = 1 << DIGIT_BITS
};

static void insertion_sort(weft_sort_pair *pairs, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        weft_sort_pair pair = pairs[i];
        uint32_t hole = i;
        for (; hole > 0 && pairs[hole - 1].key > pair.key; hole--)
            pairs[hole] = pairs[hole - 1];
        pairs[hole] = pair;
    }
}

/* Takes the number of keys with each value of this digit, and leaves that of the next digit. */
static void sort_by_digit(const weft_sort_pairs *from, weft_sort_pairs *to, uint32_t *counts,
                          unsigned shift, unsigned next_shift)
{
    uint32_t starts[RADIX];
    for (uint32_t digit = 0, total = 0; digit < RADIX; digit++) {
        starts[digit] = total;
        total += counts[digit];
        counts[digit] = 0;
    }
    const weft_sort_pair *pair = from->items, *end = pair + from->count;
    for (weft_sort_pair *out = to->items; pair < end; pair++) {
        out[starts[pair->key >> shift & (RADIX - 1)]++] = *pair;
        counts[pair->key >> next_shift & (RADIX - 1)]++;
    }
    to->count = from->count;
}

/* Returns the bits in which any keys differ, or 0 if the keys are already sorted. */
static uint64_t bits_to_sort(const weft_sort_pairs *pairs)
{
    uint64_t differing = 0;
    bool sorted = true;
    for (uint32_t i = 1; i < pairs->count; i++) {
        differing |= pairs->items[i].key ^ pairs->items[0].key;
        sorted &= pairs->items[i - 1].key <= pairs->items[i].key;
    }
    return sorted ? 0 : differing;
}

bool weft_sort(weft_sort_pairs *pairs, weft_sort_pairs *scratch)
{
    if (pairs->count <= INSERTION_SORT_LIMIT) {
        insertion_sort(pairs->items, pairs->count);
        return true;
    }
    uint64_t differing = bits_to_sort(pairs);
    if (!differing || !weft_array_reserve(scratch, pairs->capacity))
        return !differing;
    uint32_t counts[RADIX] = {0};
    unsigned shift = weft_lowest_bit(differing);
    for (uint32_t i = 0; i < pairs->count; i++)
        counts[pairs->items[i].key >> shift & (RADIX - 1)]++;
    while (differing) {
        differing &= ~((uint64_t)(RADIX - 1) << shift);
        unsigned next_shift = differing ? weft_lowest_bit(differing) : shift;
        sort_by_digit(pairs, scratch, counts, shift, next_shift);
        weft_sort_pairs sorted = *scratch;
        *scratch = *pairs;
        *pairs = sorted;
        shift = next_shift;
    }
    return true;
}
