/* A node with a global z stays in its unit for culling, but is left out of its segment's entries.
 * Its render group gathers those that are active in the tree's order, and sorts them. */
#include "merged_order.h"
#include "render_state.h"

/* NOLINTBEGIN(misc-no-recursion): no deeper than containers nest */
static bool gather(weft_scene *scene, const weft_draw_list *list);

static bool gather_segment(weft_scene *scene, const weft_segment *segment)
{
    weft_lists *lists = &scene->render->lists;
    bool ok = true;
    for (uint32_t i = 0; ok && i < segment->references.count; i++) {
        weft_reference reference = segment->references.items[i];
        int side = reference.kind == WEFT_REFERENCE_BEHIND ? WEFT_BEHIND : WEFT_IN_FRONT;
        if (reference.kind == WEFT_REFERENCE_GLOBAL_Z)
            ok = weft_array_push(
                     &lists->pairs,
                     (weft_sort_pair){weft_float_key(scene->links[reference.node].global_z),
                                      lists->references.count}) &&
                 weft_array_push(&lists->references, reference);
        else if (reference.kind != WEFT_REFERENCE_CLOSED)
            ok = gather(scene, &weft_container_of(scene, reference.node)->lists[side]);
    }
    return ok;
}

static bool gather(weft_scene *scene, const weft_draw_list *list)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < list->order.count; i++)
        ok = gather_segment(scene, weft_list_segment(list, i));
    return ok;
}
/* NOLINTEND(misc-no-recursion) */

/* The sort by global z is stable, and so keeps this order among equals. */
static bool merge_by_y(weft_scene *scene, uint32_t group)
{
    weft_sort_pairs *pairs = &scene->render->lists.pairs;
    const weft_reference *references = scene->render->lists.references.items;
    for (uint32_t i = 0; i < pairs->count; i++)
        pairs->items[i].key = references[i].node;
    if (!weft_sort_merged(scene, pairs, group))
        return false;
    for (weft_sort_pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++)
        pair->key = weft_float_key(scene->links[references[pair->value].node].global_z);
    return true;
}

bool weft_container_sort_by_global_z(weft_scene *scene, weft_container *group)
{
    weft_lists *lists = &scene->render->lists;
    lists->pairs.count = lists->references.count = 0;
    if (!weft_array_reserve(&lists->pairs, 1) || !gather(scene, &group->lists[WEFT_BEHIND]) ||
        !gather(scene, &group->lists[WEFT_IN_FRONT]) ||
        (weft_group_merges(scene, group->node) && !merge_by_y(scene, group->node)) ||
        !weft_sort(&lists->pairs, &lists->spare_pairs))
        return false;
    const weft_sort_pair *pairs = lists->pairs.items;
    uint32_t behind = 0;
    while (behind < lists->pairs.count && pairs[behind].key < weft_float_key(0))
        behind++;
    return weft_segment_compile_nodes(scene, &group->by_global_z[WEFT_BEHIND], pairs, behind) &&
           weft_segment_compile_nodes(scene, &group->by_global_z[WEFT_IN_FRONT], pairs + behind,
                                      lists->pairs.count - behind);
}
