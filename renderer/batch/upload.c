/* Uploads a cached list: all of its pages, or only the quads that changed. */
#include "upload.h"

#include "fill.h"

static bool flush_page(weft_device *device, weft_cached_list *list, const weft_page *page,
                       weft_stats *stats)
{
    size_t size = page->vertex_count * sizeof(weft_gpu_vertex);
    void *memory = weft_gpu_buffer_map(device, weft_triple_buffer_current(&list->vertices),
                                       page->first_vertex * sizeof(weft_gpu_vertex), size, true);
    if (!memory)
        return false;
    weft_fill_page_vertices(memory, &list->queue, &list->plan, page);
    weft_gpu_buffer_unmap(device);
    stats->uploaded_bytes += size;
    stats->flushes++;
    if (!page->has_meshes)
        return true;

    size = page->index_count * sizeof(uint16_t);
    memory = weft_gpu_buffer_map(device, weft_triple_buffer_current(&list->indices),
                                 page->first_index * sizeof(uint16_t), size, true);
    if (!memory)
        return false;
    weft_fill_page_indices(memory, &list->queue, &list->plan, page);
    weft_gpu_buffer_unmap(device);
    stats->uploaded_bytes += size;
    return true;
}

static bool upload_all(weft_device *device, weft_cached_list *list, weft_stats *stats)
{
    const weft_plan *plan = &list->plan;
    bool ok =
        weft_triple_buffer_replace(&list->vertices, device,
                                   plan->vertex_count * sizeof(weft_gpu_vertex)) &&
        (!plan->index_count ||
         weft_triple_buffer_replace(&list->indices, device, plan->index_count * sizeof(uint16_t)));
    for (uint32_t i = 0; ok && i < plan->pages.count; i++)
        ok = flush_page(device, list, &plan->pages.items[i], stats);
    if (!ok)
        weft_triple_buffer_invalidate(&list->vertices);
    return ok;
}

static bool upload_dirty(weft_device *device, weft_cached_list *list, weft_stats *stats)
{
    weft_triple_buffer *vertices = &list->vertices;
    weft_gpu_vertex *out = weft_triple_buffer_begin_update(
        vertices, device, list->plan.vertex_count * sizeof(weft_gpu_vertex));
    if (!out)
        return false;
    for (uint32_t i = 0; i < list->plan.spans.count; i++) {
        weft_span span = list->plan.spans.items[i];
        stats->uploaded_bytes += weft_triple_buffer_write_dirty(
            vertices, out, list->queue.quads.items, span.first, span.count, span.tag);
        out += span.count ? 4u * span.count : list->queue.meshes.items[span.first].vertex_count;
    }
    weft_triple_buffer_end_update(vertices, device);
    stats->flushes++;
    return true;
}

bool weft_cached_list_upload(weft_device *device, weft_cached_list *list, weft_stats *stats)
{
    if (!list->plan.vertex_count)
        return true;
    if (!weft_triple_buffer_is_valid(&list->vertices))
        return upload_all(device, list, stats);
    return !list->vertices.is_dirty || upload_dirty(device, list, stats);
}
