/* The growable array, as a typed structure and macros. A zeroed array is empty. The macros evaluate
 * `array` more than once. Those that allocate report a failure and evaluate to false. */
#ifndef ENGINE_BASE_ARRAY_H
#define ENGINE_BASE_ARRAY_H

#include "heap.h"

#define WEFT_ARRAY(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        uint32_t count, capacity;                                                                  \
    }

typedef WEFT_ARRAY(uint32_t) weft_indices;
typedef WEFT_ARRAY(uint16_t) weft_short_indices;

#define WEFT_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers */
#define WEFT_ITEM_SIZE(array) (sizeof *(array)->items)

/* Ensures a capacity of at least `wanted` items. */
#define weft_array_reserve(array, wanted)                                                          \
    ((size_t)(wanted) <= (array)->capacity ||                                                      \
     weft_array_grow(&(array)->items, &(array)->capacity, (wanted), WEFT_ITEM_SIZE(array)))

/* Ensures capacity for `extra` more items. */
#define weft_array_make_room(array, extra)                                                         \
    weft_array_reserve(array, (size_t)(array)->count + (extra))

#define weft_array_push(array, ...)                                                                \
    (weft_array_make_room(array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* Ensures at least `wanted` items, of which the new ones are zeros. */
#define weft_array_extend(array, wanted)                                                           \
    ((wanted) <= (array)->count || (weft_array_reserve(array, wanted) &&                           \
                                    (memset((array)->items + (array)->count, 0,                    \
                                            ((wanted) - (array)->count) * WEFT_ITEM_SIZE(array)),  \
                                     (array)->count = (wanted), true)))

#define weft_array_last(array) (&(array)->items[(array)->count - 1])

#define weft_array_free(array)                                                                     \
    (weft_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* Empties the array, and frees its storage if the capacity is far more than `expected` items. */
#define weft_array_recycle(array, expected)                                                        \
    ((array)->capacity / 4 > (expected) + 1024 ? weft_array_free(array) : ((array)->count = 0))

bool weft_array_grow(void *items_address, uint32_t *capacity, size_t wanted, size_t item_size);

#endif
