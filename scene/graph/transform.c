/* A node's own transform, and its rect. These setters are the hottest calls in a game, so each
 * writes one cell of the node's row, marks it, and is done. */
#include "graph.h"

static weft_affine skew_matrix(weft_vec2 degrees)
{
    weft_vec2 x = weft_sincos(degrees.x), y = weft_sincos(degrees.y);
    return (weft_affine){1, y.y / y.x, x.y / x.x, 1, 0, 0};
}

static inline f32x4 rotate_and_scale(const weft_scene *scene, float degrees, weft_vec2 scale)
{
    f32x4 turn = weft_sincos_lookup(&scene->sincos, degrees);
    return f32x4_mul(f32x4_shuffle(turn, turn, 0, 1, 1, 0),
                     f32x4_make(scale.x, scale.x, -scale.y, scale.y));
}

weft_node_linear weft_node_linear_with(const weft_scene *scene, uint32_t node, float degrees,
                                       weft_vec2 scale)
{
    weft_node_linear l;
    if (!(scene->transforms[node].options & WEFT_TRANSFORM_SKEWED)) {
        f32x4_store(&l, rotate_and_scale(scene, degrees, scale));
        return l;
    }
    f32x4_store(&l, rotate_and_scale(scene, degrees, (weft_vec2){1, 1}));
    weft_affine m = weft_affine_multiply((weft_affine){l.a, l.b, l.c, l.d, 0, 0},
                                         skew_matrix(weft_extras_of(scene, node)->skew));
    return (weft_node_linear){m.a * scale.x, m.b * scale.x, m.c * scale.y, m.d * scale.y};
}

weft_affine weft_node_local(const weft_scene *scene, uint32_t node)
{
    weft_node_linear l = scene->linears[node];
    weft_vec2 position = scene->states[node].position;
    return (weft_affine){l.a, l.b, l.c, l.d, position.x, position.y};
}

/* A rotation leaves the node within the same distance of its origin. */
static void update_linear(weft_scene *scene, uint32_t node, bool only_rotates)
{
    const weft_node_transform *transform = &scene->transforms[node];
    scene->linears[node] =
        weft_node_linear_with(scene, node, transform->rotation, transform->scale);
    (only_rotates ? weft_node_mark_motion : weft_node_mark_bounds)(scene, node, WEFT_NODE_LINEARS);
    if (weft_node_has_flag(scene, node, WEFT_NODE_TRACKS_LINEAR))
        weft_node_log_change(scene, node, WEFT_NODE_CONTENT_DIRTY);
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

static void update_rect(weft_scene *scene, uint32_t node)
{
    const weft_node_transform *transform = &scene->transforms[node];
    weft_vec2 size = transform->size;
    f32x4 corners = f32x4_make(0, 0, size.x, size.y);
    unsigned flags = 0;
    if (transform->frame) {
        const float *c =
            ((weft_frame_entry *)(void *)scene->frames->items)[transform->frame].corners;
        corners = f32x4_shuffle(f32x4_load(c), f32x4_load(c + 4), 0, 1, 2, 3);
        flags = c[2] != c[0] ? WEFT_ROW_TRANSPOSED : 0;
    }
    if (transform->kind == WEFT_KIND_SPRITE && size.x < 0x1p30f && size.y < 0x1p30f &&
        size.x == (float)(int32_t)size.x && size.y == (float)(int32_t)size.y)
        flags |= WEFT_ROW_ALIGNED;
    weft_node_set_row_flags(scene, node, WEFT_ROW_TRANSPOSED | WEFT_ROW_ALIGNED, flags);

    weft_simd_affine place = placement(transform);
    weft_node_rect rect;
    f32x4_store(&rect, f32x4_add(f32x4_mul(corners, place.along), place.offset));
    if (!weft_same_bytes(&rect, &scene->rects[node], sizeof rect)) {
        scene->rects[node] = rect;
        weft_node_mark_bounds(scene, node, WEFT_NODE_RECTS);
    }
    weft_node_invalidate(scene, node);
}

void weft_node_set_extent(weft_scene *scene, uint32_t node, weft_rect extent)
{
    scene->transforms[node].origin = (weft_vec2){extent.x, extent.y};
    scene->transforms[node].size = (weft_vec2){extent.width, extent.height};
    update_rect(scene, node);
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
                             .is_quad = weft_node_is_quad(scene, node)};
    memcpy(image.uv, &scene->uvs[node], sizeof image.uv);
    return image;
}

void weft_node_set_image(weft_scene *scene, uint32_t node, const weft_node_image *image)
{
    weft_node_transform *transform = &scene->transforms[node];
    transform->frame = image->frame & WEFT_MAX_FRAME;
    transform->size = image->size;
    if (!(transform->options & WEFT_TRANSFORM_ANCHORED))
        transform->anchor = image->anchor;
    if (!weft_same_bytes(&scene->uvs[node], image->uv, sizeof image->uv)) {
        memcpy(&scene->uvs[node], image->uv, sizeof image->uv);
        weft_node_mark(scene, node, WEFT_NODE_UVS);
    }
    weft_node_set_quad(scene, node, image->is_quad);
    update_rect(scene, node);
}

bool weft_node_swap_frame(weft_scene *scene, uint32_t node, uint32_t frame)
{
    const weft_frame_entry *frames = (const void *)scene->frames->items, *next = frames + frame;
    uint32_t old = scene->transforms[node].frame;
    if (!old)
        return false;
    scene->transforms[node].frame = frame & WEFT_MAX_FRAME;
    memcpy(&scene->uvs[node], next->uv, sizeof next->uv);
    weft_node_mark(scene, node, WEFT_NODE_UVS);
    if (!weft_same_bytes(frames[old].corners, next->corners, sizeof next->corners) ||
        !weft_node_has_flag(scene, node, WEFT_NODE_QUAD))
        update_rect(scene, node);
    return true;
}

void weft_node_prefetch_image(const weft_scene *scene, uint32_t node)
{
    weft_prefetch(&scene->states[node]);
    weft_prefetch(&scene->transforms[node]);
    weft_prefetch(&scene->uvs[node]);
}

void weft_node_set_anchor(weft_scene *scene, uint32_t node, weft_vec2 anchor)
{
    scene->transforms[node].anchor = anchor;
    scene->transforms[node].options |= WEFT_TRANSFORM_ANCHORED;
    update_rect(scene, node);
}

void weft_node_set_flip(weft_scene *scene, uint32_t node, bool x, bool y)
{
    weft_node_transform *transform = &scene->transforms[node];
    unsigned flips = (x ? WEFT_TRANSFORM_FLIP_X : 0) | (y ? WEFT_TRANSFORM_FLIP_Y : 0);
    transform->options = ((transform->options & ~(unsigned)WEFT_TRANSFORM_FLIPS) | flips) & 15;
    update_rect(scene, node);
}

void weft_node_put_position(weft_scene *scene, uint32_t node, weft_vec2 position)
{
    weft_node_state *state = &scene->states[node];
    if (weft_same_bytes(&state->position, &position, sizeof position))
        return;
    bool reorders = state->flags & WEFT_NODE_Y_SORTED && state->position.y != position.y;
    state->position = position;
    weft_node_mark_motion(scene, node, WEFT_NODE_STATES);
    /* A culled node is given its place in the draw list when it comes into view. */
    if (reorders && state->flags & WEFT_NODE_CULLED)
        weft_branch_around(scene, node)->is_unsorted = true;
    else if (reorders)
        weft_node_log_order(scene, node);
}

void weft_node_put_rotation(weft_scene *scene, uint32_t node, float degrees)
{
    if (weft_same_bytes(&scene->transforms[node].rotation, &degrees, sizeof degrees))
        return;
    scene->transforms[node].rotation = degrees;
    update_linear(scene, node, true);
}

void weft_node_put_scale(weft_scene *scene, uint32_t node, weft_vec2 scale)
{
    if (weft_same_bytes(&scene->transforms[node].scale, &scale, sizeof scale))
        return;
    scene->transforms[node].scale = scale;
    scene->style_revision++;
    update_linear(scene, node, false);
}

/* The node's scene, once the value is checked and the scene's hook has run; or NULL after a report.
 */
static weft_scene *prepare_change(weft_node node, weft_vec2 value, const char *what)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !(weft_vec2_is_finite(value) || weft_check_vec2(value, what)))
        return NULL;
    weft_node_before_pose_change(scene, weft_node_index(node));
    return scene;
}

/* These three are out of line, so that the setters need no stack frame. */
WEFT_NO_INLINE static bool set_sorted_position(weft_scene *scene, uint32_t node, weft_vec2 position)
{
    bool reorders = scene->states[node].position.y != position.y;
    scene->states[node].position = position;
    weft_table_mark(&scene->table, WEFT_NODE_STATES, node);
    if (reorders)
        weft_node_log_order(scene, node);
    return true;
}

WEFT_NO_INLINE static bool set_position_slowly(weft_node node, weft_vec2 position)
{
    weft_scene *scene = prepare_change(node, position, "a position");
    if (scene)
        weft_node_put_position(scene, weft_node_index(node), position);
    return scene != NULL;
}

WEFT_NO_INLINE static bool set_rotation_slowly(weft_node node, float degrees)
{
    weft_scene *scene = prepare_change(node, (weft_vec2){degrees, 0}, "a rotation");
    if (scene)
        weft_node_put_rotation(scene, weft_node_index(node), degrees);
    return scene != NULL;
}

bool weft_node_set_position(weft_node node, weft_vec2 position)
{
    weft_scene *scene = weft_node_lookup(node);
    if (WEFT_RARELY(!scene || !weft_vec2_is_finite(position) || scene->before_pose_change))
        return set_position_slowly(node, position);
    weft_node_state *state = &scene->states[weft_node_index(node)];
    uint32_t watches = state->flags & (WEFT_NODE_WATCHES_MOVES | WEFT_NODE_ROAMING);
    if (WEFT_RARELY(weft_same_bytes(&state->position, &position, sizeof position)))
        return true;
    if (!WEFT_RARELY(watches))
        weft_table_mark(&scene->table, WEFT_NODE_STATES, weft_node_index(node));
    else if (watches == (WEFT_NODE_CULLED | WEFT_NODE_ROAMING))
        state->flags |= WEFT_NODE_STALE | WEFT_NODE_MOVED;
    else if (watches == WEFT_NODE_Y_SORTED)
        return set_sorted_position(scene, weft_node_index(node), position);
    else
        return set_position_slowly(node, position);
    state->position = position;
    return true;
}

bool weft_node_set_rotation(weft_node node, float degrees)
{
    const unsigned watches = WEFT_NODE_NOTIFIES | WEFT_NODE_TRACKS_LINEAR;
    weft_scene *scene = weft_node_lookup(node);
    uint32_t index = weft_node_index(node);
    if (WEFT_RARELY(!scene || !isfinite(degrees) || scene->before_pose_change ||
                    weft_node_has_flag(scene, index, watches) ||
                    scene->transforms[index].options & WEFT_TRANSFORM_SKEWED))
        return set_rotation_slowly(node, degrees);
    weft_node_transform *transform = &scene->transforms[index];
    if (weft_same_bytes(&transform->rotation, &degrees, sizeof degrees))
        return true;
    transform->rotation = degrees;
    weft_table_mark(&scene->table, WEFT_NODE_LINEARS, index);
    f32x4_store(&scene->linears[index], rotate_and_scale(scene, degrees, transform->scale));
    return true;
}

bool weft_node_set_scale(weft_node node, weft_vec2 scale)
{
    weft_scene *scene = prepare_change(node, scale, "a scale");
    if (scene)
        weft_node_put_scale(scene, weft_node_index(node), scale);
    return scene != NULL;
}

bool weft_node_set_skew(weft_node node, weft_vec2 degrees)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_check_vec2(degrees, "a skew"))
        return false;
    if (weft_sincos(degrees.x).x == 0 || weft_sincos(degrees.y).x == 0)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a skew of a right angle stretches without end");
    uint32_t index = weft_node_index(node);
    weft_vec2 old = weft_node_skew(node);
    if (degrees.x == old.x && degrees.y == old.y)
        return true;
    weft_node_extras *extras = weft_node_need_extras(scene, index);
    if (!extras)
        return false;
    extras->skew = degrees;
    scene->transforms[index].options |= WEFT_TRANSFORM_SKEWED;
    update_linear(scene, index, false);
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
