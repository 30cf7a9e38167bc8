/* Writes planned geometry into vertex and index memory. That is usually a mapped buffer, so it is
 * written in order and never read. */
#ifndef RENDERER_BATCH_FILL_H
#define RENDERER_BATCH_FILL_H

#include "batcher.h"

void weft_fill_quads(weft_gpu_vertex *out, const weft_packed_quad *quads, uint32_t count,
                     uint8_t tag);

/* In these two, `out` is the start of the page. */
void weft_fill_page_vertices(weft_gpu_vertex *out, const weft_queue *queue, const weft_plan *plan,
                             const weft_page *page);
void weft_fill_page_indices(uint16_t *out, const weft_queue *queue, const weft_plan *plan,
                            const weft_page *page);

#endif
