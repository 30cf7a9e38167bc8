/* Finds a node's place among the sorted descendants of a group. */
#include "merged_order.h"

#include "render_state.h"

static bool hands_up_children(const weft_scene *scene, uint32_t node)
{
    return scene->links[node].branch && weft_branch_of(scene, node)->sorts_by_y &&
           !weft_node_has_flag(scene, node, WEFT_NODE_GROUP) &&
           !weft_class_of(scene, node)->accepts;
}

uint64_t weft_merged_key(const weft_scene *scene, uint32_t node, uint32_t group)
{
    uint32_t sorted = node;
    for (uint32_t above = node; above != group; above = weft_parent_of(scene, above))
        sorted = hands_up_children(scene, above) ? sorted : above;
    int64_t z = 0;
    for (uint32_t above = sorted; above != group; above = weft_parent_of(scene, above))
        z += scene->links[above].z;
    z = z < INT32_MIN ? INT32_MIN : z > INT32_MAX ? INT32_MAX : z;
    /* What such a node draws itself, as a tile layer does its flat tiles, lies under all the rest.
     */
    const float y = weft_node_to_ancestor(scene, sorted, group).ty;
    return (uint64_t)(z - INT32_MIN) << 32 |
           (hands_up_children(scene, sorted) ? 0 : weft_float_key(y));
}

bool weft_sort_merged(weft_scene *scene, weft_sort_pairs *pairs, uint32_t group)
{
    for (uint32_t i = 0; i < pairs->count; i++)
        pairs->items[i].key = weft_merged_key(scene, (uint32_t)pairs->items[i].key, group);
    return weft_sort(pairs, &scene->render->lists.spare_pairs);
}
