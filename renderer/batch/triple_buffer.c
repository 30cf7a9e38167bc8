/* Rotates among three copies of geometry, and tracks the dirty quads of each. */
#include "triple_buffer.h"

#include "engine/base/bits.h"
#include "fill.h"

void weft_triple_buffer_invalidate(weft_triple_buffer *triple)
{
    memset(triple->valid, 0, sizeof triple->valid);
    triple->dirty.count = 0;
    triple->is_dirty = false;
}

void weft_triple_buffer_mark_dirty(weft_triple_buffer *triple, uint32_t first, uint32_t count)
{
    if (!weft_triple_buffer_is_valid(triple))
        return;
    uint32_t words = (first + count + 63) / 64;
    if (!weft_array_reserve(&triple->dirty, words)) {
        weft_triple_buffer_invalidate(triple);
        return;
    }
    while (triple->dirty.count < words)
        triple->dirty.items[triple->dirty.count++] = (weft_dirty_quads){{0}};
    for (uint32_t quad = first; quad < first + count; quad++) {
        for (int copy = 0; copy < WEFT_BUFFER_COPIES; copy++)
            triple->dirty.items[quad / 64].by_copy[copy] |= (uint64_t)1 << quad % 64;
    }
    triple->is_dirty |= count > 0;
}

void weft_triple_buffer_retire(weft_triple_buffer *triple, weft_device *device)
{
    if (!triple->is_retired && weft_triple_buffer_current(triple)->name)
        weft_gpu_buffer_retire(device, weft_triple_buffer_current(triple));
    triple->is_retired = true;
}

static bool advance(weft_triple_buffer *triple, weft_device *device, size_t size)
{
    /* A retired copy is reused if it has been idle as long as it would be in a full rotation. */
    bool is_reusable = triple->is_retired &&
                       weft_gpu_buffer_idle_frames(device, weft_triple_buffer_current(triple)) >=
                           WEFT_BUFFER_COPIES - 1;
    triple->is_retired = false;
    if (weft_triple_buffer_current(triple)->name && !is_reusable) {
        weft_gpu_buffer_retire(device, weft_triple_buffer_current(triple));
        triple->current = (triple->current + 1) % WEFT_BUFFER_COPIES;
    }
    weft_gpu_buffer *buffer = weft_triple_buffer_current(triple);
    if (buffer->capacity >= size)
        return true;
    triple->valid[triple->current] = false;
    /* A buffer that had to grow, or is already much of a page, will probably fill the page. */
    const size_t page = WEFT_PAGE_QUADS * WEFT_QUAD_BYTES;
    bool fills_page = size < page && size > page / (buffer->name ? 32 : 4);
    return weft_gpu_buffer_allocate(
        device, buffer, fills_page || size == page ? page : size + size / (buffer->name ? 2 : 16));
}

bool weft_triple_buffer_replace(weft_triple_buffer *triple, weft_device *device, size_t size)
{
    weft_triple_buffer_invalidate(triple);
    for (int copy = 0; copy < WEFT_BUFFER_COPIES; copy++)
        weft_gpu_buffer_reset_if_lost(device, &triple->copies[copy]);
    triple->size = size;
    if (!advance(triple, device, size))
        return false;
    triple->valid[triple->current] = true;
    return true;
}

void weft_triple_buffer_unmap(weft_triple_buffer *triple, weft_device *device)
{
    if (!weft_gpu_buffer_unmap(device))
        weft_triple_buffer_invalidate(triple);
}

bool weft_triple_buffer_fill(weft_triple_buffer *triple, weft_device *device,
                             const weft_packed_quad *quads, uint32_t count)
{
    size_t size = count * WEFT_QUAD_BYTES;
    int losses = 0;
    do {
        void *memory =
            weft_triple_buffer_replace(triple, device, size)
                ? weft_gpu_buffer_map(device, weft_triple_buffer_current(triple), 0, size, true)
                : NULL;
        if (!memory)
            break;
        weft_fill_quads(memory, quads, count, 0);
        if (weft_gpu_buffer_unmap(device))
            return true;
    } while (weft_gpu_buffer_may_retry(&losses));
    weft_triple_buffer_invalidate(triple);
    return false;
}

/* Copies `previous` on the GPU, so that only its dirty quads have to be uploaded. */
static void copy_from_previous(weft_triple_buffer *triple, weft_device *device, uint32_t previous,
                               size_t size)
{
    weft_gpu_buffer_copy(device, weft_triple_buffer_current(triple), &triple->copies[previous],
                         size < triple->size ? size : triple->size);
    for (uint32_t i = 0; i < triple->dirty.count; i++)
        triple->dirty.items[i].by_copy[triple->current] = triple->dirty.items[i].by_copy[previous];
    triple->valid[triple->current] = true;
}

bool weft_buffer_update_begin(weft_buffer_update *update, weft_triple_buffer *triple,
                              weft_device *device, size_t size)
{
    uint32_t previous = triple->current;
    *update = (weft_buffer_update){.triple = triple, .device = device};
    if (advance(triple, device, size)) {
        if (!weft_triple_buffer_is_valid(triple))
            copy_from_previous(triple, device, previous, size);
        triple->size = size;
        update->vertices =
            weft_gpu_buffer_map(device, weft_triple_buffer_current(triple), 0, size, false);
    }
    if (!update->vertices)
        weft_triple_buffer_invalidate(triple);
    return update->vertices != NULL;
}

static void flush_written(weft_buffer_update *update)
{
    size_t size = (update->end_unflushed - update->first_unflushed) * sizeof(weft_gpu_vertex);
    if (size)
        weft_gpu_buffer_flush(update->device, update->first_unflushed * sizeof(weft_gpu_vertex),
                              size);
    update->flushed_bytes += size;
}

void weft_buffer_update_write(weft_buffer_update *update, size_t first_vertex,
                              const weft_packed_quad *quads, uint32_t first, uint32_t count,
                              uint8_t tag)
{
    const weft_triple_buffer *triple = update->triple;
    const uint32_t end = first + count;
    for (uint32_t word = first / 64; word * 64 < end && word < triple->dirty.count; word++) {
        uint64_t bits = triple->dirty.items[word].by_copy[triple->current];
        if (word * 64 < first)
            bits &= UINT64_MAX << first % 64;
        if (end - word * 64 < 64)
            bits &= ~(UINT64_MAX << end % 64);
        for (; bits; bits &= bits - 1) {
            uint32_t quad = word * 64 + weft_lowest_bit(bits);
            size_t vertex = first_vertex + (size_t)4 * (quad - first);
            if (vertex != update->end_unflushed) {
                flush_written(update);
                update->first_unflushed = vertex;
            }
            weft_fill_quad(update->vertices + vertex, &quads[quad], weft_tag_vector(tag));
            update->end_unflushed = vertex + 4;
        }
    }
}

size_t weft_buffer_update_end(weft_buffer_update *update)
{
    weft_triple_buffer *triple = update->triple;
    flush_written(update);
    weft_triple_buffer_unmap(triple, update->device);
    for (uint32_t i = 0; i < triple->dirty.count; i++)
        triple->dirty.items[i].by_copy[triple->current] = 0;
    triple->is_dirty = false;
    return update->flushed_bytes;
}

void weft_triple_buffer_free(weft_triple_buffer *triple, weft_device *device)
{
    for (int copy = 0; copy < WEFT_BUFFER_COPIES; copy++)
        weft_gpu_buffer_destroy(device, &triple->copies[copy]);
    weft_array_free(&triple->dirty);
}
