/* The state behind a weft_quad_buffer handle: a geometry table of its own. Overlays use it
 * directly.
 */
#ifndef RENDERER_BATCH_QUAD_BUFFERS_H
#define RENDERER_BATCH_QUAD_BUFFERS_H

#include "renderer/queue/packed_quad.h"
#include "renderer/resources/renderer_state.h"

typedef struct weft_quad_buffer_entry {
    weft_table table; /* of weft_buffered_quad */
    uint32_t count;
    uint32_t uploaded_count; /* how many quads it had when it was last uploaded */
    bool unrecorded;         /* an overlay, which the frame's record leaves out */
} weft_quad_buffer_entry;

static inline weft_quad_buffer_entry *weft_quad_buffer_at(const weft_renderer *renderer,
                                                          uint32_t index)
{
    return weft_pool_at(&renderer->quad_buffers, index);
}

static inline weft_buffered_quad *weft_buffered_quads(const weft_quad_buffer_entry *buffer)
{
    return buffer->table.columns[0].cells;
}

/* An empty buffer with one reference, or 0. */
uint32_t weft_quad_buffer_add(weft_renderer *renderer);

/* Writing what is there already, from before the count was lowered, uploads nothing. */
bool weft_quad_buffer_append(weft_quad_buffer_entry *buffer, const weft_packed_quad *quad);

/* Queues a range of quads. `transform` is applied before the writer's own. */
bool weft_quad_buffer_submit(weft_renderer *renderer, uint32_t index, uint32_t first,
                             uint32_t count, uint32_t material, weft_affine transform,
                             float global_z);

bool weft_quad_buffer_upload(weft_renderer *renderer, weft_quad_buffer_entry *buffer);

#endif
