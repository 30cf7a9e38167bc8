/* An engine whose heap is counted, and the answers about it. */
#include "weft_side.h"

#include <malloc.h>
#include <stdlib.h>

static weft_engine engine;
static size_t heap_bytes;

static void *count_allocation(void *memory, size_t size, void *context)
{
    (void)context;
    heap_bytes -= malloc_usable_size(memory);
    if (!size) {
        free(memory);
        return NULL;
    }
    memory = realloc(memory, size);
    heap_bytes += malloc_usable_size(memory);
    return memory;
}

weft_engine open_bench_engine(void)
{
    weft_set_allocator(count_allocation, NULL);
    engine = weft_engine_create(
        &(weft_engine_desc){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .headless = true});
    return engine;
}

void *contestant_gl_function(const char *name)
{
    return weft_engine_gl_function(engine, name);
}

bool contestant_describe(result *out)
{
    const weft_stats *stats = weft_renderer_stats(engine);
    out->draws = (double)stats->draw_calls;
    out->uploaded_bytes = (double)stats->uploaded_bytes;
    out->heap_bytes = (double)heap_bytes;
    return true;
}
