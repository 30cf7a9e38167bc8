/* What layer and grid nodes share. Both render their descendants into a render target, run a chain
 * of filters over it, and composite the result into the scene: a layer as one quad, and a grid as a
 * deformed mesh.
 *
 * The filter passes ping-pong between two textures. A node with a size caches the result, and
 * renders again only when a descendant changes, or a texture or shader that one of them uses. */
#ifndef SCENE_NODES_CONTAINERS_LAYER_H
#define SCENE_NODES_CONTAINERS_LAYER_H

#include "renderer/queue/dependencies.h"
#include "scene/render/render_group.h"

#include <weft/layer.h>

enum {
    WEFT_MAX_GRID_SIDE = 256,
    WEFT_MAX_FILTERS = 8,
    WEFT_MAX_FILTER_PASSES = 4 * WEFT_MAX_FILTERS
};

/* One draw of a texture through a shader. A blur takes two passes. */
typedef struct weft_filter_pass {
    const char *source; /* of a built-in shader, or NULL for the user's */
    uint32_t shader, material;
    weft_vec2 blur; /* the radius, along one axis only */
} weft_filter_pass;

/* The state of a layer node, and the first member of a grid node's. */
typedef struct weft_layer_target {
    float resolution;     /* in texels per unit; 0 is the pixel density of the screen */
    uint32_t textures[2]; /* pass i reads textures[i % 2] and writes the other */
    uint32_t material;    /* composites the result */
    WEFT_ARRAY(weft_filter_pass) passes;

    /* These decide whether the textures' contents can be reused. */
    uint64_t last_shown_frame; /* by weft_scene_frame_number() */
    weft_scope cached_scope;
    weft_dependencies dependencies;
} weft_layer_target;

/* layer.c */

extern const weft_render_group_class weft_layer_render_group;

/* Adds a node whose state begins with a weft_layer_target. Returns 0 after a report. */
uint32_t weft_layer_add(weft_scene *scene, weft_node parent, const weft_node_init *init,
                        weft_vec2 size, float resolution);

/* Queues the commands that draw `material` over `area`, in the space of the renderer's writer. */
typedef bool (*weft_composite_fn)(weft_scene *scene, uint32_t node, uint32_t material,
                                  weft_rect area);

/* Renders the target unless it is cached, and then composites it. */
bool weft_layer_draw(weft_scene *scene, uint32_t node, weft_composite_fn composite);
void weft_layer_release(weft_scene *scene, uint32_t node);

/* filters.c */

/* Leaves the result in textures[passes.count % 2]. `density` is in texels per unit of blur. */
bool weft_filters_run(weft_scene *scene, weft_layer_target *target, float density);

/* Releases the passes from `first` on. */
void weft_filters_truncate(weft_renderer *renderer, weft_layer_target *target, uint32_t first);

#endif
