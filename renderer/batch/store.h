/* Geometry on the GPU that is never overwritten while in flight. A store has three copies of its
 * contents and moves on to the next for each change; every copy remembers which quads it has
 * missed. A store that never changes never allocates the other two. */
#ifndef RENDERER_BATCH_STORE_H
#define RENDERER_BATCH_STORE_H

#include "renderer/backend/backend.h"
#include "renderer/queue/vertex.h"

enum {
    WEFT_STORE_COPIES = 3
};

typedef struct weft_missed_quads {
    uint64_t by_copy[WEFT_STORE_COPIES]; /* 64 quads, a bit each */
} weft_missed_quads;

typedef struct weft_store {
    weft_gpu_buffer copies[WEFT_STORE_COPIES];
    bool filled[WEFT_STORE_COPIES]; /* right, but for the quads that it has missed */
    uint32_t current;
    size_t size;
    WEFT_ARRAY(weft_missed_quads) missed;
    bool has_news;   /* the current copy has missed something */
    bool is_resting; /* the current copy is retired */
} weft_store;

static inline weft_gpu_buffer *weft_store_buffer(weft_store *store)
{
    return &store->copies[store->current];
}

static inline bool weft_store_is_filled(const weft_store *store)
{
    return store->filled[store->current];
}

/* Notes that quads have changed. Without the memory to do so, forgets the contents instead. */
void weft_store_mark(weft_store *store, uint32_t first, uint32_t count);
void weft_store_forget(weft_store *store);

/* Says that nothing draws from it until it is replaced, which may then need no other copy. */
void weft_store_rest(weft_store *store, weft_device *device);

/* Moves on to a copy that the caller then fills whole. */
bool weft_store_replace(weft_store *store, weft_device *device, size_t size);

/* Moves on to a copy of a filled store, and maps it. The caller passes all its quads to
 * weft_store_write_missed(), then calls weft_store_end_revision(). */
weft_gpu_vertex *weft_store_begin_revision(weft_store *store, weft_device *device, size_t size);
void weft_store_end_revision(weft_store *store, weft_device *device);

/* Writes those of `count` quads from `first` that the current copy has missed, and returns their
 * size in bytes. `out` is where quad `first` belongs. */
size_t weft_store_write_missed(const weft_store *store, weft_gpu_vertex *out,
                               const weft_packed_quad *quads, uint32_t first, uint32_t count,
                               uint8_t tag);

void weft_store_free(weft_store *store, weft_device *device);

#endif
