/* What follows from a node's ancestors: its render group, its batch node and its depth. */
#include "graph.h"

enum {
    INHERITED_FLAGS = WEFT_NODE_Y_SORTED | WEFT_NODE_IN_BATCH | WEFT_NODE_IN_IMAGE |
                      WEFT_NODE_DEEP | WEFT_NODE_GLOBAL_Z
};

static unsigned flags_under(const weft_scene *scene, uint32_t parent)
{
    const weft_branch *branch = weft_branch_of(scene, parent);
    bool is_in_image = weft_node_has_flag(scene, parent, WEFT_NODE_IN_IMAGE | WEFT_ROW_ENDS_TINT);
    return (branch->sorts_by_y ? WEFT_NODE_Y_SORTED : 0u) |
           (branch->batch ? WEFT_NODE_IN_BATCH : 0u) | (is_in_image ? WEFT_NODE_IN_IMAGE : 0u) |
           (branch->depth > WEFT_MAX_GPU_DEPTH ? WEFT_NODE_DEEP : 0u) |
           (weft_group_merges(scene, branch->group) ? WEFT_NODE_GLOBAL_Z : 0u);
}

bool weft_branch_inherit(weft_scene *scene, uint32_t node)
{
    const weft_branch *around = weft_branch_around(scene, node);
    weft_branch *branch = weft_branch_of(scene, node);
    uint8_t depth = (uint8_t)(around->depth + (around->depth <= WEFT_MAX_GPU_DEPTH));
    uint32_t group = weft_node_has_flag(scene, node, WEFT_NODE_GROUP) ? node : around->group;
    uint32_t batch = weft_class_of(scene, node)->accepts ? node : around->batch;
    bool has_changed = depth != branch->depth || group != branch->group || batch != branch->batch;
    branch->depth = depth;
    branch->group = group;
    branch->batch = batch;
    branch->merges_by_y = group == node && weft_class_of(scene, node)->render_group->merges_by_y;
    branch->inherited_pass = 0;
    return has_changed;
}

bool weft_node_inherit(weft_scene *scene, uint32_t node)
{
    uint32_t *bits = &scene->states[node].flags, old = *bits;
    *bits = (old & ~(unsigned)INHERITED_FLAGS) | flags_under(scene, weft_parent_of(scene, node)) |
            (scene->links[node].global_z != 0 ? WEFT_NODE_GLOBAL_Z : 0u);
    return *bits != old;
}

void weft_subtree_inherit_place(weft_scene *scene, uint32_t top)
{
    for (uint32_t node = top; node;) {
        bool has_new_flags = weft_node_inherit(scene, node);
        bool descends =
            scene->links[node].branch && (weft_branch_inherit(scene, node) || has_new_flags);
        if (has_new_flags) {
            weft_node_invalidate(scene, node);
            weft_node_log_change(scene, node, WEFT_NODE_CONTENT_DIRTY);
        }
        node = weft_tree_next(scene, node, top, descends);
    }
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
    for (uint32_t group = weft_branch_of(scene, node)->group; group;
         group = weft_group_around(scene, group))
        depth++;
    return depth;
}

/* Forgets the spaces that are gone when the array is full, so that it stays in proportion. */
static bool add_space(weft_scene *scene, uint32_t node)
{
    if (scene->spaces.count == scene->spaces.capacity)
        weft_scene_sweep_spaces(scene);
    return weft_array_push(&scene->spaces, weft_node_handle(scene, node));
}

void weft_scene_sweep_spaces(weft_scene *scene)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->spaces.count; i++) {
        if (weft_node_lookup(scene->spaces.items[i]))
            scene->spaces.items[kept++] = scene->spaces.items[i];
    }
    scene->spaces.count = kept;
}

bool weft_render_group_open(weft_scene *scene, uint32_t node)
{
    return check_depth(depth_within(scene, weft_parent_of(scene, node)) + 1) &&
           weft_node_need_branch(scene, node) &&
           (!weft_node_has_flag(scene, node, WEFT_ROW_ENDS_SPACE) || add_space(scene, node));
}

uint32_t weft_space_around(const weft_scene *scene, uint32_t node)
{
    do
        node = weft_group_around(scene, node);
    while (node && !weft_node_has_flag(scene, node, WEFT_ROW_ENDS_SPACE));
    return node;
}

uint32_t weft_mask_of(const weft_scene *scene, uint32_t node)
{
    weft_node mask = weft_branch_of(scene, node)->mask;
    return weft_node_lookup(mask) && weft_parent_of(scene, weft_node_index(mask)) == node
               ? weft_node_index(mask)
               : 0;
}

bool weft_batch_accepts(const weft_scene *scene, uint32_t batch, uint32_t node, uint32_t texture)
{
    return !batch ||
           weft_class_of(scene, batch)->accepts(scene, batch, weft_class_of(scene, node), texture);
}

bool weft_subtree_fits(const weft_scene *scene, uint32_t top, uint32_t parent)
{
    uint32_t before = depth_within(scene, weft_parent_of(scene, top)),
             after = depth_within(scene, parent), batch = weft_branch_of(scene, parent)->batch;
    for (uint32_t node = top; after > before && node;
         node = weft_tree_next(scene, node, top, true)) {
        if (weft_node_has_flag(scene, node, WEFT_NODE_GROUP) &&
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
