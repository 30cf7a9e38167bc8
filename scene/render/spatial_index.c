/* Hashed grids at several scales. */
#include "spatial_index.h"

enum {
    LEVELS = 10,
    SMALLEST_CELL = 256 /* each level's cells are four times as wide as the last's */
};

static float cell_size(int32_t level)
{
    return (float)(SMALLEST_CELL << 2 * level);
}

/* Columns and rows of the box's sides. Those far out share the outermost cells. */
static void cells_of(weft_box box, int32_t level, int32_t cells[4])
{
    const float scale = 1 / cell_size(level), middle = 1 << 22;
    f32x4 scaled =
        f32x4_add(f32x4_mul(box, f32x4_make(scale, scale, -scale, -scale)), f32x4_splat(middle));
    f32x4_truncate(f32x4_min(f32x4_max(scaled, f32x4_splat(0)), f32x4_splat(2 * middle)), cells);
}

static uint32_t hash_position(int32_t level, int32_t column, int32_t row)
{
    uint32_t hash = (uint32_t)column * 0x9E3779B1u + (uint32_t)row * 0x85EBCA77u + (uint32_t)level;
    return hash ^ hash >> 15;
}

static weft_spatial_cell *find_cell(const weft_spatial_index *spatial_index, int32_t level,
                                    int32_t column, int32_t row)
{
    weft_hash_map_search search =
        weft_hash_map_find(&spatial_index->by_position, hash_position(level, column, row));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        weft_spatial_cell *cell = &spatial_index->cells.items[number - 1];
        if (cell->level == level && cell->column == column && cell->row == row)
            return cell;
    }
    return NULL;
}

static weft_spatial_cell *need_cell(weft_spatial_index *spatial_index, int32_t level,
                                    int32_t column, int32_t row)
{
    weft_spatial_cell *cell = find_cell(spatial_index, level, column, row);
    if (cell)
        return cell;
    if (!weft_array_make_room(&spatial_index->cells, 1) ||
        !weft_hash_map_insert(&spatial_index->by_position, hash_position(level, column, row),
                              spatial_index->cells.count + 1))
        return NULL;
    spatial_index->used_levels |= 1u << level;
    spatial_index->cells.items[spatial_index->cells.count++] =
        (weft_spatial_cell){level, column, row, {0}};
    return weft_array_last(&spatial_index->cells);
}

bool weft_spatial_index_fits(weft_box box)
{
    weft_rect rect = weft_box_rect(box);
    return rect.width <= cell_size(LEVELS - 1) && rect.height <= cell_size(LEVELS - 1);
}

bool weft_spatial_index_add(weft_spatial_index *spatial_index, uint32_t node, weft_box box)
{
    weft_rect rect = weft_box_rect(box);
    int32_t level = 0, cells[4];
    while (rect.width > cell_size(level) || rect.height > cell_size(level))
        level++;
    cells_of(box, level, cells);
    weft_spatial_cell *cell = need_cell(spatial_index, level, cells[0], cells[1]);
    weft_spatial_entry entry = {.node = node};
    f32x4_store(entry.box, box);
    if (!cell || !weft_array_push(&cell->nodes, entry))
        return false;
    spatial_index->entry_count++;
    return true;
}

static bool take_from_cell(weft_spatial_index *spatial_index, weft_spatial_cell *cell, f32x4 reach,
                           weft_indices *found)
{
    if (!weft_array_make_room(found, cell->nodes.count))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cell->nodes.count; i++) {
        weft_spatial_entry entry = cell->nodes.items[i];
        bool taken = weft_box_overlaps(f32x4_load(entry.box), reach);
        found->items[found->count] = entry.node;
        found->count += taken;
        cell->nodes.items[kept] = entry;
        kept += !taken;
    }
    spatial_index->entry_count -= cell->nodes.count - kept;
    cell->nodes.count = kept;
    return true;
}

static bool take_from_level(weft_spatial_index *spatial_index, int32_t level, weft_box region,
                            weft_indices *found)
{
    /* A node can reach one cell past its own, and rounding can add a little to that. */
    int32_t range[4];
    float overhang = 1.5f * cell_size(level);
    cells_of(f32x4_sub(region, f32x4_make(overhang, overhang, 0, 0)), level, range);
    f32x4 reach = weft_box_query(region);
    bool ok = true;
    if ((int64_t)(range[2] - range[0] + 1) * (range[3] - range[1] + 1) >
        spatial_index->cells.count) {
        for (uint32_t i = 0; ok && i < spatial_index->cells.count; i++) {
            weft_spatial_cell *cell = &spatial_index->cells.items[i];
            ok = cell->level != level || take_from_cell(spatial_index, cell, reach, found);
        }
        return ok;
    }
    for (int32_t row = range[1]; row <= range[3]; row++) {
        for (int32_t column = range[0]; ok && column <= range[2]; column++) {
            weft_spatial_cell *cell = find_cell(spatial_index, level, column, row);
            ok = !cell || take_from_cell(spatial_index, cell, reach, found);
        }
    }
    return ok;
}

bool weft_spatial_index_take(weft_spatial_index *spatial_index, weft_box region,
                             weft_indices *found)
{
    for (int32_t level = 0; level < LEVELS; level++) {
        if (spatial_index->used_levels >> level & 1 &&
            !take_from_level(spatial_index, level, region, found))
            return false;
    }
    return true;
}

void weft_spatial_index_free(weft_spatial_index *spatial_index)
{
    for (uint32_t i = 0; i < spatial_index->cells.count; i++)
        weft_array_free(&spatial_index->cells.items[i].nodes);
    weft_array_free(&spatial_index->cells);
    weft_hash_map_free(&spatial_index->by_position);
    *spatial_index = (weft_spatial_index){0};
}
