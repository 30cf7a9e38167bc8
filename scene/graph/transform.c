/* A node's own transform. These setters are the hottest calls in a game, so each computes the
 * node's corners at once, while its cache lines are loaded, and leaves the visit only a translation
 * to add. */
#include "graph.h"

static weft_affine skew_matrix(weft_vec2 degrees)
{
    weft_vec2 x = weft_sincos(degrees.x), y = weft_sincos(degrees.y);
    return (weft_affine){1, y.y / y.x, x.y / x.x, 1, 0, 0};
}

weft_affine weft_node_local(const weft_scene *scene, uint32_t node)
{
    const weft_node_transform *transform = &scene->transforms[node];
    weft_vec2 turn, position = scene->states[node].position;
    f32x4 direction = weft_sincos_lookup(&scene->sincos, transform->rotation);
    memcpy(&turn, &direction, sizeof turn);
    weft_affine m = {turn.x, turn.y, -turn.y, turn.x, 0, 0};
    if (transform->options & WEFT_TRANSFORM_SKEWED)
        m = weft_affine_multiply(m, skew_matrix(weft_extras_of(scene, node)->skew));
    return (weft_affine){m.a * transform->scale.x,
                         m.b * transform->scale.x,
                         m.c * transform->scale.y,
                         m.d * transform->scale.y,
                         position.x,
                         position.y};
}

/* From the untrimmed frame to the node's space. It never rotates, so `across` is zero. */
static inline weft_simd_affine placement(const weft_node_transform *transform)
{
    static const float flips[4][4] = {{0, 0, 0, 0}, {1, 0, 1, 0}, {0, 1, 0, 1}, {1, 1, 1, 1}};
    f32x4 flip = f32x4_load(flips[transform->options & WEFT_TRANSFORM_FLIPS]),
          size = f32x4_load_pair(&transform->size);
    f32x4 offset = f32x4_load_pair(&transform->origin);
    if (transform->kind == WEFT_KIND_SPRITE)
        offset =
            f32x4_sub(f32x4_mul(flip, size), f32x4_mul(f32x4_load_pair(&transform->anchor), size));
    return (weft_simd_affine){f32x4_sub(f32x4_splat(1), f32x4_add(flip, flip)), f32x4_splat(0),
                              offset};
}

weft_affine weft_node_placement(const weft_scene *scene, uint32_t node)
{
    weft_simd_affine wide = placement(&scene->transforms[node]);
    float along[4], offset[4];
    f32x4_store(along, wide.along);
    f32x4_store(offset, wide.offset);
    return (weft_affine){along[0], 0, 0, along[1], offset[0], offset[1]};
}

static void rotate_corners(float corners[8], f32x4 left, f32x4 right, const weft_simd_affine *turn)
{
    f32x4_store(corners, weft_linear_pair(turn, left));
    f32x4_store(corners + 4, weft_linear_pair(turn, right));
}

WEFT_COLD static void skew_and_rotate(weft_scene *scene, uint32_t node, f32x4 left, f32x4 right)
{
    weft_vec2 turn = weft_sincos(scene->transforms[node].rotation);
    weft_simd_affine both = weft_simd_affine_make(
        weft_affine_multiply((weft_affine){turn.x, turn.y, -turn.y, turn.x, 0, 0},
                             skew_matrix(weft_extras_of(scene, node)->skew)));
    rotate_corners(scene->drawables[node].corners, left, right, &both);
}

WEFT_ALWAYS_INLINE void update_corners(weft_scene *scene, uint32_t node)
{
    const weft_node_transform *transform = &scene->transforms[node];
    f32x4 direction = weft_sincos_lookup(&scene->sincos, transform->rotation);
    f32x4 size = f32x4_load_pair(&transform->size), scale = f32x4_load_pair(&transform->scale);
    f32x4 left = f32x4_mul(size, f32x4_make(0, 0, 0, 1)),
          right = f32x4_mul(size, f32x4_make(1, 0, 1, 1));
    if (transform->frame) {
        const float *corners =
            ((weft_frame_entry *)(void *)scene->frames->items)[transform->frame].corners;
        left = f32x4_load(corners);
        right = f32x4_load(corners + 4);
    }
    weft_simd_affine place = placement(transform);
    left = f32x4_mul(f32x4_add(f32x4_mul(left, place.along), place.offset), scale);
    right = f32x4_mul(f32x4_add(f32x4_mul(right, place.along), place.offset), scale);

    weft_simd_affine turn = {
        .along = f32x4_shuffle(direction, direction, 0, 0, 0, 0),
        .across = f32x4_mul(f32x4_shuffle(direction, direction, 1, 1, 1, 1), f32x4_pair(-1, 1))};
    if (transform->options & WEFT_TRANSFORM_SKEWED)
        skew_and_rotate(scene, node, left, right);
    else
        rotate_corners(scene->drawables[node].corners, left, right, &turn);
    weft_node_invalidate(scene, node);
}

void weft_node_update_corners(weft_scene *scene, uint32_t node)
{
    update_corners(scene, node);
}

void weft_node_set_extent(weft_scene *scene, uint32_t node, weft_rect extent)
{
    scene->transforms[node].origin = (weft_vec2){extent.x, extent.y};
    scene->transforms[node].size = (weft_vec2){extent.width, extent.height};
    weft_node_update_corners(scene, node);
}

weft_rect weft_extent_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_transform *transform = &scene->transforms[node];
    if (transform->kind != WEFT_KIND_SPRITE)
        return (weft_rect){transform->origin.x, transform->origin.y, transform->size.x,
                           transform->size.y};
    return weft_box_rect(
        weft_box_of_rect(weft_node_placement(scene, node), weft_rect_of_size(transform->size)));
}

weft_node_image weft_image_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_transform *transform = &scene->transforms[node];
    weft_node_image image = {transform->frame, transform->size, transform->anchor,
                             .is_quad = weft_node_has_flag(scene, node, WEFT_NODE_QUAD)};
    memcpy(image.uv, scene->drawables[node].uv, sizeof image.uv);
    return image;
}

void weft_node_set_image(weft_scene *scene, uint32_t node, const weft_node_image *image)
{
    weft_node_transform *transform = &scene->transforms[node];
    transform->frame = image->frame & WEFT_MAX_FRAME;
    transform->size = image->size;
    if (!(transform->options & WEFT_TRANSFORM_ANCHORED))
        transform->anchor = image->anchor;
    memcpy(scene->drawables[node].uv, image->uv, sizeof image->uv);
    if (weft_node_has_flag(scene, node, WEFT_NODE_QUAD) != image->is_quad)
        weft_node_log_material(scene, node);
    weft_node_set_flags(scene, node, WEFT_NODE_QUAD, image->is_quad);
    weft_node_update_corners(scene, node);
}

void weft_node_set_anchor(weft_scene *scene, uint32_t node, weft_vec2 anchor)
{
    scene->transforms[node].anchor = anchor;
    scene->transforms[node].options |= WEFT_TRANSFORM_ANCHORED;
    weft_node_update_corners(scene, node);
}

void weft_node_set_flip(weft_scene *scene, uint32_t node, bool x, bool y)
{
    weft_node_transform *transform = &scene->transforms[node];
    unsigned flips = (x ? WEFT_TRANSFORM_FLIP_X : 0) | (y ? WEFT_TRANSFORM_FLIP_Y : 0);
    transform->options = ((transform->options & ~(unsigned)WEFT_TRANSFORM_FLIPS) | flips) & 15;
    weft_node_update_corners(scene, node);
}

static inline bool store_position(weft_scene *scene, uint32_t node, weft_vec2 position)
{
    scene->states[node].position = position;
    weft_node_invalidate(scene, node);
    return true;
}

WEFT_ALWAYS_INLINE bool store_rotation(weft_scene *scene, uint32_t node, float degrees)
{
    scene->transforms[node].rotation = degrees;
    update_corners(scene, node);
    return true;
}

/* The node's scene, once the value is checked and the scene's hook has run; or NULL after a report.
 */
static weft_scene *prepare_change(weft_node node, weft_vec2 value, const char *what)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_check_vec2(value, what))
        return NULL;
    weft_node_before_pose_change(scene, weft_node_index(node));
    return scene;
}

/* These two are out of line, so that the setters need no stack frame. */
WEFT_COLD static bool set_position_slowly(weft_node node, weft_vec2 position)
{
    weft_scene *scene = prepare_change(node, position, "a position");
    return scene && store_position(scene, weft_node_index(node), position);
}

WEFT_COLD static bool set_rotation_slowly(weft_node node, float degrees)
{
    weft_scene *scene = prepare_change(node, (weft_vec2){degrees, 0}, "a rotation");
    return scene && store_rotation(scene, weft_node_index(node), degrees);
}

bool weft_node_set_position(weft_node node, weft_vec2 position)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !weft_vec2_is_finite(position) || scene->before_pose_change)
        return set_position_slowly(node, position);
    return store_position(scene, weft_node_index(node), position);
}

bool weft_node_set_rotation(weft_node node, float degrees)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !isfinite(degrees) || scene->before_pose_change)
        return set_rotation_slowly(node, degrees);
    return store_rotation(scene, weft_node_index(node), degrees);
}

bool weft_node_set_scale(weft_node node, weft_vec2 scale)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene || !weft_vec2_is_finite(scale) || scene->before_pose_change)
        scene = prepare_change(node, scale, "a scale");
    if (!scene)
        return false;
    scene->transforms[weft_node_index(node)].scale = scale;
    scene->style_revision++;
    weft_node_update_corners(scene, weft_node_index(node));
    return true;
}

bool weft_node_set_skew(weft_node node, weft_vec2 degrees)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_check_vec2(degrees, "a skew"))
        return false;
    if (weft_sincos(degrees.x).x == 0 || weft_sincos(degrees.y).x == 0)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a skew of a right angle stretches without end");
    uint32_t index = weft_node_index(node);
    if (degrees.x == 0 && degrees.y == 0 &&
        !(scene->transforms[index].options & WEFT_TRANSFORM_SKEWED))
        return true;
    weft_node_extras *extras = weft_node_need_extras(scene, index);
    if (!extras)
        return false;
    extras->skew = degrees;
    scene->transforms[index].options |= WEFT_TRANSFORM_SKEWED;
    weft_node_update_corners(scene, index);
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
    return scene ? scene->transforms[weft_node_index(node)].rotation : 0;
}

weft_vec2 weft_node_scale(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->transforms[weft_node_index(node)].scale : (weft_vec2){0};
}

weft_vec2 weft_node_skew(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_extras *extras = scene ? weft_extras_of(scene, weft_node_index(node)) : NULL;
    return extras ? extras->skew : (weft_vec2){0};
}
