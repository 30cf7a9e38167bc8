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
    weft_triple_buffer_unmap(&list->vertices, device);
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
    if (!weft_gpu_buffer_unmap(device))
        weft_triple_buffer_invalidate(&list->vertices); /* which stands for the indices too */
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
    weft_buffer_update update;
    if (!weft_buffer_update_begin(&update, &list->vertices, device,
                                  list->plan.vertex_count * sizeof(weft_gpu_vertex)))
        return false;
    for (uint32_t i = 0, vertex = 0; i < list->plan.spans.count; i++) {
        weft_span span = list->plan.spans.items[i];
        weft_buffer_update_write(&update, vertex, list->queue.quads.items, span.first, span.count,
                                 span.tag);
        vertex += span.count ? 4u * span.count : list->queue.meshes.items[span.first].vertex_count;
    }
    stats->uploaded_bytes += weft_buffer_update_end(&update);
    stats->flushes++;
    return true;
}

bool weft_cached_list_upload(weft_device *device, weft_cached_list *list, weft_stats *stats)
{
    const weft_triple_buffer *vertices = &list->vertices;
    if (!list->plan.vertex_count || (weft_triple_buffer_is_valid(vertices) && !vertices->is_dirty))
        return true;
    int losses = 0;
    do {
        if (!(weft_triple_buffer_is_valid(vertices) ? upload_dirty : upload_all)(device, list,
                                                                                 stats))
            return false;
        if (weft_triple_buffer_is_valid(vertices))
            return true;
    } while (weft_gpu_buffer_may_retry(&losses));
    return false;
}
