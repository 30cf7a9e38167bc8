/* The plain level, which is the reference for the others, uses no draw list. In every frame it
 * walks the whole tree, culls nothing, and leaves the queue to sort by global z. */
#ifndef SCENE_RENDER_PLAIN_WALK_H
#define SCENE_RENDER_PLAIN_WALK_H

#include "scene/graph/tree.h"

/* A render group is followed by its contents, up to `end`. */
typedef struct weft_plain_node {
    uint32_t node, layers, end;
    float global_z;
} weft_plain_node;

typedef WEFT_ARRAY(weft_plain_node) weft_plain_nodes;

/* Lists the nodes that are shown, in the tree's order. */
bool weft_plain_walk(weft_scene *scene);

/* Whether the last walk met this render group. */
bool weft_plain_has_group(const weft_scene *scene, uint32_t group);

/* Draws the contents of such a group, or with 0 of the world. */
bool weft_plain_draw(weft_scene *scene, uint32_t group);

#endif
