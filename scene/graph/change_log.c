/* The change log: all that the graph tells the visit. */
#include "graph.h"

void weft_node_log_change(weft_scene *scene, uint32_t node, unsigned flags)
{
    bool listed = weft_node_has_flag(scene, node, WEFT_NODE_CHANGED);
    scene->order_dirty_count += (flags & ~scene->states[node].flags & WEFT_NODE_ORDER_DIRTY) != 0;
    scene->style_revision += (flags & WEFT_NODE_STYLE_DIRTY) != 0;
    scene->states[node].stamp = scene->stamp;
    weft_node_set_flags(scene, node, flags | WEFT_NODE_CHANGED, true);

    /* Past this point a rebuild is quicker. It also bounds the log between frames. */
    scene->must_rebuild |= scene->order_dirty_count > scene->node_count / 4 + 64;
    if (!listed && !scene->must_rebuild && !weft_array_push(&scene->changes, node))
        scene->must_rebuild = true;
}

void(weft_node_invalidate)(weft_scene *scene, uint32_t node)
{
    weft_node_invalidate(scene, node);
}

void weft_node_invalidate_once(weft_scene *scene, uint32_t node)
{
    weft_node_log_change(scene, node, WEFT_NODE_NEW);
}

void(weft_node_set_flags)(weft_scene *scene, uint32_t node, unsigned flags, bool on)
{
    weft_node_set_flags(scene, node, flags, on);
}

void weft_batch_invalidate(weft_scene *scene, uint32_t batch)
{
    if (batch)
        weft_class_of(scene, batch)->batch->invalidate(scene, batch);
}

void weft_node_log_removal(weft_scene *scene, uint32_t node)
{
    weft_render_group *group = weft_group_around(scene, node);
    uint32_t slot = scene->drawables[node].draw_slot;
    scene->drawables[node].draw_slot = 0;
    weft_node_set_flags(scene, node, WEFT_NODE_UNTRACKED, false);
    scene->has_removals = group->has_removals = true;
    if (weft_node_has_flag(scene, node, WEFT_NODE_IN_BATCH))
        weft_batch_invalidate(scene, weft_batch_around(scene, node));
    else if (slot && !weft_array_push(&group->removed_slots, slot))
        scene->must_rebuild = true;
}

void weft_node_log_material(weft_scene *scene, uint32_t node)
{
    scene->has_material_changes = true;
    scene->style_revision++;
    weft_batch_invalidate(
        scene, weft_class_of(scene, node)->batch ? node : weft_batch_around(scene, node));
    weft_node_log_change(scene, node, 0);
}
