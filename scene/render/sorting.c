/* Keeps a list's active members in draw order. Those that are new or out of place are sorted among
 * themselves, and merged into the segments where they belong. Other segments are not touched. */
#include "render_state.h"

enum {
    /* In nodes. A new segment is left some room, and a light one joins the one before it. */
    FULL_WEIGHT = WEFT_MAX_SEGMENT_NODES / 8 * 7,
    LIGHT_WEIGHT = WEFT_MAX_SEGMENT_NODES / 8,
    PREFETCH_DISTANCE = 16,
    MAX_LINEAR_GAP = 48 /* members between two incoming ones, up to which a scan beats a search */
};

WEFT_ALWAYS_INLINE void prefetch_key(const weft_scene *scene, uint32_t node)
{
    weft_prefetch(&scene->links[node]);
    weft_prefetch(&scene->states[node]);
}

static bool take_misplaced(weft_scene *scene, weft_segment *segment)
{
    weft_members *incoming = &scene->render->lists.incoming;
    if (!weft_segment_stash(scene, segment) ||
        !weft_array_make_room(incoming, segment->members.count))
        return false;
    weft_member *members = segment->members.items, *out = incoming->items + incoming->count;
    for (uint32_t i = 0; i < segment->members.count; i++) {
        bool is_taken = members[i].is_misplaced && members[i].node;
        *out = members[i];
        out->is_misplaced = false;
        out += is_taken;
        members[i].node = is_taken ? 0 : members[i].node;
    }
    segment->vacancies += (uint32_t)(out - incoming->items) - incoming->count;
    incoming->count = (uint32_t)(out - incoming->items);
    segment->has_misplaced = false;
    return true;
}

static bool sort_by_arrival(weft_scene *scene, weft_sort_pair *pairs, uint32_t count)
{
    weft_lists *lists = &scene->render->lists;
    const uint64_t key = pairs->key;
    if (!weft_array_reserve(&lists->ties, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        lists->ties.items[i] = (weft_sort_pair){
            scene->links[lists->incoming.items[pairs[i].value].node].arrival, pairs[i].value};
    lists->ties.count = count;
    if (!weft_sort(&lists->ties, &lists->spare_pairs))
        return false;
    for (uint32_t i = 0; i < count; i++)
        pairs[i] = (weft_sort_pair){key, lists->ties.items[i].value};
    return true;
}

/* Leaves the keys and indices of the incoming members in `pairs`, in draw order. */
static bool sort_incoming(weft_scene *scene)
{
    weft_lists *lists = &scene->render->lists;
    const weft_member *incoming = lists->incoming.items;
    const uint32_t count = lists->incoming.count;
    if (!weft_array_reserve(&lists->pairs, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch_key(scene, incoming[i + PREFETCH_DISTANCE].node);
        lists->pairs.items[i] = (weft_sort_pair){weft_sibling_key(scene, incoming[i].node), i};
    }
    lists->pairs.count = count;
    if (!weft_sort(&lists->pairs, &lists->spare_pairs))
        return false;
    for (uint32_t first = 0, end; first < count; first = end) {
        weft_sort_pair *pairs = lists->pairs.items;
        for (end = first + 1; end < count && pairs[end].key == pairs[first].key;)
            end++;
        if (end - first > 1 && !sort_by_arrival(scene, pairs + first, end - first))
            return false;
    }
    return true;
}

/* Whether an incoming member is drawn before `node`. */
static inline bool precedes(const weft_scene *scene, weft_sort_pair pair, uint32_t node)
{
    uint64_t key = weft_sibling_key(scene, node);
    uint32_t incoming = scene->render->lists.incoming.items[pair.value].node;
    return pair.key != key ? pair.key < key
                           : scene->links[incoming].arrival < scene->links[node].arrival;
}

/* The end of the sorted incoming members, from `first` on, that come before a segment's last. */
static uint32_t end_of_share(const weft_scene *scene, const weft_segment *segment, uint32_t first)
{
    const weft_sort_pairs *pairs = &scene->render->lists.pairs;
    uint32_t last = segment->members.count, end = pairs->count;
    if (first == end || segment->vacancies == last)
        return first;
    while (!segment->members.items[last - 1].node)
        last--;
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (precedes(scene, pairs->items[middle], segment->members.items[last - 1].node))
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* How many of `count` sorted members come before an incoming one. It gallops back from the end. */
static uint32_t count_before(const weft_scene *scene, const weft_member *members, uint32_t count,
                             weft_sort_pair pair, uint32_t step)
{
    uint32_t low = 0;
    for (; step <= count; step *= 2) {
        if (!precedes(scene, pair, members[count - step].node)) {
            low = count - step + 1;
            break;
        }
        count -= step;
    }
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (precedes(scene, pair, members[middle].node))
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* The same by a scan, which can fetch ahead. */
static uint32_t scan_back(const weft_scene *scene, const weft_member *members, uint32_t count,
                          weft_sort_pair pair)
{
    const uint32_t incoming = scene->render->lists.incoming.items[pair.value].node;
    const weft_node_links *links = scene->links, own = links[incoming];
    const bool has_y = weft_node_has_flag(scene, incoming, WEFT_NODE_Y_SORTED);
    for (; count; count--) {
        uint32_t node = members[count - 1].node;
        if (count > 2 * PREFETCH_DISTANCE)
            weft_prefetch(&links[members[count - 1 - 2 * PREFETCH_DISTANCE].node]);
        if (!(has_y                    ? precedes(scene, pair, node)
              : own.z != links[node].z ? own.z < links[node].z
                                       : own.arrival < links[node].arrival))
            break;
    }
    return count;
}

/* Finds the same for each of a segment's incoming members, in `found`, by guessing that siblings
 * are in the order of their rows, as in a level that was loaded at once. Only the keys on either
 * side of a guess are read, and they can be fetched ahead. Returns false if a guess is wrong. */
static bool guess_by_row(const weft_scene *scene, const weft_member *members, uint32_t count,
                         const weft_sort_pair *pairs, uint32_t pair_count)
{
    const weft_lists *lists = &scene->render->lists;
    uint32_t *before = lists->found.items;
    for (uint32_t i = 0, at = 0, last = 0; i < pair_count; before[i++] = at) {
        uint32_t node = lists->incoming.items[pairs[i].value].node;
        if (node < last)
            return false;
        while (at < count && members[at].node < node)
            at++;
        prefetch_key(scene, last = node);
        prefetch_key(scene, at < count ? members[at].node : node);
        prefetch_key(scene, at ? members[at - 1].node : node);
    }
    for (uint32_t i = 0; i < pair_count; i++) {
        if ((before[i] < count && !precedes(scene, pairs[i], members[before[i]].node)) ||
            (before[i] && precedes(scene, pairs[i], members[before[i] - 1].node)))
            return false;
    }
    return true;
}

static uint32_t search(const weft_scene *scene, const weft_member *members, uint32_t count,
                       weft_sort_pair pair, uint32_t gap)
{
    if (!count || !precedes(scene, pair, members[count - 1].node))
        return count;
    return gap > MAX_LINEAR_GAP ? count_before(scene, members, count - 1, pair, gap / 2)
                                : scan_back(scene, members, count - 1, pair);
}

/* Leaves the segment's members and its share of the incoming ones in `merged`. */
static bool merge_share(weft_scene *scene, const weft_segment *segment, uint32_t first,
                        uint32_t end)
{
    weft_lists *lists = &scene->render->lists;
    if (!weft_array_reserve(&lists->merged, segment->members.count + (end - first) + 1) ||
        !weft_array_reserve(&lists->found, end - first))
        return false;
    weft_member *members = lists->merged.items;
    uint32_t count = 0;
    for (uint32_t i = 0; segment->vacancies < segment->members.count && i < segment->members.count;
         i++) {
        members[count] = segment->members.items[i];
        count += members[count].node != 0;
    }
    lists->merged.count = count + (end - first);
    const bool is_guessed =
        count && first < end &&
        guess_by_row(scene, members, count, lists->pairs.items + first, end - first);
    for (uint32_t left = end - first; left; left--) {
        weft_sort_pair pair = lists->pairs.items[first + left - 1];
        uint32_t before = is_guessed ? lists->found.items[left - 1]
                                     : search(scene, members, count, pair, count / left);
        if (before < count)
            memmove(members + before + left, members + before, (count - before) * sizeof *members);
        members[before + left - 1] = lists->incoming.items[pair.value];
        count = before;
    }
    return true;
}

static bool append(weft_scene *scene, weft_draw_list *list, uint32_t number,
                   const weft_member *members, uint32_t count)
{
    weft_segment *segment = &list->segments.items[number];
    if (!weft_segment_stash(scene, segment) || !weft_array_make_room(&segment->members, count))
        return false;
    uint32_t slot = weft_slot_make(WEFT_ACTIVE, list->side,
                                   number << WEFT_POSITION_BITS | segment->members.count);
    memcpy(segment->members.items + segment->members.count, members, count * sizeof *members);
    segment->members.count += count;
    for (uint32_t i = 0; i < count; i++) {
        scene->draw_slots[members[i].node] = slot + i;
        segment->weight += members[i].count;
    }
    return true;
}

/* An empty segment, which comes next in the new order. */
static bool open_segment(weft_lists *lists, weft_draw_list *list, bool needs_sweep)
{
    if (!list->spare.count && !(weft_array_push(&list->spare, list->segments.count) &&
                                weft_array_push(&list->segments, (weft_segment){0})))
        return false;
    uint32_t number = list->spare.items[--list->spare.count];
    list->segments.items[number].needs_sweep = needs_sweep;
    return weft_array_push(&lists->order, number);
}

/* How many of the members come to no more than this weight. */
static uint32_t count_within(const weft_member *members, uint32_t count, uint32_t weight)
{
    uint32_t taken = 0;
    for (; taken < count && members[taken].count <= weight; taken++)
        weight -= members[taken].count;
    return taken;
}

/* Puts the merged members in segments at the end of the new order. If they fit in one, that is the
 * one that was released last, which so keeps its place on the GPU. */
static bool distribute(weft_scene *scene, weft_draw_list *list, bool needs_sweep)
{
    weft_lists *lists = &scene->render->lists;
    const weft_member *members = lists->merged.items;
    uint32_t left = lists->merged.count;
    weft_segment *last =
        lists->order.count ? &list->segments.items[*weft_array_last(&lists->order)] : NULL;
    if (left && last && last->weight + last->vacancies <= WEFT_MAX_SEGMENT_NODES - LIGHT_WEIGHT &&
        count_within(members, left, LIGHT_WEIGHT) == left) {
        last->needs_sweep |= needs_sweep;
        return append(scene, list, *weft_array_last(&lists->order), members, left);
    }
    for (uint32_t count; left; members += count, left -= count) {
        count = count_within(members, left, WEFT_MAX_SEGMENT_NODES);
        count = count < left ? count_within(members, left, FULL_WEIGHT) : count;
        if (!open_segment(lists, list, needs_sweep) ||
            !append(scene, list, *weft_array_last(&lists->order), members, count))
            return false;
    }
    return true;
}

static bool rewrite(weft_scene *scene, weft_draw_list *list, uint32_t number, uint32_t first,
                    uint32_t end)
{
    weft_segment *segment = &list->segments.items[number];
    if (!weft_segment_stash(scene, segment) || !merge_share(scene, segment, first, end))
        return false;
    segment->members.count = segment->vacancies = segment->weight = 0;
    return weft_array_push(&list->spare, number) && distribute(scene, list, segment->needs_sweep);
}

/* Whether the incoming members all come after the others, as new nodes usually do. */
static bool only_appends(const weft_scene *scene, const weft_draw_list *list)
{
    const weft_segment *last =
        list->order.count ? weft_list_segment(list, list->order.count - 1) : NULL;
    return !last || (last->vacancies < last->members.count && !end_of_share(scene, last, 0));
}

/* A segment is closed up once more than one in this many of its places are vacant. Closing one up
 * moves the entries of all that follow it on the GPU, so most wait for the list to be sparse. */
static uint32_t vacancy_limit(const weft_draw_list *list)
{
    uint32_t places = 0, vacancies = 0;
    for (uint32_t i = 0; i < list->order.count; i++) {
        places += weft_list_segment(list, i)->members.count;
        vacancies += weft_list_segment(list, i)->vacancies;
    }
    return vacancies > places / 4 ? 16 : 2;
}

static bool merge_segments(weft_scene *scene, weft_draw_list *list)
{
    weft_lists *lists = &scene->render->lists;
    const bool appends = only_appends(scene, list);
    const uint32_t limit = vacancy_limit(list);
    bool ok = true;
    lists->order.count = 0;
    for (uint32_t i = 0, first = 0, end; ok && i < list->order.count; i++, first = end) {
        const weft_segment *segment = weft_list_segment(list, i);
        end = appends                      ? 0
              : i + 1 == list->order.count ? lists->pairs.count
                                           : end_of_share(scene, segment, first);
        ok = first == end && segment->vacancies <= segment->members.count / limit
                 ? weft_array_push(&lists->order, list->order.items[i])
                 : rewrite(scene, list, list->order.items[i], first, end);
    }
    return ok && (!appends || (merge_share(scene, &(weft_segment){0}, 0, lists->pairs.count) &&
                               distribute(scene, list, false)));
}

bool weft_list_merge(weft_scene *scene, weft_draw_list *list)
{
    weft_lists *lists = &scene->render->lists;
    const uint32_t old_spares = list->spare.count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < list->order.count; i++)
        ok = !weft_list_segment(list, i)->has_misplaced ||
             take_misplaced(scene, weft_list_segment(list, i));
    ok = ok && sort_incoming(scene) && merge_segments(scene, list);
    if (!ok || !weft_array_reserve(&list->order, lists->order.count))
        return false;
    for (list->order.count = 0; list->order.count < lists->order.count; list->order.count++)
        list->order.items[list->order.count] = lists->order.items[list->order.count];
    for (uint32_t i = old_spares; i < list->spare.count; i++)
        weft_segment_free(&list->segments.items[list->spare.items[i]]);
    return true;
}
