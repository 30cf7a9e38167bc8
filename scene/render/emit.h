/* Turns single nodes into commands: streamed for this frame, or recorded to be retained. Either way
 * the geometry is in the node's own space, and the same shader places it, so every batching level
 * gives the same pixels. */
#ifndef SCENE_RENDER_EMIT_H
#define SCENE_RENDER_EMIT_H

#include "render_state.h"

/* A walk calls these as it enters and leaves each node, to keep `layers` at the node's own. */
static inline bool weft_layers_enter(weft_scene *scene, uint32_t node, uint32_t *layers)
{
    if (!weft_node_has_flag(scene, node, WEFT_NODE_HAS_LAYERS))
        return true;
    uint32_t outer = *layers;
    *layers = weft_extras_of(scene, node)->layers;
    return weft_array_push(&scene->render->lists.layer_stack, outer);
}

static inline void weft_layers_leave(weft_scene *scene, uint32_t node, uint32_t *layers)
{
    weft_indices *stack = &scene->render->lists.layer_stack;
    if (weft_node_has_flag(scene, node, WEFT_NODE_HAS_LAYERS))
        *layers = stack->items[--stack->count];
}

/* NULL if it has none. */
static inline const weft_retained *weft_retained_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_extras *extras = weft_extras_of(scene, node);
    return extras ? extras->retained : NULL;
}

/* Narrows the scissor to the upright clips around the node. Returns whether there are any. */
bool weft_scope_clip_for_node(const weft_scene *scene, uint32_t node, weft_scope *scope);

/* Gives the node retained geometry, unless it has that, keeps changing or fails to draw. False only
 * when memory has run out. */
bool weft_node_record(weft_scene *scene, uint32_t node);

/* One node's commands, at the writer's global z. A node that was destroyed during the visit has
 * none.
 */
bool weft_emit_node(weft_scene *scene, uint32_t node);

/* The commands of a segment, for the camera that is drawing. */
bool weft_emit_segment(weft_scene *scene, const weft_segment *segment);
bool weft_emit_list(weft_scene *scene, const weft_draw_list *list);

#endif
