/* A spatial index of still nodes that are out of view. A parked node costs nothing until it changes
 * or the camera comes near. */
#ifndef SCENE_RENDER_SPATIAL_INDEX_H
#define SCENE_RENDER_SPATIAL_INDEX_H

#include "engine/base/array.h"
#include "engine/base/hash_map.h"
#include "engine/math/affine.h"

typedef struct weft_parked {
    float box[4];
    uint32_t node;
} weft_parked;

/* Holds the nodes whose top left lies in it, and that are no larger than it. */
typedef struct weft_parking_cell {
    int32_t level, column, row;
    WEFT_ARRAY(weft_parked) nodes;
} weft_parking_cell;

typedef struct weft_parking {
    WEFT_ARRAY(weft_parking_cell) cells;
    weft_hash_map by_position; /* to an index plus one */
    uint32_t used_levels;      /* a bit each */
    /* A node that leaves by changing is not sought out; its entry stays until its cell is next
     * read. */
    size_t entry_count;
} weft_parking;

/* False if the node must stay where it is: its box is vast or not finite, or memory ran out. */
bool weft_parking_add(weft_parking *parking, uint32_t node, weft_box box);

/* Moves every entry that overlaps `region` to `found`. */
bool weft_parking_take(weft_parking *parking, weft_box region, weft_indices *found);

void weft_parking_free(weft_parking *parking);

#endif
