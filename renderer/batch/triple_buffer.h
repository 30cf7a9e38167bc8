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

/* Unmaps the current copy, and invalidates all copies if the driver lost its contents. So after an
 * upload that succeeds, the caller must check that the buffer is valid, and else upload again. */
void weft_triple_buffer_unmap(weft_triple_buffer *triple, weft_device *device);

/* Moves on to a copy, and fills it with untagged quads. */
bool weft_triple_buffer_fill(weft_triple_buffer *triple, weft_device *device,
                             const weft_packed_quad *quads, uint32_t count);

/* An update of a mapped copy. Dirty quads that are neighbours in it are flushed as one range. */
typedef struct weft_buffer_update {
    weft_triple_buffer *triple;
    weft_device *device;
    weft_gpu_vertex *vertices;
    size_t first_unflushed, end_unflushed; /* vertices that are written but not yet flushed */
    size_t flushed_bytes;
} weft_buffer_update;

/* Moves on to the next copy of a valid buffer, and maps it. The caller passes all its quads to
 * weft_buffer_update_write(), and then calls weft_buffer_update_end(). */
bool weft_buffer_update_begin(weft_buffer_update *update, weft_triple_buffer *triple,
                              weft_device *device, size_t size);

/* Writes the dirty ones among `count` quads from `first`, which belongs at `first_vertex`. */
void weft_buffer_update_write(weft_buffer_update *update, size_t first_vertex,
                              const weft_packed_quad *quads, uint32_t first, uint32_t count,
                              uint8_t tag);

/* Returns the number of bytes that the driver was given. */
size_t weft_buffer_update_end(weft_buffer_update *update);

void weft_triple_buffer_free(weft_triple_buffer *triple, weft_device *device);

#endif
