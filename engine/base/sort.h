/* A stable sort of (key, value) pairs. It allocates nothing once its scratch array is large
 * enough. */
#ifndef ENGINE_BASE_SORT_H
#define ENGINE_BASE_SORT_H

#include "array.h"

#include <string.h>

typedef struct weft_sort_pair {
    uint64_t key;
    uint32_t value;
} weft_sort_pair;

typedef WEFT_ARRAY(weft_sort_pair) weft_sort_pairs;

/* Sorts `pairs` by key. May swap its storage with that of `scratch`. */
bool weft_sort(weft_sort_pairs *pairs, weft_sort_pairs *scratch);

/* Returns an integer key that sorts in the same order as the finite `value`. */
static inline uint32_t weft_float_key(float value)
{
    uint32_t bits;
    value += 0.0f; /* -0 becomes 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits & 0x80000000u ? ~bits : bits | 0x80000000u;
}

static inline uint64_t weft_double_key(double value)
{
    uint64_t bits;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | 1ull << 63;
}

#endif
