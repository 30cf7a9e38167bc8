/* The lives of a scene's draw lists. */
#include "node/nodes.h"

weft_draw_list *weft_lists_add(weft_scene *scene, uint32_t pane)
{
    weft_draw_list *list =
        weft_array_make_room(&scene->lists, 1) ? weft_allocate(1, sizeof *list) : NULL;
    if (list) {
        *list = (weft_draw_list){pane, .layers = 1, .wants_review = true};
        scene->lists.items[scene->lists.count++] = list;
    }
    return list;
}

void weft_list_drop_bundles(weft_scene *scene, weft_draw_list *list, uint32_t reserve)
{
    for (uint32_t i = 0; i < list->numbered.count; i++) {
        weft_segment *segment = list->numbered.items[i];
        if (segment->retained || !segment->bundle)
            continue;
        weft_array_free(&segment->quads);
        if (!segment->nodes.count)
            weft_array_free(&segment->nodes);
        if (reserve) {
            reserve--;
            weft_bundle_shed(scene->renderer, segment->bundle);
        } else {
            weft_bundle_destroy(scene->renderer, segment->bundle);
            segment->bundle = NULL;
        }
    }
}

void weft_list_clear(weft_draw_list *list)
{
    list->segments.count = list->spare.count = list->arrivals.count = list->vacated.count = 0;
    for (uint32_t i = list->numbered.count; i-- > 0;)
        weft_segment_close(list, list->numbered.items[i]);
    weft_parking_free(&list->parking);
    list->parked_count = 0;
    list->review_backoff = 0;
    list->retained_in_vain = list->has_region = false;
    list->wants_review = true;
}

static void free_list(weft_scene *scene, weft_draw_list *list)
{
    weft_list_clear(list);
    weft_list_drop_bundles(scene, list, 0);
    for (uint32_t i = 0; i < list->numbered.count; i++) {
        weft_array_free(&list->numbered.items[i]->nodes);
        weft_free(list->numbered.items[i]);
    }
    weft_array_free(&list->segments);
    weft_array_free(&list->numbered);
    weft_array_free(&list->spare);
    weft_array_free(&list->arrivals);
    weft_array_free(&list->vacated);
    weft_array_free(&list->nodes);
    weft_array_free(&list->next_segments);
    weft_array_free(&list->pairs);
    weft_array_free(&list->spare_pairs);
    weft_array_free(&list->unrest);
    weft_free(list);
}

void weft_lists_sweep(weft_scene *scene)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->lists.count; i++) {
        weft_draw_list *list = scene->lists.items[i];
        if (list->is_abandoned)
            free_list(scene, list);
        else
            scene->lists.items[kept++] = list;
    }
    scene->lists.count = kept;
}

void weft_lists_free(weft_scene *scene)
{
    for (uint32_t i = 0; i < scene->lists.count; i++)
        free_list(scene, scene->lists.items[i]);
    weft_array_free(&scene->lists);
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than WEFT_MAX_PANE_DEPTH */
static bool is_calm(const weft_scene *scene, uint32_t node)
{
    /* A change from a draw function bears the stamp of the pass that was then under way. */
    if ((uint16_t)(scene->stamp - scene->states[node].stamp) < 2)
        return false;
    if (weft_node_is(scene, node, WEFT_NODE_UNSEEN))
        return true;
    if (weft_node_is(scene, node, WEFT_NODE_LAYERED))
        return false;
    if (!weft_class_of(scene, node)->pane)
        return !weft_node_is(scene, node, WEFT_NODE_VOLATILE);
    uint32_t mask = weft_mask_of(scene, node);
    return weft_list_is_calm(scene, weft_list_within(scene, node)) &&
           (!mask || is_calm(scene, mask));
}

bool weft_list_is_calm(const weft_scene *scene, const weft_draw_list *list)
{
    for (uint32_t i = 0; list->changed < scene->pass && i < list->segments.count; i++) {
        const weft_segment *segment = list->segments.items[i];
        for (uint32_t k = 0; !segment->retained && k < segment->nodes.count; k++) {
            if (segment->nodes.items[k] && !is_calm(scene, segment->nodes.items[k]))
                return false;
        }
    }
    return list->changed < scene->pass;
}
/* NOLINTEND(misc-no-recursion) */
