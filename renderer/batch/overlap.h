/* Records where each batch has drawn, to find the earliest batch that a box may join. Boxes are
 * stored in a hashed grid and compared exactly. Whenever a limit on the work is reached, the answer
 * errs towards a later batch, which is always safe. */
#ifndef RENDERER_BATCH_OVERLAP_H
#define RENDERER_BATCH_OVERLAP_H

#include "engine/base/array.h"
#include "engine/math/affine.h"

/* A batch that a box may not be drawn before, and the source in it that the box overlaps. */
typedef struct weft_obstacle {
    uint32_t batch, source;
} weft_obstacle;

typedef struct weft_overlap_entry {
    weft_box box;
    weft_obstacle obstacle;
    uint32_t latest_batch; /* of this entry and all that follow it */
    uint32_t next;         /* the index of the next entry in its bucket, plus one */
} weft_overlap_entry;

typedef struct weft_overlap_grid {
    weft_indices buckets; /* a power of two of them, then one for boxes too large for cells */
    WEFT_ARRAY(weft_overlap_entry) entries;
    f32x4 cells_per_unit; /* x, y, -x, -y */
    weft_obstacle floor;  /* applies everywhere */
    weft_obstacle latest;
} weft_overlap_grid;

/* A box with the cells that it covers. */
typedef struct weft_footprint {
    weft_box box;
    int32_t cells[4]; /* left, top, right, bottom */
    bool large;
} weft_footprint;

bool weft_overlap_reset(weft_overlap_grid *grid, weft_vec2 cell_size, uint32_t expected_boxes);
void weft_overlap_free(weft_overlap_grid *grid);

weft_footprint weft_overlap_footprint(const weft_overlap_grid *grid, weft_box box);

/* The latest batch that has drawn under the footprint. */
weft_obstacle weft_overlap_query(const weft_overlap_grid *grid, const weft_footprint *footprint);

bool weft_overlap_add(weft_overlap_grid *grid, const weft_footprint *footprint,
                      weft_obstacle obstacle);

/* Records geometry of unknown extent in the latest batch, which no command may then pass. */
static inline void weft_overlap_cover_all(weft_overlap_grid *grid, weft_obstacle obstacle)
{
    grid->floor = grid->latest = obstacle;
}

#endif
