/* Expands a page's quads and meshes into vertices and indices. */
#include "fill.h"

void weft_fill_quads(weft_gpu_vertex *out, const weft_packed_quad *quads, uint32_t count,
                     uint8_t tag)
{
    f32x4 tags = weft_tag_vector(tag);
    for (size_t i = 0; i < count; i++)
        weft_fill_quad(out + 4 * i, quads + i, tags);
}

/* Queued vertices have no tag. It is merged in a register, because storing a single byte between
 * the wider stores would stall. */
static void fill_mesh(weft_gpu_vertex *out, const weft_gpu_vertex *in, uint32_t count, uint8_t tag)
{
    uint64_t tagged, color_and_tag;
    memcpy(&tagged, (const uint8_t[8]){[7] = tag}, sizeof tagged);
    for (uint32_t i = 0; i < count; i++) {
        weft_prefetch_ahead(in + i);
        memcpy(&color_and_tag, (const char *)(in + i) + offsetof(weft_gpu_vertex, color),
               sizeof color_and_tag);
        color_and_tag |= tagged;
        f32x4_store(out + i, f32x4_load(in + i));
        memcpy((char *)(out + i) + offsetof(weft_gpu_vertex, color), &color_and_tag,
               sizeof color_and_tag);
    }
}

void weft_fill_page_vertices(weft_gpu_vertex *out, const weft_queue *queue, const weft_plan *plan,
                             const weft_page *page)
{
    const weft_span *span = plan->spans.items + page->first_span, *end = span + page->span_count;
    const weft_packed_quad *quads = queue->quads.items;
    for (; span < end; span++) {
        if (span->is_deferred) {
            const weft_deferred_quads *deferred = weft_queue_deferred_at(queue, span->first);
            deferred->write_vertices(deferred->owner,
                                     deferred->sources + (span->first - deferred->first),
                                     span->count, out, span->tag);
            out += (size_t)4 * span->count;
            continue;
        }
        if (span->count) {
            const weft_packed_quad *quad = quads + span->first, *last = quad + span->count;
            for (f32x4 tags = weft_tag_vector(span->tag); quad < last; quad++, out += 4) {
                weft_prefetch_ahead(quad);
                weft_fill_quad(out, quad, tags);
            }
            continue;
        }
        const weft_mesh *mesh = &queue->meshes.items[span->first];
        fill_mesh(out, queue->vertices.items + mesh->first_vertex, mesh->vertex_count,
                  span->tag | WEFT_TAG_MESH);
        out += mesh->vertex_count;
    }
}

void weft_fill_page_indices(uint16_t *out, const weft_queue *queue, const weft_plan *plan,
                            const weft_page *page)
{
    const weft_span *span = plan->spans.items + page->first_span, *end = span + page->span_count;
    for (uint32_t base = 0; span < end; span++) {
        if (span->count) {
            weft_fill_quad_indices(out, base, span->count);
            out += (size_t)6 * span->count;
            base += 4u * span->count;
            continue;
        }
        const weft_mesh *mesh = &queue->meshes.items[span->first];
        weft_rebase_indices(out, queue->indices.items + mesh->first_index, mesh->index_count,
                            (uint16_t)base);
        out += mesh->index_count;
        base += mesh->vertex_count;
    }
}
