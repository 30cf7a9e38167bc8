/* Collisions with a tile layer are worked out in units of cells, and in double precision. A box
 * moves along one axis at a time. collision.c steps it, or a ray, through the cells that tiles
 * fill, and shape_collision.c finds the first edge of a tile's shape that lies in the way. */
#ifndef SCENE_NODES_TILEMAP_COLLISION_H
#define SCENE_NODES_TILEMAP_COLLISION_H

#include "map_nodes.h"

enum {
    X,
    Y
};

typedef struct weft_collision_grid {
    const weft_map_data *map;
    uint32_t value_set;
    weft_cell_cursor cursor;
    int low[2], high[2]; /* the first cell, and the last */
    double origin[2], pitch[2];
    bool one_way_is_open;
    int reach; /* the cells by which a shape may pass its own */
} weft_collision_grid;

typedef struct weft_moving_box {
    double position[2], size[2];
    double skin[2]; /* a smaller overlap is rounding error, and counts as touching */
    /* added to each side of a box thinner than the skin, so that it rests clear of a face */
    double padding[2];
} weft_moving_box;

/* What a box or a ray has met. */
typedef struct weft_tile_contact {
    weft_tile tile; /* 0 for nothing */
    weft_cell cell;
    double distance; /* that a box can move; of a ray, the fraction of its motion */
    double edge[2];  /* the direction of a shape's edge, or zeros for the side of a cell */
} weft_tile_contact;

/* The column or row at a position, clamped to one outside the layer. */
static inline int weft_grid_line_at(const weft_collision_grid *tiles, size_t axis, double position)
{
    int first = tiles->low[axis] - 1, last = tiles->high[axis] + 1;
    return position < first ? first : position > last ? last : first + (int)(position - first);
}

/* The first edge that the box meets within `distance`, which has a sign, along the axis. */
weft_tile_contact weft_shapes_sweep(weft_collision_grid *tiles, const weft_moving_box *body,
                                    size_t axis, double distance);

/* Replaces `nearest` by any nearer edge that the ray hits, of the shapes that reach into a cell. */
void weft_shapes_cast_ray(weft_collision_grid *tiles, const int cell[2], const double from[2],
                          const double motion[2], weft_tile_contact *nearest);

#endif
