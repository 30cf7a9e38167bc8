/* Which render group, and which batch node, each node belongs to. */
#include "graph.h"

weft_render_group *weft_render_group_create(weft_scene *scene, uint32_t node)
{
    weft_render_group *group =
        weft_array_make_room(&scene->groups, 1) ? weft_allocate(1, sizeof *group) : NULL;
    if (group) {
        *group = (weft_render_group){node, .layers = 1};
        scene->groups.items[scene->groups.count++] = group;
    }
    return group;
}

void weft_render_group_free(weft_render_group *group)
{
    weft_array_free(&group->removed_slots);
    weft_free(group);
}

static bool check_depth(uint32_t depth)
{
    return depth <= WEFT_MAX_RENDER_GROUP_DEPTH ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "clips, layers and the like nest only %d deep; put some side by side",
                     WEFT_MAX_RENDER_GROUP_DEPTH);
}

/* How many render groups the node's children are within, not counting the world. */
static uint32_t depth_within(const weft_scene *scene, uint32_t node)
{
    uint32_t depth = 0;
    for (uint32_t owner = weft_branch_of(scene, node)->group->node; owner;
         owner = weft_group_around(scene, owner)->node)
        depth++;
    return depth;
}

bool weft_render_group_open(weft_scene *scene, uint32_t node)
{
    if (!check_depth(depth_within(scene, scene->drawables[node].parent) + 1) ||
        !weft_node_need_branch(scene, node))
        return false;
    weft_render_group *group = weft_render_group_create(scene, node);
    if (group)
        weft_branch_of(scene, node)->group = group;
    return group != NULL;
}

uint32_t weft_mask_of(const weft_scene *scene, uint32_t node)
{
    weft_node mask = weft_branch_of(scene, node)->group->mask;
    return weft_node_lookup(mask) && scene->drawables[weft_node_index(mask)].parent == node
               ? weft_node_index(mask)
               : 0;
}

bool weft_batch_accepts(const weft_scene *scene, uint32_t batch, uint32_t node, uint32_t texture)
{
    return !batch || weft_class_of(scene, batch)
                         ->batch->accepts(scene, batch, weft_class_of(scene, node), texture);
}

static bool subtree_fits(const weft_scene *scene, uint32_t top, uint32_t parent)
{
    uint32_t before = depth_within(scene, scene->drawables[top].parent),
             after = depth_within(scene, parent), batch = weft_branch_of(scene, parent)->batch;
    for (uint32_t node = top; after > before && node;
         node = weft_tree_next(scene, node, top, true)) {
        if (weft_class_of(scene, node)->render_group &&
            !check_depth(depth_within(scene, node) - before + after))
            return false;
    }
    bool joins_batch = batch && batch != weft_batch_around(scene, top);
    for (uint32_t node = top; joins_batch && node; node = weft_tree_next(scene, node, top, true)) {
        if (!weft_batch_accepts(scene, batch, node, weft_material_key_of(scene, node).texture))
            return false;
    }
    return true;
}

/* The next node of the subtree that is in the same render group as its top. */
static uint32_t next_in_group(const weft_scene *scene, uint32_t node, uint32_t top)
{
    return weft_tree_next(scene, node, top, !weft_class_of(scene, node)->render_group);
}

bool weft_subtree_transfer(weft_scene *scene, uint32_t top, uint32_t parent)
{
    if (!subtree_fits(scene, top, parent))
        return false;
    weft_render_group *group = weft_branch_of(scene, parent)->group;
    uint32_t batch = weft_branch_of(scene, parent)->batch;
    bool changes_batch = batch != weft_batch_around(scene, top);
    if (group == weft_group_around(scene, top) && !changes_batch)
        return true;
    for (uint32_t node = top; node; node = next_in_group(scene, node, top))
        weft_node_log_removal(scene, node);
    for (uint32_t node = top; node; node = next_in_group(scene, node, top)) {
        weft_branch *branch = scene->links[node].branch ? weft_branch_of(scene, node) : NULL;
        if (changes_batch)
            weft_node_set_flags(scene, node, WEFT_NODE_IN_BATCH, batch != 0);
        if (changes_batch && branch)
            branch->batch = batch;
        if (branch && !weft_class_of(scene, node)->render_group)
            branch->group = group;
    }
    return true;
}
