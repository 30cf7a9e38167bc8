/* The texture in which a layer or a grid gathers its descendants, and the filters that follow. The
 * state of both kinds begins with one. */
#ifndef SCENE_NODES_CONTAINERS_CANVAS_H
#define SCENE_NODES_CONTAINERS_CANVAS_H

#include "renderer/queue/dependencies.h"
#include "scene/render/render_group.h"

#include <weft/layer.h>

enum {
    WEFT_MAX_CELLS_A_SIDE = 256,
    WEFT_MAX_FILTERS = 8,
    WEFT_MAX_FILTER_PASSES = 4 * WEFT_MAX_FILTERS
};

typedef struct weft_filter_pass {
    const char *source; /* of a built-in program, or NULL */
    uint32_t shader, material;
    weft_vec2 blur; /* along one axis */
} weft_filter_pass;

typedef struct weft_canvas {
    float resolution;
    uint32_t textures[2]; /* the passes take turns to read them */
    uint32_t material;    /* that shows the result */
    WEFT_ARRAY(weft_filter_pass) passes;

    /* What the textures hold. */
    uint64_t shown_in; /* the last pass of the visit that showed it */
    weft_scope painted_with;
    weft_dependencies inputs;
} weft_canvas;

/* canvas.c */

extern const weft_render_group_class weft_canvas_render_group;

/* A new node whose state begins with a canvas, or 0. */
uint32_t weft_canvas_add(weft_scene *scene, weft_node parent, const weft_node_init *init,
                         weft_vec2 size, float resolution);

/* Gives the commands that show `material` over `area`, in the writer's space. */
typedef bool (*weft_show_fn)(weft_scene *scene, uint32_t node, uint32_t material, weft_rect area);

/* Paints the canvas if it must, and shows it. */
bool weft_canvas_draw(weft_scene *scene, uint32_t node, weft_show_fn show);
void weft_canvas_release(weft_scene *scene, uint32_t node);

/* filters.c */

/* Leaves the result in textures[passes.count % 2]. `density` is in texels to a unit of blur. */
bool weft_filters_run(weft_scene *scene, weft_canvas *canvas, float density);

/* Drops the passes from `first` on. */
void weft_filters_drop(weft_renderer *renderer, weft_canvas *canvas, uint32_t first);

#endif
