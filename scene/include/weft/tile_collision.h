/* Collisions with tiles: how far a box can move in a map, and what a ray meets. These take a tile
 * layer of an orthogonal map, and positions in that layer's space. A tile fills its cell, and
 * everything outside the map is open. */
#ifndef WEFT_TILE_COLLISION_H
#define WEFT_TILE_COLLISION_H

#include <weft/collision.h>
#include <weft/tilemap.h>

/* A tile is one-way if its property "one_way" is true, and else as its property "solid" says. A
 * tile with neither is solid, unless some tile of its tileset is marked solid. */
typedef enum weft_solidity {
    WEFT_TILE_OPEN,
    WEFT_TILE_SOLID,
    WEFT_TILE_ONE_WAY /* stops only what comes down on it */
} weft_solidity;

WEFT_API weft_solidity weft_tilemap_solidity(weft_node map, weft_tile tile);
WEFT_API bool weft_tilemap_set_solidity(weft_node map, weft_tile tile, weft_solidity solidity);

typedef struct weft_tile_move {
    weft_rect box;                    /* where it ended */
    bool left, right, ceiling, floor; /* what it ended pressed against */
    weft_tile floor_tile;             /* the one most under its centre, if `floor` */
} weft_tile_move;

enum {
    WEFT_MOVE_DROP_THROUGH = 1 << 0 /* one-way tiles are open */
};

/* Moves a box, sliding along what stops it. It passes through no tile at any speed, but can leave
 * those that it starts in. After a failure the box is where it was. */
WEFT_API weft_tile_move weft_tilemap_move_box(weft_node layer, weft_rect box, weft_vec2 motion,
                                              uint32_t options);

/* The first solid tile on the way, or one-way tile met from above. A ray along the line between
 * two rows or columns is in the lower or the right one. */
WEFT_API bool weft_tilemap_cast_ray(weft_node layer, weft_vec2 from, weft_vec2 motion,
                                    weft_hit *hit);

#endif
