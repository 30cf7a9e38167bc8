/* The batcher merges a sorted queue into a plan: which geometry goes where in the shared vertex and
 * index buffers, and the draws that cover it. It calls no GL. */
#ifndef RENDERER_BATCH_BATCHER_H
#define RENDERER_BATCH_BATCHER_H

#include "reorder.h"

#include <glad/gl.h>

/* Geometry that lies together in both the queue and the vertex buffer. */
typedef struct weft_span {
    uint32_t first; /* a quad or a mesh */
    uint16_t count; /* of quads; 0 for a mesh */
    uint8_t tag;
    bool promised;
} weft_span;

/* One flush: as much of the shared buffers as 16-bit indices can reach. */
typedef struct weft_page {
    uint32_t first_span, span_count;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
    /* Quads alone follow a fixed pattern, and need no indices of their own. */
    bool has_meshes;
} weft_page;

typedef struct weft_step {
    bool is_special;
    weft_command command; /* the special, or the draw's first */

    weft_reason reason;
    uint32_t source, blocker;
    weft_blend blend;
    uint32_t binding_count, bindings[WEFT_MAX_DRAW_TEXTURES];
    uint32_t stack_shape;       /* non-zero while all its textures have the same */
    uint32_t page, first_index; /* the index counts from the page's start */
    uint32_t command_count, vertex_count;
    /* Never 16 bits: a page of meshes holds more than 65,535 indices while its vertices still fit.
     */
    GLsizei index_count;
} weft_step;

typedef struct weft_plan {
    WEFT_ARRAY(weft_span) spans;
    WEFT_ARRAY(weft_page) pages;
    WEFT_ARRAY(weft_step) steps;
    uint32_t vertex_count, index_count; /* indices of pages with meshes only */
    bool reordered;
} weft_plan;

bool weft_batch(weft_plan *plan, const weft_queue *queue, const weft_rules *rules,
                weft_reorderer *reorderer);

void weft_plan_free(weft_plan *plan);

#endif
