/* Sparse storage for a layer's cells: square blocks that are allocated only where there are tiles.
 * A store of all zeros is empty. */
#ifndef SCENE_NODES_TILEMAP_CELLS_H
#define SCENE_NODES_TILEMAP_CELLS_H

#include "engine/base/array.h"
#include "engine/base/hash_map.h"
#include "grid.h"

enum {
    WEFT_BLOCK_SIDE = 32,
    WEFT_BLOCK_CELLS = WEFT_BLOCK_SIDE * WEFT_BLOCK_SIDE,
    WEFT_MAX_CELLS = 64 << 20 /* in all the layers of a map */
};

typedef struct weft_cell_store {
    WEFT_ARRAY(weft_tile *) blocks;
    weft_hash_map by_key;   /* to an index plus one */
    weft_cell_range filled; /* the bounds of every cell that has ever had a tile */
} weft_cell_store;

/* Caches the last block that was read, since the next cell is usually in the same one. */
typedef struct weft_cell_cursor {
    const weft_cell_store *store;
    uint32_t key;
    const weft_tile *block;
} weft_cell_cursor;

/* The hash key of a cell's block. It is unique for all blocks within WEFT_MAX_CELL_COORDINATE. */
static inline uint32_t weft_block_key(weft_cell cell)
{
    return (uint32_t)cell.y / WEFT_BLOCK_SIDE << 16 | ((uint32_t)cell.x / WEFT_BLOCK_SIDE & 0xFFFF);
}

static inline uint32_t weft_block_offset(weft_cell cell)
{
    return (uint32_t)cell.y % WEFT_BLOCK_SIDE * WEFT_BLOCK_SIDE +
           (uint32_t)cell.x % WEFT_BLOCK_SIDE;
}

/* Returns NULL if the block is not allocated. */
weft_tile *weft_cells_block(const weft_cell_store *store, uint32_t key);

static inline weft_cell_cursor weft_cells_cursor(const weft_cell_store *store)
{
    return (weft_cell_cursor){store, 0, weft_cells_block(store, 0)};
}

/* The cell must lie within WEFT_MAX_CELL_COORDINATE. */
static inline weft_tile weft_cells_read(weft_cell_cursor *cursor, weft_cell cell)
{
    if (weft_block_key(cell) != cursor->key) {
        cursor->key = weft_block_key(cell);
        cursor->block = weft_cells_block(cursor->store, cursor->key);
    }
    return cursor->block ? cursor->block[weft_block_offset(cell)] : 0;
}

/* The cell may be anywhere. */
weft_tile weft_cells_get(const weft_cell_store *store, weft_cell cell);

/* Writes `count` cells of a row. `allocated` counts the cells in the blocks of the whole map. */
bool weft_cells_write(weft_cell_store *store, weft_cell first, const weft_tile *tiles, int count,
                      size_t *allocated);

void weft_cells_free(weft_cell_store *store, size_t *allocated);

/* An empty range adds nothing. */
weft_cell_range weft_cell_range_union(weft_cell_range a, weft_cell_range b);

#endif
