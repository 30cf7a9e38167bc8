/* What a container kind needs in order to draw its render group: its descendants, as one whole,
 * with draw lists of their own.
 *
 * Such a kind has a weft_render_group_class, which says how a camera's view changes on the way in.
 * Culling, drawing and picking all go through that. Its draw function makes a scope from the view,
 * and hands it to weft_render_group_draw(). */
#ifndef SCENE_RENDER_RENDER_GROUP_H
#define SCENE_RENDER_RENDER_GROUP_H

#include "renderer/queue/groups.h"
#include "view_context.h"

enum {
    WEFT_RENDER_GROUP_FLAGS =
        WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE | WEFT_NODE_PLACED | WEFT_NODE_UNBOUNDED
};

/* A mask is a child with a render group of its own, which its parent draws. 0 if there is none. */
uint32_t weft_render_group_mask(const weft_scene *scene, uint32_t node);
void weft_render_group_set_mask(weft_scene *scene, uint32_t node, uint32_t mask);

/* The rest are for use within the node's draw function. */

/* The view of the camera that is drawing, once it has entered the node. */
weft_view_context weft_render_group_view(const weft_scene *scene, uint32_t node);

/* The renderer's current scope, looking through that view. */
weft_scope weft_render_group_scope(const weft_scene *scene, const weft_view_context *view_context);

/* Draws the node's children as a group in `scope`, whose view maps their space. */
bool weft_render_group_draw(weft_scene *scene, uint32_t node, const weft_scope *scope,
                            weft_clear_op clear);

/* For one that keeps its view: the same in the current scope, which ends no draw. */
bool weft_render_group_draw_in_place(weft_scene *scene, uint32_t node);

/* For a HUD node. If the camera is drawing into its picture, this has the node's children drawn
 * after that, through the node's view, and sets `is_waiting`. */
bool weft_render_group_draw_over_picture(weft_scene *scene, uint32_t node, bool *is_waiting);

/* Whether the shader clips to the node's extent exactly. */
bool weft_render_group_is_clipped_by_shader(const weft_scene *scene, uint32_t node);

/* Draws them into a cleared texture, which looks alike to every camera. */
bool weft_render_group_draw_offscreen(weft_scene *scene, uint32_t node, const weft_scope *scope);

/* Whether the node is being drawn within such a texture. */
bool weft_scene_is_offscreen(const weft_scene *scene);

/* Whether its children would give the commands that they gave in the last frame, and an image of
 * those may be reused. */
bool weft_render_group_is_static(const weft_scene *scene, uint32_t node);

/* Whether the node is visible, and on a layer of the camera that is drawing. */
bool weft_render_group_is_drawn(const weft_scene *scene, uint32_t node);

#endif
