/* Sorts colliders into their cells, by counting. */
#include "broad_phase.h"

#include <string.h>

#define SMALLEST_CELL 16.0f

void weft_broad_phase_clear(weft_broad_phase *phase)
{
    phase->added.count = 0;
    phase->is_sorted = false;
    memset(phase->grids, 0, sizeof phase->grids);
}

void weft_broad_phase_free(weft_broad_phase *phase)
{
    weft_array_free(&phase->added);
    weft_array_free(&phase->sorted);
    weft_array_free(&phase->cells);
    weft_array_free(&phase->starts);
}

/* Gives each grid a cell or more for every collider, and returns how many there are in all. */
static uint32_t lay_out_grids(weft_broad_phase *phase)
{
    uint32_t cell_count = 0;
    for (size_t i = 0; i < WEFT_SIZE_CLASSES; i++) {
        weft_collider_grid *grid = &phase->grids[i];
        grid->side = 1;
        while (grid->side * grid->side < grid->count)
            grid->side *= 2;
        grid->scale = 1 / fmaxf(2 * grid->reach, SMALLEST_CELL);
        grid->first_cell = cell_count;
        cell_count += grid->side * grid->side;
    }
    return cell_count;
}

static uint32_t cell_of(const weft_broad_phase *phase, const weft_collider *collider)
{
    const weft_collider_grid *grid = &phase->grids[weft_size_class(weft_collider_reach(collider))];
    const weft_vec2 center = collider->hitbox.center;
    return grid->first_cell + (weft_grid_line(grid, center.y) & (grid->side - 1)) * grid->side +
           (weft_grid_line(grid, center.x) & (grid->side - 1));
}

bool weft_broad_phase_sort(weft_broad_phase *phase)
{
    const uint32_t count = phase->added.count, cell_count = lay_out_grids(phase);
    if (!weft_array_reserve(&phase->sorted, count) || !weft_array_reserve(&phase->cells, count) ||
        !weft_array_reserve(&phase->starts, cell_count + 1))
        return false;
    uint32_t *starts = phase->starts.items, *cells = phase->cells.items;
    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[cells[i] = cell_of(phase, &phase->added.items[i])]++;
    /* Each cell's entry becomes its end, and falls to its start as the cell is filled. */
    for (uint32_t cell = 0, total = 0; cell <= cell_count; cell++)
        starts[cell] = total += starts[cell];
    for (uint32_t i = count; i-- > 0;)
        phase->sorted.items[--starts[cells[i]]] = phase->added.items[i];
    phase->is_sorted = true;
    return true;
}
