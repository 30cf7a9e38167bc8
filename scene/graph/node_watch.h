/* Tells whether any of a set of nodes has changed. The scene counts the changes of watched nodes.
 * Many of those do not matter, so a watch also keeps a copy of each node's values, and compares
 * them when that count has risen. */
#ifndef SCENE_GRAPH_NODE_WATCH_H
#define SCENE_GRAPH_NODE_WATCH_H

#include "node_kind.h"

/* All zeros is empty. */
typedef struct weft_node_watch {
    WEFT_ARRAY(struct weft_watched_presence) presences;
    WEFT_ARRAY(struct weft_watched_layout) layouts;
    uint32_t time_stamp;
    uint64_t edits; /* the count at which the copies were last known to hold */
} weft_node_watch;

/* Empties it. From now on, any pause, time scale or change of parent in the scene counts too. */
void weft_node_watch_begin(weft_node_watch *watch, const weft_scene *scene);

/* Watches that the node exists, is visible and draws. */
bool weft_node_watch_presence(weft_node_watch *watch, weft_scene *scene, uint32_t node);

/* Also watches its transform, extent and z, its first child and its next sibling. */
bool weft_node_watch_layout(weft_node_watch *watch, weft_scene *scene, uint32_t node);

/* Whether no watched node has changed in any way since the watch began, or was last told to accept.
 */
bool weft_node_watch_is_quiet(const weft_node_watch *watch, const weft_scene *scene);
void weft_node_watch_accept(weft_node_watch *watch, const weft_scene *scene);

/* Moves a node, but does not count that as an edit. */
void weft_node_move_unwatched(weft_scene *scene, uint32_t node, weft_vec2 position);

bool weft_node_watch_has_changed(const weft_node_watch *watch, const weft_scene *scene);
void weft_node_watch_free(weft_node_watch *watch);

#endif
