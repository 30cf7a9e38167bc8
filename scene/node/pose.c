/* A node's own transform. These setters are the hottest calls in a game, so each does its work at
 * once, in the node's own cache lines, and leaves the visit only a translation to add. */
#include "nodes.h"

static weft_affine skew_matrix(weft_vec2 degrees)
{
    weft_vec2 x = weft_direction(degrees.x), y = weft_direction(degrees.y);
    return (weft_affine){1, y.y / y.x, x.y / x.x, 1, 0, 0};
}

weft_affine weft_node_local(const weft_scene *scene, uint32_t node)
{
    const weft_node_pose *pose = &scene->poses[node];
    weft_vec2 turn, position = scene->states[node].position;
    f32x4 direction = weft_compass_read(&scene->compass, pose->rotation);
    memcpy(&turn, &direction, sizeof turn);
    weft_affine m = {turn.x, turn.y, -turn.y, turn.x, 0, 0};
    if (pose->options & WEFT_POSE_SKEWED)
        m = weft_affine_multiply(m, skew_matrix(weft_extras_of(scene, node)->skew));
    return (weft_affine){m.a * pose->scale.x, m.b * pose->scale.x, m.c * pose->scale.y,
                         m.d * pose->scale.y, position.x,          position.y};
}

/* From the untrimmed frame to the node's space. It never turns, so `across` is left zero. */
static inline weft_wide_affine placement(const weft_node_pose *pose)
{
    static const float flips[4][4] = {{0, 0, 0, 0}, {1, 0, 1, 0}, {0, 1, 0, 1}, {1, 1, 1, 1}};
    f32x4 flip = f32x4_load(flips[pose->options & WEFT_POSE_FLIPS]),
          size = f32x4_load_pair(&pose->size);
    f32x4 offset = f32x4_load_pair(&pose->origin);
    if (pose->kind == WEFT_KIND_SPRITE)
        offset = f32x4_sub(f32x4_mul(flip, size), f32x4_mul(f32x4_load_pair(&pose->anchor), size));
    return (weft_wide_affine){f32x4_sub(f32x4_splat(1), f32x4_add(flip, flip)), f32x4_splat(0),
                              offset};
}

weft_affine weft_sprite_placement(const weft_node_pose *pose)
{
    weft_wide_affine wide = placement(pose);
    float along[4], offset[4];
    f32x4_store(along, wide.along);
    f32x4_store(offset, wide.offset);
    return (weft_affine){along[0], 0, 0, along[1], offset[0], offset[1]};
}

static void turn_corners(float corners[8], f32x4 left, f32x4 right, const weft_wide_affine *turn)
{
    f32x4_store(corners, weft_turn_pair(turn, left));
    f32x4_store(corners + 4, weft_turn_pair(turn, right));
}

WEFT_COLD static void skew_and_turn(weft_scene *scene, uint32_t node, f32x4 left, f32x4 right)
{
    weft_vec2 turn = weft_direction(scene->poses[node].rotation);
    weft_wide_affine both =
        weft_widen(weft_affine_multiply((weft_affine){turn.x, turn.y, -turn.y, turn.x, 0, 0},
                                        skew_matrix(weft_extras_of(scene, node)->skew)));
    turn_corners(scene->pictures[node].corners, left, right, &both);
}

WEFT_ALWAYS_INLINE void reshape(weft_scene *scene, uint32_t node)
{
    const weft_node_pose *pose = &scene->poses[node];
    f32x4 direction = weft_compass_read(&scene->compass, pose->rotation);
    f32x4 size = f32x4_load_pair(&pose->size), scale = f32x4_load_pair(&pose->scale);
    f32x4 left = f32x4_mul(size, f32x4_make(0, 0, 0, 1)),
          right = f32x4_mul(size, f32x4_make(1, 0, 1, 1));
    if (pose->frame) {
        const float *corners = weft_frame_at(&scene->sheets, pose->frame)->corners;
        left = f32x4_load(corners);
        right = f32x4_load(corners + 4);
    }
    weft_wide_affine place = placement(pose);
    left = f32x4_mul(f32x4_add(f32x4_mul(left, place.along), place.offset), scale);
    right = f32x4_mul(f32x4_add(f32x4_mul(right, place.along), place.offset), scale);

    weft_wide_affine turn = {
        .along = f32x4_shuffle(direction, direction, 0, 0, 0, 0),
        .across = f32x4_mul(f32x4_shuffle(direction, direction, 1, 1, 1, 1), f32x4_pair(-1, 1))};
    if (pose->options & WEFT_POSE_SKEWED)
        skew_and_turn(scene, node, left, right);
    else
        turn_corners(scene->pictures[node].corners, left, right, &turn);
    weft_node_touch(scene, node);
}

void weft_node_reshape(weft_scene *scene, uint32_t node)
{
    reshape(scene, node);
}

void weft_node_set_extent(weft_scene *scene, uint32_t node, weft_rect extent)
{
    scene->poses[node].origin = (weft_vec2){extent.x, extent.y};
    scene->poses[node].size = (weft_vec2){extent.width, extent.height};
    weft_node_reshape(scene, node);
}

/* Out of line, so that the setters need no stack frame. */
WEFT_COLD static bool refuse(weft_node node, weft_vec2 value, const char *what)
{
    return weft_node_scene(node) && weft_check_vec2(value, what);
}

bool weft_node_set_position(weft_node node, weft_vec2 position)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !weft_vec2_is_finite(position))
        return refuse(node, position, "a position");
    scene->states[weft_node_index(node)].position = position;
    weft_node_touch(scene, weft_node_index(node));
    return true;
}

bool weft_node_set_rotation(weft_node node, float degrees)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !isfinite(degrees))
        return refuse(node, (weft_vec2){degrees, 0}, "a rotation");
    scene->poses[weft_node_index(node)].rotation = degrees;
    reshape(scene, weft_node_index(node));
    return true;
}

bool weft_node_set_scale(weft_node node, weft_vec2 scale)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !weft_vec2_is_finite(scale))
        return refuse(node, scale, "a scale");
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
    return scene ? scene->states[weft_node_index(node)].position : (weft_vec2){0};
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
