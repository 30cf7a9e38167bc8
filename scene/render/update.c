/* Brings the draw lists up to date, before any of them is drawn. It applies the change log, and
 * then carries each camera's view down through the containers that are active. */
#include "visit.h"

/* The change log */

/* The member whose unit holds the node, or 0 if that unit has been told of a change in this pass.
 */
static uint32_t climb_to_member(weft_scene *scene, uint32_t node)
{
    while (!weft_node_has_flag(scene, weft_parent_of(scene, node), WEFT_NODE_CONTAINER)) {
        node = weft_parent_of(scene, node);
        if (weft_branch_of(scene, node)->climbed_pass == scene->pass)
            return 0;
        weft_branch_of(scene, node)->climbed_pass = scene->pass;
    }
    return node;
}

static bool apply_change(weft_scene *scene, uint32_t node)
{
    uint32_t flags = scene->states[node].flags;
    weft_node_put_flags(scene, node,
                        WEFT_NODE_LOGGED | WEFT_NODE_CONTENT_DIRTY | WEFT_NODE_ORDER_DIRTY, false);
    uint32_t top = flags & WEFT_NODE_LOGGED ? climb_to_member(scene, node) : 0;
    if (!top)
        return true;
    weft_container *container = weft_container_of(scene, weft_parent_of(scene, top));
    if (container->is_dormant) {
        container->is_dormant = false;
        weft_node_log_change(scene, container->node, 0);
    }
    flags = top == node ? flags : WEFT_NODE_CONTENT_DIRTY;
    uint32_t slot = scene->draw_slots[top];
    weft_member_state state = weft_slot_state(slot);
    if (state != WEFT_ACTIVE ||
        (flags & WEFT_NODE_ORDER_DIRTY && weft_slot_side(slot) != weft_side_of(scene, top))) {
        if (slot || flags & WEFT_NODE_ROAMING)
            weft_list_remove_member(scene, top);
        if (state == WEFT_INDEXED || state == WEFT_ROAMING)
            weft_node_put_flags(scene, top, WEFT_NODE_MOVED, true);
        return weft_list_add_pending(scene, container, top);
    }
    weft_draw_list *list = &container->lists[weft_slot_side(slot)];
    weft_segment *segment = weft_slot_segment(list, slot);
    weft_member *member = weft_slot_member(list, slot);
    member->is_changed |= (flags & WEFT_NODE_CONTENT_DIRTY) != 0;
    member->is_misplaced |= (flags & WEFT_NODE_ORDER_DIRTY) != 0;
    segment->has_misplaced |= member->is_misplaced;
    list->is_dirty = segment->is_dirty = true;
    return true;
}

static bool apply_changes(weft_scene *scene)
{
    for (uint32_t i = 0; i < scene->changes.count; i++) {
        if (!apply_change(scene, scene->changes.items[i]))
            return false;
    }
    weft_array_recycle(&scene->changes, scene->render->lists.last_peak + 8192);
    return true;
}

/* Views */

static void find_views(const weft_scene *scene, uint32_t space, weft_list_view *views)
{
    for (uint32_t i = 0; i < scene->render->cameras.count; i++) {
        weft_view_context context =
            weft_view_context_within(scene, &scene->render->cameras.items[i], space);
        weft_affine m = context.to_target;
        weft_node_linear to_pixels = {m.a, m.b, m.c, m.d};
        bool is_drawn = context.camera->layers && !context.is_excluded;
        views[i] = (weft_list_view){is_drawn ? context.view : WEFT_EMPTY_BOX, to_pixels,
                                    context.camera->layers, weft_linear_is_upright(to_pixels)};
    }
}

/* From the views of a container to those of one within it that shares its view. */
static void step_views(const weft_scene *scene, uint32_t outer, uint32_t inner,
                       const weft_list_view *from, weft_list_view *to)
{
    weft_affine step = weft_node_local(scene, inner);
    bool is_upright = weft_linear_is_upright(scene->linears[inner]);
    for (uint32_t node = weft_parent_of(scene, inner); node != outer;
         node = weft_parent_of(scene, node)) {
        step = weft_affine_multiply(weft_node_local(scene, node), step);
        is_upright &= weft_linear_is_upright(scene->linears[node]);
    }
    bool is_identity = weft_same_bytes(&step, &WEFT_IDENTITY, sizeof step);
    for (uint32_t i = 0; i < scene->render->cameras.count; i++) {
        to[i] = from[i];
        if (!is_identity) {
            weft_node_linear l = from[i].to_pixels;
            weft_affine m = weft_affine_multiply((weft_affine){l.a, l.b, l.c, l.d, 0, 0}, step);
            to[i] = (weft_list_view){weft_view_through(step, weft_box_rect(from[i].box), 0),
                                     {m.a, m.b, m.c, m.d},
                                     from[i].layers,
                                     from[i].is_upright};
        }
        to[i].is_upright &= is_upright;
        if (weft_node_has_flag(scene, inner, WEFT_ROW_CLIPS))
            to[i].box =
                weft_view_within_clip(to[i].box, to[i].to_pixels, weft_extent_of(scene, inner));
    }
}

/* Containers */

/* What the containers of one render group have found. */
typedef struct group_update {
    uint32_t global_z_count;
    bool has_changed; /* in a way that may change those nodes, or their order in the tree */
} group_update;

/* Why members that have not changed themselves may have to be compiled again. */
typedef struct staleness {
    bool all, linear, blanks;
} staleness;

static void invalidate(weft_draw_list *list, staleness stale)
{
    for (uint32_t i = 0; i < list->order.count; i++) {
        weft_segment *segment = weft_list_segment(list, i);
        bool changes = stale.all || (stale.linear && segment->tracks_linear);
        for (uint32_t k = 0; changes && k < segment->members.count; k++) {
            weft_member *member = &segment->members.items[k];
            member->is_changed |= stale.all || member->tracks_linear;
        }
        /* A run may name a material that only its blank entries used. */
        segment->is_dirty |= changes || (stale.blanks && segment->has_blanks);
        list->is_dirty |= segment->is_dirty;
    }
}

static bool update_list(weft_scene *scene, const weft_container *container, weft_draw_list *list,
                        group_update *group)
{
    weft_lists *lists = &scene->render->lists;
    lists->incoming.count = lists->stash.count = 0;
    if (!weft_list_cull(scene, container, list))
        return false;
    if (!lists->incoming.count && !list->is_dirty)
        return true;
    if (!weft_list_merge(scene, list))
        return false;
    lists->peak = lists->incoming.count > lists->peak ? lists->incoming.count : lists->peak;
    uint32_t old_references = list->global_z_count + list->container_count;
    bool has_compiled_references = false;
    list->global_z_count = list->container_count = 0;
    for (uint32_t i = 0; i < list->order.count; i++) {
        weft_segment *segment = weft_list_segment(list, i);
        bool is_dirty = segment->is_dirty;
        if (is_dirty && !weft_segment_compile(scene, container, segment))
            return false;
        has_compiled_references |= is_dirty && segment->references.count;
        list->global_z_count += segment->global_z_count;
        list->container_count += segment->references.count - segment->global_z_count;
    }
    group->has_changed |=
        has_compiled_references || old_references != list->global_z_count + list->container_count;
    list->is_dirty = false;
    return true;
}

static bool update_own_lists(weft_scene *scene, weft_container *container,
                             const weft_list_view *views, uint32_t layers, group_update *group)
{
    const weft_material_table *materials = &scene->renderer->materials;
    staleness stale = {layers != container->layers || materials->epoch != container->material_epoch,
                       .blanks = materials->removals != container->material_removals};
    container->layers = layers;
    container->material_epoch = materials->epoch;
    container->material_removals = materials->removals;
    container->updated_pass = scene->pass;
    container->is_dormant = false;
    if (!weft_container_follow(scene, container, views, &stale.linear))
        return false;
    for (weft_draw_list *list = container->lists; list < container->lists + WEFT_SIDES; list++) {
        weft_list_vacate_departed(scene, list);
        if (stale.all || stale.linear || stale.blanks)
            invalidate(list, stale);
        if (!update_list(scene, container, list, group))
            return false;
        group->global_z_count += list->global_z_count;
    }
    bool was_settled = container->was_settled;
    container->was_settled = scene->render->lists.culls && weft_container_is_settled(container);
    return was_settled || !container->was_settled ||
           weft_array_push(&scene->render->lists.settled, container->node);
}

/* NOLINTBEGIN(misc-no-recursion): containers nest no deeper than the shader climbs, but for render
 * groups, which have a limit of their own */
static bool update_container(weft_scene *scene, weft_container *container,
                             const weft_list_view *views, uint32_t layers, group_update *group);

static bool update_group(weft_scene *scene, weft_container *container, const weft_list_view *views,
                         uint32_t layers)
{
    weft_branch *branch = weft_branch_of(scene, container->node);
    /* A turn or a scale of a node that hands its children up moves them, and is not logged. */
    group_update group = {.has_changed = branch->has_new_global_z ||
                                         (branch->merges_by_y &&
                                          scene->table.columns[WEFT_NODE_LINEARS].dirty_words)};
    branch->has_new_global_z = false;
    if (!update_container(scene, container, views, layers, &group))
        return false;
    if (group.global_z_count)
        return !group.has_changed || weft_container_sort_by_global_z(scene, container);
    weft_segment_free(&container->by_global_z[WEFT_BEHIND]);
    weft_segment_free(&container->by_global_z[WEFT_IN_FRONT]);
    return true;
}

static bool update_nested(weft_scene *scene, uint32_t outer, weft_reference inner,
                          const weft_list_view *outer_views, group_update *group)
{
    if (inner.kind != WEFT_REFERENCE_IN_FRONT && inner.kind != WEFT_REFERENCE_CLOSED)
        return true;
    weft_list_view views[WEFT_MAX_CAMERAS];
    weft_container *container = weft_container_of(scene, inner.node);
    if (weft_node_has_flag(scene, inner.node, WEFT_ROW_ENDS_SPACE))
        find_views(scene, inner.node, views);
    else
        step_views(scene, outer, inner.node, outer_views, views);
    return weft_node_has_flag(scene, inner.node, WEFT_NODE_GROUP)
               ? update_group(scene, container, views, inner.layers)
               : update_container(scene, container, views, inner.layers, group);
}

static bool update_container(weft_scene *scene, weft_container *container,
                             const weft_list_view *views, uint32_t layers, group_update *group)
{
    bool ok = update_own_lists(scene, container, views, layers, group);
    for (const weft_draw_list *list = container->lists; list < container->lists + WEFT_SIDES;
         list++) {
        for (uint32_t i = 0; ok && list->container_count && i < list->order.count; i++) {
            const weft_segment *segment = weft_list_segment(list, i);
            for (uint32_t k = 0; ok && k < segment->references.count; k++)
                ok = update_nested(scene, container->node, segment->references.items[k], views,
                                   group);
        }
    }
    return ok;
}
/* NOLINTEND(misc-no-recursion) */

/* The root is a container from the start, so that even a small scene is culled child by child. */
static bool rebuild(weft_scene *scene)
{
    weft_lists_clear(scene);
    scene->must_rebuild = false;
    return weft_container_create(scene, 0) && weft_container_create(scene, WEFT_ROOT);
}

/* Working memory that a large change needed is kept only while such changes keep coming. */
static void trim_working_memory(weft_lists *lists)
{
    const uint32_t large = 8 * WEFT_MAX_SEGMENT_NODES;
    bool recurs = lists->last_peak > large / 2 && lists->peak > large / 2;
    lists->last_peak = lists->peak;
    lists->peak = 0;
    if (lists->incoming.capacity <= large || recurs)
        return;
    weft_array_free(&lists->incoming);
    weft_array_free(&lists->merged);
    weft_array_free(&lists->found);
    weft_array_free(&lists->ties);
    if (lists->references.capacity <= large) {
        weft_array_free(&lists->pairs);
        weft_array_free(&lists->spare_pairs);
    }
}

bool weft_lists_update(weft_scene *scene)
{
    weft_lists *lists = &scene->render->lists;
    uint32_t optimizations = weft_renderer_optimizations(scene->renderer);
    bool culls = optimizations & WEFT_OPTIMIZE_SPATIAL,
         retains = optimizations & WEFT_OPTIMIZE_RETENTION;
    scene->must_rebuild |= culls != lists->culls || retains != lists->retains ||
                           weft_retained_is_sparse(scene->renderer);
    lists->culls = culls;
    lists->retains = retains;

    bool ok = scene->must_rebuild || (apply_changes(scene) && (!culls || weft_lists_review(scene)));
    bool rebuilds = scene->must_rebuild;
    weft_list_view views[WEFT_MAX_CAMERAS];
    find_views(scene, 0, views);
    ok = ok && (!rebuilds || rebuild(scene)) &&
         update_group(scene, weft_container_of(scene, 0), views, 1);
    trim_working_memory(lists);
    if (!ok)
        weft_lists_clear(scene);
    return ok;
}
