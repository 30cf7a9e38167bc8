/* What behaviours keep in a node and read of it: the links to its actions and its fixed update, and
 * the properties that actions animate. */
#ifndef SCENE_GRAPH_NODE_BEHAVIOR_H
#define SCENE_GRAPH_NODE_BEHAVIOR_H

#include "node_kind.h"

/* The graph stores these, and never looks at them. They start as zeros. */
typedef struct weft_node_behaviors {
    struct weft_runner *first_action;
    uint32_t fixed_update;
} weft_node_behaviors;

/* NULL if it has none yet, and for the second after a report. The address holds only until another
 * node is changed. */
weft_node_behaviors *weft_behaviors_of(const weft_scene *scene, uint32_t node);
weft_node_behaviors *weft_node_need_behaviors(weft_scene *scene, uint32_t node);

/* The public getters, without the check of a handle. */
weft_vec2 weft_position_of(const weft_scene *scene, uint32_t node);
float weft_rotation_of(const weft_scene *scene, uint32_t node);
weft_vec2 weft_scale_of(const weft_scene *scene, uint32_t node);

#endif
