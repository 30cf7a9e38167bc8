/* Creating, reparenting, reordering and destroying nodes. */
#include "tree.h"

const weft_node_class weft_group_class = {.name = "group"};

static unsigned kind_of(weft_scene *scene, const weft_node_class *class)
{
    unsigned kind = class->has_anchor ? WEFT_KIND_SPRITE : 0;
    while (!class->has_anchor && scene->classes[kind] != class &&
           (scene->classes[kind] || kind < WEFT_FIRST_FREE_KIND))
        kind++;
    scene->classes[kind] = class;
    return kind;
}

static bool initialize(weft_scene *scene, uint32_t node, uint32_t parent,
                       const weft_node_init *init)
{
    const weft_render_group_class *group = init->class->render_group;
    if (!weft_node_init_material(scene, node, parent, init->material))
        return false;
    scene->states[node].position = init->position;
    scene->styles[node].color = weft_color_or_white(init->color);
    scene->transforms[node].kind = kind_of(scene, init->class) & (WEFT_MAX_KINDS - 1);
    scene->states[node].flags |= init->flags;
    if (group)
        scene->states[node].flags |= WEFT_NODE_GROUP |
                                     (group->keeps_view ? 0u : WEFT_ROW_ENDS_SPACE) |
                                     (group->stops_tint ? WEFT_ROW_ENDS_TINT : 0u);

    weft_node_extras *extras = init->state_size ? weft_node_need_extras(scene, node) : NULL;
    if (extras)
        extras->state = weft_allocate(1, init->state_size);
    return (!init->state_size || (extras && extras->state)) &&
           (!init->name || weft_node_rename(scene, node, init->name));
}

uint32_t weft_node_add(weft_scene *scene, uint32_t parent, const weft_node_init *init)
{
    if (!weft_check_vec2(init->position, "a position") || !weft_node_need_branch(scene, parent))
        return 0;
    uint32_t node = weft_node_allocate(scene), batch = weft_branch_of(scene, parent)->batch;
    if (!node)
        return 0;
    if (!initialize(scene, node, parent, init) ||
        (batch &&
         !weft_batch_accepts(scene, batch, node, weft_material_key_of(scene, node).texture))) {
        weft_node_free(scene, node);
        return 0;
    }
    weft_tree_link(scene, node, parent);
    weft_node_inherit(scene, node);
    weft_node_log_arrival(scene, node);
    scene->style_revision++;
    if (init->class->render_group ? weft_render_group_open(scene, node)
                                  : !init->class->accepts || weft_node_need_branch(scene, node))
        return node;
    weft_node_log_removal(scene, node);
    weft_tree_unlink(scene, node);
    weft_node_free(scene, node);
    return 0;
}

static void remove_leaf(weft_scene *scene, uint32_t node)
{
    const weft_node_class *class = weft_class_of(scene, node);
    weft_node_log_removal(scene, node);
    if (class->release)
        class->release(scene, node);
    if (weft_node_has_flag(scene, node, WEFT_NODE_CONTAINER))
        scene->drop_container(scene, node);
    weft_tree_unlink(scene, node);
    weft_node_free(scene, node);
}

void weft_node_remove(weft_scene *scene, uint32_t node)
{
    if (weft_is_being_walked(scene, node))
        weft_walks_record_departure(scene, node);
    for (uint32_t current = node;;) {
        while (weft_first_child_of(scene, current))
            current = weft_first_child_of(scene, current);
        uint32_t parent = weft_parent_of(scene, current);
        remove_leaf(scene, current);
        if (current == node)
            return;
        current = parent;
    }
}

void weft_scene_run_finalizers(weft_scene *scene)
{
    if (scene->core->callback_depth)
        return;
    weft_scene_enter_callback(scene);
    while (scene->finalizers.count) {
        weft_finalizer finalizer = scene->finalizers.items[--scene->finalizers.count];
        scene->finalizers_reserved--;
        if (finalizer.destroy)
            finalizer.destroy(finalizer.user_data);
        weft_free(finalizer.owned_data);
    }
    weft_scene_leave_callback(scene);
}

bool weft_node_destroy(weft_node node)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return false;
    /* Nodes are destroyed in any order, so these cache lines are probably all cold: fetch them
     * together. */
    weft_prefetch(&scene->styles[weft_node_index(node)]);
    weft_prefetch(&scene->draw_slots[weft_node_index(node)]);
    weft_prefetch(&scene->transforms[weft_node_index(node)]);
    /* The next new node will take this row. */
    weft_prefetch(&scene->linears[weft_node_index(node)]);
    weft_prefetch(&scene->rects[weft_node_index(node)]);
    weft_prefetch(&scene->uvs[weft_node_index(node)]);
    weft_prefetch(&scene->links[scene->links[weft_node_index(node)].previous].next);
    weft_prefetch(&scene->links[scene->links[weft_node_index(node)].next].previous);
    if (weft_node_index(node) == WEFT_ROOT)
        return weft_fail(WEFT_ERROR_ARGUMENT, "the root cannot be destroyed; destroy its children");
    weft_node_remove(scene, weft_node_index(node));
    weft_scene_run_finalizers(scene);
    return true;
}

bool weft_node_exists(weft_node node)
{
    return weft_node_lookup(node) != NULL;
}

weft_engine weft_node_engine(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->core->handle : (weft_engine){0};
}

static bool is_within(const weft_scene *scene, uint32_t node, uint32_t ancestor)
{
    while (node && node != ancestor && weft_first_child_of(scene, ancestor))
        node = weft_parent_of(scene, node);
    return node == ancestor;
}

bool weft_node_set_parent(weft_node node, weft_node parent)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_node_scene(parent))
        return false;
    if (weft_node_lookup(parent) != scene)
        return weft_fail(WEFT_ERROR_HANDLE, "a node cannot move to another engine");
    uint32_t child = weft_node_index(node), holder = weft_node_index(parent);
    if (child == WEFT_ROOT || is_within(scene, holder, child))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "that would make a cycle: the new parent is the node or its descendant");
    if (!weft_node_need_branch(scene, holder) || !weft_subtree_fits(scene, child, holder) ||
        !weft_subtree_inherit_from(scene, child, holder))
        return false;
    weft_node_before_pose_change(scene, child);
    weft_node_log_removal(scene, child);
    weft_tree_move_last(scene, child, holder);
    weft_subtree_inherit_place(scene, child);
    weft_node_mark(scene, child, WEFT_NODE_STYLES);
    weft_node_log_arrival(scene, child);
    scene->style_revision++;
    weft_time_rates_invalidate(scene);
    return true;
}

bool weft_node_set_z(weft_node node, int z)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t index = weft_node_index(node);
    if (scene && scene->links[index].z != z) {
        scene->links[index].z = z;
        scene->links[index].arrival = ++scene->arrivals;
        weft_node_log_order(scene, index);
    }
    return scene != NULL;
}

int weft_node_z(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->links[weft_node_index(node)].z : 0;
}

bool weft_node_set_global_z(weft_node node, float global_z)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !(isfinite(global_z) || weft_check_finite(&global_z, 1, "a global z")))
        return false;
    uint32_t index = weft_node_index(node);
    if (scene->links[index].global_z == global_z)
        return true;
    scene->links[index].global_z = global_z;
    weft_branch_of(scene, weft_group_around(scene, index))->has_new_global_z = true;
    weft_node_notify(scene, index);
    bool leaves_order = global_z != 0 || weft_group_merges(scene, weft_group_around(scene, index));
    if (weft_node_has_flag(scene, index, WEFT_NODE_GLOBAL_Z) != leaves_order) {
        weft_node_put_flags(scene, index, WEFT_NODE_GLOBAL_Z, leaves_order);
        weft_node_log_change(scene, index, WEFT_NODE_CONTENT_DIRTY);
    }
    return true;
}

float weft_node_global_z(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->links[weft_node_index(node)].global_z : 0;
}

bool weft_node_set_sorting_by_y(weft_node node, bool sorts)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t parent = weft_node_index(node);
    if (!scene || !weft_node_need_branch(scene, parent))
        return false;
    if (weft_branch_of(scene, parent)->sorts_by_y == sorts)
        return true;
    weft_branch_of(scene, parent)->sorts_by_y = sorts;
    weft_branch_of(scene, weft_group_around(scene, parent))->has_new_global_z = true;
    for (uint32_t child = weft_first_child_of(scene, parent); child;
         child = scene->links[child].next) {
        weft_node_inherit(scene, child);
        weft_node_log_order(scene, child);
    }
    return true;
}

bool weft_node_sorting_by_y(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    uint32_t index = weft_node_index(node);
    return scene && scene->links[index].branch && weft_branch_of(scene, index)->sorts_by_y;
}
