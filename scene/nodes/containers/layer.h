/* What layer and grid nodes share. Both render their descendants into a render target, run a chain
 * of filters over it, and composite the result into the scene: a layer as one quad, and a grid as a
 * deformed mesh.
 *
 * The layout of the target's texels depends only on the tree and on the camera that is drawing, so
 * it is the same at every batching level. A node with a size caches the
 * result, and renders again only when a descendant changes, or a texture or shader that one of them
 * uses. */
#ifndef SCENE_NODES_CONTAINERS_LAYER_H
#define SCENE_NODES_CONTAINERS_LAYER_H

#include "scene/render/grid_mesh.h"
#include "scene/render/offscreen.h"
#include "scene/render/render_group.h"

enum {
    WEFT_MAX_GRID_SIDE = 256
};

/* layer.c */

extern const weft_render_group_class weft_layer_render_group;

/* Adds a node whose state begins with a weft_offscreen. Returns 0 after a report. */
uint32_t weft_layer_add(weft_scene *scene, weft_node parent, const weft_node_init *init,
                        weft_vec2 size, float resolution);

/* Queues the commands that draw the image, in the space of the renderer's writer. */
typedef bool (*weft_composite_fn)(weft_scene *scene, uint32_t node, const weft_padded_image *image);

/* Renders the target unless it is cached, and then composites it. */
bool weft_layer_draw(weft_scene *scene, uint32_t node, weft_composite_fn composite);
void weft_layer_release(weft_scene *scene, uint32_t node);

/* layer_layout.c */

/* For a node with a size, given a view of the node's own space. */
weft_offscreen_layout weft_layer_layout_of(const weft_scene *scene, uint32_t node,
                                           const weft_view_context *view_context);

#endif
