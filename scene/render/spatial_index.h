/* A spatial index of static nodes that are out of view: hashed grids at several scales. A node in
 * it costs nothing until it changes or the camera comes near. */
#ifndef SCENE_RENDER_SPATIAL_INDEX_H
#define SCENE_RENDER_SPATIAL_INDEX_H

#include "engine/base/array.h"
#include "engine/base/hash_map.h"
#include "engine/math/affine.h"

typedef struct weft_spatial_entry {
    float box[4];
    uint32_t node;
} weft_spatial_entry;

/* Holds the nodes whose top left lies in it, and that are no larger than it. */
typedef struct weft_spatial_cell {
    int32_t level, column, row;
    WEFT_ARRAY(weft_spatial_entry) nodes;
} weft_spatial_cell;

typedef struct weft_spatial_index {
    WEFT_ARRAY(weft_spatial_cell) cells;
    weft_hash_map by_position; /* to an index plus one */
    uint32_t used_levels;      /* a bit each */
    /* A node that changes is not searched for; its stale entry stays until its cell is next read.
     */
    size_t entry_count;
} weft_spatial_index;

/* False for a box that is huge or not finite. */
bool weft_spatial_index_fits(weft_box box);

/* The box must fit. */
bool weft_spatial_index_add(weft_spatial_index *spatial_index, uint32_t node, weft_box box);

/* Moves every entry that overlaps `region` to `found`. */
bool weft_spatial_index_take(weft_spatial_index *spatial_index, weft_box region,
                             weft_indices *found);

void weft_spatial_index_free(weft_spatial_index *spatial_index);

#endif
