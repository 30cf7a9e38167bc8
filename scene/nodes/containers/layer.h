/* What layer and grid nodes share. Both render their descendants into a render target, run a chain
 * of filters over it, and composite the result into the scene: a layer as one quad, and a grid as a
 * deformed mesh.
 *
 * The layout of the target's texels depends only on the tree and on the camera that is drawing, so
 * it is the same at every batching level. Cameras that need different layouts each get a target.
 * The filter passes ping-pong between a target's two textures. A node with a size caches the
 * result, and renders again only when a descendant changes, or a texture or shader that one of them
 * uses. */
#ifndef SCENE_NODES_CONTAINERS_LAYER_H
#define SCENE_NODES_CONTAINERS_LAYER_H

#include "renderer/queue/dependencies.h"
#include "scene/render/grid_mesh.h"
#include "scene/render/render_group.h"

#include <weft/layer.h>

enum {
    WEFT_MAX_GRID_SIDE = 256,
    WEFT_MAX_FILTERS = 8,
    WEFT_MAX_FILTER_PASSES = 4 * WEFT_MAX_FILTERS,
    WEFT_MAX_BLUR_TAPS = 96 /* on each side; a wider blur skips texels */
};

/* One draw of a texture through a shader. A blur takes two passes. */
typedef struct weft_filter_pass {
    enum weft_filter_kind {
        WEFT_PASS_BLUR,
        WEFT_PASS_COLOR_MATRIX,
        WEFT_PASS_USER_SHADER
    } kind;
    uint32_t shader; /* 0 for a blur, whose uniforms depend on the target */
    weft_vec2 blur;  /* the radius, along one axis only */
} weft_filter_pass;

/* How a layer's space maps to texels. It has only floats, so it can be compared as bytes. */
typedef struct weft_layer_layout {
    weft_vec2 resolution; /* in texels per unit */
    weft_vec2 padding;    /* whole texels on each side of the content, for blurs to spread into */
    weft_vec2 texels;     /* including the padding */
} weft_layer_layout;

typedef struct weft_layer_target {
    weft_layer_layout layout;
    uint32_t textures[2]; /* pass i reads textures[i % 2] and writes the other */
    uint32_t material;    /* composites the result */
    uint32_t pass_materials[WEFT_MAX_FILTER_PASSES], blur_shaders[WEFT_MAX_FILTER_PASSES];

    /* These decide whether the textures' contents can be reused. */
    uint64_t last_shown_frame; /* by weft_scene_frame_number() */
    bool snaps;
    weft_dependencies dependencies;
} weft_layer_target;

/* The state of a layer node, and the first member of a grid node's. */
typedef struct weft_layer_state {
    float resolution; /* in texels per unit; 0 follows the scale at which the node is seen */
    float spread;     /* the sum of the blurs' radii */
    WEFT_ARRAY(weft_filter_pass) passes;
    WEFT_ARRAY(weft_layer_target) targets;
} weft_layer_state;

/* layer.c */

extern const weft_render_group_class weft_layer_render_group;

/* Adds a node whose state begins with a weft_layer_state. Returns 0 after a report. */
uint32_t weft_layer_add(weft_scene *scene, weft_node parent, const weft_node_init *init,
                        weft_vec2 size, float resolution);

/* Queues the commands that draw the image, in the space of the renderer's writer. */
typedef bool (*weft_composite_fn)(weft_scene *scene, uint32_t node, const weft_padded_image *image);

/* Renders the target unless it is cached, and then composites it. */
bool weft_layer_draw(weft_scene *scene, uint32_t node, weft_composite_fn composite);
void weft_layer_release(weft_scene *scene, uint32_t node);

/* layer_layout.c */

/* For a node with a size, given a view of the node's own space. */
weft_layer_layout weft_layer_layout_of(const weft_scene *scene, uint32_t node,
                                       const weft_view_context *view_context);

/* layer_target.c */

/* The index of the node's target that has this layout, which is added if there is none. Frees the
 * other targets that were not shown in this frame or the last. Returns false after a report. */
bool weft_layer_need_target(weft_scene *scene, weft_layer_state *layer, weft_layer_layout layout,
                            uint32_t *index);

/* Creates texture 0 or 1 of the target, unless it exists. */
bool weft_layer_target_need_texture(weft_renderer *renderer, weft_layer_target *target, int which);

/* Clears the padding of the scope's target, and narrows its scissor to the content and `spread`
 * units around it. The scope's view becomes the identity. */
bool weft_layer_clip_to_content(weft_renderer *renderer, weft_scope *scope,
                                weft_layer_layout layout, weft_vec2 spread);

/* Forgets what the target was rendered with, so that it is rendered again. */
void weft_layer_target_invalidate(weft_renderer *renderer, weft_layer_target *target);
void weft_layer_target_free(weft_renderer *renderer, weft_layer_target *target);

/* filters.c */

/* Leaves the result in textures[passes.count % 2]. */
bool weft_filters_run(weft_renderer *renderer, const weft_layer_state *layer,
                      weft_layer_target *target);

/* Releases the passes from `first` on. */
void weft_filters_truncate(weft_renderer *renderer, weft_layer_state *layer, uint32_t first);

#endif
