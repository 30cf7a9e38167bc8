/* Groups commands by material. Each command moves back to the earliest batch of its material that
 * it can reach without passing anything that it overlaps. Commands are inserted, never swapped, so
 * those that overlap keep their order. */
#ifndef RENDERER_BATCH_REORDER_H
#define RENDERER_BATCH_REORDER_H

#include "overlap.h"
#include "renderer/queue/pieces.h"
#include "rules.h"

typedef struct weft_reorder_batch {
    uint32_t material; /* see key_of(); 0 if nothing may join */
    uint32_t earlier;  /* the batch of that material before this one, or 0 */
    uint32_t size;     /* the number of commands placed in it */
} weft_reorder_batch;

/* A command, or one quad of a run, with the batch that it goes to. */
typedef struct weft_assignment {
    weft_command command;
    uint32_t batch;
} weft_assignment;

/* Working memory, kept from call to call. */
typedef struct weft_reorderer {
    weft_commands result;
    weft_indices inputs; /* from which that came, if it can be used again */

    weft_overlap_grid grid;
    WEFT_ARRAY(weft_reorder_batch) batches; /* from 1 */
    WEFT_ARRAY(weft_assignment) assignments;
    weft_indices latest_batches; /* by material */
} weft_reorderer;

/* Whether a material comes back after another, with no special command between. */
bool weft_reorder_may_help(const weft_queue *queue, const weft_rules *rules);

/* Writes the sorted queue's commands to `result` in their new order. A run is split if its quads go
 * to different batches. */
bool weft_reorder(weft_reorderer *reorderer, const weft_queue *queue, const weft_rules *rules);

void weft_reorderer_free(weft_reorderer *reorderer);

#endif
