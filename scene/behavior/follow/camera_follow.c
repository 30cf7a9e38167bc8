/* Moves cameras in each update: following a node, and shaking. */
#include "follow_snap.h"
#include "scene/director/interpolation.h"
#include "scene/render/picture.h"

/* Moves `center` by a fraction of the distance by which `target` lies outside the dead zone. */
static float approach(float center, float target, float dead_zone, float fraction)
{
    float distance = target - center;
    return center + copysignf(fmaxf(fabsf(distance) - dead_zone / 2, 0), distance) * fraction;
}

static void follow(weft_scene *scene, weft_camera_state *camera, weft_vec2 dead_zone,
                   float fraction)
{
    weft_affine world = weft_node_drawn_world(scene, weft_node_index(camera->following.node));
    /* On the grid the node is drawn at whole texels, and a camera that keeps up with it would show
     * it shaking by the rest. */
    if (weft_camera_is_pixelated(scene, camera) && camera->following.lag <= 0) {
        world.tx = roundf(world.tx * camera->zoom) / camera->zoom;
        world.ty = roundf(world.ty * camera->zoom) / camera->zoom;
    }
    weft_vec2 from = weft_camera_focus(scene, camera), offset = camera->following.offset;
    weft_vec2 to = {approach(from.x, world.tx + offset.x, dead_zone.x, fraction),
                    approach(from.y, world.ty + offset.y, dead_zone.y, fraction)};
    if (fabsf(to.x) + fabsf(to.y) <= 1e18f) {
        camera->center = to;
        camera->has_center = true;
    }
}

static void after_update(weft_scene *scene, void *state, float seconds)
{
    (void)state;
    for (uint32_t i = 0; i < weft_scene_cameras(scene)->count; i++) {
        weft_camera_state *camera = &weft_scene_cameras(scene)->items[i];
        float lag = camera->following.lag;
        camera->shake.age = fminf(camera->shake.age + seconds, camera->shake.seconds);
        if (weft_node_lookup(camera->following.node))
            follow(scene, camera, camera->following.dead_zone,
                   lag > 0 ? 1 - expf(-seconds / lag) : 1);
    }
}

static const weft_feature camera_follow_feature = {
    .id = WEFT_FEATURE_CAMERA_FOLLOW,
    .state_size = sizeof(weft_follow_snaps),
    .after_update = after_update,
    .before_visit = weft_follow_snaps_apply,
    .restore = weft_follow_snaps_restore,
};

bool weft_camera_follow(weft_camera camera, const weft_follow_desc *desc)
{
    desc = desc ? desc : &(const weft_follow_desc){0};
    weft_scene *scene;
    weft_camera_state *state = weft_camera_of(camera, &scene);
    if (!state || (desc->node.id && !weft_node_scene(desc->node)) ||
        !weft_check_vec2(desc->offset, "an offset") ||
        !weft_check_rect(weft_rect_of_size(desc->dead_zone), "a dead zone") ||
        !weft_check_finite(&desc->lag, 1, "a lag") ||
        !weft_feature_need(scene, &camera_follow_feature))
        return false;
    if (desc->node.id && weft_node_lookup(desc->node) != scene)
        return weft_fail(WEFT_ERROR_HANDLE, "a camera cannot follow a node of another engine");
    bool jumps = desc->node.id && desc->node.id != state->following.node.id;
    state->following = *desc;
    if (jumps)
        follow(scene, state, (weft_vec2){0}, 1);
    return true;
}

bool weft_camera_shake(weft_camera camera, float strength, float seconds)
{
    weft_scene *scene;
    weft_camera_state *state = weft_camera_of(camera, &scene);
    if (!state || !weft_feature_need(scene, &camera_follow_feature))
        return false;
    if (!(strength >= 0 && strength <= 1e6f && seconds >= 0 && seconds <= 1e6f))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a shake's strength and seconds must be from 0 to a million");
    if (strength >= weft_camera_shake_strength(state)) {
        state->shake.strength = strength;
        state->shake.seconds = seconds;
        state->shake.age = 0;
    }
    return true;
}
