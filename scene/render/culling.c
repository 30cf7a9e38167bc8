/* The region is the view plus a margin. Every node that overlaps it is in the draw list, so the
 * camera can move within it at no cost. The spatial index is disabled for a while when reinserting
 * its nodes costs more than culling them all. */
#include "render_state.h"

enum {
    LOOK_AHEAD_FRAMES = 120,
    WASTED_AREA = 12 /* a region this many times the view's area is shrunk */
};

static const float region_border = 1.0f / 16; /* of the view, on every side */

static weft_box with_border(weft_box view, float border, f32x4 lead)
{
    weft_rect rect = weft_box_rect(view);
    f32x4 margin = f32x4_pair(rect.width * border, rect.height * border);
    return weft_box_union(view, f32x4_sub(view, f32x4_add(lead, margin)));
}

static bool view_jumped(const weft_draw_list *list, weft_box view)
{
    return !weft_box_contains(with_border(list->view, region_border, f32x4_splat(0)), view);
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

static bool region_fits(const weft_draw_list *list, weft_box view)
{
    weft_rect region = weft_box_rect(list->region), seen = weft_box_rect(view);
    return weft_box_contains(list->region, view) &&
           !(region.width * region.height > WASTED_AREA * seen.width * seen.height);
}

static bool reinsert(weft_scene *scene)
{
    weft_draw_list *list = scene->render->list;
    uint32_t kept = list->pending.count, first = kept;
    if (!weft_spatial_index_take(&list->spatial_index, list->region, &list->pending))
        return false;
    uint32_t *nodes = list->pending.items;
    for (uint32_t i = first; i < list->pending.count; i++) {
        if (i + 16 < list->pending.count)
            weft_prefetch(&scene->drawables[nodes[i + 16]]);
        if (scene->drawables[nodes[i]].draw_slot != WEFT_SLOT_CULLED ||
            weft_list_of(scene, nodes[i]) != list)
            continue; /* the entry is stale */
        scene->drawables[nodes[i]].draw_slot = WEFT_SLOT_PENDING;
        list->culled_count--;
        nodes[kept++] = nodes[i];
    }
    list->pending.count = kept;
    list->reinserted_count = kept - first;

    return true;
}

bool weft_list_move_region(weft_scene *scene, weft_box view)
{
    weft_draw_list *list = scene->render->list;
    weft_box last_view = list->view;
    list->view = view;
    list->reinserted_count = 0;
    list->region_moved = list->uses_index && !(list->has_region && region_fits(list, view));
    if (!list->region_moved)
        return true;

    /* A camera that has never moved gets no margin. */
    list->region = list->has_region ? weft_view_ahead(view, last_view, region_border) : view;
    list->has_region = true;
    for (uint32_t i = 0; i < list->segments.count; i++) {
        weft_segment *segment = list->segments.items[i];
        if (!weft_box_overlaps(segment->max_box, weft_box_query(list->region)))
            weft_segment_invalidate(scene, segment, 0);
    }
    return reinsert(scene);
}

enum {
    REINSERT_COST = 60, /* of reinserting one node and indexing another, in nodes culled */
    REBUILD_COST = 16,  /* of disabling the index, likewise, for each node */
    COOLDOWN_FRAMES = 240
};

bool weft_list_index_pays(weft_scene *scene, weft_box view)
{
    weft_draw_list *list = scene->render->list;
    const uint64_t culling = scene->node_count + 4096u;
    /* One camera cut, however large, must not disable the index. */
    uint64_t cost = (uint64_t)list->reinserted_count * REINSERT_COST,
             most = REBUILD_COST * culling / 3;
    list->index_cost += cost < most ? cost : most;
    list->index_cost = list->index_cost > culling ? list->index_cost - culling : 0;
    bool jumped = view_jumped(list, view);
    if (list->index_cost > REBUILD_COST * culling || (list->index_cooldown && jumped)) {
        list->index_cooldown = COOLDOWN_FRAMES;
        list->index_cost = 0;
    }
    list->index_cooldown -= list->index_cooldown > 0;
    return !list->index_cooldown;
}
