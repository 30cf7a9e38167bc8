/* The order within a render group that merges by y. A node that sorts its children, and whose
 * parent is that group or another such node, hands them up to be sorted with the group's own.
 *
 * Every node directly in such a group has the flag GLOBAL_Z, so it leaves the tree's order as any
 * node with a global z does. Those nodes are sorted by this key before they are by global z. */
#ifndef SCENE_RENDER_MERGED_ORDER_H
#define SCENE_RENDER_MERGED_ORDER_H

#include "scene/graph/graph.h"

/* The z and then the y, in the group's space, of the sorted child that the node is or lies under.
 */
uint64_t weft_merged_key(const weft_scene *scene, uint32_t node, uint32_t group);

/* Sorts pairs by the merged keys of the nodes that are their keys. */
bool weft_sort_merged(weft_scene *scene, weft_sort_pairs *pairs, uint32_t group);

#endif
