/* Rounds a camera and the node that it follows to pixels together. */
#include "follow_snap.h"

#include "engine/math/vec2.h"
#include "scene/graph/node_behavior.h"

/* In pixels. It is over a half, so that a node between two pixels stays on one of them. */
static const float hysteresis = 0.625f;

/* Past this many pixels from the origin, a float cannot tell the parts of a pixel apart. */
static const float farthest = 1 << 21;

/* As the vertex shader rounds a corner. */
static float nearest_pixel(float pixels)
{
    return floorf(pixels + 0.502f);
}

/* `view` is the view's translation, and `node` the node's distance from it, both in pixels. Returns
 * how far to shift the view. The image never scrolls against the camera's movement, nor while the
 * camera stands still. */
static float snap_axis(weft_snapped_axis *axis, float view, float node)
{
    if (fabsf(view + node - axis->node_on_screen) > hysteresis)
        axis->node_on_screen = nearest_pixel(view + node);
    float wanted = axis->node_on_screen - nearest_pixel(node);
    if ((wanted - axis->snapped_view) * (view - axis->view) > 0)
        axis->snapped_view = wanted;
    axis->view = view;
    return axis->snapped_view - view;
}

/* The vector that `transform` turns into this one, or zero if there is none. */
static weft_vec2 unproject_vector(weft_affine transform, weft_vec2 vector)
{
    weft_affine inverse;
    transform.tx = transform.ty = 0;
    weft_vec2 result =
        weft_try_invert(transform, &inverse) ? weft_affine_apply(inverse, vector) : (weft_vec2){0};
    return weft_vec2_is_finite(result) ? result : (weft_vec2){0};
}

static bool has_moved(const weft_follow_snaps *snaps, weft_node node)
{
    for (uint32_t i = 0; i < snaps->count; i++) {
        if (snaps->items[i].node.id == node.id)
            return true;
    }
    return false;
}

/* With its origin on a pixel, all of the node's corners round the same way in every frame. */
static void snap_node(const weft_scene *scene, weft_follow_snap *snap, weft_node node,
                      weft_affine view, weft_vec2 pixels)
{
    uint32_t index = weft_node_index(node);
    weft_vec2 shift = unproject_vector(
        weft_affine_multiply(view, weft_node_world(scene, weft_parent_of(scene, index))),
        (weft_vec2){nearest_pixel(pixels.x) - pixels.x, nearest_pixel(pixels.y) - pixels.y});
    snap->node = node;
    snap->position = weft_position_of(scene, index);
    snap->drawn_position = weft_vec2_add(snap->position, shift);
    if (!vec2_equal(snap->drawn_position, snap->position))
        weft_node_set_position(node, snap->drawn_position);
}

static void snap_camera(const weft_scene *scene, weft_follow_snaps *snaps,
                        weft_camera_state *camera)
{
    weft_camera_state unshaken = *camera;
    unshaken.shake.strength = 0;
    weft_affine view = weft_affine_multiply(weft_camera_projection(scene, camera),
                                            weft_camera_to_frame(scene, &unshaken));
    weft_node node = camera->following.node;
    weft_affine world = weft_node_world(scene, weft_node_index(node));
    weft_vec2 pixels = {view.a * world.tx + view.c * world.ty,
                        view.b * world.tx + view.d * world.ty};
    if (!(fabsf(pixels.x) + fabsf(pixels.y) + fabsf(view.tx) + fabsf(view.ty) < farthest))
        return;

    weft_vec2 shift = {snap_axis(&camera->snapped[0], view.tx, pixels.x),
                       snap_axis(&camera->snapped[1], view.ty, pixels.y)};
    weft_follow_snap snap = {camera->handle, .center = camera->center};
    camera->center = snap.drawn_center =
        weft_vec2_subtract(weft_camera_focus(scene, camera), unproject_vector(view, shift));
    if (!has_moved(snaps, node))
        snap_node(scene, &snap, node, view, pixels);
    snaps->items[snaps->count++] = snap;
}

bool weft_follow_snaps_apply(weft_scene *scene, void *state)
{
    for (uint32_t i = 0; weft_scene_snaps(scene) && i < weft_scene_cameras(scene)->count; i++) {
        weft_camera_state *camera = &weft_scene_cameras(scene)->items[i];
        if (camera->layers && weft_node_lookup(camera->following.node))
            snap_camera(scene, state, camera);
    }
    return true;
}

/* What was set while the frame was drawn is kept. */
void weft_follow_snaps_restore(weft_scene *scene, void *state)
{
    weft_follow_snaps *snaps = state;
    while (snaps->count) {
        const weft_follow_snap *snap = &snaps->items[--snaps->count];
        weft_camera_state *camera = weft_camera_lookup(scene, snap->camera);
        if (camera && vec2_equal(camera->center, snap->drawn_center))
            camera->center = snap->center;
        if (weft_node_lookup(snap->node) && !vec2_equal(snap->drawn_position, snap->position) &&
            vec2_equal(weft_position_of(scene, weft_node_index(snap->node)), snap->drawn_position))
            weft_node_set_position(snap->node, snap->position);
    }
}
