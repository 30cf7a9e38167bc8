/* Writes a plan's streamed pages, and patches its pulled ones. */
#include "upload.h"

#include "fill.h"

typedef struct upload {
    weft_uploader *memory;
    weft_device *device;
    weft_queue *queue;
    const weft_plan *plan;
    weft_stats *stats;
    uint32_t span_count; /* of pulled pages, so far */
} upload;

static void write_buffer(const upload *u, const weft_gpu_buffer *buffer, size_t first,
                         const void *items, size_t count, size_t item_size)
{
    weft_gpu_buffer_write(u->device, buffer, first * item_size, items, count * item_size);
    u->stats->uploaded_bytes += count * item_size;
}

/* Streamed pages */

/* A steady size lets the driver recycle the storage that earlier frames have finished with. */
static bool orphan(const upload *u, weft_gpu_buffer *buffer, size_t size)
{
    size_t capacity = weft_gpu_buffer_capacity(u->device, buffer);
    bool fits = size <= capacity && capacity / 8 <= size + 8192;
    return !size || weft_gpu_buffer_allocate(u->device, buffer, fits ? capacity : size + size / 2);
}

/* The page's vertices if they lie in the queue as it needs them, or else NULL. */
static const weft_gpu_vertex *queued_vertices(const upload *u, const weft_page *page)
{
    const weft_command *spans = u->plan->spans.items + page->first_span;
    if (spans->kind != WEFT_COMMAND_TRIANGLES)
        return NULL;
    uint32_t first = u->queue->meshes.items[spans->first].first_vertex;
    for (uint32_t i = 0, next = first; i < page->span_count; i++) {
        if (spans[i].kind != WEFT_COMMAND_TRIANGLES ||
            u->queue->meshes.items[spans[i].first].first_vertex != next)
            return NULL;
        next += u->queue->meshes.items[spans[i].first].vertex_count;
    }
    return u->queue->vertices.items + first;
}

static bool flush_page(const upload *u, const weft_page *page)
{
    weft_uploader *memory = u->memory;
    const weft_gpu_vertex *vertices = queued_vertices(u, page);
    if (!vertices &&
        !(weft_array_reserve(&memory->page_vertices, page->vertex_count) &&
          weft_fill_page_vertices(memory->page_vertices.items, u->queue, u->plan, page)))
        return false;
    write_buffer(u, &memory->vertices, page->first_vertex,
                 vertices ? vertices : memory->page_vertices.items, page->vertex_count,
                 sizeof *vertices);
    u->stats->flushes++;
    if (!page->has_meshes)
        return true;
    if (!weft_array_reserve(&memory->page_indices, page->index_count))
        return false;
    weft_fill_page_indices(memory->page_indices.items, u->queue, u->plan, page);
    write_buffer(u, &memory->indices, page->first_index, memory->page_indices.items,
                 page->index_count, sizeof(uint16_t));
    return true;
}

static bool write_primitives(const upload *u)
{
    weft_gpu_table *table = &u->memory->primitives;
    size_t cells = (size_t)WEFT_PRIMITIVE_CELLS * u->queue->primitives.count;
    if (!u->plan->totals[WEFT_ROUTE_STREAMED].vertex_count)
        return true;
    if (cells > weft_gpu_table_capacity(u->device, table) &&
        !weft_gpu_table_allocate(u->device, table, cells, 1))
        return false;
    weft_gpu_table_write(u->device, table, 0, 0, u->queue->primitives.items, (uint32_t)cells);
    u->stats->uploaded_bytes += cells * sizeof(weft_table_cell);
    return true;
}

/* Pulled pages */

/* Forgets what was written if the index buffer has to be allocated again, and shrinks what is far
 * too large. */
static bool reserve_pulled(const upload *u)
{
    weft_uploader *memory = u->memory;
    const weft_plan_totals *totals = &u->plan->totals[WEFT_ROUTE_PULLED];
    size_t cells = totals->vertex_count / 16 + 1, size = totals->index_count * sizeof(uint16_t);
    size_t capacity = weft_gpu_buffer_capacity(u->device, &memory->pulled_indices);
    if (memory->entries.count > 16 * cells + 16384) {
        weft_table_free(&memory->entries, u->device);
        memory->written.count = 0;
    }
    if (size > capacity || capacity > 16 * size + 65536) {
        memory->written.count = 0;
        weft_array_free(&memory->pulled_index_copy);
        if (!weft_gpu_buffer_allocate(u->device, &memory->pulled_indices, size + size / 2))
            return false;
    }
    return weft_table_extend(&memory->entries, totals->vertex_count ? cells : 0) &&
           weft_array_reserve(&memory->pulled_index_copy, totals->index_count);
}

/* The indices from `first` to `end` differ from those on the GPU. */
typedef struct index_range {
    uint32_t first, end;
} index_range;

static bool patch_indices(const upload *u, const weft_command *span, weft_written_span at,
                          uint32_t count, index_range *stale)
{
    weft_short_indices *copy = &u->memory->pulled_index_copy, *fresh = &u->memory->page_indices;
    if (!weft_array_reserve(fresh, count))
        return false;
    weft_fill_span_indices(fresh->items, u->queue, span, &at.base_vertex);
    uint16_t *kept = copy->items + at.first_index;
    uint32_t same = 0, end = at.first_index + count;
    uint32_t known = end <= copy->count ? count : copy->count - at.first_index;
    while (same + 32 <= known && weft_same_bytes(kept + same, fresh->items + same, 64))
        same += 32;
    if (known == count &&
        weft_same_bytes(kept + same, fresh->items + same, (size_t)2 * (count - same)))
        return true;
    memcpy(kept + same, fresh->items + same, (count - same) * sizeof *kept);
    copy->count = end > copy->count ? end : copy->count;
    *stale = (index_range){stale->end ? stale->first : at.first_index + same, end};
    return true;
}

/* Says whether the span is at the same place as in the last frame, and notes it for the next. */
static bool is_written(upload *u, weft_written_span span)
{
    weft_written_span *kept = &u->memory->written.items[u->span_count];
    bool is_same =
        u->span_count++ < u->memory->written.count && weft_same_bytes(kept, &span, sizeof span);
    *kept = span;
    return is_same;
}

static bool patch_page(upload *u, const weft_page *page)
{
    weft_uploader *memory = u->memory;
    if (!weft_array_reserve(&memory->written, u->span_count + page->span_count))
        return false;
    index_range stale = {0};
    for (uint32_t i = 0, vertex = 0, index = page->first_index; i < page->span_count; i++) {
        const weft_command *span = &u->plan->spans.items[page->first_span + i];
        const weft_entry_run *run = &u->queue->runs.items[span->first];
        uint32_t index_count = run->has_meshes ? run->index_count : 6 * span->count;
        weft_written_span at = {run->stamp,
                                span->offset,
                                span->count,
                                (page->first_vertex + vertex) / 4,
                                page->has_meshes ? index : 0,
                                vertex,
                                page->has_meshes};
        vertex += 4 * span->count;
        index += index_count;
        if (is_written(u, at))
            continue;
        weft_table_assign(&memory->entries, at.first_entry * sizeof(uint32_t),
                          run->entries + span->offset, span->count * sizeof(uint32_t));
        if (page->has_meshes && !patch_indices(u, span, at, index_count, &stale))
            return false;
    }
    if (stale.end)
        write_buffer(u, &memory->pulled_indices, stale.first,
                     memory->pulled_index_copy.items + stale.first, stale.end - stale.first,
                     sizeof(uint16_t));
    return true;
}

bool weft_upload(weft_uploader *uploader, weft_device *device, weft_queue *queue,
                 const weft_plan *plan, weft_stats *stats)
{
    upload u = {uploader, device, queue, plan, stats, 0};
    const weft_plan_totals *streamed = &plan->totals[WEFT_ROUTE_STREAMED];
    uploader->indices.holds_indices = uploader->pulled_indices.holds_indices = true;
    bool ok = orphan(&u, &uploader->vertices, streamed->vertex_count * sizeof(weft_gpu_vertex)) &&
              orphan(&u, &uploader->indices, streamed->index_count * sizeof(uint16_t)) &&
              reserve_pulled(&u);
    for (uint32_t i = 0; ok && i < plan->pages.count; i++) {
        const weft_page *page = &plan->pages.items[i];
        ok = page->route == WEFT_ROUTE_PULLED ? patch_page(&u, page) : flush_page(&u, page);
    }
    uploader->written.count = ok ? u.span_count : 0;
    if (!ok)
        uploader->pulled_index_copy.count = 0;
    weft_array_recycle(&uploader->page_vertices, streamed->vertex_count);
    return ok && write_primitives(&u) &&
           weft_table_upload(&uploader->entries, device, &stats->uploaded_bytes);
}

void weft_uploader_free(weft_uploader *uploader, weft_device *device)
{
    weft_gpu_buffer_destroy(device, &uploader->vertices);
    weft_gpu_buffer_destroy(device, &uploader->indices);
    weft_gpu_table_destroy(device, &uploader->primitives);
    weft_table_free(&uploader->entries, device);
    weft_gpu_buffer_destroy(device, &uploader->pulled_indices);
    weft_array_free(&uploader->pulled_index_copy);
    weft_array_free(&uploader->written);
    weft_array_free(&uploader->page_vertices);
    weft_array_free(&uploader->page_indices);
}
