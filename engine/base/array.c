/* The growth policy of arrays. */
#include "array.h"

#include "failure.h"

#include <string.h>

/* Small arrays double. Large ones grow by an eighth, which limits the unused memory per sprite
 * while appending still takes amortised constant time. */
static size_t next_capacity(size_t capacity, size_t item_size)
{
    return capacity + (capacity * item_size < 32768 ? capacity + 2 : capacity / 8);
}

bool weft_array_grow(void *items_address, uint32_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted > INT32_MAX || wanted > PTRDIFF_MAX / 2 / item_size)
        return weft_fail(WEFT_ERROR_LIMIT, "%zu items are too many for one array", wanted);
    size_t grown = next_capacity(*capacity, item_size);
    if (grown < wanted)
        grown = wanted;

    void *items;
    memcpy(&items, items_address, sizeof items);
    items = weft_reallocate(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}
