/* Collider sets: a broad phase, and the queries on it. The sets are a service of the engine, and
 * need no scene.
 *
 * Each collider is stored in the one grid cell that holds its centre, and a query pads its area by
 * the size of the grid's largest collider. There is a grid for each size class, so a few large
 * colliders do not coarsen the grid of many small ones. A grid wraps around, so it needs no bounds,
 * and a distant collider costs nothing extra. The first query after a change sorts the colliders by
 * cell. */
#include "engine/base/array.h"
#include "engine/base/failure.h"
#include "engine/base/pool.h"
#include "engine/base/services.h"
#include "engine/math/vec2.h"
#include "hitbox.h"

#include <string.h>

enum {
    SIZE_CLASSES = 6,
    MAX_COLLIDERS = 1 << 22,
    SEGMENT_LENGTH = 64, /* a cast is searched in segments of this many units, */
    MAX_SEGMENTS = 256   /* unless it would need more segments than this */
};

#define MIN_CELL_SIZE 16.0f

typedef struct collider_entry {
    weft_hitbox hitbox;
    uint32_t groups;
    uint64_t id;
} collider_entry;

typedef struct collider_grid {
    uint32_t count, groups; /* of all its colliders */
    float half_extent;      /* the greatest half extent of its colliders */
    float scale;            /* cells per unit */
    uint32_t side;          /* in cells; a power of two */
    uint32_t first_cell;
} collider_grid;

/* One set of colliders. A zeroed one is empty. */
typedef struct collider_set {
    WEFT_ARRAY(collider_entry) added, sorted;
    weft_indices cells;  /* the cell of each collider in `added` */
    weft_indices starts; /* where each cell of each grid starts in `sorted`, then the end */
    collider_grid grids[SIZE_CLASSES];
    bool is_sorted;
} collider_set;

static inline size_t size_class(float half_extent)
{
    size_t index = 0;
    for (uint32_t largest = 16; index + 1 < SIZE_CLASSES && half_extent > (float)largest;
         largest *= 4)
        index++;
    return index;
}

static inline float max_half_extent(const collider_entry *collider)
{
    weft_vec2 half_extent = weft_hitbox_half_extents(&collider->hitbox);
    return half_extent.x > half_extent.y ? half_extent.x : half_extent.y;
}

static inline bool add_to_set(collider_set *set, collider_entry collider)
{
    if (!weft_array_push(&set->added, collider))
        return false;
    float half_extent = max_half_extent(&collider);
    collider_grid *grid = &set->grids[size_class(half_extent)];
    grid->count++;
    grid->groups |= collider.groups;
    grid->half_extent = half_extent > grid->half_extent ? half_extent : grid->half_extent;
    set->is_sorted = false;
    return true;
}

/* Returns the row or column of a coordinate, before wrapping. It never decreases as the coordinate
 * increases, which is all that a search relies on. */
static inline uint32_t grid_line(const collider_grid *grid, float coordinate)
{
    return (uint32_t)(int64_t)((double)(coordinate * grid->scale) + 0x1p31);
}

static void clear_set(collider_set *set)
{
    set->added.count = 0;
    set->is_sorted = false;
    memset(set->grids, 0, sizeof set->grids);
}

static void free_set(collider_set *set)
{
    weft_array_free(&set->added);
    weft_array_free(&set->sorted);
    weft_array_free(&set->cells);
    weft_array_free(&set->starts);
}

/* Gives each grid at least one cell per collider, and returns the total number of cells. */
static uint32_t lay_out_grids(collider_set *set)
{
    uint32_t cell_count = 0;
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        collider_grid *grid = &set->grids[i];
        grid->side = 1;
        while (grid->side * grid->side < grid->count)
            grid->side *= 2;
        grid->scale = 1 / fmaxf(2 * grid->half_extent, MIN_CELL_SIZE);
        grid->first_cell = cell_count;
        cell_count += grid->side * grid->side;
    }
    return cell_count;
}

static uint32_t cell_of(const collider_set *set, const collider_entry *collider)
{
    const collider_grid *grid = &set->grids[size_class(max_half_extent(collider))];
    const weft_vec2 center = collider->hitbox.center;
    return grid->first_cell + (grid_line(grid, center.y) & (grid->side - 1)) * grid->side +
           (grid_line(grid, center.x) & (grid->side - 1));
}

static bool sort_set(collider_set *set)
{
    const uint32_t count = set->added.count, cell_count = lay_out_grids(set);
    if (!weft_array_reserve(&set->sorted, count) || !weft_array_reserve(&set->cells, count) ||
        !weft_array_reserve(&set->starts, cell_count + 1))
        return false;
    uint32_t *starts = set->starts.items, *cells = set->cells.items;
    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[cells[i] = cell_of(set, &set->added.items[i])]++;
    /* This is a counting sort. Each cell's entry becomes its end, and is decremented to its start
     * as the cell is filled. */
    for (uint32_t cell = 0, total = 0; cell <= cell_count; cell++)
        starts[cell] = total += starts[cell];
    for (uint32_t i = count; i-- > 0;)
        set->sorted.items[--starts[cells[i]]] = set->added.items[i];
    set->is_sorted = true;
    return true;
}

/* Receives a contiguous range of colliders. Returning false ends the search. */
typedef bool (*visit_fn)(const collider_entry *first, const collider_entry *end, void *context);

WEFT_ALWAYS_INLINE bool search_grid(const collider_set *set, const collider_grid *grid,
                                    weft_box area, visit_fn visit, void *context)
{
    float sides[4];
    f32x4_store(sides, weft_box_pad(area, grid->half_extent * (1 + 0x1p-20f)));
    const uint32_t last = grid->side - 1;
    uint32_t left = grid_line(grid, sides[0]), top = grid_line(grid, sides[1]);
    uint32_t columns = grid_line(grid, -sides[2]) - left;
    uint32_t rows = grid_line(grid, -sides[3]) - top;
    left &= last;
    const uint32_t end = left + (columns < last ? columns : last) + 1;
    const collider_entry *all = set->sorted.items;
    for (uint32_t row = 0; row <= rows && row <= last; row++) {
        const uint32_t *starts =
            set->starts.items + grid->first_cell + (size_t)((top + row) & last) * grid->side;
        if (!visit(all + starts[left], all + starts[end <= last ? end : grid->side], context) ||
            (end > grid->side && !visit(all + starts[0], all + starts[end - grid->side], context)))
            return false;
    }
    return true;
}

/* Visits, once each, at least the colliders of `mask` that overlap `area`. The set must be
 * sorted. */
WEFT_ALWAYS_INLINE void search_set(const collider_set *set, weft_box area, uint32_t mask,
                                   visit_fn visit, void *context)
{
    for (const collider_grid *grid = set->grids; grid < set->grids + SIZE_CLASSES; grid++) {
        if (grid->groups & mask && !search_grid(set, grid, area, visit, context))
            return;
    }
}

static void release(weft_services *services, void *state)
{
    (void)services;
    weft_pool *sets = state;
    for (uint32_t i = 0; (i = weft_pool_next(sets, i));)
        free_set(weft_pool_at(sets, i));
    weft_pool_free(sets);
}

static const weft_service colliders_service = {WEFT_SERVICE_COLLIDERS,
                                               .state_size = sizeof(weft_pool), .release = release};

weft_colliders weft_colliders_create(weft_engine engine)
{
    weft_services *services = weft_services_of(engine);
    weft_pool *sets = services ? weft_service_need(services, &colliders_service) : NULL;
    if (!sets)
        return (weft_colliders){0};
    if (!sets->engine)
        *sets = weft_pool_make(services->slot, "set of colliders", sizeof(collider_set));
    return (weft_colliders){weft_pool_id(sets, weft_pool_add(sets))};
}

static weft_pool *pool_of(weft_colliders colliders)
{
    return weft_service_state(colliders.id, &colliders_service);
}

/* Returns the set, or NULL after a report. */
static collider_set *set_of(weft_colliders colliders)
{
    const weft_pool *sets = pool_of(colliders);
    if (!sets)
        weft_report_handle(colliders.id, "set of colliders");
    uint32_t index = sets ? weft_pool_resolve(sets, colliders.id) : 0;
    return index ? weft_pool_at(sets, index) : NULL;
}

static const collider_set *sorted_set_of(weft_colliders colliders)
{
    collider_set *set = set_of(colliders);
    return set && (set->is_sorted || sort_set(set)) ? set : NULL;
}

bool weft_colliders_destroy(weft_colliders colliders)
{
    collider_set *set = set_of(colliders);
    if (!set)
        return false;
    free_set(set);
    weft_pool_remove(pool_of(colliders), weft_id_index(colliders.id));
    return true;
}

bool weft_colliders_clear(weft_colliders colliders)
{
    collider_set *set = set_of(colliders);
    if (set)
        clear_set(set);
    return set != NULL;
}

static uint32_t or_all(uint32_t bits)
{
    return bits ? bits : UINT32_MAX;
}

bool weft_colliders_add(weft_colliders colliders, weft_hitbox hitbox, uint64_t id, uint32_t groups)
{
    collider_set *set = set_of(colliders);
    if (!set || !weft_check_hitbox(&hitbox))
        return false;
    if (set->added.count == MAX_COLLIDERS)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the set is at its limit of %d colliders; is it cleared each step?",
                         MAX_COLLIDERS);
    return add_to_set(set, (collider_entry){hitbox, or_all(groups), id});
}

static weft_box box_around(weft_vec2 center, weft_vec2 half_extent)
{
    return weft_box_make(center.x - half_extent.x, center.y - half_extent.y,
                         center.x + half_extent.x, center.y + half_extent.y);
}

typedef struct overlap_query {
    weft_hitbox hitbox;
    uint32_t mask;
    uint64_t *ids;
    size_t count, capacity;
} overlap_query;

WEFT_ALWAYS_INLINE bool gather(const collider_entry *next, const collider_entry *end, void *context)
{
    overlap_query *q = context;
    /* In a dense set, whether the next collider overlaps is unpredictable, so no branch depends on
     * it. */
    for (uint64_t discarded; next < end && q->count < q->capacity; next++) {
        bool wanted = weft_hitboxes_overlap(&q->hitbox, &next->hitbox);
        wanted &= (next->groups & q->mask) != 0;
        uint64_t *destinations[] = {&discarded, &q->ids[q->count]};
        *destinations[wanted] = next->id;
        q->count += wanted;
    }
    return q->count < q->capacity;
}

size_t weft_colliders_overlapping(weft_colliders colliders, weft_hitbox hitbox, uint32_t mask,
                                  uint64_t *ids, size_t capacity)
{
    const collider_set *set = sorted_set_of(colliders);
    if (!set || !weft_check_hitbox(&hitbox) || !capacity)
        return 0;
    if (!ids)
        return weft_fail(WEFT_ERROR_ARGUMENT, "room for %zu ids was promised, but NULL given",
                         capacity);
    overlap_query q = {hitbox, or_all(mask), ids, 0, capacity};
    search_set(set, box_around(hitbox.center, weft_hitbox_half_extents(&hitbox)), q.mask, gather,
               &q);
    return q.count;
}

typedef struct cast_query {
    weft_hitbox moving;
    weft_vec2 motion;
    uint32_t mask;
    f32x4 segment_bounds;
    weft_hit first;
} cast_query;

WEFT_ALWAYS_INLINE bool find_first(const collider_entry *next, const collider_entry *end,
                                   void *context)
{
    cast_query *q = context;
    for (weft_hit hit; next < end; next++) {
        weft_box box = box_around(next->hitbox.center, weft_hitbox_half_extents(&next->hitbox));
        if (weft_box_overlaps(box, q->segment_bounds) && next->groups & q->mask &&
            weft_hitbox_sweep(&q->moving, q->motion, &next->hitbox, &hit) &&
            hit.fraction < q->first.fraction) {
            q->first = hit;
            q->first.id = next->id;
        }
    }
    return true;
}

bool weft_colliders_cast(weft_colliders colliders, weft_hitbox moving, weft_vec2 motion,
                         uint32_t mask, weft_hit *hit)
{
    const collider_set *set = sorted_set_of(colliders);
    if (!set || !weft_check_hitbox(&moving) || !weft_check_motion(motion))
        return false;
    cast_query q = {moving, motion, or_all(mask), .first.fraction = INFINITY};
    const weft_vec2 from = moving.center, half_extent = weft_hitbox_half_extents(&moving);
    const float length = fabsf(motion.x) + fabsf(motion.y);
    const int segments =
        length < SEGMENT_LENGTH * MAX_SEGMENTS ? 1 + (int)length / SEGMENT_LENGTH : MAX_SEGMENTS;
    weft_box start_box = box_around(from, half_extent);
    float searched = 0;
    for (int i = 1; i <= segments && q.first.fraction > searched; i++) {
        searched = (float)i / (float)segments;
        weft_box end_box = box_around(vec2_mul_add(from, motion, searched), half_extent);
        weft_box segment = weft_box_pad(weft_box_union(start_box, end_box), length * 0x1p-20f);
        q.segment_bounds = weft_box_query(segment);
        search_set(set, segment, q.mask, find_first, &q);
        start_box = end_box;
    }
    if (hit && q.first.fraction <= 1)
        *hit = q.first;
    return q.first.fraction <= 1;
}

typedef struct nearest_query {
    weft_vec2 point;
    uint32_t mask;
    float squared_range;
    const collider_entry *nearest;
} nearest_query;

WEFT_ALWAYS_INLINE bool find_nearest(const collider_entry *next, const collider_entry *end,
                                     void *context)
{
    nearest_query *q = context;
    for (; next < end; next++) {
        float x = next->hitbox.center.x - q->point.x, y = next->hitbox.center.y - q->point.y;
        if (x * x + y * y <= q->squared_range && next->groups & q->mask) {
            q->squared_range = x * x + y * y;
            q->nearest = next;
        }
    }
    return true;
}

bool weft_colliders_nearest(weft_colliders colliders, weft_vec2 point, float range, uint32_t mask,
                            uint64_t *id)
{
    const collider_set *set = sorted_set_of(colliders);
    range = range > WEFT_MAX_HITBOX_COORDINATE ? WEFT_MAX_HITBOX_COORDINATE : range;
    if (!set || !weft_check_hitbox(&(weft_hitbox){point, .radius = range}))
        return false;
    nearest_query q = {point, or_all(mask), 0, NULL};
    /* The radius grows in steps, since in a dense set the nearest collider is close by. */
    for (float radius = 0; !q.nearest;) {
        radius = fminf(radius * 4 + SEGMENT_LENGTH, range);
        q.squared_range = radius * radius;
        search_set(set, box_around(point, (weft_vec2){radius, radius}), q.mask, find_nearest, &q);
        if (radius == range)
            break;
    }
    if (id && q.nearest)
        *id = q.nearest->id;
    return q.nearest != NULL;
}
