/* The nodes that listen to pointers, and what each pointer is doing. */
#ifndef SCENE_BEHAVIOR_POINTERS_POINTERS_H
#define SCENE_BEHAVIOR_POINTERS_POINTERS_H

#include "engine/platform/core.h"
#include "scene/director/feature.h"
#include "scene/graph/node_table.h"

#include <weft/pointer.h>

typedef struct weft_pointer_listener {
    weft_node node; /* none once it has stopped */
    weft_pointer_desc desc;
    bool hovered; /* as its callbacks were told */
    bool is_under_mouse;
} weft_pointer_listener;

/* A pointer from its press to its release. */
typedef struct weft_grip {
    weft_node node; /* the listener that was pressed, or that drags */
    weft_vec2 from; /* where it was pressed, or last dragged to */
    bool dragging;
} weft_grip;

typedef struct weft_pointers {
    weft_node_table listeners;
    WEFT_ARRAY(weft_node) bubbling; /* with room for every listener */
    weft_grip grips[WEFT_MAX_DEVICES + 1], right_grip;
} weft_pointers;

/* listeners.c */

/* NULL if no node has ever listened. */
weft_pointers *weft_pointers_of(const weft_scene *scene);

/* NULL if the node is gone or does not listen. Any callback may move it. */
static inline weft_pointer_listener *weft_listener_of(const weft_pointers *pointers, weft_node node)
{
    return weft_node_table_find(&pointers->listeners, node);
}

typedef struct weft_pick {
    weft_node listener, target;
} weft_pick;

/* Leaves out `except` and its descendants. */
weft_pick weft_listeners_pick(weft_scene *scene, const weft_pointers *pointers, weft_vec2 position,
                              weft_node except);

/* gestures.c. All run callbacks. */

/* Says whether a node took the press. */
bool weft_pointers_on_input(weft_scene *scene, void *state, const weft_input_event *event);
void weft_pointers_after_input(weft_scene *scene, void *state, float seconds);

/* Ends every press, with no click. */
float weft_pointers_before_input(weft_scene *scene, void *state, float seconds);

#endif
