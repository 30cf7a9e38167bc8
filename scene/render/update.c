/* Brings everything that is derived from the tree up to date, before any of it is drawn. */
#include "visit.h"

enum {
    SPARE_CACHED_LISTS = 4 /* where sprites come and go, segments keep being closed and opened */
};

/* Derives everything from the tree, and makes every node that draws pending, in the tree's order.
 */
static bool rebuild(weft_scene *scene)
{
    for (uint32_t i = 0; i < scene->groups.count; i++) {
        weft_list_clear(scene->groups.items[i]->list);
        scene->groups.items[i]->list->changed = scene->pass;
    }
    bool ok = weft_sort_by_y(scene, false) &&
              weft_array_reserve(&scene->groups.items[0]->list->pending, scene->node_count);
    uint64_t order = 0;
    for (weft_walk walk = weft_walk_from(WEFT_ROOT); walk.node; weft_walk_step(scene, &walk)) {
        uint32_t node = walk.node;
        weft_order_assign(scene, &walk, &order, WEFT_ORDER_STEP);
        if (walk.phase == WEFT_WALK_ENTER) {
            weft_propagate_node(scene, node, true);
            weft_node_set_flags(scene, node, WEFT_NODE_UNTRACKED, false);
            scene->drawables[node].draw_slot = WEFT_NO_SLOT;
            if (weft_class_of(scene, node)->batch)
                weft_batch_invalidate(scene, node);
        } else if (ok && walk.phase == WEFT_WALK_NODE &&
                   weft_node_has_flag(scene, node, WEFT_NODE_DRAWS) &&
                   !weft_node_has_flag(scene, node, WEFT_NODE_IN_BATCH)) {
            weft_indices *pending = &weft_list_of(scene, node)->pending;
            ok = weft_array_push(pending, node);
        }
    }
    return ok;
}

/* The spatial index keeps stale entries, and cells that have emptied. */
static bool has_stale_index(const weft_scene *scene, const weft_draw_list *list)
{
    return list->spatial_index.entry_count + list->spatial_index.cells.count >
           3 * (size_t)scene->node_count + 4096;
}

/* Chooses whether the current list uses retention and the spatial index. True if it must be
 * rebuilt. */
static bool choose_optimizations(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    weft_coverage seen = weft_cameras_cover(scene, list);
    /* While no camera sees it, it keeps what it has. */
    list->next_view = seen.is_seen ? seen.box : list->view;
    uint32_t wanted = weft_list_index_pays(scene, list->next_view)
                          ? weft_renderer_optimizations(scene->renderer)
                          : 0;
    /* Cameras that are far apart would each draw all that lies between them. */
    bool retains = wanted & WEFT_OPTIMIZE_RETENTION && !seen.is_sparse,
         uses_index = wanted & WEFT_OPTIMIZE_SPATIAL;
    bool differs = retains != list->retains || uses_index != list->uses_index;
    list->retains = retains;
    list->uses_index = uses_index;
    return (differs && (list->segments.count || list->culled_count)) ||
           has_stale_index(scene, list);
}

static bool update_lists(weft_scene *scene)
{
    bool rebuilds = scene->must_rebuild;
    for (uint32_t i = 0; i < scene->groups.count; i++) {
        scene->render->list = scene->groups.items[i]->list;
        rebuilds |= choose_optimizations(scene);
    }
    rebuilds = rebuilds || !weft_order_changes(scene) || scene->must_rebuild;
    for (uint32_t i = 0; !rebuilds && i < scene->groups.count; i++)
        weft_list_compact(scene, scene->groups.items[i]->list);
    bool ok = rebuilds ? rebuild(scene) : weft_propagate_changes(scene);
    for (uint32_t i = 0; ok && i < scene->groups.count; i++) {
        scene->render->list = scene->groups.items[i]->list;
        ok = weft_list_move_region(scene, scene->render->list->next_view) &&
             weft_list_insert_pending(scene, rebuilds);
    }
    ok = ok && (rebuilds || weft_sort_by_y(scene, true));
    for (uint32_t i = 0; ok && i < scene->groups.count; i++) {
        scene->render->list = scene->groups.items[i]->list;
        ok = weft_list_review(scene);
    }
    return ok;
}

/* Frees all that was sized for a much larger scene. A rebuild follows. */
WEFT_COLD static void trim(weft_scene *scene)
{
    weft_lists_free(scene);
    weft_y_sorter_trim(&scene->render->y_sorter);
    weft_graph_trim(scene);
    for (uint32_t node = WEFT_ROOT; node; node = weft_tree_next(scene, node, WEFT_ROOT, true))
        scene->drawables[node].draw_slot = WEFT_NO_SLOT;
}

bool weft_lists_update(weft_scene *scene)
{
    /* The plain level, which is the reference, walks the whole tree in every frame. */
    bool is_plain = scene->renderer->level == WEFT_BATCHING_PLAIN;
    if (weft_graph_is_oversized(scene))
        trim(scene);
    if (!weft_lists_sync(scene))
        return false;
    bool ok = is_plain ? rebuild(scene) : update_lists(scene);
    for (uint32_t i = 0; i < scene->groups.count; i++) {
        weft_draw_list *list = scene->groups.items[i]->list;
        weft_list_drop_cached_lists(scene, list,
                                    list->retains && !is_plain ? SPARE_CACHED_LISTS : 0);
    }
    weft_array_recycle(&scene->changes, scene->changes.count + WEFT_SEGMENT_SLOTS / 4);
    scene->order_dirty_count = 0;
    scene->has_material_changes = false;
    scene->must_rebuild = is_plain;
    return ok;
}
