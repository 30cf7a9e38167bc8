/* Memory allocation through the user's allocator hook. When a function returns NULL, it has already
 * reported the error. */
#ifndef ENGINE_BASE_HEAP_H
#define ENGINE_BASE_HEAP_H

#include <weft/base.h>

#include <string.h>

/* Allocates `count` zeroed items. */
void *weft_allocate(size_t count, size_t item_size);
void *weft_reallocate(void *memory, size_t size);
void weft_free(void *memory);

/* Returns a copy of `size` bytes, followed by a NUL. */
void *weft_copy_bytes(const void *bytes, size_t size);
char *weft_copy_text(const char *text);

/* Copies a list of strings that ends with NULL into one allocation. */
const char **weft_copy_texts(const char *const *texts);

static inline bool weft_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

#endif
