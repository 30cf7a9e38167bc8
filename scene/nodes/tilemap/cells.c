/* Reads, writes and allocates the blocks of a layer's cells. */
#include "cells.h"

#include "engine/base/failure.h"

#include <string.h>

weft_tile *weft_cells_block(const weft_cell_store *store, uint32_t key)
{
    weft_hash_map_search search = weft_hash_map_find(&store->by_key, weft_hash_number(key));
    uint32_t found = weft_hash_map_next(&search);
    return found ? store->blocks.items[found - 1] : NULL;
}

weft_tile weft_cells_get(const weft_cell_store *store, weft_cell cell)
{
    const weft_tile *block =
        weft_cell_is_in(cell, store->filled) ? weft_cells_block(store, weft_block_key(cell)) : NULL;
    return block ? block[weft_block_offset(cell)] : 0;
}

weft_cell_range weft_cell_range_union(weft_cell_range a, weft_cell_range b)
{
    if (a.left == a.right || b.left == b.right)
        return a.left == a.right ? b : a;
    return (weft_cell_range){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                             a.right > b.right ? a.right : b.right,
                             a.bottom > b.bottom ? a.bottom : b.bottom};
}

static weft_tile *add_block(weft_cell_store *store, uint32_t key, size_t *allocated)
{
    /* Twice the limit, since blocks overhang the edges of a map. */
    if (*allocated >= 2 * (size_t)WEFT_MAX_CELLS) {
        weft_report(WEFT_ERROR_LIMIT, "the tiles are spread past the limit of %d cells a map",
                    WEFT_MAX_CELLS);
        return NULL;
    }
    weft_tile *block = weft_array_make_room(&store->blocks, 1)
                           ? weft_allocate(WEFT_BLOCK_CELLS, sizeof *block)
                           : NULL;
    if (!block ||
        !weft_hash_map_insert(&store->by_key, weft_hash_number(key), store->blocks.count + 1)) {
        weft_free(block);
        return NULL;
    }
    *allocated += WEFT_BLOCK_CELLS;
    return store->blocks.items[store->blocks.count++] = block;
}

static bool write_in_block(weft_cell_store *store, weft_cell first, const weft_tile *tiles,
                           int count, size_t *allocated)
{
    int start = 0, end = count;
    while (start < end && !tiles[start])
        start++;
    while (start < end && !tiles[end - 1])
        end--;
    weft_tile *block = weft_cells_block(store, weft_block_key(first));
    if (!block && start < end)
        block = add_block(store, weft_block_key(first), allocated);
    if (!block)
        return start == end;
    memcpy(block + weft_block_offset(first), tiles, (size_t)count * sizeof *tiles);
    if (start < end)
        store->filled = weft_cell_range_union(
            store->filled, (weft_cell_range){first.x + start, first.y, first.x + end, first.y + 1});
    return true;
}

bool weft_cells_write(weft_cell_store *store, weft_cell first, const weft_tile *tiles, int count,
                      size_t *allocated)
{
    for (int done = 0, length; done < count; done += length) {
        weft_cell cell = {first.x + done, first.y};
        length = WEFT_BLOCK_SIDE - (int)((uint32_t)cell.x % WEFT_BLOCK_SIDE);
        length = length < count - done ? length : count - done;
        if (!write_in_block(store, cell, tiles + done, length, allocated))
            return false;
    }
    return true;
}

void weft_cells_free(weft_cell_store *store, size_t *allocated)
{
    *allocated -= (size_t)store->blocks.count * WEFT_BLOCK_CELLS;
    for (uint32_t i = 0; i < store->blocks.count; i++)
        weft_free(store->blocks.items[i]);
    weft_array_free(&store->blocks);
    weft_hash_map_free(&store->by_key);
    store->filled = (weft_cell_range){0};
}
