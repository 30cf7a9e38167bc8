/* The batcher merges a sorted queue into a plan, which says where each command's geometry goes, and
 * lists the draws that cover it. It calls no GL.
 *
 * Commands are first reordered, where that is enabled and cannot change the image. Consecutive
 * commands then join one draw for as long as their materials are compatible and the current page of
 * 65,535 vertices has room. A streamed page is a part of the shared vertex and index buffers, and a
 * pulled page is a part of the entry table. A few entries among streamed commands are streamed with
 * them, since that costs less than the draws that it saves. */
#ifndef RENDERER_BATCH_BATCHER_H
#define RENDERER_BATCH_BATCHER_H

#include "reorder.h"

#include <glad/gl.h>

/* A page is one flush: as many vertices as 16-bit indices can address. */
typedef struct weft_page {
    uint32_t first_span, span_count;
    uint32_t first_vertex, vertex_count; /* among the pages of its route */
    uint32_t first_index, index_count;
    weft_route route;
    /* A page of quads alone uses the built-in quad index buffer, and needs no indices. */
    bool has_meshes;
} weft_page;

typedef struct weft_step {
    bool is_special;
    weft_command command; /* the special command, or the first command of the draw */

    weft_reason reason;
    uint32_t source, blocker;
    weft_blend blend;
    uint32_t texture_count, textures[WEFT_MAX_DRAW_TEXTURES]; /* the first few, for the record */
    uint32_t page, first_index; /* the index counts from the page's start */
    uint32_t first_span, span_count, command_count, vertex_count;
    /* This must be wider than 16 bits, because a page of meshes can hold more than 65,535 indices
     * while its vertices still fit. */
    GLsizei index_count;
} weft_step;

typedef struct weft_plan_totals {
    uint32_t vertex_count, index_count; /* indices of pages with meshes only */
} weft_plan_totals;

typedef struct weft_plan {
    weft_commands spans; /* the commands, in parts that each lie in one draw */
    WEFT_ARRAY(weft_page) pages;
    WEFT_ARRAY(weft_step) steps;
    weft_plan_totals totals[WEFT_ROUTE_PULLED + 1]; /* by route */
} weft_plan;

bool weft_batch(weft_plan *plan, const weft_queue *queue, const weft_rules *rules,
                weft_reorderer *reorderer);

void weft_plan_free(weft_plan *plan);

#endif
