/* The grid of a map: where its cells lie in each orientation, and the order in which Tiled draws
 * them. */
#ifndef SCENE_NODES_TILEMAP_GRID_H
#define SCENE_NODES_TILEMAP_GRID_H

#include <weft/tilemap.h>

enum {
    WEFT_MAX_CELL_COORDINATE = 1 << 20 /* from (0, 0), along either axis */
};

/* Cells from (left, top) up to, but not including, (right, bottom). */
typedef struct weft_cell_range {
    int left, top, right, bottom;
} weft_cell_range;

static inline bool weft_cell_is_in(weft_cell cell, weft_cell_range range)
{
    return cell.x >= range.left && cell.x < range.right && cell.y >= range.top &&
           cell.y < range.bottom;
}

typedef struct weft_map_grid {
    weft_orientation orientation;
    int width, height; /* of the box around a cell */
    bool stagger_x, stagger_even;
    int hex_side;
    int skew_x, skew_y; /* of an oblique map: the shift from one row, and one column, to the next */
    bool right_to_left, bottom_to_top; /* the drawing order of an orthogonal or oblique map */

    /* weft_map_grid_place() computes these. */
    weft_vec2 pitch;  /* from one column or row to the next */
    weft_vec2 shift;  /* of a staggered column or row */
    weft_vec2 origin; /* the top left of cell (0, 0)'s box, before any stagger */
} weft_map_grid;

/* Places the grid with the top left of the box around `bounds` on the origin, and returns the size
 * of that box. */
weft_vec2 weft_map_grid_place(weft_map_grid *grid, weft_cell_range bounds);

/* The top left of the box around a cell. Neighbours' boxes share their edges to the last bit. */
weft_vec2 weft_map_grid_corner(const weft_map_grid *grid, weft_cell cell);
weft_vec2 weft_map_grid_center(const weft_map_grid *grid, weft_cell cell);
weft_cell weft_map_grid_cell_at(const weft_map_grid *grid, weft_vec2 point);

/* Projects an offset from the coordinates of Tiled's objects, which on an isometric map run along
 * the cells' axes, into the map's space. */
weft_vec2 weft_map_grid_project(const weft_map_grid *grid, weft_vec2 offset);

/* On a hexagonal map, clears the tile's rotation bits and returns their angle in degrees. */
static inline float weft_map_grid_extract_rotation(const weft_map_grid *grid, weft_tile *tile)
{
    const weft_tile rotation_bits = *tile & (WEFT_TILE_FLIP_DIAGONAL | WEFT_TILE_TURN_120);
    if (grid->orientation != WEFT_ORIENTATION_HEXAGONAL)
        return 0;
    *tile &= ~rotation_bits;
    return (rotation_bits & WEFT_TILE_FLIP_DIAGONAL ? 60.0f : 0) +
           (rotation_bits & WEFT_TILE_TURN_120 ? 120.0f : 0);
}

/* A straight line of cells. */
typedef struct weft_cell_run {
    weft_cell first, step;
    int count;
    weft_vec2 corner;  /* of the first */
    weft_vec2 advance; /* from each to the next */
} weft_cell_run;

typedef bool (*weft_cell_run_fn)(const weft_cell_run *run, void *context);

/* Visits, in drawing order, at least the cells of `bounds` whose corners lie within `area`, which
 * is left, top, right and bottom. Stops and returns false when `visit` does. */
bool weft_map_grid_visit(const weft_map_grid *grid, weft_cell_range bounds, const float area[4],
                         weft_cell_run_fn visit, void *context);

#endif
