/* A hashed grid of boxes. */
#include "overlap.h"

enum {
    MAX_BUCKETS = 1 << 15,
    MAX_ENTRIES = 1 << 16,
    MAX_CELLS_PER_BOX = 64,
    MAX_STEPS_PER_BUCKET = 64
};

static void clear_entries(weft_overlap_grid *grid)
{
    memset(grid->buckets.items, 0, grid->buckets.count * sizeof *grid->buckets.items);
    grid->entries.count = 0;
}

bool weft_overlap_reset(weft_overlap_grid *grid, weft_vec2 cell_size, uint32_t expected_boxes)
{
    uint32_t buckets = 64;
    while (buckets < MAX_BUCKETS && buckets / 2 < expected_boxes)
        buckets *= 2;
    if (!weft_array_reserve(&grid->buckets, buckets + 1))
        return false;
    grid->buckets.count = buckets + 1;
    clear_entries(grid);
    grid->cells_per_unit =
        f32x4_make(1 / cell_size.x, 1 / cell_size.y, -1 / cell_size.x, -1 / cell_size.y);
    weft_overlap_cover_all(grid, (weft_obstacle){0});
    return true;
}

void weft_overlap_free(weft_overlap_grid *grid)
{
    weft_array_free(&grid->buckets);
    weft_array_free(&grid->entries);
}

weft_footprint weft_overlap_footprint(const weft_overlap_grid *grid, weft_box box)
{
    /* The offset makes truncation round down. The range test also rejects NaN. */
    const f32x4 offset = f32x4_splat(1 << 20), end = f32x4_splat(1 << 21);
    f32x4 cells = f32x4_add(f32x4_mul(box, grid->cells_per_unit), offset);
    if (!f32x4_all_at_most(f32x4_splat(0), cells) || !f32x4_all_at_most(cells, end))
        return (weft_footprint){.box = WEFT_INFINITE_BOX, .large = true};

    weft_footprint footprint = {.box = box};
    f32x4_truncate(cells, footprint.cells);
    int64_t columns = footprint.cells[2] - footprint.cells[0] + 1;
    footprint.large = columns * (footprint.cells[3] - footprint.cells[1] + 1) > MAX_CELLS_PER_BOX;
    return footprint;
}

static uint32_t *bucket_at(const weft_overlap_grid *grid, int32_t column, int32_t row)
{
    uint32_t hash = (uint32_t)column + (uint32_t)row * 0x9E3779B1u;
    return &grid->buckets.items[hash & (grid->buckets.count - 2)];
}

static weft_obstacle search_bucket(const weft_overlap_grid *grid, uint32_t next, f32x4 query,
                                   weft_obstacle found)
{
    for (int steps = 0; next; steps++) {
        const weft_overlap_entry *entry = &grid->entries.items[next - 1];
        if (entry->latest_batch <= found.batch)
            break;
        if (steps == MAX_STEPS_PER_BUCKET)
            return (weft_obstacle){.batch = entry->latest_batch};
        if (entry->obstacle.batch > found.batch && weft_box_overlaps(entry->box, query))
            found = entry->obstacle;
        next = entry->next;
    }
    return found;
}

weft_obstacle weft_overlap_query(const weft_overlap_grid *grid, const weft_footprint *footprint)
{
    f32x4 query = weft_box_query(footprint->box);
    weft_obstacle found = search_bucket(grid, *weft_array_last(&grid->buckets), query, grid->floor);
    if (footprint->large) {
        /* It covers too many cells to visit, so it is compared with the newest entries instead. */
        for (uint32_t i = grid->entries.count, steps = 0; i-- > 0; steps++) {
            const weft_overlap_entry *entry = &grid->entries.items[i];
            if (steps == MAX_CELLS_PER_BOX * 2)
                return (weft_obstacle){.batch = grid->latest.batch};
            if (entry->obstacle.batch > found.batch && weft_box_overlaps(entry->box, query))
                found = entry->obstacle;
        }
        return found;
    }
    for (int32_t row = footprint->cells[1]; row <= footprint->cells[3]; row++) {
        for (int32_t column = footprint->cells[0]; column <= footprint->cells[2]; column++)
            found = search_bucket(grid, *bucket_at(grid, column, row), query, found);
    }
    return found;
}

static void insert_entry(weft_overlap_grid *grid, uint32_t *bucket, weft_box box,
                         weft_obstacle obstacle)
{
    uint32_t latest = *bucket ? grid->entries.items[*bucket - 1].latest_batch : 0;
    grid->entries.items[grid->entries.count++] = (weft_overlap_entry){
        box, obstacle, latest > obstacle.batch ? latest : obstacle.batch, *bucket};
    *bucket = grid->entries.count;
}

bool weft_overlap_add(weft_overlap_grid *grid, const weft_footprint *footprint,
                      weft_obstacle obstacle)
{
    if (obstacle.batch >= grid->latest.batch)
        grid->latest = obstacle;
    if (grid->entries.count >= MAX_ENTRIES) {
        clear_entries(grid);
        grid->floor = (weft_obstacle){.batch = grid->latest.batch};
    }
    if (obstacle.batch <= grid->floor.batch)
        return true;
    if (!weft_array_make_room(&grid->entries, MAX_CELLS_PER_BOX))
        return false;
    if (footprint->large) {
        insert_entry(grid, weft_array_last(&grid->buckets), footprint->box, obstacle);
        return true;
    }
    for (int32_t row = footprint->cells[1]; row <= footprint->cells[3]; row++) {
        for (int32_t column = footprint->cells[0]; column <= footprint->cells[2]; column++)
            insert_entry(grid, bucket_at(grid, column, row), footprint->box, obstacle);
    }
    return true;
}
