/* Plans and uploads cached lists. The frame's own queue is one too, cleared for every frame. */
#ifndef RENDERER_BATCH_UPLOAD_H
#define RENDERER_BATCH_UPLOAD_H

#include "batcher.h"
#include "cached_list.h"
#include "triple_buffer.h"

struct weft_cached_list {
    weft_queue queue;
    weft_plan plan;
    weft_triple_buffer vertices, indices;

    uint32_t committed_commands, committed_quads; /* how much of the queue has been committed */
    weft_indices quad_commands;                   /* which of those commands hold quads */
    bool planned;
    uint32_t planned_epoch; /* of the material table */
    float planned_margin;
};

/* Plans the list again if its plan is no longer valid. */
bool weft_cached_list_plan(struct weft_renderer *renderer, weft_cached_list *list, float margin);

/* Brings the GPU up to date with a planned list, and counts the work in `stats`. */
bool weft_cached_list_upload(weft_device *device, weft_cached_list *list, weft_stats *stats);

#endif
