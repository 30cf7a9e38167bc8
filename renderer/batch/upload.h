/* Uploads what a plan draws. Streamed pages are written whole into buffers that are orphaned in
 * every frame. The entries and indices of pulled pages stay on the GPU from frame to frame, so only
 * those that differ from the last frame's are sent. */
#ifndef RENDERER_BATCH_UPLOAD_H
#define RENDERER_BATCH_UPLOAD_H

#include "batcher.h"

/* What was written at a place in the pulled pages. It has no padding, and is compared whole. */
typedef struct weft_written_span {
    uint64_t stamp;
    uint32_t offset, count; /* within its run */
    uint32_t first_entry, first_index, base_vertex, has_indices;
} weft_written_span;

/* All zeros is empty. */
typedef struct weft_uploader {
    weft_gpu_buffer vertices, indices;
    weft_gpu_table primitives;

    weft_table entries;
    weft_gpu_buffer pulled_indices;
    weft_short_indices pulled_index_copy;
    WEFT_ARRAY(weft_written_span) written;

    /* Working memory, for one page. */
    WEFT_ARRAY(weft_gpu_vertex) page_vertices;
    weft_short_indices page_indices;
} weft_uploader;

/* Counts the bytes and the flushes in `stats`. */
bool weft_upload(weft_uploader *uploader, weft_device *device, weft_queue *queue,
                 const weft_plan *plan, weft_stats *stats);

void weft_uploader_free(weft_uploader *uploader, weft_device *device);

#endif
