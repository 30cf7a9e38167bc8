/* Retained geometry: the commands of one node, copied into the geometry table, where they stay
 * until they are dropped. They are in the node's own space, so moving or tinting it changes none of
 * them, and they are drawn through entries, so neither does a change of order.
 *
 * Room in the table is given out in size classes, each with a free list. */
#ifndef RENDERER_QUEUE_RETAINED_H
#define RENDERER_QUEUE_RETAINED_H

#include "queue.h"
#include "renderer/resources/renderer.h"

/* One command. Its vertices are padded to whole blocks of four, and it has an entry for each. */
typedef struct weft_retained_part {
    uint32_t material, entry_count, vertex_count, index_count;
    uint8_t flags; /* the command's */
    bool is_mesh;
} weft_retained_part;

typedef struct weft_retained {
    struct weft_retained *next; /* once it is dropped */
    uint32_t first_cell, size_class;
    size_t size;       /* of the room for its parts and entries */
    uint32_t *entries; /* of all its parts */
    uint32_t part_count;
    weft_retained_part parts[];
} weft_retained;

/* The cell before a mesh's vertices. Its indices follow them. */
typedef struct weft_retained_mesh {
    uint16_t vertex_count;
    bool is_continued;
    uint32_t index_count, first_primitive, primitive_count;
} weft_retained_mesh;

static inline uint32_t weft_blocks_for(uint32_t vertex_count)
{
    return (vertex_count + 3) / 4;
}

enum {
    WEFT_SIZE_CLASSES = 160
};

typedef struct weft_retained_store {
    weft_table table;
    weft_retained *free_lists[WEFT_SIZE_CLASSES];
    size_t live_cells;
    weft_retained *dropped;
    weft_queue recording; /* takes the commands that are about to be retained */
    uint64_t last_stamp;  /* of runs */
} weft_retained_store;

weft_retained_store *weft_renderer_store(const weft_renderer *renderer);

/* Retains the recorded commands, which must be quads and triangles. NULL after a report. */
weft_retained *weft_retained_create(weft_renderer *renderer);

/* Queues it, part by part. */
bool weft_retained_submit(weft_renderer *renderer, const weft_retained *retained);

/* Empties `slot`. The frame under way may still draw from it, so its room is reused only after
 * weft_retained_collect(). */
void weft_retained_drop(weft_renderer *renderer, weft_retained **slot);

/* Call when no queued run refers to what has been dropped. */
void weft_retained_collect(weft_renderer *renderer);

/* Whether so much of the table is free that all its geometry should be dropped, which shrinks it.
 */
bool weft_retained_is_sparse(const weft_renderer *renderer);

void weft_retained_store_free(weft_renderer *renderer);

#endif
