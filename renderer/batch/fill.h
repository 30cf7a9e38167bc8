/* Writes a planned page's vertices and indices, in the form in which the GPU reads them. */
#ifndef RENDERER_BATCH_FILL_H
#define RENDERER_BATCH_FILL_H

#include "batcher.h"

/* For a streamed page. The primitives of its entries are appended to the queue's. */
bool weft_fill_page_vertices(weft_gpu_vertex *out, weft_queue *queue, const weft_plan *plan,
                             const weft_page *page);

/* Writes the indices of a span whose vertices start at `*base`, and advances that past them.
 * Returns the end of what it wrote. */
uint16_t *weft_fill_span_indices(uint16_t *out, const weft_queue *queue, const weft_command *span,
                                 uint32_t *base);

void weft_fill_page_indices(uint16_t *out, const weft_queue *queue, const weft_plan *plan,
                            const weft_page *page);

#endif
