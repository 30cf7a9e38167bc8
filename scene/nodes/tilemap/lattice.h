/* Where a map's cells lie, in each orientation, and the order in which Tiled draws them. */
#ifndef SCENE_NODES_TILEMAP_LATTICE_H
#define SCENE_NODES_TILEMAP_LATTICE_H

#include <weft/tilemap.h>

enum {
    WEFT_FARTHEST_CELL = 1 << 20 /* from (0, 0), along either axis */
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

typedef struct weft_lattice {
    weft_orientation orientation;
    int width, height; /* of the box around a cell */
    bool stagger_x, stagger_even;
    int hex_side;
    bool leftwards, upwards; /* the drawing order of an orthogonal map */

    /* weft_lattice_place() works these out. */
    weft_vec2 pitch;  /* from one column or row to the next */
    weft_vec2 shift;  /* of a staggered one */
    weft_vec2 origin; /* the top left of cell (0, 0)'s box, were it not staggered */
} weft_lattice;

/* Puts the top left of the box around `bounds` on the origin, and returns that box's size. */
weft_vec2 weft_lattice_place(weft_lattice *lattice, weft_cell_range bounds);

/* The top left of the box around a cell. Neighbours' boxes share their edges to the last bit. */
weft_vec2 weft_lattice_corner(const weft_lattice *lattice, weft_cell cell);
weft_vec2 weft_lattice_center(const weft_lattice *lattice, weft_cell cell);
weft_cell weft_lattice_cell_at(const weft_lattice *lattice, weft_vec2 point);

/* An offset as Tiled's objects measure it, which on an isometric map is along the cells' axes. */
weft_vec2 weft_lattice_project(const weft_lattice *lattice, weft_vec2 offset);

/* On a hexagonal map, takes the bits that turn a tile out of it, and returns their degrees. */
static inline float weft_lattice_take_turn(const weft_lattice *lattice, weft_tile *tile)
{
    const weft_tile turns = *tile & (WEFT_TILE_FLIP_DIAGONAL | WEFT_TILE_TURN_120);
    if (lattice->orientation != WEFT_ORIENTATION_HEXAGONAL)
        return 0;
    *tile &= ~turns;
    return (turns & WEFT_TILE_FLIP_DIAGONAL ? 60.0f : 0) +
           (turns & WEFT_TILE_TURN_120 ? 120.0f : 0);
}

/* A straight line of cells. */
typedef struct weft_cell_run {
    weft_cell first, step;
    int count;
    weft_vec2 corner; /* of the first */
    float advance;    /* rightwards, from each to the next */
} weft_cell_run;

typedef bool (*weft_cell_run_fn)(const weft_cell_run *run, void *context);

/* Visits, in drawing order, at least the cells of `bounds` whose corners lie within `area`: left,
 * top, right, bottom. Stops when `visit` is false. */
bool weft_lattice_sweep(const weft_lattice *lattice, weft_cell_range bounds, const float area[4],
                        weft_cell_run_fn visit, void *context);

#endif
