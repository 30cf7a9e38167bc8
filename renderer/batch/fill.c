/* Expands quads, meshes and entries into vertices and indices. */
#include "fill.h"

static weft_gpu_vertex *fill_quads(weft_gpu_vertex *out, const weft_queue *queue,
                                   const weft_command *span)
{
    if (span->flags & WEFT_COMMAND_DEFERRED) {
        const weft_deferred_quads *deferred = weft_queue_deferred_at(queue, span->first);
        deferred->write_vertices(deferred->owner, span->first - deferred->first, span->count,
                                 deferred->primitive, out);
        return out + (size_t)4 * span->count;
    }
    const weft_packed_quad *quad = queue->quads.items + span->first, *end = quad + span->count;
    for (; quad < end; quad++, out += 4) {
        weft_prefetch_ahead(quad);
        weft_fill_quad(out, quad);
    }
    return out;
}

static weft_gpu_vertex *fill_mesh(weft_gpu_vertex *out, const weft_queue *queue,
                                  const weft_command *span)
{
    const weft_mesh *mesh = &queue->meshes.items[span->first];
    memcpy(out, queue->vertices.items + mesh->first_vertex, mesh->vertex_count * sizeof *out);
    return out + mesh->vertex_count;
}

/* NULL after a report. */
static weft_gpu_vertex *fill_entries(weft_gpu_vertex *out, weft_queue *queue,
                                     const weft_command *span)
{
    weft_piece piece;
    const weft_primitive *copied = NULL;
    uint32_t first = 0;
    for (weft_piece_reader reader = weft_pieces_of(queue, span);
         weft_piece_read(&reader, &piece);) {
        if (piece.primitives != copied || copied == &piece.primitive) {
            if (!weft_array_make_room(&queue->primitives, piece.primitive_count))
                return NULL;
            copied = piece.primitives;
            first = queue->primitives.count;
            memcpy(queue->primitives.items + first, copied, piece.primitive_count * sizeof *copied);
            queue->primitives.count += piece.primitive_count;
        }
        memcpy(out, piece.vertices, piece.padded_count * sizeof *out);
        for (uint32_t i = 0; i < piece.vertex_count; i++)
            out[i].primitive += first - piece.first_primitive;
        out += piece.padded_count;
    }
    return out;
}

bool weft_fill_page_vertices(weft_gpu_vertex *out, weft_queue *queue, const weft_plan *plan,
                             const weft_page *page)
{
    const weft_command *span = plan->spans.items + page->first_span, *end = span + page->span_count;
    for (; out && span < end; span++)
        out = span->kind == WEFT_COMMAND_QUADS       ? fill_quads(out, queue, span)
              : span->kind == WEFT_COMMAND_TRIANGLES ? fill_mesh(out, queue, span)
                                                     : fill_entries(out, queue, span);
    return out != NULL;
}

static uint16_t *fill_quad_indices(uint16_t *out, uint32_t count, uint32_t *base)
{
    weft_fill_quad_indices(out, *base, count);
    *base += 4 * count;
    return out + (size_t)6 * count;
}

static uint16_t *fill_entry_indices(uint16_t *out, const weft_queue *queue, const uint32_t *entry,
                                    const uint32_t *end, uint32_t *base)
{
    while (entry < end) {
        if (!(*entry & WEFT_ENTRY_MESH)) {
            out = fill_quad_indices(out, 1, base);
            entry++;
            continue;
        }
        const weft_retained_mesh *mesh = weft_entry_mesh(queue, *entry);
        weft_rebase_indices(out, weft_retained_indices(mesh), mesh->index_count, (uint16_t)*base);
        out += mesh->index_count;
        entry += weft_blocks_for(mesh->vertex_count);
        *base += 4 * weft_blocks_for(mesh->vertex_count);
    }
    return out;
}

uint16_t *weft_fill_span_indices(uint16_t *out, const weft_queue *queue, const weft_command *span,
                                 uint32_t *base)
{
    if (span->kind == WEFT_COMMAND_TRIANGLES) {
        const weft_mesh *mesh = &queue->meshes.items[span->first];
        weft_rebase_indices(out, queue->indices.items + mesh->first_index, mesh->index_count,
                            (uint16_t)*base);
        *base += mesh->vertex_count;
        return out + mesh->index_count;
    }
    if (span->kind == WEFT_COMMAND_QUADS || !queue->runs.items[span->first].has_meshes)
        return fill_quad_indices(out, span->count, base);
    const uint32_t *entries = queue->runs.items[span->first].entries + span->offset;
    return fill_entry_indices(out, queue, entries, entries + span->count, base);
}

void weft_fill_page_indices(uint16_t *out, const weft_queue *queue, const weft_plan *plan,
                            const weft_page *page)
{
    for (uint32_t i = 0, base = 0; i < page->span_count; i++)
        out = weft_fill_span_indices(out, queue, &plan->spans.items[page->first_span + i], &base);
}
