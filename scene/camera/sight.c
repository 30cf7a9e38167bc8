/* Carries a camera's view down the tree. */
#include "sight.h"

weft_box weft_view_through(weft_affine to_pixels, weft_rect pixels, float margin)
{
    weft_affine inverse;
    if (pixels.width <= 0 || pixels.height <= 0)
        return WEFT_NO_BOX;
    if (!isfinite(margin) || !weft_try_invert(to_pixels, &inverse))
        return WEFT_WHOLE_PLANE;
    weft_box view = weft_box_pad(weft_box_of_rect(inverse, pixels), margin);
    return weft_box_contains(WEFT_WHOLE_PLANE, view) ? view : WEFT_WHOLE_PLANE;
}

bool weft_camera_sees(const weft_scene *scene, const weft_camera_state *camera, uint32_t node)
{
    for (; node; node = scene->pictures[node].parent) {
        const weft_node_extras *extras = weft_extras_of(scene, node);
        if (extras && extras->layers)
            return extras->layers & camera->layers;
    }
    return camera->layers & 1;
}

void weft_sight_step(weft_sight *sight, weft_affine placement)
{
    sight->to_pixels = weft_affine_multiply(sight->to_pixels, placement);
    sight->to_target = weft_affine_multiply(sight->to_target, placement);
    sight->view = weft_view_through(placement, weft_box_rect(sight->view), 0);
}

/* Into the space of a node that lies directly within the sight's pane. */
static void descend(const weft_scene *scene, weft_sight *sight, uint32_t node)
{
    weft_sight_step(sight, weft_node_within(scene, node, weft_list_of(scene, node)->pane));
    sight->is_blind |= !weft_camera_sees(scene, sight->camera, node);
}

/* Adds what fringes, snapping and rounding can carry into view. */
static void widen(weft_sight *sight)
{
    sight->view = weft_view_through(WEFT_IDENTITY, weft_box_rect(sight->view),
                                    weft_snap_margin(sight->to_target) * (WEFT_FRINGE + 32));
}

weft_sight weft_sight_within(const weft_scene *scene, const weft_camera_state *camera,
                             uint32_t pane)
{
    uint32_t panes[WEFT_MAX_PANE_DEPTH], depth = 0;
    for (; pane; pane = weft_list_of(scene, pane)->pane)
        panes[depth++] = pane;
    weft_affine to_pixels = weft_camera_to_pixels(scene, camera);
    weft_sight sight = {camera, to_pixels, to_pixels,
                        weft_scope_size(scene->renderer, &(weft_scope){.target = camera->target}),
                        .view = weft_view_through(to_pixels, weft_camera_pixels(scene, camera), 0)};
    widen(&sight);
    while (depth--) {
        descend(scene, &sight, panes[depth]);
        weft_class_of(scene, panes[depth])->pane->enter(scene, panes[depth], &sight);
        widen(&sight);
    }
    return sight;
}

weft_sight weft_sight_of(const weft_scene *scene, const weft_camera_state *camera, uint32_t node)
{
    weft_sight sight = weft_sight_within(scene, camera, weft_list_of(scene, node)->pane);
    descend(scene, &sight, node);
    return sight;
}

weft_coverage weft_cameras_cover(const weft_scene *scene, const weft_draw_list *list)
{
    weft_coverage seen = {WEFT_NO_BOX, false, false};
    float largest = 0;
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        const weft_camera_state *camera = &scene->cameras.items[i];
        weft_sight sight = weft_sight_within(scene, camera, list->pane);
        weft_rect rect = weft_box_rect(sight.view);
        if (sight.is_blind || (!list->pane && !(camera->layers & 1)) || rect.width < 0 ||
            rect.height < 0)
            continue;
        seen.box = weft_box_union(seen.box, sight.view);
        seen.is_seen = true;
        largest = fmaxf(largest, weft_box_area(sight.view));
    }
    /* Apart, so that cameras on the edge do not keep changing its mind. */
    seen.is_sparse =
        seen.is_seen && weft_box_area(seen.box) > (list->retains ? 8.0f : 4.0f) * largest;
    return seen;
}

weft_box weft_node_in_view(const weft_scene *scene, uint32_t node)
{
    weft_box box = WEFT_NO_BOX;
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        weft_sight sight = weft_sight_of(scene, &scene->cameras.items[i], node);
        weft_affine inverse;
        if (!sight.is_blind && weft_try_invert(sight.to_target, &inverse))
            box = weft_box_union(box, sight.view);
    }
    return box;
}

weft_vec2 weft_node_parallax_shift(const weft_scene *scene, uint32_t node, weft_vec2 factor,
                                   weft_vec2 origin)
{
    weft_affine inverse;
    if (!weft_try_invert(weft_node_world(scene, node), &inverse))
        return (weft_vec2){0};
    weft_vec2 center =
        weft_affine_apply(inverse, weft_camera_focus(scene, &scene->cameras.items[0]));
    return (weft_vec2){(center.x - origin.x) * (1 - factor.x),
                       (center.y - origin.y) * (1 - factor.y)};
}
