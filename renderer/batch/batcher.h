/* The batcher merges a sorted queue into a plan, which says where each piece of geometry goes in
 * the shared vertex and index buffers, and lists the draws that cover it. It calls no GL.
 *
 * Commands are first reordered, where that is enabled and cannot change the image. Consecutive
 * commands then join one draw for as long as their materials are compatible and the current page of
 * 65,535 vertices has room. Each vertex carries a tag that selects its texture slot and blend, so
 * that one draw can mix up to eight textures, and normal with additive blending. */
#ifndef RENDERER_BATCH_BATCHER_H
#define RENDERER_BATCH_BATCHER_H

#include "reorder.h"

#include <glad/gl.h>

/* Geometry that is contiguous in both the queue and the vertex buffer. */
typedef struct weft_span {
    uint32_t first; /* a quad or a mesh */
    uint16_t count; /* of quads; 0 for a mesh */
    uint8_t tag;
    bool is_deferred;
} weft_span;

/* A page is one flush: as much of the shared buffers as 16-bit indices can address. */
typedef struct weft_page {
    uint32_t first_span, span_count;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
    /* A page of quads alone uses the built-in quad index buffer, and needs no indices. */
    bool has_meshes;
} weft_page;

typedef struct weft_step {
    bool is_special;
    weft_command command; /* the special command, or the first command of the draw */

    weft_reason reason;
    uint32_t source, blocker;
    weft_blend blend;
    uint32_t binding_count, bindings[WEFT_MAX_DRAW_TEXTURES];
    uint32_t array_class;       /* non-zero while all its textures could share a texture array */
    uint32_t page, first_index; /* the index counts from the page's start */
    uint32_t first_span, command_count, vertex_count;
    /* This must be wider than 16 bits, because a page of meshes can hold more than 65,535 indices
     * while its vertices still fit. */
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
