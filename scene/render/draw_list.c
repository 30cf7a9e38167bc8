/* The lifetime of containers, and taking members out of their lists. */
#include "render_state.h"

enum {
    PREFETCH_DISTANCE = 16
};

bool weft_list_add_pending(weft_scene *scene, weft_container *container, uint32_t node)
{
    weft_draw_list *list = &container->lists[weft_side_of(scene, node)];
    if (!weft_array_push(&list->pending, node))
        return false;
    scene->draw_slots[node] = weft_slot_make(WEFT_PENDING, list->side, list->pending.count - 1);
    return true;
}

bool weft_container_create(weft_scene *scene, uint32_t node)
{
    weft_container *container =
        weft_node_need_branch(scene, node) ? weft_allocate(1, sizeof *container) : NULL;
    if (!container)
        return false;
    container->node = node;
    container->lists[WEFT_IN_FRONT].side = WEFT_IN_FRONT;
    weft_branch_of(scene, node)->container = container;
    weft_node_put_flags(scene, node, WEFT_NODE_CONTAINER, true);
    for (uint32_t child = weft_first_child_of(scene, node); child;
         child = scene->links[child].next) {
        if (!weft_list_add_pending(scene, container, child))
            return false;
    }
    return true;
}

bool weft_container_is_settled(const weft_container *container)
{
    uint32_t unsettled = 0;
    for (const weft_draw_list *list = container->lists; list < container->lists + WEFT_SIDES;
         list++)
        unsettled |= list->pending.count | list->roamers.count | list->order.count;
    return !unsettled;
}

/* In a long segment that is one run, a member's entries are made blank where they are. The frame
 * under way may have queued that run already, though. */
static void vacate(weft_scene *scene, weft_draw_list *list, uint32_t slot)
{
    weft_segment *segment = weft_slot_segment(list, slot);
    weft_member *member = weft_slot_member(list, slot);
    member->node = 0;
    segment->vacancies++;
    list->is_dirty = true;
    segment->is_dirty |= !member->material || segment->items.count != 1 ||
                         segment->entries.count < WEFT_MIN_PADDED_ENTRIES ||
                         scene->render->has_queued_lists;
    if (segment->is_dirty)
        return;
    weft_entry_run *run = &segment->items.items->run;
    for (uint32_t i = 0; i < member->count; i++)
        segment->entries.items[member->first + i] = 0;
    run->command_count -= member->count;
    run->stamp = ++weft_renderer_store(scene->renderer)->last_stamp;
    segment->has_blanks = true;
}

static weft_draw_list *list_of(const weft_scene *scene, uint32_t node)
{
    return &weft_container_of(scene, weft_parent_of(scene, node))
                ->lists[weft_slot_side(scene->draw_slots[node])];
}

void weft_list_remove_member(weft_scene *scene, uint32_t node)
{
    uint32_t slot = scene->draw_slots[node], index = weft_slot_index(slot);
    weft_draw_list *list = list_of(scene, node);
    switch (weft_slot_state(slot)) {
    case WEFT_PENDING:
        list->pending.items[index] = list->pending.items[--list->pending.count];
        scene->draw_slots[list->pending.items[index]] = slot;
        break;
    case WEFT_ROAMING:
        list->roamers.items[index] = list->roamers.items[--list->roamers.count];
        scene->draw_slots[list->roamers.items[index].node] = slot;
        break;
    case WEFT_INDEXED:
        list->indexed_count--;
        break;
    case WEFT_ACTIVE:
        vacate(scene, list, slot);
        break;
    case WEFT_UNLISTED:
        break;
    }
    scene->draw_slots[node] = 0;
    weft_node_put_flags(scene, node, WEFT_NODE_ROAMING, false);
}

void weft_list_remove_member_lazily(weft_scene *scene, uint32_t node)
{
    uint32_t slot = scene->draw_slots[node];
    if (weft_slot_state(slot) == WEFT_ACTIVE && !scene->render->has_queued_lists &&
        weft_array_push(&list_of(scene, node)->departed, slot))
        scene->draw_slots[node] = 0;
    else
        weft_list_remove_member(scene, node);
}

void weft_list_vacate_departed(weft_scene *scene, weft_draw_list *list)
{
    const uint32_t *slots = list->departed.items, count = list->departed.count;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            weft_prefetch(weft_slot_member(list, slots[i + PREFETCH_DISTANCE]));
        vacate(scene, list, slots[i]);
    }
    weft_array_recycle(&list->departed, scene->render->lists.last_peak + 2048);
}

void weft_container_drop(weft_scene *scene, uint32_t node)
{
    weft_container *container = weft_container_of(scene, node);
    container->next_dropped = scene->render->lists.dropped;
    scene->render->lists.dropped = container;
    weft_branch_of(scene, node)->container = NULL;
    weft_node_put_flags(scene, node, WEFT_NODE_CONTAINER, false);
    if (!scene->render->has_queued_lists)
        weft_lists_collect(scene);
}

void weft_segment_free(weft_segment *segment)
{
    weft_array_free(&segment->members);
    weft_array_free(&segment->entries);
    weft_array_free(&segment->items);
    weft_array_free(&segment->references);
}

static void free_list(weft_draw_list *list)
{
    for (uint32_t i = 0; i < list->segments.count; i++)
        weft_segment_free(&list->segments.items[i]);
    weft_array_free(&list->segments);
    weft_array_free(&list->order);
    weft_array_free(&list->spare);
    weft_array_free(&list->pending);
    weft_array_free(&list->departed);
    weft_array_free(&list->roamers);
    weft_spatial_index_free(&list->indexes[0]);
    weft_spatial_index_free(&list->indexes[1]);
}

void weft_lists_collect(weft_scene *scene)
{
    for (weft_container *container; (container = scene->render->lists.dropped);) {
        scene->render->lists.dropped = container->next_dropped;
        for (int side = 0; side < WEFT_SIDES; side++) {
            free_list(&container->lists[side]);
            weft_segment_free(&container->by_global_z[side]);
        }
        weft_array_free(&container->regions);
        weft_free(container);
    }
}

static void free_working_memory(weft_lists *lists)
{
    weft_array_free(&lists->settled);
    weft_array_free(&lists->incoming);
    weft_array_free(&lists->merged);
    weft_array_free(&lists->stash);
    weft_array_free(&lists->found);
    weft_array_free(&lists->order);
    weft_array_free(&lists->layer_stack);
    weft_array_free(&lists->pairs);
    weft_array_free(&lists->ties);
    weft_array_free(&lists->spare_pairs);
    weft_array_free(&lists->references);
}

void weft_lists_clear(weft_scene *scene)
{
    scene->must_rebuild = true;
    for (uint32_t node = 0; node < scene->table.count; node++) {
        weft_node_extras *extras = weft_extras_of(scene, node);
        if (weft_node_has_flag(scene, node, WEFT_NODE_CONTAINER))
            weft_container_drop(scene, node);
        if (extras)
            weft_retained_drop(scene->renderer, &extras->retained);
        weft_node_activate(scene, node);
        weft_node_put_flags(
            scene, node, WEFT_NODE_LOGGED | WEFT_NODE_CONTENT_DIRTY | WEFT_NODE_ORDER_DIRTY, false);
        scene->draw_slots[node] = 0;
    }
    scene->changes.count = 0;
    weft_retained_collect(scene->renderer);
    free_working_memory(&scene->render->lists);
}
