/* Colliders sorted by place. Each lies in the one cell that holds its centre, in a grid for its
 * class of size, so a few large ones do not coarsen the grid of many small ones. A grid wraps
 * around, so it needs no bounds, and a stray far away costs nothing. */
#ifndef ENGINE_GEOMETRY_BROAD_PHASE_H
#define ENGINE_GEOMETRY_BROAD_PHASE_H

#include "engine/base/array.h"
#include "hitbox.h"

enum {
    WEFT_SIZE_CLASSES = 6,
    WEFT_MAX_COLLIDERS = 1 << 22
};

typedef struct weft_collider {
    weft_hitbox hitbox;
    uint32_t groups;
    uint64_t id;
} weft_collider;

typedef struct weft_collider_grid {
    uint32_t count, groups; /* of all that it holds */
    float reach;            /* the greatest, from a centre */
    float scale;            /* cells to a unit */
    uint32_t side;          /* in cells; a power of two */
    uint32_t first_cell;
} weft_collider_grid;

/* All zeros is empty. */
typedef struct weft_broad_phase {
    WEFT_ARRAY(weft_collider) added, sorted;
    weft_indices cells;  /* of each that was added */
    weft_indices starts; /* in `sorted`, for each cell of each grid, and one past the last */
    weft_collider_grid grids[WEFT_SIZE_CLASSES];
    bool is_sorted;
} weft_broad_phase;

void weft_broad_phase_clear(weft_broad_phase *phase);
void weft_broad_phase_free(weft_broad_phase *phase);
bool weft_broad_phase_sort(weft_broad_phase *phase);

static inline size_t weft_size_class(float reach)
{
    size_t class = 0;
    for (uint32_t largest = 16; class + 1 < WEFT_SIZE_CLASSES && reach > (float)largest;
         largest *= 4)
        class ++;
    return class;
}

static inline float weft_collider_reach(const weft_collider *collider)
{
    weft_vec2 reach = weft_hitbox_reach(&collider->hitbox);
    return reach.x > reach.y ? reach.x : reach.y;
}

static inline bool weft_broad_phase_add(weft_broad_phase *phase, weft_collider collider)
{
    if (!weft_array_push(&phase->added, collider))
        return false;
    float reach = weft_collider_reach(&collider);
    weft_collider_grid *grid = &phase->grids[weft_size_class(reach)];
    grid->count++;
    grid->groups |= collider.groups;
    grid->reach = reach > grid->reach ? reach : grid->reach;
    phase->is_sorted = false;
    return true;
}

/* Before it wraps. It never falls as `place` rises, which is all that a search relies on. */
static inline uint32_t weft_grid_line(const weft_collider_grid *grid, float place)
{
    return (uint32_t)(int64_t)((double)(place * grid->scale) + 0x1p31);
}

/* Is given colliders that lie side by side. False ends the search. */
typedef bool (*weft_colliders_fn)(const weft_collider *first, const weft_collider *end,
                                  void *context);

WEFT_ALWAYS_INLINE bool weft_grid_search(const weft_broad_phase *phase,
                                         const weft_collider_grid *grid, weft_box area,
                                         weft_colliders_fn visit, void *context)
{
    float sides[4];
    f32x4_store(sides, weft_box_pad(area, grid->reach * (1 + 0x1p-20f)));
    const uint32_t last = grid->side - 1;
    uint32_t left = weft_grid_line(grid, sides[0]), top = weft_grid_line(grid, sides[1]);
    uint32_t columns = weft_grid_line(grid, -sides[2]) - left;
    uint32_t rows = weft_grid_line(grid, -sides[3]) - top;
    left &= last;
    const uint32_t end = left + (columns < last ? columns : last) + 1;
    const weft_collider *all = phase->sorted.items;
    for (uint32_t row = 0; row <= rows && row <= last; row++) {
        const uint32_t *starts =
            phase->starts.items + grid->first_cell + (size_t)((top + row) & last) * grid->side;
        if (!visit(all + starts[left], all + starts[end <= last ? end : grid->side], context) ||
            (end > grid->side && !visit(all + starts[0], all + starts[end - grid->side], context)))
            return false;
    }
    return true;
}

/* Visits, once each, at least those of `mask` that reach into `area`. It must be sorted. */
WEFT_ALWAYS_INLINE void weft_broad_phase_search(const weft_broad_phase *phase, weft_box area,
                                                uint32_t mask, weft_colliders_fn visit,
                                                void *context)
{
    for (const weft_collider_grid *grid = phase->grids; grid < phase->grids + WEFT_SIZE_CLASSES;
         grid++) {
        if (grid->groups & mask && !weft_grid_search(phase, grid, area, visit, context))
            return;
    }
}

#endif
