/* Geometry that its node leaves behind. */
#include "effects.h"

weft_affine weft_wake_place(const weft_scene *scene, uint32_t node)
{
    const weft_wake *wake = weft_node_kind_state(scene, node);
    return wake->space == WEFT_SPACE_LOCAL    ? WEFT_IDENTITY
           : wake->space == WEFT_SPACE_PARENT ? weft_node_local(scene, node)
                                              : weft_node_world(scene, node);
}

weft_geometry_writer weft_wake_pen(const weft_scene *scene, uint32_t node,
                                   const weft_geometry_writer *given)
{
    const weft_wake *wake = weft_node_kind_state(scene, node);
    weft_geometry_writer writer = *given;
    if (wake->space == WEFT_SPACE_LOCAL)
        return writer;
    /* The writer's space is not the world's under a node that has a view of its own. */
    weft_affine from_world;
    writer.transform = weft_parent_writer(scene, node).transform;
    if (wake->space != WEFT_SPACE_PARENT)
        writer.transform =
            weft_try_invert(weft_node_world(scene, weft_parent_of(scene, node)), &from_world)
                ? weft_affine_multiply(writer.transform, from_world)
                : WEFT_IDENTITY;
    return writer;
}

bool weft_wake_change(weft_scene *scene, uint32_t node, weft_box box)
{
    weft_effects *effects = weft_feature_state(scene, &weft_particles_feature);
    weft_wake *wake = weft_node_kind_state(scene, node);
    f32x4_store(wake->box, box);
    wake->has_changed = true;
    wake->is_listed =
        wake->is_listed || weft_array_push(&effects->wakes, weft_node_handle(scene, node));
    return wake->is_listed;
}

bool weft_wake_ripen(weft_scene *scene, uint32_t node)
{
    weft_wake *wake = weft_node_kind_state(scene, node);
    bool (*ripen)(weft_scene *, uint32_t) = wake->ripen;
    wake->ripen = NULL;
    return !ripen || ripen(scene, node);
}

static void set_extent(weft_scene *scene, uint32_t node, weft_box box, const weft_wake *wake)
{
    weft_affine back;
    weft_rect extent = {.width = INFINITY};
    if (weft_try_invert(wake->place, &back))
        extent =
            weft_box_rect(weft_box_of_rect(back, weft_box_rect(weft_box_pad(box, wake->margin))));
    bool bounded = isfinite(extent.width + extent.height);
    weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, !bounded);
    weft_node_set_extent(scene, node, bounded ? extent : (weft_rect){0});
}

/* Whether there is anything to it. */
static bool settle(weft_scene *scene, uint32_t node, weft_wake *wake)
{
    weft_affine place = weft_wake_place(scene, node);
    weft_box box = f32x4_load(wake->box);
    weft_rect rect = weft_box_rect(box);
    bool is_stale = wake->has_changed || !weft_same_bytes(&place, &wake->place, sizeof place);
    wake->place = place;
    /* A ribbon's fringe follows the zoom, so it is drawn anew even while it is paused. */
    wake->has_changed = wake->is_ribbon && rect.width + rect.height > 0;
    if (!(rect.width >= 0)) {
        weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, false);
        weft_node_set_extent(scene, node, (weft_rect){0});
        return false;
    }
    if (wake->is_ribbon)
        box = weft_box_union(box, vec2_box((weft_vec2){place.tx, place.ty}));
    if (is_stale)
        set_extent(scene, node, box, wake);
    return true;
}

bool weft_wakes_settle(weft_scene *scene, void *effects)
{
    weft_effects *shared = effects;
    uint32_t kept = 0;
    bool ok = true;
    for (uint32_t i = 0; i < shared->wakes.count; i++) {
        weft_node node = shared->wakes.items[i];
        if (!weft_node_lookup(node))
            continue;
        weft_wake *wake = weft_node_kind_state(scene, weft_node_index(node));
        ok &= weft_wake_ripen(scene, weft_node_index(node));
        wake->is_listed = settle(scene, weft_node_index(node), wake) || wake->ripen;
        shared->wakes.items[kept] = node;
        kept += wake->is_listed;
    }
    shared->wakes.count = kept;
    return ok;
}
