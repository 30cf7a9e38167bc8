/* Tells whether any of a set of nodes has changed. The setters are too hot to notify anyone, so a
 * watch keeps a copy of each node's values, and compares them in one pass. */
#ifndef SCENE_GRAPH_NODE_WATCH_H
#define SCENE_GRAPH_NODE_WATCH_H

#include "node_kind.h"

/* All zeros is empty. */
typedef struct weft_node_watch {
    WEFT_ARRAY(struct weft_watched_presence) presences;
    WEFT_ARRAY(struct weft_watched_layout) layouts;
    uint32_t time_stamp;
} weft_node_watch;

/* Empties it. From now on, any pause, time scale or change of parent in the scene counts too. */
void weft_node_watch_begin(weft_node_watch *watch, const weft_scene *scene);

/* Watches that the node exists, is visible and draws. */
bool weft_node_watch_presence(weft_node_watch *watch, const weft_scene *scene, uint32_t node);

/* Also watches its transform, extent and z, its first child and its next sibling. */
bool weft_node_watch_layout(weft_node_watch *watch, const weft_scene *scene, uint32_t node);

bool weft_node_watch_has_changed(const weft_node_watch *watch, const weft_scene *scene);
void weft_node_watch_free(weft_node_watch *watch);

#endif
