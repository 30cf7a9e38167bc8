/* The vertex fill. */
#include "fill.h"

/* Four 24-byte vertices are six vectors, each made of two 8-byte halves. */
WEFT_ALWAYS_INLINE void fill_quad(weft_gpu_vertex *vertices, const weft_packed_quad *quad,
                                  f32x4 tags)
{
    weft_prefetch_ahead(quad);
    f32x4 left = f32x4_load(quad->corners), right = f32x4_load(quad->corners + 4);
    f32x4 uv = f32x4_load(quad->uv), crossed = f32x4_shuffle(uv, uv, 0, 3, 2, 1);
    f32x4 tail = f32x4_load((const char *)(quad + 1) - 16); /* u1, v1, colour, source */
    f32x4 paint = f32x4_shuffle(tail, tags, 2, 2, 0, 0);
    paint = f32x4_shuffle(paint, paint, 0, 2, 0, 2);

    char *out = (char *)vertices;
    f32x4_store(out, f32x4_shuffle(left, uv, 0, 1, 0, 1));
    f32x4_store(out + 16, f32x4_shuffle(paint, left, 0, 1, 2, 3));
    f32x4_store(out + 32, f32x4_shuffle(crossed, paint, 0, 1, 0, 1));
    f32x4_store(out + 48, f32x4_shuffle(right, crossed, 0, 1, 2, 3));
    f32x4_store(out + 64, f32x4_shuffle(paint, right, 0, 1, 2, 3));
    f32x4_store(out + 80, f32x4_shuffle(uv, paint, 2, 3, 0, 1));
}

/* Its first lane is a vertex's dark colour and tag. */
static inline f32x4 tag_vector(uint8_t tag)
{
    return f32x4_of_bytes((const uint8_t[4]){0, 0, 0, tag});
}

void weft_fill_quads(weft_gpu_vertex *out, const weft_packed_quad *quads, uint32_t count,
                     uint8_t tag)
{
    f32x4 tags = tag_vector(tag);
    for (size_t i = 0; i < count; i++)
        fill_quad(out + 4 * i, quads + i, tags);
}

void weft_fill_quad_indices(uint16_t *out, uint32_t base, uint32_t count)
{
    static const uint8_t pattern[6] = {0, 1, 2, 3, 2, 1};
    for (uint32_t quad = 0; quad < count; quad++, base += 4) {
        for (int i = 0; i < 6; i++)
            *out++ = (uint16_t)(base + pattern[i]);
    }
}

void weft_fill_page_vertices(weft_gpu_vertex *out, const weft_queue *queue, const weft_plan *plan,
                             const weft_page *page)
{
    const weft_span *span = plan->spans.items + page->first_span, *end = span + page->span_count;
    const weft_packed_quad *quads = queue->quads.items;
    for (; span < end; span++) {
        if (span->count) {
            const weft_packed_quad *quad = quads + span->first, *last = quad + span->count;
            for (f32x4 tags = tag_vector(span->tag); quad < last; quad++, out += 4)
                fill_quad(out, quad, tags);
            continue;
        }
        const weft_mesh *mesh = &queue->meshes.items[span->first];
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            weft_gpu_vertex vertex = queue->vertices.items[mesh->first_vertex + i];
            vertex.tag = span->tag;
            *out++ = vertex;
        }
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
        const uint16_t *indices = queue->indices.items + mesh->first_index;
        for (uint32_t i = 0; i < mesh->index_count; i++)
            *out++ = (uint16_t)(base + indices[i]);
        base += mesh->vertex_count;
    }
}
