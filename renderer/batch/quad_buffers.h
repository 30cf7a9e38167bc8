/* The state behind a weft_quad_buffer handle. Batch nodes and overlays use it directly. */
#ifndef RENDERER_BATCH_QUAD_BUFFERS_H
#define RENDERER_BATCH_QUAD_BUFFERS_H

#include "renderer/resources/renderer_state.h"
#include "triple_buffer.h"

typedef struct weft_quad_buffer_entry {
    WEFT_ARRAY(weft_packed_quad) quads;
    weft_triple_buffer vertices;
    uint64_t uploaded_frame;
    uint32_t uploaded_count; /* how many quads it had in that frame */
    bool unrecorded;         /* an overlay, which the frame's record leaves out */
} weft_quad_buffer_entry;

static inline weft_quad_buffer_entry *weft_quad_buffer_at(const weft_renderer *renderer,
                                                          uint32_t index)
{
    return weft_pool_at(&renderer->quad_buffers, index);
}

/* An empty buffer with one reference, or 0. */
uint32_t weft_quad_buffer_add(weft_renderer *renderer);
void weft_quad_buffer_release(weft_renderer *renderer, uint32_t index);

/* `position` may be the count, which appends. Writing what is there already changes nothing. */
bool weft_quad_buffer_put(weft_quad_buffer_entry *buffer, uint32_t position,
                          const weft_packed_quad *quad);

/* Queues a range of quads. `transform` is applied before the writer's own. */
bool weft_quad_buffer_submit(weft_renderer *renderer, uint32_t index, uint32_t first,
                             uint32_t count, uint32_t material, weft_affine transform,
                             float global_z);

bool weft_quad_buffer_upload(weft_renderer *renderer, uint32_t index);

#endif
