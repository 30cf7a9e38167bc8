/* Which draw list each node belongs to. */
#include "tree.h"

static bool check_depth(uint32_t depth)
{
    return depth <= WEFT_MAX_PANE_DEPTH ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "clips, layers and the like nest only %d deep; put some side by side",
                     WEFT_MAX_PANE_DEPTH);
}

/* How many panes the node's children are within. */
static uint32_t depth_within(const weft_scene *scene, uint32_t node)
{
    uint32_t depth = 0;
    for (uint32_t pane = weft_list_within(scene, node)->pane; pane;
         pane = weft_list_of(scene, pane)->pane)
        depth++;
    return depth;
}

bool weft_pane_open(weft_scene *scene, uint32_t pane)
{
    if (!check_depth(depth_within(scene, scene->pictures[pane].parent) + 1) ||
        !weft_node_need_branch(scene, pane))
        return false;
    weft_draw_list *list = weft_lists_add(scene, pane);
    if (list)
        weft_branch_of(scene, pane)->list = list;
    return list != NULL;
}

bool weft_panes_fit(const weft_scene *scene, uint32_t top, uint32_t parent)
{
    uint32_t before = depth_within(scene, scene->pictures[top].parent),
             after = depth_within(scene, parent);
    for (uint32_t node = top; after > before && node;
         node = weft_tree_next(scene, node, top, true)) {
        if (weft_class_of(scene, node)->pane &&
            !check_depth(depth_within(scene, node) - before + after))
            return false;
    }
    return true;
}

void weft_panes_transfer(weft_scene *scene, uint32_t top, uint32_t parent)
{
    weft_draw_list *list = weft_list_within(scene, parent);
    if (list == weft_list_of(scene, top))
        return;
    for (uint32_t node = top; node;
         node = weft_tree_next(scene, node, top, !weft_class_of(scene, node)->pane))
        weft_list_evict(scene, node);
    for (uint32_t node = top; node;
         node = weft_tree_next(scene, node, top, !weft_class_of(scene, node)->pane)) {
        if (scene->links[node].branch && !weft_class_of(scene, node)->pane)
            weft_branch_of(scene, node)->list = list;
    }
}

uint32_t weft_mask_of(const weft_scene *scene, uint32_t pane)
{
    weft_node mask = weft_list_within(scene, pane)->mask;
    return weft_node_lookup(mask) && scene->pictures[weft_node_index(mask)].parent == pane
               ? weft_node_index(mask)
               : 0;
}
