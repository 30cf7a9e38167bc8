/* A node's own transform. These setters are the hottest calls in a game, so each does its work at
 * once, in the node's own cache lines, and leaves the visit only a translation to add. */
#include "nodes.h"

static weft_affine skew_matrix(weft_vec2 degrees)
{
    weft_vec2 x = weft_direction(degrees.x), y = weft_direction(degrees.y);
    return (weft_affine){1, y.y / y.x, x.y / x.x, 1, 0, 0};
}

/* Scale, skew and rotation. */
static inline weft_affine linear_part(const weft_scene *scene, uint32_t node)
{
    const weft_node_pose *pose = &scene->poses[node];
    weft_vec2 turn = weft_direction(pose->rotation);
    weft_affine m = {turn.x, turn.y, -turn.y, turn.x, 0, 0};
    if (pose->options & WEFT_POSE_SKEWED)
        m = weft_affine_multiply(m, skew_matrix(weft_extras_of(scene, node)->skew));
    return (weft_affine){
        m.a * pose->scale.x, m.b * pose->scale.x, m.c * pose->scale.y, m.d * pose->scale.y, 0, 0};
}

weft_affine weft_node_local(const weft_scene *scene, uint32_t node)
{
    weft_affine local = linear_part(scene, node);
    local.tx = scene->pictures[node].position.x;
    local.ty = scene->pictures[node].position.y;
    return local;
}

static inline weft_affine placement(const weft_node_pose *pose)
{
    if (!(pose->options & WEFT_POSE_SPRITE))
        return (weft_affine){1, 0, 0, 1, pose->origin.x, pose->origin.y};
    weft_affine m = {1, 0, 0, 1, -pose->anchor.x * pose->size.x, -pose->anchor.y * pose->size.y};
    if (pose->options & WEFT_POSE_FLIP_X) {
        m.a = -1;
        m.tx += pose->size.x;
    }
    if (pose->options & WEFT_POSE_FLIP_Y) {
        m.d = -1;
        m.ty += pose->size.y;
    }
    return m;
}

weft_affine weft_sprite_placement(const weft_node_pose *pose)
{
    return placement(pose);
}

void weft_node_reshape(weft_scene *scene, uint32_t node)
{
    const weft_node_pose *pose = &scene->poses[node];
    f32x4 left = f32x4_make(0, 0, 0, pose->size.y);
    f32x4 right = f32x4_make(pose->size.x, 0, pose->size.x, pose->size.y);
    if (pose->frame) {
        const float *corners = weft_frame_at(&scene->sheets, pose->frame)->corners;
        left = f32x4_load(corners);
        right = f32x4_load(corners + 4);
    }
    weft_wide_affine place = weft_widen(placement(pose));
    weft_wide_affine linear = weft_widen(linear_part(scene, node));
    left = f32x4_add(f32x4_mul(left, place.along), place.offset);
    right = f32x4_add(f32x4_mul(right, place.along), place.offset);
    f32x4_store(scene->pictures[node].corners, weft_turn_pair(&linear, left));
    f32x4_store(scene->pictures[node].corners + 4, weft_turn_pair(&linear, right));
    weft_node_touch(scene, node);
}

void weft_node_set_extent(weft_scene *scene, uint32_t node, weft_rect extent)
{
    scene->poses[node].origin = (weft_vec2){extent.x, extent.y};
    scene->poses[node].size = (weft_vec2){extent.width, extent.height};
    weft_node_reshape(scene, node);
}

static inline bool is_finite(weft_vec2 value)
{
    return !isnan(value.x * 0 + value.y * 0);
}

bool weft_node_set_position(weft_node node, weft_vec2 position)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !is_finite(position))
        return weft_node_scene(node) && weft_check_vec2(position, "a position");
    scene->pictures[weft_node_index(node)].position = position;
    weft_node_touch(scene, weft_node_index(node));
    return true;
}

bool weft_node_set_rotation(weft_node node, float degrees)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !isfinite(degrees))
        return weft_node_scene(node) && weft_check_vec2((weft_vec2){degrees, 0}, "a rotation");
    scene->poses[weft_node_index(node)].rotation = degrees;
    weft_node_reshape(scene, weft_node_index(node));
    return true;
}

bool weft_node_set_scale(weft_node node, weft_vec2 scale)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !is_finite(scale))
        return weft_node_scene(node) && weft_check_vec2(scale, "a scale");
    scene->poses[weft_node_index(node)].scale = scale;
    weft_node_reshape(scene, weft_node_index(node));
    return true;
}

bool weft_node_set_skew(weft_node node, weft_vec2 degrees)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_check_vec2(degrees, "a skew"))
        return false;
    if (weft_direction(degrees.x).x == 0 || weft_direction(degrees.y).x == 0)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a skew of a right angle stretches without end");
    uint32_t index = weft_node_index(node);
    if (degrees.x == 0 && degrees.y == 0 && !(scene->poses[index].options & WEFT_POSE_SKEWED))
        return true;
    weft_node_extras *extras = weft_node_need_extras(scene, index);
    if (!extras)
        return false;
    extras->skew = degrees;
    scene->poses[index].options |= WEFT_POSE_SKEWED;
    weft_node_reshape(scene, index);
    return true;
}

weft_vec2 weft_node_position(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->pictures[weft_node_index(node)].position : (weft_vec2){0};
}

float weft_node_rotation(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->poses[weft_node_index(node)].rotation : 0;
}

weft_vec2 weft_node_scale(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->poses[weft_node_index(node)].scale : (weft_vec2){0};
}

weft_vec2 weft_node_skew(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_extras *extras = scene ? weft_extras_of(scene, weft_node_index(node)) : NULL;
    return extras ? extras->skew : (weft_vec2){0};
}
