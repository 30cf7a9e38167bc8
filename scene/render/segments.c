/* Segments, their draw slots, and what a node's change does to its slot. */
#include "emit.h"

enum {
    /* A cached list that is invalidated within this many frames was not worth building. */
    SHORT_LIFE = 24
};

weft_segment *weft_segment_open(weft_draw_list *list)
{
    if (list->spare.count)
        return list->spare.items[--list->spare.count];
    if (list->numbered.count + 2 >= UINT32_MAX >> WEFT_SLOT_BITS) {
        weft_report(WEFT_ERROR_LIMIT, "the draw list has too many segments");
        return NULL;
    }
    /* With room for every segment among the spares, closing one cannot fail. */
    if (!weft_array_make_room(&list->numbered, 1) ||
        !weft_array_reserve(&list->spare, list->numbered.count + 1))
        return NULL;
    weft_segment *segment = weft_allocate(1, sizeof *segment);
    if (segment) {
        list->numbered.items[list->numbered.count++] = segment;
        segment->list = list;
        segment->number = list->numbered.count;
    }
    return segment;
}

void weft_segment_close(weft_draw_list *list, weft_segment *segment)
{
    segment->nodes.count = segment->quads.count = segment->vacancies = segment->patches = 0;
    segment->uniform_count = segment->material = 0;
    segment->retained = false;
    list->spare.items[list->spare.count++] = segment;
}

bool weft_segment_append(weft_scene *scene, weft_segment *segment, const uint32_t *nodes,
                         uint32_t count)
{
    if (!weft_array_make_room(&segment->nodes, count))
        return false;
    uint32_t draw_slot = segment->number << WEFT_SLOT_BITS | segment->nodes.count;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 16 < count)
            weft_prefetch(&scene->drawables[nodes[i + 16]]);
        segment->nodes.items[segment->nodes.count++] = nodes[i];
        scene->drawables[nodes[i]].draw_slot = draw_slot++;
        if (segment->retained)
            weft_node_set_flags(scene, nodes[i], WEFT_NODE_UNTRACKED, false);
    }
    return true;
}

bool weft_segments_append(weft_scene *scene, weft_segments *out, const uint32_t *nodes,
                          uint32_t count, bool retained)
{
    for (uint32_t done = 0; done < count; done += WEFT_SEGMENT_SLOTS) {
        weft_segment *segment =
            weft_array_make_room(out, 1) ? weft_segment_open(scene->render->list) : NULL;
        if (!segment)
            return false;
        out->items[out->count++] = segment;
        segment->retained = retained;
        uint32_t share = count - done < WEFT_SEGMENT_SLOTS ? count - done : WEFT_SEGMENT_SLOTS;
        if (!weft_segment_append(scene, segment, nodes + done, share))
            return false;
    }
    return true;
}

void weft_segment_invalidate(weft_scene *scene, weft_segment *segment, uint32_t cause)
{
    if (!segment->retained)
        return;
    if (cause && (uint16_t)(scene->stamp - segment->baked_at) < SHORT_LIFE) {
        segment->list->was_invalidated_early = true;
        weft_node_set_flags(scene, cause, WEFT_NODE_UNSTABLE, true);
        scene->states[cause].stamp = scene->stamp;
    }
    segment->retained = false;
    segment->quads.count = 0;
    segment->list->wants_review = true;
}

static void vacate(weft_scene *scene, weft_draw_list *list, uint32_t draw_slot)
{
    if (draw_slot == WEFT_SLOT_CULLED) {
        list->culled_count--;
    } else if (draw_slot != WEFT_NO_SLOT && draw_slot != WEFT_SLOT_PENDING) {
        weft_segment *segment = weft_segment_at(list, draw_slot);
        if (weft_slot_position(draw_slot) >= segment->nodes.count)
            return; /* the list was cleared after a failure, and awaits rebuilding */
        segment->nodes.items[weft_slot_position(draw_slot)] = 0;
        segment->vacancies++;
        if (segment->retained && !scene->must_rebuild &&
            !weft_array_push(&list->vacated, draw_slot))
            scene->must_rebuild = true;
    }
}

void weft_list_remove(weft_scene *scene, uint32_t node)
{
    weft_draw_list *list = weft_list_of(scene, node);
    uint32_t draw_slot = scene->drawables[node].draw_slot;
    list->changed = scene->pass + 1; /* the next pass; or this one too, if it is under way */
    scene->drawables[node].draw_slot = WEFT_NO_SLOT;
    weft_node_set_flags(scene, node, WEFT_NODE_UNTRACKED, false);
    if (weft_node_has_flag(scene, node, WEFT_NODE_IN_BATCH))
        weft_batch_invalidate(scene, weft_batch_around(scene, node));
    else
        vacate(scene, list, draw_slot);
}

void weft_lists_apply_removals(weft_scene *scene)
{
    for (uint32_t i = 0; scene->has_removals && i < scene->groups.count; i++) {
        weft_render_group *group = scene->groups.items[i];
        weft_indices *slots = &group->removed_slots;
        if (group->has_removals && group->list) {
            group->list->changed = scene->pass + 1;
            for (uint32_t k = 0; k < slots->count; k++)
                vacate(scene, group->list, slots->items[k]);
        }
        group->has_removals = false;
        weft_array_recycle(slots, slots->count + WEFT_SEGMENT_SLOTS / 4);
    }
    scene->has_removals = false;
}

static uint32_t quad_at(const weft_segment *segment, uint32_t position)
{
    return position < segment->quads.count ? segment->quads.items[position] : WEFT_NO_QUAD;
}

static void patch(weft_scene *scene, weft_segment *segment, uint32_t node)
{
    /* A patch costs about four times as much as streaming a sprite. */
    if (++segment->patches > segment->nodes.count / 4) {
        weft_segment_invalidate(scene, segment, 0);
        return;
    }
    uint32_t index = quad_at(segment, weft_slot_position(scene->drawables[node].draw_slot));
    weft_packed_quad quad = weft_node_quad(scene, node);
    if (index == WEFT_NO_QUAD || !weft_node_has_flag(scene, node, WEFT_NODE_QUAD) ||
        !weft_cached_list_set_quad(segment->cached_list, index, scene->drawables[node].material,
                                   &quad))
        weft_segment_invalidate(scene, segment, node);
}

/* A segment is no longer known to be uniform once one of its nodes differs from the rest. */
static void check_uniformity(const weft_scene *scene, const weft_draw_list *list, uint32_t node)
{
    uint32_t draw_slot = scene->drawables[node].draw_slot;
    if (draw_slot == WEFT_NO_SLOT || draw_slot >= WEFT_SLOT_PENDING ||
        weft_node_has_flag(scene, node, WEFT_NODE_IN_BATCH))
        return;
    weft_segment *segment = weft_segment_at(list, draw_slot);
    if (!weft_is_plain_quad(&scene->states[node]) ||
        scene->drawables[node].material != segment->material)
        segment->uniform_count = segment->material = 0;
}

bool weft_list_apply_change(weft_scene *scene, uint32_t node)
{
    if (!weft_node_has_flag(scene, node, WEFT_NODE_DRAWS))
        return true;
    weft_draw_list *list = weft_list_of(scene, node);
    list->changed = list->changed > scene->pass ? list->changed : scene->pass;
    if (scene->has_material_changes || weft_node_has_flag(scene, node, WEFT_NODE_INVISIBLE))
        check_uniformity(scene, list, node);
    if (weft_node_has_flag(scene, node, WEFT_NODE_UNTRACKED))
        return true;
    uint32_t *draw_slot = &scene->drawables[node].draw_slot;
    if (weft_node_has_flag(scene, node, WEFT_NODE_IN_BATCH)) {
        uint32_t batch = weft_batch_around(scene, node);
        weft_class_of(scene, batch)->batch->update(scene, batch, node);
    } else if (*draw_slot == WEFT_NO_SLOT || *draw_slot == WEFT_SLOT_CULLED) {
        list->culled_count -= *draw_slot == WEFT_SLOT_CULLED;
        *draw_slot = WEFT_SLOT_PENDING;
        return weft_array_push(&list->pending, node);
    } else if (*draw_slot != WEFT_SLOT_PENDING && weft_segment_at(list, *draw_slot)->retained) {
        patch(scene, weft_segment_at(list, *draw_slot), node);
    } else if (*draw_slot != WEFT_SLOT_PENDING &&
               !weft_node_has_flag(scene, node, WEFT_NODE_BRANCH)) {
        weft_node_set_flags(scene, node, WEFT_NODE_UNTRACKED, true);
    }
    return true;
}

void weft_list_compact(weft_scene *scene, weft_draw_list *list)
{
    for (uint32_t i = 0; i < list->vacated.count; i++) {
        weft_segment *segment = weft_segment_at(list, list->vacated.items[i]);
        uint32_t quad = quad_at(segment, weft_slot_position(list->vacated.items[i]));
        if (quad == WEFT_NO_QUAD)
            weft_segment_invalidate(scene, segment, 0);
        else
            weft_cached_list_blank_quad(segment->cached_list, quad);
    }
    weft_array_recycle(&list->vacated, list->vacated.count);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->segments.count; i++) {
        weft_segment *segment = list->segments.items[i];
        segment->patches = 0;
        if (segment->vacancies == segment->nodes.count)
            weft_segment_close(list, segment);
        else
            list->segments.items[kept++] = segment;
    }
    list->segments.count = kept;
}
