/* The change log and the marks on the node table: all that the graph tells the visit and the GPU.
 */
#include "graph.h"

void weft_node_notify(weft_scene *scene, uint32_t node)
{
    scene->watched_edits += weft_node_has_flag(scene, node, WEFT_NODE_WATCHED);
    if (!weft_node_has_flag(scene, node, WEFT_NODE_IN_IMAGE))
        return;
    while ((node = weft_group_around(scene, node)))
        weft_branch_of(scene, node)->changed_pass = scene->pass;
}

static inline void log_change(weft_scene *scene, uint32_t node, unsigned flags)
{
    uint32_t *bits = &scene->states[node].flags, old = *bits;
    *bits |= flags | WEFT_NODE_LOGGED;
    scene->edits++;
    if (old & (WEFT_NODE_IN_IMAGE | WEFT_NODE_WATCHED))
        weft_node_notify(scene, node);
    if (old & WEFT_NODE_LOGGED || scene->must_rebuild)
        return;
    /* Dead nodes stay in the log, so this bounds it between frames. */
    scene->must_rebuild = scene->changes.count > 2 * scene->table.count + 4096 ||
                          !weft_array_push(&scene->changes, node);
}

void weft_node_log_change(weft_scene *scene, uint32_t node, unsigned flags)
{
    log_change(scene, node, flags);
}

void weft_node_log_arrival(weft_scene *scene, uint32_t node)
{
    uint32_t parent = weft_parent_of(scene, node);
    scene->watched_edits += weft_branch_of(scene, parent)->is_watched;
    weft_node_notify(scene, node);
    weft_node_log_change(scene,
                         weft_node_has_flag(scene, parent, WEFT_NODE_CONTAINER) ? node : parent,
                         WEFT_NODE_CONTENT_DIRTY);
}

void weft_node_log_removal(weft_scene *scene, uint32_t node)
{
    uint32_t parent = weft_parent_of(scene, node);
    scene->edits++;
    scene->watched_edits += weft_branch_of(scene, parent)->is_watched;
    weft_node_notify(scene, node);
    if (weft_node_has_flag(scene, parent, WEFT_NODE_CONTAINER))
        scene->remove_member(scene, node);
    else if (parent)
        weft_node_log_change(scene, parent, WEFT_NODE_CONTENT_DIRTY);
}

void weft_node_log_order(weft_scene *scene, uint32_t node)
{
    weft_branch_around(scene, node)->is_unsorted = true;
    log_change(scene, node, WEFT_NODE_ORDER_DIRTY);
}

void weft_node_mark_slowly(weft_scene *scene, uint32_t node, weft_node_column column)
{
    weft_node_notify(scene, node);
    if (weft_node_has_flag(scene, node, WEFT_NODE_CULLED))
        scene->states[node].flags |= WEFT_NODE_STALE;
    else
        weft_table_mark(&scene->table, column, node);
}

void weft_node_mark_bounds(weft_scene *scene, uint32_t node, weft_node_column column)
{
    weft_node_mark(scene, node, column);
    if (weft_node_has_flag(scene, node, WEFT_NODE_CULLED))
        weft_node_log_change(scene, node, 0);
}

void weft_node_mark_motion(weft_scene *scene, uint32_t node, weft_node_column column)
{
    if (!weft_node_has_flag(scene, node, WEFT_NODE_ROAMING)) {
        weft_node_mark_bounds(scene, node, column);
        return;
    }
    weft_node_notify(scene, node);
    scene->states[node].flags |= WEFT_NODE_STALE | WEFT_NODE_MOVED;
}

void weft_node_refresh_row(weft_scene *scene, uint32_t node)
{
    for (uint32_t column = 0; column < scene->table.column_count; column++)
        weft_table_mark(&scene->table, column, node);
    if (scene->links[node].extras && weft_class_of(scene, node)->catch_up)
        weft_class_of(scene, node)->catch_up(scene, node);
}

void weft_node_invalidate(weft_scene *scene, uint32_t node)
{
    weft_node_notify(scene, node);
    scene->edits++;
    weft_node_extras *extras =
        weft_node_has_flag(scene, node, WEFT_NODE_QUAD) ? NULL : weft_extras_of(scene, node);
    if (!extras)
        return;
    uint32_t age = (uint32_t)scene->pass - extras->changed_pass;
    extras->is_dynamic = age ? age < WEFT_DYNAMIC_PASSES : extras->is_dynamic;
    extras->changed_pass = (uint32_t)scene->pass;
    if (extras->retained) {
        weft_retained_drop(scene->renderer, &extras->retained);
        weft_node_log_change(scene, node, WEFT_NODE_CONTENT_DIRTY);
    }
}

void weft_node_set_flags(weft_scene *scene, uint32_t node, unsigned flags, bool on)
{
    uint32_t old = scene->states[node].flags;
    if ((old & flags) == (on ? flags : 0))
        return;
    weft_node_invalidate(scene, node);
    weft_node_put_flags(scene, node, flags, on);
    weft_node_log_change(scene, node, WEFT_NODE_CONTENT_DIRTY);
}

void weft_node_set_row_flags(weft_scene *scene, uint32_t node, unsigned mask, unsigned flags)
{
    uint32_t *bits = &scene->states[node].flags;
    if ((*bits & mask) == flags)
        return;
    *bits = (*bits & ~mask) | flags;
    weft_node_mark(scene, node, WEFT_NODE_STATES);
}

void weft_node_set_clipping(weft_scene *scene, uint32_t node, bool clips)
{
    weft_node_set_row_flags(scene, node, WEFT_ROW_CLIPS, clips ? WEFT_ROW_CLIPS : 0);
    weft_node_log_change(scene, node, WEFT_NODE_CONTENT_DIRTY);
}

bool weft_node_sleep_if_culled(weft_scene *scene, uint32_t node)
{
    uint32_t *flags = &scene->states[node].flags;
    *flags |= *flags & WEFT_NODE_CULLED ? WEFT_NODE_STALE : 0u;
    return *flags & WEFT_NODE_CULLED;
}
