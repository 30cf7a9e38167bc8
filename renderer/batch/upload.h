/* Planning and uploading bundles. The frame's own queue is a bundle too, cleared every frame. */
#ifndef RENDERER_BATCH_UPLOAD_H
#define RENDERER_BATCH_UPLOAD_H

#include "batcher.h"
#include "cached_list.h"
#include "store.h"

struct weft_cached_list {
    weft_queue queue;
    weft_plan plan;
    weft_store vertices, indices;

    uint32_t held_commands, known_quads; /* how much of the queue has been committed */
    weft_indices quad_commands;          /* which of those commands hold quads */
    bool planned;
    uint32_t planned_epoch; /* of the material table */
    float planned_margin;
};

/* Plans the bundle again if its plan is outdated. */
bool weft_cached_list_plan(struct weft_renderer *renderer, weft_cached_list *bundle, float margin);

/* Brings the GPU up to date with a planned bundle, and counts the work in `stats`. */
bool weft_cached_list_upload(weft_device *device, weft_cached_list *bundle, weft_stats *stats);

#endif
