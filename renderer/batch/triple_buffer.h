/* Triple-buffered geometry, which is never overwritten while the GPU may be reading it. Each change
 * moves on to the next of three copies, and each copy has a dirty bit for every quad that changed
 * since it was written. Geometry that never changes allocates only one copy. */
#ifndef RENDERER_BATCH_TRIPLE_BUFFER_H
#define RENDERER_BATCH_TRIPLE_BUFFER_H

#include "renderer/backend/backend.h"
#include "renderer/queue/packed_quad.h"

enum {
    WEFT_BUFFER_COPIES = 3
};

typedef struct weft_dirty_quads {
    uint64_t by_copy[WEFT_BUFFER_COPIES]; /* one bit for each of 64 quads */
} weft_dirty_quads;

typedef struct weft_triple_buffer {
    weft_gpu_buffer copies[WEFT_BUFFER_COPIES];
    bool valid[WEFT_BUFFER_COPIES]; /* the copy is up to date except for its dirty quads */
    uint32_t current;
    size_t size;
    WEFT_ARRAY(weft_dirty_quads) dirty;
    bool is_dirty;   /* the current copy has dirty quads */
    bool is_retired; /* no draw reads the current copy any more */
} weft_triple_buffer;

static inline weft_gpu_buffer *weft_triple_buffer_current(weft_triple_buffer *triple)
{
    return &triple->copies[triple->current];
}

static inline bool weft_triple_buffer_is_valid(const weft_triple_buffer *triple)
{
    return triple->valid[triple->current];
}

/* Marks quads as dirty. If there is no memory for that, it invalidates all copies instead. */
void weft_triple_buffer_mark_dirty(weft_triple_buffer *triple, uint32_t first, uint32_t count);
void weft_triple_buffer_invalidate(weft_triple_buffer *triple);

/* Declares that nothing draws from it until it is replaced, so that the same copy may be reused. */
void weft_triple_buffer_retire(weft_triple_buffer *triple, weft_device *device);

/* Moves on to a copy, which the caller must then fill completely. */
bool weft_triple_buffer_replace(weft_triple_buffer *triple, weft_device *device, size_t size);

/* Moves on to the next copy of a valid buffer, and maps it. The caller passes all its quads to
 * weft_triple_buffer_write_dirty(), and then calls weft_triple_buffer_end_update(). */
weft_gpu_vertex *weft_triple_buffer_begin_update(weft_triple_buffer *triple, weft_device *device,
                                                 size_t size);
void weft_triple_buffer_end_update(weft_triple_buffer *triple, weft_device *device);

/* Writes the dirty ones among `count` quads from `first`, and returns their size in bytes. `out` is
 * where quad `first` belongs. */
size_t weft_triple_buffer_write_dirty(const weft_triple_buffer *triple, weft_gpu_vertex *out,
                                      const weft_packed_quad *quads, uint32_t first, uint32_t count,
                                      uint8_t tag);

void weft_triple_buffer_free(weft_triple_buffer *triple, weft_device *device);

#endif
