/* Links between nodes, and walks over them that do not recurse. */
#ifndef WEFT_TREE_H
#define WEFT_TREE_H

#include "nodes.h"

/* Appends `node` to the children of `parent`. */
void weft_tree_link(weft_scene *scene, uint32_t node, uint32_t parent);
void weft_tree_unlink(weft_scene *scene, uint32_t node);

/* Puts the children in order of z, stably, if they are not. */
void weft_tree_sort_children(weft_scene *scene, uint32_t parent);

/* The node after `node` within the subtree of `top`, parents first; or 0. */
static inline uint32_t weft_tree_next(const weft_scene *scene, uint32_t node, uint32_t top,
                                      bool descend)
{
    if (descend && weft_first_child(scene, node))
        return weft_first_child(scene, node);
    while (node != top && !scene->links[node].next)
        node = scene->pictures[node].parent;
    return node == top ? 0 : scene->links[node].next;
}

/* A walk in draw order meets each node three times. */
typedef enum weft_meeting {
    WEFT_MEET_OPENING, /* before its children of negative z */
    WEFT_MEET_NODE,
    WEFT_MEET_CLOSING /* after all its children */
} weft_meeting;

typedef struct weft_walk {
    uint32_t top, node;
    weft_meeting meeting;
    uint32_t next_child;
} weft_walk;

static inline weft_walk weft_walk_from(uint32_t top)
{
    return (weft_walk){.top = top, .node = top};
}

/* Moves on. `node` becomes 0 at the end. */
void weft_walk_step(weft_scene *scene, weft_walk *walk);

#endif
