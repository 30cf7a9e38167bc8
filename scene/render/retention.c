/* From time to time the streamed segments are reviewed: static nodes outside the region are culled,
 * long runs of static nodes are retained, and the rest go on being streamed. Reviews are
 * rate-limited, so a scene that defeats retention costs little more than one that never tried it.
 */
#include "emit.h"

enum {
    STATIC_AFTER_FRAMES = 4, /* a node that changed this recently is not static, */
    UNSTABLE_FRAMES = 120,   /* nor is an unstable one that changed this recently */

    BLOCK = 64,           /* nodes that are judged together */
    MIN_STATIC_RUN = 512, /* nodes; a shorter stretch is not worth the draws that it adds */

    REVIEW_INTERVAL = 16, /* frames, when none is requested */
    REVIEW_COST = 12,     /* requested reviews come at most this many frames apart on average, */
    MAX_REVIEW_DEBT = 5 * REVIEW_COST, /* in bursts of up to five */
    MAX_BACKOFF = 2 /* doublings of the interval while cached lists keep being invalidated */
};

/* 0 for a static node, 1 for one that could be patched, and BLOCK for one that could not. */
static inline uint16_t change_cost(const weft_scene *scene, uint32_t node)
{
    const weft_node_state *state = &scene->states[node];
    uint16_t age = (uint16_t)(scene->stamp - state->stamp);
    if (state->flags & WEFT_NODE_UNSTABLE && age < UNSTABLE_FRAMES)
        return BLOCK;
    return age >= STATIC_AFTER_FRAMES ? 0 : state->flags & WEFT_NODE_QUAD ? 1 : BLOCK;
}

static inline bool try_cull(weft_scene *scene, uint32_t node)
{
    weft_draw_list *list = scene->render->list;
    uint32_t draw_slot = WEFT_NO_SLOT;
    if (!weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE)) {
        if (!list->uses_index || weft_node_has_flag(scene, node, WEFT_NODE_OWN_LAYERS))
            return false;
        weft_box box = weft_node_box(scene, node);
        if (weft_box_overlaps(box, weft_box_query(list->region)) ||
            !weft_spatial_index_add(&list->spatial_index, node, box))
            return false;
        draw_slot = WEFT_SLOT_CULLED;
        list->culled_count++;
    }
    scene->drawables[node].draw_slot = draw_slot;
    weft_node_set_flags(scene, node, WEFT_NODE_UNTRACKED, false);
    return true;
}

bool weft_list_try_cull(weft_scene *scene, uint32_t node)
{
    return !change_cost(scene, node) && try_cull(scene, node);
}

/* Moves the segment's nodes that are not culled to the list's working array, and sums their change
 * cost by block. */
static bool gather(weft_scene *scene, const weft_segment *segment)
{
    weft_draw_list *list = scene->render->list;
    if (!weft_array_make_room(&list->nodes, segment->nodes.count) ||
        !weft_array_reserve(&list->change_cost, list->nodes.capacity / BLOCK + 1))
        return false;
    uint32_t *out = list->nodes.items, count = list->nodes.count;
    for (uint32_t i = 0; i < segment->nodes.count; i++) {
        uint32_t node = segment->nodes.items[i];
        uint16_t weight = change_cost(scene, node);
        weft_prefetch_nodes(scene, &segment->nodes, i);
        if (!node || (!weight && try_cull(scene, node)))
            continue;
        if (!weight)
            weft_node_set_flags(scene, node, WEFT_NODE_UNSTABLE, false);
        if (count % BLOCK == 0)
            list->change_cost.items[count / BLOCK] = 0;
        if (weft_node_has_flag(scene, node, WEFT_NODE_VOLATILE | WEFT_NODE_OWN_LAYERS))
            weight = BLOCK;
        list->change_cost.items[count / BLOCK] += weight;
        out[count++] = node;
    }
    list->nodes.count = count;
    return true;
}

/* The end of the static run that starts at node `first`, the first of a block. */
static uint32_t end_of_static_run(const weft_draw_list *list, uint32_t first)
{
    while (list->retains && first < list->nodes.count) {
        uint32_t size = list->nodes.count - first < BLOCK ? list->nodes.count - first : BLOCK;
        if (list->change_cost.items[first / BLOCK] > size / 8)
            break;
        first += size;
    }
    return first;
}

/* Divides the gathered nodes into new segments. */
static bool partition_nodes(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    const uint32_t *nodes = list->nodes.items, count = list->nodes.count;
    uint32_t assigned = 0;
    for (uint32_t first = 0; first < count;) {
        uint32_t end = end_of_static_run(list, first);
        if (end - first >= MIN_STATIC_RUN || end - first == count) {
            if (!weft_segments_append(scene, &list->next_segments, nodes + assigned,
                                      first - assigned, false) ||
                !weft_segments_append(scene, &list->next_segments, nodes + first, end - first,
                                      true))
                return false;
            assigned = end;
        }
        first = end + BLOCK;
    }
    list->nodes.count = 0;
    return assigned == count || weft_segments_append(scene, &list->next_segments, nodes + assigned,
                                                     count - assigned, false);
}

static uint32_t occupancy(const weft_segment *segment)
{
    return segment->nodes.count - segment->vacancies;
}

/* A retained segment is reviewed too once it is a fifth vacant, or would fit in one draw with its
 * neighbour. */
static void invalidate_fragments(weft_scene *scene)
{
    weft_segment *previous = NULL;
    for (uint32_t i = 0; i < scene->render->list->segments.count; i++) {
        weft_segment *segment = scene->render->list->segments.items[i];
        bool would_fit = segment->retained && previous && previous->retained &&
                         occupancy(previous) + occupancy(segment) <= WEFT_SEGMENT_SLOTS;
        if (would_fit)
            weft_segment_invalidate(scene, previous, 0);
        if (would_fit || segment->vacancies > segment->nodes.count / 5)
            weft_segment_invalidate(scene, segment, 0);
        previous = segment;
    }
}

/* A sample of a large streamed segment tells whether any of it could be retained. */
static bool needs_review(const weft_scene *scene, const weft_segment *segment)
{
    if (segment->retained)
        return false;
    if (segment->nodes.count < WEFT_SEGMENT_SLOTS / 2 ||
        segment->vacancies > segment->nodes.count / 8)
        return true;
    uint32_t still = 0;
    for (uint32_t i = 0; i < segment->nodes.count; i += BLOCK - 1)
        still += !change_cost(scene, segment->nodes.items[i]);
    return still >= MIN_STATIC_RUN / BLOCK / 2;
}

static bool review(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    invalidate_fragments(scene);
    list->next_segments.count = list->nodes.count = 0;
    for (uint32_t first = 0, end; first < list->segments.count; first = end + 1) {
        weft_segment **segments = list->segments.items;
        for (end = first; end < list->segments.count && needs_review(scene, segments[end]); end++) {
            if (!gather(scene, segments[end]))
                return false;
        }
        /* In reverse, so that each is reused for the run that its arrays have already grown to fit.
         */
        for (uint32_t i = end; i-- > first;)
            weft_segment_close(list, segments[i]);
        if (!partition_nodes(scene) ||
            (end < list->segments.count && !weft_array_push(&list->next_segments, segments[end])))
            return false;
    }
    weft_list_swap_segments(list);
    return true;
}

bool weft_list_review(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    list->review_debt -= list->review_debt > 0;
    bool earned = list->wants_review && list->review_backoff < 2 &&
                  list->review_debt + REVIEW_COST <= MAX_REVIEW_DEBT;
    if (++list->frames_since_review < (uint32_t)REVIEW_INTERVAL << list->review_backoff && !earned)
        return true;
    list->review_debt += earned ? REVIEW_COST : 0;
    list->frames_since_review = 0;
    if (list->was_invalidated_early)
        list->review_backoff += list->review_backoff < MAX_BACKOFF;
    else
        list->review_backoff = 0;
    list->was_invalidated_early = false;
    bool ok = review(scene);
    list->wants_review = false;
    return ok;
}
