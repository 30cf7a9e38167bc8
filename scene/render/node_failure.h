/* Leaving out nodes that cannot be drawn, so that the rest of the frame still is. */
#ifndef SCENE_RENDER_NODE_FAILURE_H
#define SCENE_RENDER_NODE_FAILURE_H

#include "scene/graph/node_kind.h"

/* Work for a node that may fail with no caller to tell, such as a feature's before the visit. Only
 * the node's first failure is logged. The end returns false only when memory has run out, and after
 * any other failure the caller leaves the node out. */
typedef struct weft_node_attempt {
    uint32_t node, generation;
    bool was_muted, has_failed;
} weft_node_attempt;

weft_node_attempt weft_node_attempt_begin(weft_scene *scene, uint32_t node);
bool weft_node_attempt_end(weft_scene *scene, weft_node_attempt attempt, bool has_succeeded);

/* Calls the draw function of the node's class. If that fails, its commands are taken back, and only
 * the node's first failure is logged. False only when memory has run out. */
bool weft_node_draw(weft_scene *scene, uint32_t node);

/* A camera cannot draw a node that shows the camera's own target. This removes the commands of such
 * nodes, from `first` on. All their groups must be closed. */
void weft_drop_target_samplers(weft_scene *scene, uint32_t first);

#endif
