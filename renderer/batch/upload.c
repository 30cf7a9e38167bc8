/* Flushes a bundle's pages into its buffers, or only the quads that changed. */
#include "upload.h"

#include "fill.h"

static bool flush_page(weft_device *device, weft_cached_list *bundle, const weft_page *page,
                       weft_stats *stats)
{
    size_t size = page->vertex_count * sizeof(weft_gpu_vertex);
    void *memory = weft_gpu_buffer_map(device, weft_store_buffer(&bundle->vertices),
                                       page->first_vertex * sizeof(weft_gpu_vertex), size, true);
    if (!memory)
        return false;
    weft_fill_page_vertices(memory, &bundle->queue, &bundle->plan, page);
    weft_gpu_buffer_unmap(device);
    stats->uploaded_bytes += size;
    stats->flushes++;
    if (!page->has_meshes)
        return true;

    size = page->index_count * sizeof(uint16_t);
    memory = weft_gpu_buffer_map(device, weft_store_buffer(&bundle->indices),
                                 page->first_index * sizeof(uint16_t), size, true);
    if (!memory)
        return false;
    weft_fill_page_indices(memory, &bundle->queue, &bundle->plan, page);
    weft_gpu_buffer_unmap(device);
    stats->uploaded_bytes += size;
    return true;
}

static bool upload_whole(weft_device *device, weft_cached_list *bundle, weft_stats *stats)
{
    const weft_plan *plan = &bundle->plan;
    bool ok = weft_store_replace(&bundle->vertices, device,
                                 plan->vertex_count * sizeof(weft_gpu_vertex)) &&
              (!plan->index_count ||
               weft_store_replace(&bundle->indices, device, plan->index_count * sizeof(uint16_t)));
    for (uint32_t i = 0; ok && i < plan->pages.count; i++)
        ok = flush_page(device, bundle, &plan->pages.items[i], stats);
    if (!ok)
        weft_store_forget(&bundle->vertices);
    return ok;
}

static bool upload_news(weft_device *device, weft_cached_list *bundle, weft_stats *stats)
{
    weft_store *store = &bundle->vertices;
    weft_gpu_vertex *out = weft_store_begin_revision(
        store, device, bundle->plan.vertex_count * sizeof(weft_gpu_vertex));
    if (!out)
        return false;
    for (uint32_t i = 0; i < bundle->plan.spans.count; i++) {
        weft_span span = bundle->plan.spans.items[i];
        stats->uploaded_bytes += weft_store_write_missed(store, out, bundle->queue.quads.items,
                                                         span.first, span.count, span.tag);
        out += span.count ? 4u * span.count : bundle->queue.meshes.items[span.first].vertex_count;
    }
    weft_store_end_revision(store, device);
    stats->flushes++;
    return true;
}

bool weft_cached_list_upload(weft_device *device, weft_cached_list *bundle, weft_stats *stats)
{
    if (!bundle->plan.vertex_count)
        return true;
    if (!weft_store_is_filled(&bundle->vertices))
        return upload_whole(device, bundle, stats);
    return !bundle->vertices.has_news || upload_news(device, bundle, stats);
}
