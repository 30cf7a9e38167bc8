/* Leaving out nodes that cannot be drawn, so that the rest of the frame still is. */
#ifndef SCENE_RENDER_NODE_FAILURE_H
#define SCENE_RENDER_NODE_FAILURE_H

#include "render_state.h"

/* Calls the draw function of the node's class. If that fails, its commands are taken back, and only
 * the node's first failure is logged. False only when memory has run out. */
bool weft_node_draw(weft_scene *scene, uint32_t node);

/* A camera cannot draw a node that shows the camera's own target. This removes the commands of such
 * nodes, from `first` on. All their groups must be closed. */
void weft_drop_target_samplers(weft_scene *scene, uint32_t first);

#endif
