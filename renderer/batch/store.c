/* Three copies of geometry, taken in turn. */
#include "store.h"

#include "engine/base/bits.h"

void weft_store_forget(weft_store *store)
{
    memset(store->filled, 0, sizeof store->filled);
    store->missed.count = 0;
    store->has_news = false;
}

void weft_store_mark(weft_store *store, uint32_t first, uint32_t count)
{
    if (!weft_store_is_filled(store))
        return;
    uint32_t words = (first + count + 63) / 64;
    if (!weft_array_reserve(&store->missed, words)) {
        weft_store_forget(store);
        return;
    }
    while (store->missed.count < words)
        store->missed.items[store->missed.count++] = (weft_missed_quads){{0}};
    for (uint32_t quad = first; quad < first + count; quad++) {
        for (int copy = 0; copy < WEFT_STORE_COPIES; copy++)
            store->missed.items[quad / 64].by_copy[copy] |= (uint64_t)1 << quad % 64;
    }
    store->has_news |= count > 0;
}

void weft_store_rest(weft_store *store, weft_device *device)
{
    if (!store->is_resting && weft_store_buffer(store)->name)
        weft_gpu_buffer_retire(device, weft_store_buffer(store));
    store->is_resting = true;
}

static bool advance(weft_store *store, weft_device *device, size_t size)
{
    /* As long as a copy waits for its turn in a store that changes in every frame. */
    bool has_rested =
        store->is_resting &&
        weft_gpu_buffer_idle_frames(device, weft_store_buffer(store)) >= WEFT_STORE_COPIES - 1;
    store->is_resting = false;
    if (weft_store_buffer(store)->name && !has_rested) {
        weft_gpu_buffer_retire(device, weft_store_buffer(store));
        store->current = (store->current + 1) % WEFT_STORE_COPIES;
    }
    weft_gpu_buffer *buffer = weft_store_buffer(store);
    if (buffer->capacity >= size)
        return true;
    store->filled[store->current] = false;
    /* One that has had to grow, or is a good part of a page already, will likely fill the page. */
    const size_t page = WEFT_PAGE_QUADS * WEFT_QUAD_BYTES;
    bool fills_page = size < page && size > page / (buffer->name ? 32 : 4);
    return weft_gpu_buffer_allocate(
        device, buffer, fills_page || size == page ? page : size + size / (buffer->name ? 2 : 16));
}

bool weft_store_replace(weft_store *store, weft_device *device, size_t size)
{
    weft_store_forget(store);
    for (int copy = 0; copy < WEFT_STORE_COPIES; copy++)
        weft_gpu_buffer_forget_if_lost(device, &store->copies[copy]);
    store->size = size;
    if (!advance(store, device, size))
        return false;
    store->filled[store->current] = true;
    return true;
}

/* Fills the current copy from `previous` on the GPU, so that only the news has to be uploaded. */
static void catch_up(weft_store *store, weft_device *device, uint32_t previous, size_t size)
{
    weft_gpu_buffer_copy(device, weft_store_buffer(store), &store->copies[previous],
                         size < store->size ? size : store->size);
    for (uint32_t i = 0; i < store->missed.count; i++)
        store->missed.items[i].by_copy[store->current] = store->missed.items[i].by_copy[previous];
    store->filled[store->current] = true;
}

weft_gpu_vertex *weft_store_begin_revision(weft_store *store, weft_device *device, size_t size)
{
    uint32_t previous = store->current;
    weft_gpu_vertex *vertices = NULL;
    if (advance(store, device, size)) {
        if (!weft_store_is_filled(store))
            catch_up(store, device, previous, size);
        store->size = size;
        vertices = weft_gpu_buffer_map(device, weft_store_buffer(store), 0, size, false);
    }
    if (!vertices)
        weft_store_forget(store);
    return vertices;
}

void weft_store_end_revision(weft_store *store, weft_device *device)
{
    weft_gpu_buffer_unmap(device);
    for (uint32_t i = 0; i < store->missed.count; i++)
        store->missed.items[i].by_copy[store->current] = 0;
    store->has_news = false;
}

size_t weft_store_write_missed(const weft_store *store, weft_gpu_vertex *out,
                               const weft_packed_quad *quads, uint32_t first, uint32_t count,
                               uint8_t tag)
{
    size_t written = 0;
    const uint32_t end = first + count;
    for (uint32_t word = first / 64; word * 64 < end && word < store->missed.count; word++) {
        uint64_t bits = store->missed.items[word].by_copy[store->current];
        if (word * 64 < first)
            bits &= UINT64_MAX << first % 64;
        if (end - word * 64 < 64)
            bits &= ~(UINT64_MAX << end % 64);
        for (; bits; bits &= bits - 1, written++) {
            uint32_t quad = word * 64 + weft_lowest_bit(bits);
            weft_fill_quad(out + (size_t)4 * (quad - first), &quads[quad], weft_tag_vector(tag));
        }
    }
    return written * WEFT_QUAD_BYTES;
}

void weft_store_free(weft_store *store, weft_device *device)
{
    for (int copy = 0; copy < WEFT_STORE_COPIES; copy++)
        weft_gpu_buffer_destroy(device, &store->copies[copy]);
    weft_array_free(&store->missed);
}
