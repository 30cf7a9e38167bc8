/* Reads any command's geometry on the CPU, one quad or mesh at a time, wherever it is kept. This
 * serves all that is not the common path: measuring overlaps, tracing, and streaming a few entries
 * that lie among streamed commands. */
#ifndef RENDERER_QUEUE_PIECES_H
#define RENDERER_QUEUE_PIECES_H

#include "renderer/backend/backend.h"
#include "retained.h"

typedef struct weft_piece {
    const weft_gpu_vertex *vertices;
    uint32_t vertex_count;
    uint32_t padded_count; /* the vertices that it takes in a page */
    const uint16_t *indices;
    uint32_t index_count;
    const weft_primitive *primitives; /* its vertices number them from `first_primitive` */
    uint32_t first_primitive, primitive_count;
    bool is_quad, is_blank, begins_command;

    /* Storage, where it has none of its own. */
    weft_gpu_vertex corners[4];
    weft_primitive primitive;
} weft_piece;

typedef struct weft_piece_reader {
    const weft_queue *queue;
    weft_command command;
    const weft_buffered_quad *buffered; /* the quads of a WEFT_COMMAND_QUAD_RANGE */
    uint32_t done;
} weft_piece_reader;

static inline weft_piece_reader weft_pieces_of(const weft_queue *queue, const weft_command *command)
{
    return (weft_piece_reader){queue, *command, NULL, 0};
}

/* False at the end. */
bool weft_piece_read(weft_piece_reader *reader, weft_piece *piece);

/* The retained mesh that an entry begins. */
static inline const weft_retained_mesh *weft_entry_mesh(const weft_queue *queue, uint32_t entry)
{
    return (const void *)(weft_table_cells(queue->retained) + (entry & WEFT_ENTRY_CELL) - 1);
}

static inline const uint16_t *weft_retained_indices(const weft_retained_mesh *mesh)
{
    return (const void *)((const weft_table_cell *)(const void *)(mesh + 1) +
                          (size_t)WEFT_VERTEX_BLOCK_CELLS * weft_blocks_for(mesh->vertex_count));
}

/* How a piece lies in a scope. */
typedef struct weft_placement {
    weft_affine transform; /* to the space of the scope's view */
    float margin;          /* by which rounding and snapping may move its vertices there */
    /* Pieces with one row, or with 0, place a point that they share alike, to the last bit. */
    uint32_t row;
} weft_placement;

weft_placement weft_piece_placement(const weft_queue *queue, const weft_piece *piece,
                                    const weft_scope *scope);

#endif
