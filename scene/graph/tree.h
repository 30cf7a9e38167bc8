/* The links between nodes, and walks over them that do not recurse. Siblings form a doubly linked
 * list, which is sorted into draw order only when it is next walked. */
#ifndef SCENE_GRAPH_TREE_H
#define SCENE_GRAPH_TREE_H

#include "graph.h"

/* Appends `node` to the children of `parent`. */
void weft_tree_link(weft_scene *scene, uint32_t node, uint32_t parent);
void weft_tree_unlink(weft_scene *scene, uint32_t node);

/* Makes the node the last of its z among the children of `parent`, which may be its own. */
void weft_tree_move_last(weft_scene *scene, uint32_t node, uint32_t parent);

/* Whether the user has walked the node's siblings since the last visit began. */
static inline bool weft_is_being_walked(const weft_scene *scene, uint32_t node)
{
    return weft_branch_around(scene, node)->walked_before > scene->pass;
}

/* child_walk.c: call before such a node is unlinked from its parent. */
void weft_walks_record_departure(weft_scene *scene, uint32_t node);

/* A walk in draw order stops at each node three times. */
typedef enum weft_walk_phase {
    WEFT_WALK_ENTER, /* before its children of negative z */
    WEFT_WALK_NODE,
    WEFT_WALK_LEAVE /* after all its children */
} weft_walk_phase;

typedef struct weft_walk {
    uint32_t top, node;
    weft_walk_phase phase;
    uint32_t next_child;
} weft_walk;

static inline weft_walk weft_walk_from(uint32_t top)
{
    return (weft_walk){.top = top, .node = top};
}

/* From a node's first stop, goes to its last, past all that is between. */
static inline void weft_walk_skip(weft_walk *walk)
{
    walk->phase = WEFT_WALK_LEAVE;
}

/* Advances to the next stop. `node` becomes 0 at the end. */
void weft_walk_step(weft_scene *scene, weft_walk *walk);

#endif
