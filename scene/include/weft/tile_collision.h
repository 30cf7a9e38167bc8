/* Collisions with tiles: how far a box can move in a map, and what a ray hits. These functions take
 * a tile layer of an orthogonal map, and positions in that layer's space. A tile collides as
 * its shapes, or else fills its cell, and everything outside the map is open. */
#ifndef WEFT_TILE_COLLISION_H
#define WEFT_TILE_COLLISION_H

#include <weft/collision.h>
#include <weft/tilemap.h>

/* A tile is one-way if its property "one_way" is true. Otherwise its property "solid" decides. A
 * tile with neither property is solid, unless it has no shape and some tile of its tileset is
 * marked solid. Given an IntGrid layer, these functions are about its values, which are solid
 * unless named "one_way".
 */
typedef enum weft_solidity {
    WEFT_TILE_OPEN,
    WEFT_TILE_SOLID,
    WEFT_TILE_ONE_WAY /* blocks only what comes down on it from above */
} weft_solidity;

WEFT_API weft_solidity weft_tilemap_solidity(weft_node map, weft_tile tile);
WEFT_API bool weft_tilemap_set_solidity(weft_node map, weft_tile tile, weft_solidity solidity);

/* Replaces the tile's shapes by one polygon of up to 256 points, such as a slope. They count from
 * the top left of its cell, and are flipped with it. With none, the tile fills its cell. */
WEFT_API bool weft_tilemap_set_shape(weft_node map, weft_tile tile, const weft_vec2 *points,
                                     size_t count);

typedef struct weft_tile_move {
    weft_rect box;                    /* where the box ended */
    bool left, right, ceiling, floor; /* the sides on which it ended against a tile */
    weft_tile floor_tile;             /* the tile nearest under its centre, if `floor` */
} weft_tile_move;

enum {
    WEFT_MOVE_DROP_THROUGH = 1 << 0, /* one-way tiles are open */
    /* For a game seen from above: the box slides along every slanted edge. Otherwise it walks up
     * and down slopes of up to 50 degrees at its full speed in x, and rests on them. */
    WEFT_MOVE_SLIDE = 1 << 1
};

/* Moves a box, and slides it along the tiles that block it. It never tunnels through a tile at any
 * speed, but it can leave tiles that it starts in. After a failure the box is where it was. */
WEFT_API weft_tile_move weft_tilemap_move_box(weft_node layer, weft_rect box, weft_vec2 motion,
                                              uint32_t options);

/* Finds the first solid tile that the ray hits, or one-way tile that it hits from above. A ray
 * along the edge between two rows or columns counts as in the lower or the right one. */
WEFT_API bool weft_tilemap_cast_ray(weft_node layer, weft_vec2 from, weft_vec2 motion,
                                    weft_hit *hit);

#endif
