/* Memory allocation through the user's allocator hook. */
#include "heap.h"

#include "failure.h"
#include "handles.h"

#include <stdlib.h>
#include <string.h>

void weft_set_allocator(weft_allocator_fn allocator, void *context)
{
    weft_process.allocator = allocator;
    weft_process.allocator_context = context;
}

void *weft_reallocate(void *memory, size_t size)
{
    size = size ? size : 1;
    void *result = weft_process.allocator
                       ? weft_process.allocator(memory, size, weft_process.allocator_context)
                       : realloc(memory, size);
    if (!result)
        weft_report(WEFT_ERROR_MEMORY, "out of memory (%zu bytes wanted)", size);
    return result;
}

void weft_free(void *memory)
{
    if (!weft_process.allocator)
        free(memory);
    else if (memory)
        weft_process.allocator(memory, 0, weft_process.allocator_context);
}

void *weft_allocate(size_t count, size_t item_size)
{
    if (count > PTRDIFF_MAX / item_size) {
        weft_report(WEFT_ERROR_MEMORY, "out of memory (%zu items wanted)", count);
        return NULL;
    }
    void *memory = weft_reallocate(NULL, count * item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void *weft_copy_bytes(const void *bytes, size_t size)
{
    char *copy = weft_reallocate(NULL, size + 1);
    if (!copy)
        return NULL;
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *weft_copy_text(const char *text)
{
    return weft_copy_bytes(text, strlen(text));
}

const char **weft_copy_texts(const char *const *texts)
{
    size_t count = 0, size = 0;
    for (; texts[count]; count++)
        size += strlen(texts[count]) + 1;
    const char **copy = weft_allocate(1, (count + 1) * sizeof *copy + size);
    char *next = copy ? (char *)(copy + count + 1) : NULL;
    for (size_t i = 0; copy && i < count; next += strlen(texts[i++]) + 1)
        copy[i] = memcpy(next, texts[i], strlen(texts[i]) + 1);
    return copy;
}
