/* Decides which members are active. Coming into a region is noticed at once, since that changes the
 * picture. Leaving one is noticed a little at a time, since until then it only wastes some
 * vertices.
 */
#include "render_state.h"

enum {
    LOOK_AHEAD_FRAMES = 120,
    WASTED_AREA = 12,        /* a region this many times the view's area is shrunk */
    MEMBERS_AT_ONCE = 32768, /* that one frame should have to bring in, or sweep */
    ROAMING_FRAMES = 32,     /* between two checks that a roaming member still moves */
    PREFETCH_DISTANCE = 12,
    REVIEWS_FOR_A_FIND = 8
};

/* Regions */

static weft_box with_border(weft_box view, float border, f32x4 lead)
{
    weft_rect rect = weft_box_rect(view);
    f32x4 margin = f32x4_pair(rect.width * border, rect.height * border);
    return weft_box_union(view, f32x4_sub(view, f32x4_add(lead, margin)));
}

weft_box weft_view_ahead(weft_box view, weft_box last_view, float border)
{
    weft_rect now = weft_box_rect(view), before = weft_box_rect(last_view);
    float dx = (now.x + now.width / 2) - (before.x + before.width / 2);
    float dy = (now.y + now.height / 2) - (before.y + before.height / 2);
    bool jumped = !(fabsf(dx) < now.width && fabsf(dy) < now.height);
    float x = jumped ? 0 : weft_clamp(dx * LOOK_AHEAD_FRAMES, -now.width, now.width);
    float y = jumped ? 0 : weft_clamp(dy * LOOK_AHEAD_FRAMES, -now.height, now.height);
    return with_border(view, border, f32x4_max(f32x4_make(-x, -y, x, y), f32x4_splat(0)));
}

static bool has_area(weft_box box)
{
    weft_rect rect = weft_box_rect(box);
    return rect.width >= 0 && rect.height >= 0;
}

static bool region_fits(const weft_region *region, weft_box view)
{
    if (!has_area(view))
        return !has_area(region->box);
    return weft_box_contains(region->box, view) &&
           !(weft_box_area(region->box) > WASTED_AREA * weft_box_area(view));
}

/* The more members are active, the narrower the border, so that no move brings in too many. A view
 * that has never moved gets none. */
static void move_region(weft_container *container, weft_region *region, weft_box view)
{
    uint32_t segments =
        container->lists[WEFT_BEHIND].order.count + container->lists[WEFT_IN_FRONT].order.count;
    float active = (float)segments * WEFT_MAX_SEGMENT_NODES + 1;
    float border = weft_clamp((float)MEMBERS_AT_ONCE / 4 / active, 1 / 128.0f, 1 / 16.0f);
    weft_box old = region->box;
    region->box = region->keep_box = has_area(view) ? view : WEFT_EMPTY_BOX;
    if (has_area(view) && has_area(old))
        region->box = weft_view_ahead(view, region->view.box, border);
    if (has_area(view))
        region->keep_box = with_border(region->box, 1 / 8.0f, f32x4_splat(0));
    region->has_moved = true;
    for (int side = 0; side < WEFT_SIDES && !weft_box_contains(region->keep_box, old); side++) {
        weft_draw_list *list = &container->lists[side];
        list->needs_sweep = true;
        for (uint32_t i = 0; i < list->segments.count; i++)
            list->segments.items[i].needs_sweep = true;
    }
}

/* Whether two transforms give the same lengths and angles, but for rounding. */
static bool stretches_alike(weft_node_linear m, weft_node_linear n)
{
    float x = m.a * m.a + m.b * m.b, y = m.c * m.c + m.d * m.d, tolerance = 1e-6f;
    return fabsf(n.a * n.a + n.b * n.b - x) <= tolerance * x &&
           fabsf(n.c * n.c + n.d * n.d - y) <= tolerance * y &&
           fabsf(n.a * n.c + n.b * n.d - (m.a * m.c + m.b * m.d)) <= tolerance * weft_min(x, y);
}

static bool set_region_count(weft_container *container, uint32_t count)
{
    if (!weft_array_reserve(&container->regions, count))
        return false;
    for (; container->regions.count > count; container->regions.count--)
        move_region(container, weft_array_last(&container->regions), WEFT_EMPTY_BOX);
    while (container->regions.count < count)
        container->regions.items[container->regions.count++] =
            (weft_region){.box = WEFT_EMPTY_BOX, .keep_box = WEFT_EMPTY_BOX};
    return true;
}

bool weft_container_follow(weft_scene *scene, weft_container *container,
                           const weft_list_view *views, bool *has_new_linear)
{
    uint32_t count = scene->render->cameras.count;
    *has_new_linear = count != container->regions.count;
    if (*has_new_linear && !set_region_count(container, count))
        return false;
    container->is_upright = true;
    for (uint32_t i = 0; i < count; i++) {
        weft_region *region = &container->regions.items[i];
        weft_list_view view = views[i];
        bool saw_list = region->sees_list;
        region->sees_list = view.layers & container->layers;
        region->has_moved = false;
        if (region->sees_list != saw_list)
            move_region(container, region, WEFT_EMPTY_BOX);
        if (!region_fits(region, view.box))
            move_region(container, region, view.box);
        if (view.is_upright == region->view.is_upright && view.layers == region->view.layers &&
            stretches_alike(region->view.to_pixels, view.to_pixels))
            view.to_pixels = region->view.to_pixels;
        else
            *has_new_linear = true;
        region->view = view;
        container->is_upright &= view.is_upright;
    }
    return true;
}

/* Whether the box overlaps a region that it matters to, or with `is_kept` that region's keep box.
 */
static bool is_wanted(const weft_container *container, weft_box box, bool has_layers, bool is_kept)
{
    for (uint32_t i = 0; i < container->regions.count; i++) {
        const weft_region *region = &container->regions.items[i];
        if ((region->sees_list || has_layers) &&
            weft_box_overlaps(box, weft_box_query(is_kept ? region->keep_box : region->box)))
            return true;
    }
    return false;
}

/* Changing a member's state */

static inline weft_box circle_box(const weft_scene *scene, uint32_t node, float radius)
{
    f32x4 position = f32x4_load_pair(&scene->states[node].position);
    return f32x4_sub(f32x4_mul(position, f32x4_make(1, 1, -1, -1)), f32x4_splat(radius));
}

/* It is given its draw slot when it is merged in. */
static bool add_incoming(weft_scene *scene, uint32_t node)
{
    unsigned count = weft_node_has_flag(scene, node, WEFT_NODE_BRANCH) ? 8 : 1;
    weft_member member = {node, .count = count & 255, .is_changed = true};
    weft_member_classify(scene, &member,
                         scene->render->lists.retains); /* while its row is cached */
    return weft_array_push(&scene->render->lists.incoming, member);
}

static bool add_roamer(weft_scene *scene, weft_draw_list *list, uint32_t node,
                       weft_unit_bounds unit)
{
    if (!weft_array_push(&list->roamers,
                         (weft_roamer){node & INT32_MAX, unit.has_layers, unit.radius}))
        return false;
    scene->draw_slots[node] = weft_slot_make(WEFT_ROAMING, list->side, list->roamers.count - 1);
    return true;
}

/* Takes an unlisted member out of view. What is too large for the index roams. */
static bool cull(weft_scene *scene, weft_draw_list *list, uint32_t node, weft_unit_bounds unit,
                 bool is_moving)
{
    bool is_indexed = !is_moving && has_area(unit.box) && weft_spatial_index_fits(unit.box);
    weft_unit_deactivate(scene, node, !is_indexed);
    if (!is_indexed)
        return !has_area(unit.box) || add_roamer(scene, list, node, unit);
    if (!weft_spatial_index_add(&list->indexes[unit.has_layers], node, unit.box))
        return false;
    list->indexed_bounds =
        list->indexed_count++ ? weft_box_union(list->indexed_bounds, unit.box) : unit.box;
    scene->draw_slots[node] = weft_slot_make(WEFT_INDEXED, list->side, 0);
    return true;
}

/* A moving member is judged by its circle, as it would be while it roamed. */
static bool belongs_in_view(const weft_scene *scene, const weft_container *container, uint32_t node,
                            weft_unit_bounds unit, bool is_moving, bool is_kept)
{
    weft_box box = is_moving ? circle_box(scene, node, unit.radius) : unit.box;
    return has_area(unit.box) &&
           (unit.radius == INFINITY || is_wanted(container, box, unit.has_layers, is_kept));
}

static bool place(weft_scene *scene, const weft_container *container, weft_draw_list *list,
                  uint32_t node)
{
    scene->draw_slots[node] = 0;
    if (!scene->render->lists.culls)
        return add_incoming(scene, node);
    bool is_moving = weft_node_has_flag(scene, node, WEFT_NODE_MOVED);
    /* A new sprite whose position is in view is the common case, and needs no measuring. */
    if ((scene->states[node].flags & (WEFT_NODE_QUAD | WEFT_NODE_BRANCH | WEFT_NODE_HIDDEN)) ==
            WEFT_NODE_QUAD &&
        is_wanted(container, circle_box(scene, node, 0), false, false))
        return add_incoming(scene, node);
    if (!weft_unit_divide(scene, container, node))
        return false;
    weft_unit_bounds unit = weft_unit_measure(scene, node);
    return belongs_in_view(scene, container, node, unit, is_moving, false)
               ? add_incoming(scene, node)
               : cull(scene, list, node, unit, is_moving);
}

/* Culls an active member if it has left every region, and then counts it in `culled`. */
static bool review(weft_scene *scene, const weft_container *container, weft_draw_list *list,
                   uint32_t node, bool is_moving, uint32_t *culled)
{
    unsigned may_lie_elsewhere = is_moving ? WEFT_NODE_CONTAINER : WEFT_NODE_BRANCH;
    if (!weft_node_has_flag(scene, node, may_lie_elsewhere | WEFT_NODE_HIDDEN) &&
        is_wanted(container, circle_box(scene, node, 0), false, true))
        return true;
    if (!weft_unit_divide(scene, container, node))
        return false;
    weft_unit_bounds unit = weft_unit_measure(scene, node);
    if (belongs_in_view(scene, container, node, unit, is_moving, true))
        return true;
    weft_list_remove_member(scene, node);
    ++*culled;
    return cull(scene, list, node, unit, is_moving);
}

/* One list's update */

WEFT_ALWAYS_INLINE void prefetch_row(const weft_scene *scene, uint32_t node)
{
    weft_prefetch(&scene->states[node]);
    weft_prefetch(&scene->linears[node]);
    weft_prefetch(&scene->rects[node]);
}

static bool sweep_segment(weft_scene *scene, const weft_container *container, weft_draw_list *list,
                          weft_segment *segment)
{
    const weft_member *members = segment->members.items;
    segment->needs_sweep = false;
    for (uint32_t i = 0; i < segment->members.count; i++) {
        if (i + PREFETCH_DISTANCE < segment->members.count)
            prefetch_row(scene, members[i + PREFETCH_DISTANCE].node);
        if (members[i].node &&
            !review(scene, container, list, members[i].node, false, &(uint32_t){0}))
            return false;
    }
    return true;
}

static bool sweep(weft_scene *scene, const weft_container *container, weft_draw_list *list)
{
    uint32_t swept = 0, i = 0;
    for (; i < list->order.count && swept < 2 * MEMBERS_AT_ONCE; i++) {
        weft_segment *segment = weft_list_segment(list, i);
        swept += segment->needs_sweep ? segment->weight : 0;
        if (segment->needs_sweep && !sweep_segment(scene, container, list, segment))
            return false;
    }
    list->needs_sweep = i < list->order.count;
    return true;
}

/* Takes the members that overlap `box` out of an index. With `activates` they become active, and
 * otherwise pending. */
static bool take(weft_scene *scene, const weft_container *container, weft_draw_list *list,
                 weft_spatial_index *spatial_index, weft_box box, bool activates)
{
    weft_indices *found = &scene->render->lists.found;
    found->count = 0;
    if (!spatial_index->entry_count)
        return true;
    if (!weft_spatial_index_take(spatial_index, box, found) ||
        !weft_array_make_room(&list->pending, activates ? 0 : found->count))
        return false;
    for (uint32_t i = 0; i < found->count; i++) {
        uint32_t node = found->items[i];
        uint32_t ahead =
            found->items[i + PREFETCH_DISTANCE < found->count ? i + PREFETCH_DISTANCE : i];
        weft_prefetch(&scene->draw_slots[ahead]);
        weft_prefetch(&scene->styles[ahead]);
        weft_prefetch(&scene->states[ahead]);
        if (scene->draw_slots[node] != weft_slot_make(WEFT_INDEXED, list->side, 0) ||
            weft_parent_of(scene, node) != container->node)
            continue; /* the entry is stale */
        scene->draw_slots[node] = 0;
        list->indexed_count--;
        if (!activates)
            list->pending.items[list->pending.count++] = node;
        else if (!add_incoming(scene, node))
            return false;
    }
    return true;
}

static bool take_from_indexes(weft_scene *scene, const weft_container *container,
                              weft_draw_list *list)
{
    /* Stale entries are cleared by emptying the indexes, once they outnumber the rest. */
    size_t size = list->indexes[0].entry_count + list->indexes[1].entry_count;
    for (int i = 0; i < 2 && size > 2 * (size_t)list->indexed_count + 256; i++) {
        if (!take(scene, container, list, &list->indexes[i], WEFT_INFINITE_BOX, false))
            return false;
        weft_spatial_index_free(&list->indexes[i]);
    }
    for (uint32_t i = 0; i < container->regions.count; i++) {
        const weft_region *region = &container->regions.items[i];
        for (int k = !region->sees_list; k < 2 && region->has_moved && has_area(region->box); k++) {
            if (!take(scene, container, list, &list->indexes[k], region->box, true))
                return false;
        }
    }
    return true;
}

static bool wake_roamers(weft_scene *scene, const weft_region *region, weft_draw_list *list)
{
    const f32x4 query = weft_box_query(region->box);
    for (uint32_t i = 0; i < list->roamers.count;) {
        weft_roamer roamer = list->roamers.items[i];
        if (!weft_box_overlaps(circle_box(scene, roamer.node, roamer.radius), query) ||
            !(region->sees_list || roamer.has_layers)) {
            i++;
            continue;
        }
        weft_list_remove_member(scene, roamer.node);
        if (!add_incoming(scene, roamer.node))
            return false;
    }
    return true;
}

/* Those of a share of the roaming members that have not moved since their last check become
 * pending. */
static bool settle_roamers(weft_scene *scene, weft_draw_list *list)
{
    uint32_t turn = (uint32_t)scene->pass % ROAMING_FRAMES, count = list->roamers.count;
    uint32_t first = (uint32_t)((uint64_t)count * turn / ROAMING_FRAMES);
    for (uint32_t i = (uint32_t)((uint64_t)count * (turn + 1) / ROAMING_FRAMES); i-- > first;) {
        uint32_t node = list->roamers.items[i].node;
        if (weft_node_has_flag(scene, node, WEFT_NODE_MOVED)) {
            weft_node_put_flags(scene, node, WEFT_NODE_MOVED, false);
            continue;
        }
        weft_list_remove_member(scene, node);
        if (!weft_array_push(&list->pending, node))
            return false;
    }
    return true;
}

bool weft_list_cull(weft_scene *scene, const weft_container *container, weft_draw_list *list)
{
    if (scene->render->lists.culls &&
        !((!list->needs_sweep || sweep(scene, container, list)) &&
          take_from_indexes(scene, container, list) && settle_roamers(scene, list)))
        return false;
    for (uint32_t i = 0; i < list->pending.count; i++) {
        if (!place(scene, container, list, list->pending.items[i]))
            return false;
    }
    weft_array_recycle(&list->pending, scene->render->lists.last_peak + 2048);
    for (uint32_t i = 0; list->roamers.count && i < container->regions.count; i++) {
        if (!wake_roamers(scene, &container->regions.items[i], list))
            return false;
    }
    return true;
}

/* The review of what has moved */

static bool review_unit_of(weft_scene *scene, uint32_t node, bool is_moving, uint32_t *culled)
{
    if (!weft_node_is_alive(scene, node) || weft_node_has_flag(scene, node, WEFT_NODE_DEEP))
        return true;
    while (!weft_node_has_flag(scene, weft_parent_of(scene, node), WEFT_NODE_CONTAINER))
        node = weft_parent_of(scene, node);
    weft_container *container = weft_container_of(scene, weft_parent_of(scene, node));
    uint32_t slot = scene->draw_slots[node];
    return weft_slot_state(slot) != WEFT_ACTIVE ||
           review(scene, container, &container->lists[weft_slot_side(slot)], node, is_moving,
                  culled);
}

/* About one in 64 of the nodes that moved is tested in a frame, and more where that finds any. */
bool weft_lists_review(weft_scene *scene)
{
    weft_lists *lists = &scene->render->lists;
    uint32_t culled = 0, budget = 16 + scene->table.columns[WEFT_NODE_STATES].dirty_words;
    for (; lists->settled.count; lists->settled.count--) {
        if (!review_unit_of(scene, *weft_array_last(&lists->settled), false, &(uint32_t){0}))
            return false;
    }
    for (uint32_t done = 0; done < budget + REVIEWS_FOR_A_FIND * culled && culled < MEMBERS_AT_ONCE;
         done++) {
        uint32_t row = weft_table_next_dirty(&scene->table, WEFT_NODE_STATES, lists->next_row);
        lists->next_row = row < scene->table.count ? row + 1 : 0;
        if (!lists->next_row)
            break;
        if (!review_unit_of(scene, row, true, &culled))
            return false;
    }
    return true;
}
