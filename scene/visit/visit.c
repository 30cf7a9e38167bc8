/* The course of a visit at each batching level. */
#include "visit.h"

#include "emit.h"
#include "sprite/batch.h"

/* Four million nodes take three numbers each at most, which this step fits in 64 bits. */
#define FRESH_STEP ((uint64_t)1 << 40)

enum {
    SPARE_BUNDLES = 4 /* where sprites come and go, segments keep being closed and opened */
};

/* Derives everything from the tree, and lines up every node that draws, in the tree's order. */
static bool rebuild(weft_scene *scene)
{
    weft_indices *arrivals = &scene->list.arrivals;
    weft_list_clear(scene);
    bool ok = weft_array_reserve(arrivals, scene->node_count);
    uint64_t order = 0;
    for (weft_walk walk = weft_walk_from(WEFT_ROOT); walk.node; weft_walk_step(scene, &walk)) {
        uint32_t node = walk.node;
        weft_order_meeting(scene, &walk, &order, FRESH_STEP);
        if (walk.meeting == WEFT_MEET_OPENING) {
            weft_settle_node(scene, node, true);
            weft_node_flag(scene, node, WEFT_NODE_UNWATCHED, false);
            scene->pictures[node].seat = WEFT_NO_SEAT;
            if (scene->poses[node].kind == WEFT_KIND_BATCH)
                weft_batch_outdate(scene, node);
        } else if (ok && walk.meeting == WEFT_MEET_NODE &&
                   weft_node_is(scene, node, WEFT_NODE_DRAWS) &&
                   !weft_node_is(scene, node, WEFT_NODE_IN_BATCH)) {
            arrivals->items[arrivals->count++] = node;
        }
    }
    return ok;
}

static void forget_changes(weft_scene *scene)
{
    weft_array_recycle(&scene->changes, scene->changes.count + WEFT_SEGMENT_SEATS / 4);
    scene->unplaced_count = 0;
    scene->must_rebuild = false;
}

/* The reference: the whole tree, every frame, with the renderer's queue left to sort by global z.
 */
static bool visit_plainly(weft_scene *scene)
{
    bool ok = rebuild(scene);
    forget_changes(scene);
    scene->must_rebuild = true;
    weft_list_drop_bundles(scene, 0);
    const weft_indices *nodes = &scene->list.arrivals;
    for (uint32_t i = 0; ok && i < nodes->count; i++) {
        uint32_t node = nodes->items[i];
        scene->renderer->pen.global_z = scene->links[node].global_z;
        ok = weft_node_is(scene, node, WEFT_NODE_UNSEEN) || weft_emit_node(scene, node);
    }
    return ok;
}

static weft_box view_box(const weft_scene *scene)
{
    const weft_scope *scope = &scene->renderer->scope;
    const weft_rect screen = {0, 0, (float)scene->core->width, (float)scene->core->height};
    weft_affine to_world;
    if (!isfinite(scope->margin) || !weft_affine_invert(scope->view, &to_world))
        return WEFT_WHOLE_PLANE;
    weft_box view = weft_box_pad(weft_box_of_rect(to_world, screen), 2 * scope->margin);
    return weft_box_contains(WEFT_WHOLE_PLANE, view) ? view : WEFT_WHOLE_PLANE;
}

/* Parking keeps the entries of nodes that have left, and cells that have emptied. */
static bool is_cluttered(const weft_scene *scene)
{
    const weft_draw_list *list = &scene->list;
    return list->parking.entry_count + list->parking.cells.count >
           3 * (size_t)scene->node_count + 4096;
}

static bool update_list(weft_scene *scene)
{
    weft_draw_list *list = &scene->list;
    weft_box view = view_box(scene);
    uint32_t wanted =
        weft_list_can_follow(scene, view) ? weft_renderer_optimizations(scene->renderer) : 0;
    bool retains = wanted & WEFT_OPTIMIZE_RETENTION, parks = wanted & WEFT_OPTIMIZE_SPATIAL;
    bool afresh = scene->must_rebuild || retains != list->retains || parks != list->parks ||
                  is_cluttered(scene) || !weft_order_changes(scene) || scene->must_rebuild;
    list->retains = retains;
    list->parks = parks;
    if (!afresh)
        weft_list_tidy(scene);
    bool ok = (afresh ? rebuild(scene) : weft_settle_changes(scene)) &&
              weft_list_follow(scene, view) && weft_list_admit(scene, afresh) &&
              weft_list_review(scene);
    forget_changes(scene);
    weft_list_drop_bundles(scene, retains ? SPARE_BUNDLES : 0);
    return ok;
}

/* The list is in order of global z already, so the queue is given none to sort. */
static bool visit_list(weft_scene *scene)
{
    const weft_draw_list *list = &scene->list;
    bool ok = update_list(scene);
    scene->renderer->culled += list->parked_count;
    for (uint32_t i = 0; ok && i < list->segments.count; i++) {
        weft_segment *segment = list->segments.items[i];
        if (segment->retained)
            ok = weft_emit_retained(scene, segment);
        else if (weft_is_crowd(scene, segment))
            ok = weft_emit_crowd(scene, segment);
        else
            ok = weft_emit_streamed(scene, segment);
    }
    return ok;
}

bool weft_visit(weft_scene *scene)
{
    weft_renderer *renderer = scene->renderer;
    weft_pen plain_pen = renderer->pen;
    scene->pass++;
    renderer->pen.has_global_z = true;
    bool ok = renderer->level == WEFT_BATCHING_PLAIN ? visit_plainly(scene) : visit_list(scene);
    renderer->pen = plain_pen;
    scene->must_rebuild |= !ok;
    scene->stamp++;
    scene->visited_generation = scene->core->slot->last_generation;
    return weft_renderer_seal(renderer) && ok;
}
