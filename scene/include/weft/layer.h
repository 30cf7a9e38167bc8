/* Layer and grid nodes draw their descendants into a render target, and then draw that texture with
 * their own colour, opacity, blend mode and shader. The descendants therefore fade as one image,
 * which can also be filtered and deformed. */
#ifndef WEFT_LAYER_H
#define WEFT_LAYER_H

#include <weft/camera.h>

typedef struct weft_layer_desc {
    const char *name;
    weft_vec2 position;
    /* The area that it covers, with its top left at the origin. A layer with a size caches its
     * texture for as long as nothing in it changes. By default it covers all that the camera sees,
     * and is rendered in every frame. */
    weft_vec2 size;
    /* Texels per unit, for a layer with a size. By default it follows the scale at which the layer
     * is seen. Either is lowered if the texture would be too large. */
    float resolution;
} weft_layer_desc;

WEFT_API weft_node weft_layer_create(weft_node parent, const weft_layer_desc *desc);

/* A post-processing filter. The members that are set apply in this order. */
typedef struct weft_layer_filter {
    /* The radius, in the layer's units, or in design units if it has no size. The image spreads
     * this far past the layer's size. */
    float blur;
    /* Four rows of five numbers, for the result's red, green, blue and alpha. Each row weights the
     * straight (not premultiplied) r, g, b and a, and a constant 1. The numbers are copied. */
    const float *color_matrix;
    weft_shader shader; /* its weft_texture is the result of the previous filter */

    /* The rest take one draw together, or two with a bloom. */
    float bloom;           /* how much of the blurred highlights is added; try 1 */
    float bloom_radius;    /* as for `blur`; default 16 */
    float bloom_threshold; /* the brightness, up to 1, at which highlights begin; default 0.7 */
    float exposure;        /* in stops: 1 doubles the colours */
    float contrast, saturation; /* -1 takes all of it away, and 1 doubles it */
    /* For colour grading: a row of N squares of N x N texels, such as 256 x 16. Red rises to the
     * right in each, green downwards, and blue from square to square. */
    weft_texture lookup_table;
    float vignette; /* how far the corners are darkened, from 0 to 1 */
} weft_layer_filter;

/* Replaces the filter chain of a layer or grid node with up to 8 filters. */
WEFT_API bool weft_layer_set_filters(weft_node layer, const weft_layer_filter *filters,
                                     size_t count);

/* The same for all that a camera draws, and its background. HUD nodes are drawn afterwards, but for
 * those of negative z. Lengths are in design units, or in the texels of the camera's target. */
WEFT_API bool weft_camera_set_filters(weft_camera camera, const weft_layer_filter *filters,
                                      size_t count);

typedef enum weft_grid_effect {
    WEFT_GRID_FLAT,
    WEFT_GRID_WAVES,
    WEFT_GRID_RIPPLE,
    WEFT_GRID_TWIRL,
    WEFT_GRID_SHAKE,
    WEFT_GRID_BREAK_UP /* the cells scatter, and are gone after a second of the grid's time */
} weft_grid_effect;

/* A vertex of a grid's mesh, as a deform function sees it. */
typedef struct weft_grid_point {
    weft_vec2 position; /* in the grid's units; change it to move the vertex */
    float opacity;      /* starts at 1 */
    weft_vec2 uv;       /* its undeformed position, from (0, 0) to (1, 1) */
    weft_vec2 cell;     /* the same for the centre of its cell, if the grid is tiled */
    weft_vec2 size;     /* of the grid */
    float time, amount;
} weft_grid_point;

typedef void (*weft_deform_fn)(weft_grid_point *point, void *context);

typedef struct weft_grid_desc {
    const char *name;
    weft_vec2 position;
    weft_vec2 size;    /* as for a layer; without one, the grid's units are design units */
    int columns, rows; /* default 24 and 16; at most 256 */
    weft_grid_effect effect;
    float amount; /* multiplies the effect's strength; default 1 */
    float speed;  /* of the grid's time; default 1 */
    bool tiled;   /* cells share no vertices, so they can move apart */
    /* Called for every vertex in every frame, after the effect. */
    weft_deform_fn deform;
    void *context;
} weft_grid_desc;

/* Pointers hit its descendants where they would be without the deformation. */
WEFT_API weft_node weft_grid_create(weft_node parent, const weft_grid_desc *desc);

/* Unlike the descriptor, these setters take 0 as zero and not as the default. */
WEFT_API bool weft_grid_set_amount(weft_node grid, float amount);
WEFT_API float weft_grid_amount(weft_node grid);
WEFT_API bool weft_grid_set_speed(weft_node grid, float speed);
WEFT_API float weft_grid_speed(weft_node grid);

/* The grid's time starts at 0, and advances with its updates, multiplied by its speed. */
WEFT_API bool weft_grid_set_time(weft_node grid, float seconds);
WEFT_API float weft_grid_time(weft_node grid);

#endif
