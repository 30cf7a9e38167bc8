/* Sorts the nodes that arrive in the draw list, and merges them into its segments. */
#include "emit.h"

static bool precedes(const weft_scene *scene, uint32_t a, uint32_t b)
{
    const weft_node_links *first = &scene->links[a], *second = &scene->links[b];
    return first->global_z != second->global_z ? first->global_z < second->global_z
                                               : first->order < second->order;
}

static bool sort_pairs_into_arrivals(weft_draw_list *list)
{
    if (!weft_sort(&list->pairs, &list->spare_pairs))
        return false;
    for (uint32_t i = 0; i < list->pairs.count; i++)
        list->arrivals.items[i] = list->pairs.items[i].value;
    return true;
}

static bool sort_by_global_z(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    if (!weft_array_reserve(&list->pairs, list->arrivals.count))
        return false;
    list->pairs.count = list->arrivals.count;
    for (uint32_t i = 0; i < list->arrivals.count; i++) {
        uint32_t node = list->arrivals.items[i];
        list->pairs.items[i] = (weft_sort_pair){weft_float_key(scene->links[node].global_z), node};
    }
    return sort_pairs_into_arrivals(list);
}

/* Turns away those that can be parked at once, and sorts the rest. */
static bool line_up(weft_scene *scene, bool in_tree_order)
{
    weft_draw_list *list = scene->render->list;
    weft_indices *arrivals = &list->arrivals;
    if (!weft_array_reserve(&list->pairs, in_tree_order ? 0 : arrivals->count))
        return false;
    uint32_t kept = 0, first_called_in = arrivals->count - list->called_in;
    bool has_global_z = false;
    for (uint32_t i = 0; i < arrivals->count; i++) {
        uint32_t node = arrivals->items[i];
        if (i + 16 < arrivals->count)
            weft_prefetch(&scene->links[arrivals->items[i + 16]]);
        if (i < first_called_in && weft_list_dismiss(scene, node))
            continue;
        has_global_z |= scene->links[node].global_z != 0;
        if (!in_tree_order)
            list->pairs.items[kept] = (weft_sort_pair){scene->links[node].order, node};
        arrivals->items[kept++] = node;
    }
    arrivals->count = kept;
    list->pairs.count = in_tree_order ? 0 : kept;
    return sort_pairs_into_arrivals(list) && (!has_global_z || sort_by_global_z(scene));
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

/* The arrivals that have no seat yet. */
typedef struct line {
    const uint32_t *next, *end;
} line;

static uint32_t count_before(const weft_scene *scene, line waiting, uint32_t node)
{
    const uint32_t *low = waiting.next, *high = waiting.end;
    while (low < high) {
        const uint32_t *middle = low + (high - low) / 2;
        if (precedes(scene, *middle, node))
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)(low - waiting.next);
}

/* Seats `count` arrivals after everything in `out`. Appending does not spoil a retained segment. */
static bool append(weft_scene *scene, weft_segments *out, line *waiting, uint32_t count)
{
    weft_segment *last = out->count ? *weft_array_last(out) : NULL;
    uint32_t fitting = 0;
    while (last && fitting < count && last->nodes.count + fitting < WEFT_SEGMENT_SEATS &&
           !(last->retained && weft_node_has_flag(scene, waiting->next[fitting],
                                                  WEFT_NODE_VOLATILE | WEFT_NODE_OWN_LAYERS)))
        fitting++;
    const uint32_t *nodes = waiting->next;
    waiting->next += count;
    scene->render->list->wants_review |= fitting < count;
    return (!fitting || weft_segment_seat(scene, last, nodes, fitting)) &&
           weft_segments_seat(scene, out, nodes + fitting, count - fitting, false);
}

/* Where `node` belongs among the first `end` seats. */
static uint32_t position_among(const weft_scene *scene, const uint32_t *seats, uint32_t end,
                               uint32_t node)
{
    uint32_t low = 0;
    while (low < end) {
        uint32_t middle = low + (end - low) / 2, taken = middle;
        while (taken < end && !seats[taken])
            taken++;
        if (taken < end && precedes(scene, seats[taken], node))
            low = taken + 1;
        else
            end = middle;
    }
    return low;
}

/* For a few arrivals in a streamed segment that has room: the others only shift up. */
static bool insert(weft_scene *scene, weft_segment *segment, line *waiting, uint32_t count)
{
    if (!weft_array_make_room(&segment->nodes, count))
        return false;
    weft_node_drawable *pictures = scene->drawables;
    uint32_t *seats = segment->nodes.items, end = segment->nodes.count;
    const uint32_t first_seat = segment->number << WEFT_SEAT_BITS;
    for (uint32_t shift = count; shift > 0; shift--) {
        uint32_t node = waiting->next[shift - 1],
                 position = position_among(scene, seats, end, node);
        for (; end > position; end--) {
            uint32_t moved = seats[end - 1 + shift] = seats[end - 1];
            pictures[moved].seat = first_seat + end - 1 + shift;
        }
        seats[end + shift - 1] = node;
        pictures[node].seat = first_seat + end + shift - 1;
    }
    pictures[0].seat = WEFT_NO_SEAT; /* a vacancy is node 0 */
    segment->nodes.count += count;
    segment->uniform_count = end < segment->uniform_count ? end : segment->uniform_count;
    waiting->next += count;
    return true;
}

static bool interleave(weft_scene *scene, weft_segments *out, weft_segment *segment, line *waiting,
                       uint32_t count)
{
    weft_indices *merged = &scene->render->list->nodes;
    const uint32_t *end = waiting->next + count;
    merged->count = 0;
    if (!weft_array_reserve(merged, segment->nodes.count + count))
        return false;
    weft_segment_thaw(scene, segment, scene->render->list->region_moved ? 0 : *waiting->next);
    for (uint32_t i = 0; i < segment->nodes.count; i++) {
        uint32_t node = segment->nodes.items[i];
        weft_prefetch(&scene->links[weft_prefetch_nodes(scene, &segment->nodes, i)]);
        if (!node || (scene->render->list->region_moved && weft_list_dismiss(scene, node)))
            continue;
        for (; waiting->next < end && precedes(scene, *waiting->next, node); waiting->next++) {
            if (end - waiting->next > 16)
                weft_prefetch(&scene->links[waiting->next[16]]);
            merged->items[merged->count++] = *waiting->next;
        }
        merged->items[merged->count++] = node;
    }
    while (waiting->next < end)
        merged->items[merged->count++] = *waiting->next++;
    weft_segment_close(scene->render->list, segment);
    return weft_segments_seat(scene, out, merged->items, merged->count, false);
}

static bool pass_segment(weft_scene *scene, weft_segments *out, weft_segment *segment,
                         line *waiting)
{
    if (waiting->next == waiting->end)
        return weft_array_push(out, segment);
    /* Arrivals between a retained and a streamed segment join the streamed one. */
    bool follows_retained = !out->count || (*weft_array_last(out))->retained;
    if ((segment->retained || !follows_retained) &&
        !append(scene, out, waiting, count_before(scene, *waiting, first_node(segment))))
        return false;
    uint32_t within = count_before(scene, *waiting, last_node(segment));
    if (!within)
        return weft_array_push(out, segment);
    if (segment->retained || scene->render->list->region_moved ||
        within > segment->nodes.count / 8 || segment->nodes.count + within > WEFT_SEGMENT_SEATS)
        return interleave(scene, out, segment, waiting, within);
    return insert(scene, segment, waiting, within) && weft_array_push(out, segment);
}

static bool merge(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    line waiting = {list->arrivals.items, list->arrivals.items + list->arrivals.count};
    weft_segments *out = &list->next_segments;
    out->count = 0;
    for (uint32_t i = 0; i < list->segments.count; i++) {
        if (!pass_segment(scene, out, list->segments.items[i], &waiting))
            return false;
    }
    if (!append(scene, out, &waiting, (uint32_t)(waiting.end - waiting.next)))
        return false;
    weft_list_adopt_next(list);
    return true;
}

bool weft_list_admit(weft_scene *scene, bool in_tree_order)
{
    weft_draw_list *list = scene->render->list;
    bool ok = !list->arrivals.count || (line_up(scene, in_tree_order) && merge(scene));
    /* Keep room for a screenful, but not for the whole world that a rebuild passes through here. */
    const uint32_t usual = list->arrivals.count + WEFT_SEGMENT_SEATS / 2;
    weft_array_recycle(&list->arrivals, usual);
    weft_array_recycle(&list->pairs, usual);
    weft_array_recycle(&list->spare_pairs, usual);
    return ok;
}
