/* Pointer events. The nodes that listen are kept in a table beside the tree, so a hit test costs
 * nothing for the rest of the scene. The on_input hook picks the topmost listener under each press,
 * captures the pointer for it until the release, and bubbles events up through its listening
 * ancestors. The after_input hook updates hovering once in each update, since nodes can move under
 * a mouse that is still. */
#ifndef SCENE_BEHAVIOR_POINTERS_POINTERS_H
#define SCENE_BEHAVIOR_POINTERS_POINTERS_H

#include "engine/platform/core.h"
#include "scene/director/feature.h"
#include "scene/graph/node_table.h"

#include <weft/pointer.h>

typedef struct weft_pointer_listener {
    weft_node node; /* none after weft_node_stop_listening() */
    weft_pointer_desc desc;
    bool hovered; /* as last reported to its callbacks */
    bool is_under_mouse;
} weft_pointer_listener;

/* The state of a pointer between its press and its release. */
typedef struct weft_pointer_capture {
    weft_node node; /* the listener that was pressed, or that is being dragged */
    weft_vec2 from; /* where it was pressed, or last dragged to */
    bool dragging;
} weft_pointer_capture;

/* Called before a drag's first callback, with the node and its listener's context, and after its
 * last one, with none. */
typedef void (*weft_drag_observer_fn)(void *observer, int pointer, weft_node dragged,
                                      const void *context);

typedef struct weft_pointers {
    weft_node_table listeners;
    /* always has room for every listener, so dispatch cannot fail */
    WEFT_ARRAY(weft_node) bubble_path;
    weft_pointer_capture captures[WEFT_MAX_DEVICES + 1], right_capture;
    weft_drag_observer_fn on_drag; /* may be NULL */
    void *observer;
} weft_pointers;

/* NULL if no node has ever listened, and nothing observes. */
weft_pointers *weft_pointers_of(const weft_scene *scene);

bool weft_pointers_observe_drags(weft_scene *scene, weft_drag_observer_fn on_drag, void *observer);

#endif
