/* Interns palettes. */
#include "renderer_state.h"

#include <xxhash.h>

enum {
    PALETTE_CELLS = sizeof(weft_palette) / sizeof(weft_table_cell)
};

static uint32_t add(weft_palettes *palettes, const weft_palette *palette, uint32_t hash)
{
    uint32_t index = weft_pool_add(&palettes->pool);
    if (!index)
        return 0;
    if (!(index <= UINT16_MAX ||
          weft_fail(WEFT_ERROR_LIMIT, "an engine has at most %d palettes", UINT16_MAX)) ||
        !weft_table_extend(&palettes->table, (size_t)(index + 1) * PALETTE_CELLS) ||
        !weft_hash_map_insert(&palettes->by_hash, hash, index)) {
        weft_pool_remove(&palettes->pool, index);
        return 0;
    }
    *(uint32_t *)weft_pool_at(&palettes->pool, index) = hash;
    weft_table_assign(&palettes->table, index * sizeof *palette, palette, sizeof *palette);
    return index;
}

uint16_t weft_palette_acquire(weft_renderer *renderer, const weft_palette *palette)
{
    weft_palettes *palettes = &renderer->palettes;
    uint32_t hash = XXH32(palette, sizeof *palette, 0);
    weft_hash_map_search search = weft_hash_map_find(&palettes->by_hash, hash);
    for (uint32_t index; (index = weft_hash_map_next(&search));) {
        if (weft_same_bytes(weft_table_cells(&palettes->table) + (size_t)index * PALETTE_CELLS,
                            palette, sizeof *palette)) {
            weft_pool_retain(&palettes->pool, index);
            return (uint16_t)index;
        }
    }
    return (uint16_t)add(palettes, palette, hash);
}

void weft_palette_release(weft_renderer *renderer, uint16_t index)
{
    weft_palettes *palettes = &renderer->palettes;
    if (!index || !weft_pool_release(&palettes->pool, index))
        return;
    weft_hash_map_remove(&palettes->by_hash, *(uint32_t *)weft_pool_at(&palettes->pool, index),
                         index);
    weft_pool_remove(&palettes->pool, index);
}

void weft_palettes_free(weft_renderer *renderer)
{
    weft_pool_free(&renderer->palettes.pool);
    weft_hash_map_free(&renderer->palettes.by_hash);
    weft_table_free(&renderer->palettes.table, renderer->device);
}
