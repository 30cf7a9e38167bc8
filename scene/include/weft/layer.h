/* Layers and grids draw their descendants into a texture, and then draw that with their own colour,
 * opacity, blend and shader. So they fade as one picture, and can be filtered and bent. */
#ifndef WEFT_LAYER_H
#define WEFT_LAYER_H

#include <weft/node.h>

typedef struct weft_layer_desc {
    const char *name;
    weft_vec2 position;
    /* From its origin rightwards and down. A layer with a size keeps its picture for as long as
     * nothing in it changes. By default it covers all that the camera sees, and is painted in every
     * frame. */
    weft_vec2 size;
    /* With a size, texels to a unit; default the screen's pixels to a design unit. */
    float resolution;
} weft_layer_desc;

WEFT_API weft_node weft_layer_create(weft_node parent, const weft_layer_desc *desc);

/* Set one member. Where there are several, they apply in this order. */
typedef struct weft_layer_filter {
    float blur; /* how far it spreads, in the layer's units; without a size, in design units */
    /* Four rows of five: the result's red, green, blue and alpha, each from straight r, g, b, a
     * and 1. It is copied. */
    const float *color_matrix;
    weft_shader shader; /* its weft_texture is the picture so far */
} weft_layer_filter;

/* Replaces the chain of a layer or a grid with up to 8 filters. */
WEFT_API bool weft_layer_set_filters(weft_node layer, const weft_layer_filter *filters,
                                     size_t count);

typedef enum weft_grid_effect {
    WEFT_GRID_FLAT,
    WEFT_GRID_WAVES,
    WEFT_GRID_RIPPLE,
    WEFT_GRID_TWIRL,
    WEFT_GRID_SHAKE,
    WEFT_GRID_BREAK_UP /* the cells scatter, and are gone after a second of the grid's time */
} weft_grid_effect;

/* A corner of a grid's cell. */
typedef struct weft_grid_point {
    weft_vec2 position; /* in the grid's units; change it to move the corner */
    float opacity;      /* starts at 1 */
    weft_vec2 uv;       /* its place at rest, from (0, 0) to (1, 1) */
    weft_vec2 cell;     /* the same for the middle of its cell, if the grid is tiled */
    weft_vec2 size;     /* of the grid */
    float time, amount;
} weft_grid_point;

typedef void (*weft_deform_fn)(weft_grid_point *point, void *context);

typedef struct weft_grid_desc {
    const char *name;
    weft_vec2 position;
    weft_vec2 size;    /* as a layer's; without one, the grid's units are design units */
    int columns, rows; /* default 24 and 16; at most 256 */
    weft_grid_effect effect;
    float amount; /* multiplies the effect's strength; default 1 */
    float speed;  /* of the grid's time; default 1 */
    bool tiled;   /* each cell has corners of its own, so that cells can part */
    /* Called for every corner in every frame, after the effect. */
    weft_deform_fn deform;
    void *context;
} weft_grid_desc;

/* Pointers find its descendants where they would be at rest. */
WEFT_API weft_node weft_grid_create(weft_node parent, const weft_grid_desc *desc);

/* Unlike the descriptor, these two take 0 as it is. */
WEFT_API bool weft_grid_set_amount(weft_node grid, float amount);
WEFT_API bool weft_grid_set_speed(weft_node grid, float speed);

/* The grid's time starts at 0, and runs with its updates. */
WEFT_API bool weft_grid_set_time(weft_node grid, float seconds);

#endif
