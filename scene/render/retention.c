/* Now and then the streamed segments are reviewed: what is still and out of the region is parked,
 * calm stretches are retained, and the rest goes on streaming. Reviews are rationed, so a scene
 * that defeats retention costs little more than one that never tried it. */
#include "emit.h"

enum {
    RESTLESS_FRAMES = 4, /* a node that changed this recently is not still, */
    FICKLE_FRAMES = 120, /* nor is one that spoiled a buffer and changed this recently */

    BLOCK = 64,          /* nodes that are judged together */
    SHORTEST_CALM = 512, /* nodes; a shorter stretch is not worth the draws that it adds */

    REVIEW_INTERVAL = 16, /* frames, when nothing calls for one */
    REVIEW_COST = 12,     /* frames in which one that was called for is paid off */
    MAX_REVIEW_DEBT = 5 * REVIEW_COST,
    MAX_BACKOFF = 2 /* doublings of the interval while what is retained keeps being spoiled */
};

/* 0 for a still node, 1 for one that could be patched, and BLOCK for one that could not. */
static inline uint16_t unrest(const weft_scene *scene, uint32_t node)
{
    const weft_node_state *state = &scene->states[node];
    uint16_t age = (uint16_t)(scene->stamp - state->stamp);
    if (state->flags & WEFT_NODE_UNSTABLE && age < FICKLE_FRAMES)
        return BLOCK;
    return age >= RESTLESS_FRAMES ? 0 : state->flags & WEFT_NODE_QUAD ? 1 : BLOCK;
}

static inline bool dismiss(weft_scene *scene, uint32_t node)
{
    weft_draw_list *list = scene->render->list;
    uint32_t seat = WEFT_NO_SEAT;
    if (!weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE)) {
        if (!list->parks || weft_node_has_flag(scene, node, WEFT_NODE_OWN_LAYERS))
            return false;
        weft_box box = weft_node_box(scene, node);
        if (weft_box_overlaps(box, weft_box_query(list->region)) ||
            !weft_parking_add(&list->parking, node, box))
            return false;
        seat = WEFT_PARKED;
        list->parked_count++;
    }
    scene->drawables[node].seat = seat;
    weft_node_set_flags(scene, node, WEFT_NODE_UNTRACKED, false);
    return true;
}

bool weft_list_dismiss(weft_scene *scene, uint32_t node)
{
    return !unrest(scene, node) && dismiss(scene, node);
}

/* Moves the segment's nodes that stay to the list's working array, and sums their unrest by block.
 */
static bool gather(weft_scene *scene, const weft_segment *segment)
{
    weft_draw_list *list = scene->render->list;
    if (!weft_array_make_room(&list->nodes, segment->nodes.count) ||
        !weft_array_reserve(&list->unrest, list->nodes.capacity / BLOCK + 1))
        return false;
    uint32_t *out = list->nodes.items, count = list->nodes.count;
    for (uint32_t i = 0; i < segment->nodes.count; i++) {
        uint32_t node = segment->nodes.items[i];
        uint16_t weight = unrest(scene, node);
        weft_prefetch_nodes(scene, &segment->nodes, i);
        if (!node || (!weight && dismiss(scene, node)))
            continue;
        if (!weight)
            weft_node_set_flags(scene, node, WEFT_NODE_UNSTABLE, false);
        if (count % BLOCK == 0)
            list->unrest.items[count / BLOCK] = 0;
        if (weft_node_has_flag(scene, node, WEFT_NODE_VOLATILE | WEFT_NODE_OWN_LAYERS))
            weight = BLOCK;
        list->unrest.items[count / BLOCK] += weight;
        out[count++] = node;
    }
    list->nodes.count = count;
    return true;
}

/* Where the calm that starts at node `first`, the first of a block, ends. */
static uint32_t end_of_calm(const weft_draw_list *list, uint32_t first)
{
    while (list->retains && first < list->nodes.count) {
        uint32_t size = list->nodes.count - first < BLOCK ? list->nodes.count - first : BLOCK;
        if (list->unrest.items[first / BLOCK] > size / 8)
            break;
        first += size;
    }
    return first;
}

/* Seats the gathered nodes anew. */
static bool cut(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    const uint32_t *nodes = list->nodes.items, count = list->nodes.count;
    uint32_t seated = 0;
    for (uint32_t first = 0; first < count;) {
        uint32_t end = end_of_calm(list, first);
        if (end - first >= SHORTEST_CALM || end - first == count) {
            if (!weft_segments_seat(scene, &list->next_segments, nodes + seated, first - seated,
                                    false) ||
                !weft_segments_seat(scene, &list->next_segments, nodes + first, end - first, true))
                return false;
            seated = end;
        }
        first = end + BLOCK;
    }
    list->nodes.count = 0;
    return seated == count ||
           weft_segments_seat(scene, &list->next_segments, nodes + seated, count - seated, false);
}

static uint32_t occupancy(const weft_segment *segment)
{
    return segment->nodes.count - segment->vacancies;
}

/* A retained segment is reviewed too once it is a fifth vacant, or would fit in one draw with its
 * neighbour. */
static void thaw_fragments(weft_scene *scene)
{
    weft_segment *previous = NULL;
    for (uint32_t i = 0; i < scene->render->list->segments.count; i++) {
        weft_segment *segment = scene->render->list->segments.items[i];
        bool would_fit = segment->retained && previous && previous->retained &&
                         occupancy(previous) + occupancy(segment) <= WEFT_SEGMENT_SEATS;
        if (would_fit)
            weft_segment_thaw(scene, previous, 0);
        if (would_fit || segment->vacancies > segment->nodes.count / 5)
            weft_segment_thaw(scene, segment, 0);
        previous = segment;
    }
}

/* A sample of a large streamed segment tells whether any of it could be calm. */
static bool needs_review(const weft_scene *scene, const weft_segment *segment)
{
    if (segment->retained)
        return false;
    if (segment->nodes.count < WEFT_SEGMENT_SEATS / 2 ||
        segment->vacancies > segment->nodes.count / 8)
        return true;
    uint32_t still = 0;
    for (uint32_t i = 0; i < segment->nodes.count; i += BLOCK - 1)
        still += !unrest(scene, segment->nodes.items[i]);
    return still >= SHORTEST_CALM / BLOCK / 2;
}

static bool review(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    thaw_fragments(scene);
    list->next_segments.count = list->nodes.count = 0;
    for (uint32_t first = 0, end; first < list->segments.count; first = end + 1) {
        weft_segment **segments = list->segments.items;
        for (end = first; end < list->segments.count && needs_review(scene, segments[end]); end++) {
            if (!gather(scene, segments[end]))
                return false;
        }
        /* Backwards, so that each is opened again for the stretch that its arrays have grown to. */
        for (uint32_t i = end; i-- > first;)
            weft_segment_close(list, segments[i]);
        if (!cut(scene) ||
            (end < list->segments.count && !weft_array_push(&list->next_segments, segments[end])))
            return false;
    }
    weft_list_adopt_next(list);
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
    if (list->retained_in_vain)
        list->review_backoff += list->review_backoff < MAX_BACKOFF;
    else
        list->review_backoff = 0;
    list->retained_in_vain = false;
    bool ok = review(scene);
    list->wants_review = false;
    return ok;
}
