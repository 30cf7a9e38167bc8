/* The lifetime of draw lists, and whether one is static. */
#include "render_state.h"

void weft_list_drop_cached_lists(weft_scene *scene, weft_draw_list *list, uint32_t reserve)
{
    for (uint32_t i = 0; i < list->numbered.count; i++) {
        weft_segment *segment = list->numbered.items[i];
        if (segment->retained || !segment->cached_list)
            continue;
        weft_array_free(&segment->quads);
        if (!segment->nodes.count)
            weft_array_free(&segment->nodes);
        if (reserve) {
            reserve--;
            weft_cached_list_shrink(scene->renderer, segment->cached_list);
        } else {
            weft_cached_list_destroy(scene->renderer, segment->cached_list);
            segment->cached_list = NULL;
        }
    }
}

void weft_list_clear(weft_draw_list *list)
{
    list->segments.count = list->spare.count = list->pending.count = list->vacated.count = 0;
    for (uint32_t i = list->numbered.count; i-- > 0;)
        weft_segment_close(list, list->numbered.items[i]);
    weft_spatial_index_free(&list->spatial_index);
    list->culled_count = 0;
    list->review_backoff = 0;
    list->was_invalidated_early = list->has_region = false;
    list->wants_review = true;
}

static void free_list(weft_scene *scene, weft_draw_list *list)
{
    if (!list)
        return;
    weft_list_clear(list);
    weft_list_drop_cached_lists(scene, list, 0);
    for (uint32_t i = 0; i < list->numbered.count; i++) {
        weft_array_free(&list->numbered.items[i]->nodes);
        weft_free(list->numbered.items[i]);
    }
    weft_array_free(&list->segments);
    weft_array_free(&list->numbered);
    weft_array_free(&list->spare);
    weft_array_free(&list->pending);
    weft_array_free(&list->vacated);
    weft_array_free(&list->nodes);
    weft_array_free(&list->next_segments);
    weft_array_free(&list->pairs);
    weft_array_free(&list->spare_pairs);
    weft_array_free(&list->change_cost);
    weft_free(list);
}

static bool add_list(weft_render_group *group)
{
    group->list = weft_allocate(1, sizeof *group->list);
    if (group->list)
        *group->list = (weft_draw_list){group, .wants_review = true};
    return group->list != NULL;
}

bool weft_lists_sync(weft_scene *scene)
{
    uint32_t kept = 0;
    bool ok = true;
    for (uint32_t i = 0; i < scene->groups.count; i++) {
        weft_render_group *group = scene->groups.items[i];
        if (group->is_destroyed) {
            free_list(scene, group->list);
            weft_render_group_free(group);
        } else {
            ok = ok && (group->list || add_list(group));
            scene->groups.items[kept++] = group;
        }
    }
    scene->groups.count = kept;
    return ok;
}

void weft_lists_free(weft_scene *scene)
{
    for (uint32_t i = 0; i < scene->groups.count; i++) {
        free_list(scene, scene->groups.items[i]->list);
        scene->groups.items[i]->list = NULL;
    }
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than WEFT_MAX_RENDER_GROUP_DEPTH */
static bool is_static(const weft_scene *scene, uint32_t node)
{
    /* A change from a draw function has the stamp of the pass that was then under way. */
    if ((uint16_t)(scene->stamp - scene->states[node].stamp) < 2)
        return false;
    if (weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE))
        return true;
    if (weft_node_has_flag(scene, node, WEFT_NODE_OWN_LAYERS))
        return false;
    if (!weft_class_of(scene, node)->render_group)
        return !weft_node_has_flag(scene, node, WEFT_NODE_VOLATILE);
    uint32_t mask = weft_mask_of(scene, node);
    return weft_list_is_static(scene, weft_list_within(scene, node)) &&
           (!mask || is_static(scene, mask));
}

bool weft_list_is_static(const weft_scene *scene, const weft_draw_list *list)
{
    for (uint32_t i = 0; list->changed < scene->pass && i < list->segments.count; i++) {
        const weft_segment *segment = list->segments.items[i];
        for (uint32_t k = 0; !segment->retained && k < segment->nodes.count; k++) {
            if (segment->nodes.items[k] && !is_static(scene, segment->nodes.items[k]))
                return false;
        }
    }
    return list->changed < scene->pass;
}
/* NOLINTEND(misc-no-recursion) */
