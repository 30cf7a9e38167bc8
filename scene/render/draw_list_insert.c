/* Sorts a draw list's pending nodes, and merges them into its segments. */
#include "emit.h"

static bool precedes(const weft_scene *scene, uint32_t a, uint32_t b)
{
    const weft_node_links *first = &scene->links[a], *second = &scene->links[b];
    return first->global_z != second->global_z ? first->global_z < second->global_z
                                               : first->order < second->order;
}

static bool sort_pairs_into_pending(weft_draw_list *list)
{
    if (!weft_sort(&list->pairs, &list->spare_pairs))
        return false;
    for (uint32_t i = 0; i < list->pairs.count; i++)
        list->pending.items[i] = list->pairs.items[i].value;
    return true;
}

static bool sort_by_global_z(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    if (!weft_array_reserve(&list->pairs, list->pending.count))
        return false;
    list->pairs.count = list->pending.count;
    for (uint32_t i = 0; i < list->pending.count; i++) {
        uint32_t node = list->pending.items[i];
        list->pairs.items[i] = (weft_sort_pair){weft_float_key(scene->links[node].global_z), node};
    }
    return sort_pairs_into_pending(list);
}

/* Culls the pending nodes that are out of the region, and sorts the rest. */
static bool sort_pending(weft_scene *scene, bool in_tree_order)
{
    weft_draw_list *list = scene->render->list;
    weft_indices *pending = &list->pending;
    if (!weft_array_reserve(&list->pairs, in_tree_order ? 0 : pending->count))
        return false;
    uint32_t kept = 0, first_reinserted = pending->count - list->reinserted_count;
    bool has_global_z = false;
    for (uint32_t i = 0; i < pending->count; i++) {
        uint32_t node = pending->items[i];
        if (i + 16 < pending->count)
            weft_prefetch(&scene->links[pending->items[i + 16]]);
        if (i < first_reinserted && weft_list_try_cull(scene, node))
            continue;
        has_global_z |= scene->links[node].global_z != 0;
        if (!in_tree_order)
            list->pairs.items[kept] = (weft_sort_pair){scene->links[node].order, node};
        pending->items[kept++] = node;
    }
    pending->count = kept;
    list->pairs.count = in_tree_order ? 0 : kept;
    return sort_pairs_into_pending(list) && (!has_global_z || sort_by_global_z(scene));
}

/* A segment in the list is never wholly vacant. */
static uint32_t first_node(const weft_segment *segment)
{
    const uint32_t *node = segment->nodes.items;
    while (!*node)
        node++;
    return *node;
}

static uint32_t last_node(const weft_segment *segment)
{
    const uint32_t *node = weft_array_last(&segment->nodes);
    while (!*node)
        node--;
    return *node;
}

/* The pending nodes that have no slot yet. */
typedef struct pending_range {
    const uint32_t *next, *end;
} pending_range;

static uint32_t count_before(const weft_scene *scene, pending_range range, uint32_t node)
{
    const uint32_t *low = range.next, *high = range.end;
    while (low < high) {
        const uint32_t *middle = low + (high - low) / 2;
        if (precedes(scene, *middle, node))
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)(low - range.next);
}

/* Puts `count` pending nodes after everything in `out`. Appending does not invalidate a retained
 * segment. */
static bool append(weft_scene *scene, weft_segments *out, pending_range *range, uint32_t count)
{
    weft_segment *last = out->count ? *weft_array_last(out) : NULL;
    uint32_t fitting = 0;
    while (last && fitting < count && last->nodes.count + fitting < WEFT_SEGMENT_SLOTS &&
           !(last->retained && weft_node_has_flag(scene, range->next[fitting],
                                                  WEFT_NODE_VOLATILE | WEFT_NODE_OWN_LAYERS)))
        fitting++;
    const uint32_t *nodes = range->next;
    range->next += count;
    scene->render->list->wants_review |= fitting < count;
    return (!fitting || weft_segment_append(scene, last, nodes, fitting)) &&
           weft_segments_append(scene, out, nodes + fitting, count - fitting, false);
}

/* Where `node` belongs among the first `end` slots. */
static uint32_t position_among(const weft_scene *scene, const uint32_t *slots, uint32_t end,
                               uint32_t node)
{
    uint32_t low = 0;
    while (low < end) {
        uint32_t middle = low + (end - low) / 2, taken = middle;
        while (taken < end && !slots[taken])
            taken++;
        if (taken < end && precedes(scene, slots[taken], node))
            low = taken + 1;
        else
            end = middle;
    }
    return low;
}

/* For a few nodes in a streamed segment that has room: the others only shift up. */
static bool insert(weft_scene *scene, weft_segment *segment, pending_range *range, uint32_t count)
{
    if (!weft_array_make_room(&segment->nodes, count))
        return false;
    weft_node_drawable *drawables = scene->drawables;
    uint32_t *slots = segment->nodes.items, end = segment->nodes.count;
    const uint32_t first_slot = segment->number << WEFT_SLOT_BITS;
    for (uint32_t shift = count; shift > 0; shift--) {
        uint32_t node = range->next[shift - 1], position = position_among(scene, slots, end, node);
        for (; end > position; end--) {
            uint32_t moved = slots[end - 1 + shift] = slots[end - 1];
            drawables[moved].draw_slot = first_slot + end - 1 + shift;
        }
        slots[end + shift - 1] = node;
        drawables[node].draw_slot = first_slot + end + shift - 1;
    }
    drawables[0].draw_slot = WEFT_NO_SLOT; /* a vacancy is node 0 */
    segment->nodes.count += count;
    segment->uniform_count = end < segment->uniform_count ? end : segment->uniform_count;
    range->next += count;
    return true;
}

static bool interleave(weft_scene *scene, weft_segments *out, weft_segment *segment,
                       pending_range *range, uint32_t count)
{
    weft_indices *merged = &scene->render->list->nodes;
    const uint32_t *end = range->next + count;
    merged->count = 0;
    if (!weft_array_reserve(merged, segment->nodes.count + count))
        return false;
    weft_segment_invalidate(scene, segment, scene->render->list->region_moved ? 0 : *range->next);
    for (uint32_t i = 0; i < segment->nodes.count; i++) {
        uint32_t node = segment->nodes.items[i];
        weft_prefetch(&scene->links[weft_prefetch_nodes(scene, &segment->nodes, i)]);
        if (!node || (scene->render->list->region_moved && weft_list_try_cull(scene, node)))
            continue;
        for (; range->next < end && precedes(scene, *range->next, node); range->next++) {
            if (end - range->next > 16)
                weft_prefetch(&scene->links[range->next[16]]);
            merged->items[merged->count++] = *range->next;
        }
        merged->items[merged->count++] = node;
    }
    while (range->next < end)
        merged->items[merged->count++] = *range->next++;
    weft_segment_close(scene->render->list, segment);
    return weft_segments_append(scene, out, merged->items, merged->count, false);
}

static bool merge_segment(weft_scene *scene, weft_segments *out, weft_segment *segment,
                          pending_range *range)
{
    if (range->next == range->end)
        return weft_array_push(out, segment);
    /* Nodes that fall between a retained and a streamed segment join the streamed one. */
    bool follows_retained = !out->count || (*weft_array_last(out))->retained;
    if ((segment->retained || !follows_retained) &&
        !append(scene, out, range, count_before(scene, *range, first_node(segment))))
        return false;
    uint32_t within = count_before(scene, *range, last_node(segment));
    if (!within)
        return weft_array_push(out, segment);
    if (segment->retained || scene->render->list->region_moved ||
        within > segment->nodes.count / 8 || segment->nodes.count + within > WEFT_SEGMENT_SLOTS)
        return interleave(scene, out, segment, range, within);
    return insert(scene, segment, range, within) && weft_array_push(out, segment);
}

static bool merge(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    pending_range range = {list->pending.items, list->pending.items + list->pending.count};
    weft_segments *out = &list->next_segments;
    out->count = 0;
    for (uint32_t i = 0; i < list->segments.count; i++) {
        if (!merge_segment(scene, out, list->segments.items[i], &range))
            return false;
    }
    if (!append(scene, out, &range, (uint32_t)(range.end - range.next)))
        return false;
    weft_list_swap_segments(list);
    return true;
}

bool weft_list_insert_pending(weft_scene *scene, bool in_tree_order)
{
    weft_draw_list *list = scene->render->list;
    bool ok = !list->pending.count || (sort_pending(scene, in_tree_order) && merge(scene));
    /* Keep room for a screenful, but not for the whole world that a rebuild passes through here. */
    const uint32_t usual = list->pending.count + WEFT_SEGMENT_SLOTS / 2;
    weft_array_recycle(&list->pending, usual);
    weft_array_recycle(&list->pairs, usual);
    weft_array_recycle(&list->spare_pairs, usual);
    return ok;
}
