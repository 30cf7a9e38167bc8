/* The life of a skeleton node: its init, its steps and its end. */
#include "skeletons.h"

weft_skeleton *weft_skeleton_of(weft_node node)
{
    const weft_scene *scene = weft_node_scene_as(node, &weft_skeleton_class);
    return scene ? weft_node_kind_state(scene, weft_node_index(node)) : NULL;
}

weft_affine weft_skeleton_bone_space(const weft_skeleton *skeleton, uint32_t bone)
{
    const weft_basis *b = &skeleton->puppet.bases[bone];
    weft_vec2 m = skeleton->mirror;
    return (weft_affine){b->x.x * m.x,  b->x.y * m.y,      -b->y.x * m.x,
                         -b->y.y * m.y, b->origin.x * m.x, b->origin.y * m.y};
}

weft_basis weft_skeleton_world(const weft_skeleton *skeleton)
{
    weft_affine m = weft_node_world(skeleton->scene, skeleton->node);
    return (weft_basis){weft_vec2_scale((weft_vec2){m.a, m.b}, skeleton->mirror.x),
                        weft_vec2_scale((weft_vec2){m.c, m.d}, skeleton->mirror.y),
                        {m.tx, m.ty}};
}

/* Gives a node the transform, as a rotation, a scale and one skew. */
static bool impose(weft_node node, weft_affine m)
{
    weft_vec2 x = {m.a, m.b}, y = {m.c, m.d};
    float length = weft_vec2_length(x), area = vec2_cross(x, y), lean = weft_vec2_dot(x, y) / area;
    if (!isfinite(length + area + m.tx + m.ty))
        return true;
    bool is_skewed = fabsf(lean) > 1e-5f && fabsf(lean) < 1e4f;
    return weft_node_set_position(node, (weft_vec2){m.tx, m.ty}) &&
           weft_node_set_rotation(node, weft_angle_of(x)) &&
           weft_node_set_scale(node, (weft_vec2){length, length > 1e-9f ? area / length : 0}) &&
           weft_node_set_skew(node,
                              (weft_vec2){is_skewed ? weft_angle_of((weft_vec2){1, lean}) : 0, 0});
}

bool weft_skeleton_refresh(weft_skeleton *skeleton, float seconds)
{
    weft_puppet_pose(&skeleton->puppet, seconds);
    weft_rect extent = {0};
    if (!weft_puppet_is_blank(&skeleton->puppet)) {
        extent = weft_box_rect(skeleton->puppet.box);
        extent.x = skeleton->mirror.x > 0 ? extent.x : -(extent.x + extent.width);
        extent.y = skeleton->mirror.y > 0 ? extent.y : -(extent.y + extent.height);
    }
    weft_node_set_extent(skeleton->scene, skeleton->node, extent);

    bool ok = true;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < skeleton->followers.count; i++) {
        weft_follower follower = skeleton->followers.items[i];
        if (!weft_node_lookup(follower.node))
            continue;
        skeleton->followers.items[kept++] = follower;
        ok &= impose(follower.node, weft_skeleton_bone_space(skeleton, follower.bone));
    }
    skeleton->followers.count = kept;
    return ok;
}

static void feel_motion(weft_skeleton *skeleton)
{
    weft_basis space = weft_skeleton_world(skeleton);
    if (skeleton->has_last_place)
        weft_physics_carry(
            &skeleton->puppet,
            weft_basis_solve(&space, weft_vec2_subtract(space.origin, skeleton->last_place)));
    skeleton->has_last_place = true;
    skeleton->last_place = space.origin;
}

/* Any call may destroy the skeleton, so its data is held until the last has returned. */
static void announce(const weft_skeleton *skeleton)
{
    weft_scene *scene = skeleton->scene;
    weft_troupe *troupe = skeleton->troupe;
    weft_node node = weft_node_handle(scene, skeleton->node);
    uint32_t cast = skeleton->cast;
    weft_pool_retain(&troupe->casts, cast);
    for (uint32_t i = 0; i < troupe->notices.count && weft_node_lookup(node); i++) {
        weft_notice notice = troupe->notices.items[i];
        if (!notice.event) {
            if (notice.takeovers == skeleton->puppet.tracks.items[notice.track].takeovers)
                notice.finished(node, notice.context);
        } else if (skeleton->listener) {
            weft_skeleton_event event = *notice.event;
            event.track = (int)notice.track;
            skeleton->listener(node, &event, skeleton->context);
        }
    }
    troupe->notices.count = 0;
    weft_cast_release(scene, troupe, cast);
}

static bool advance(weft_scene *scene, uint32_t node, float seconds)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    seconds = weft_min(seconds * skeleton->speed, 1e30f);
    if (skeleton->puppet.rig->kinds[WEFT_PHYSICS].count)
        feel_motion(skeleton);
    if (seconds == 0)
        return true;
    weft_puppet_prefetch(&skeleton->puppet);
    bool is_moving = weft_puppet_advance(&skeleton->puppet, seconds, &skeleton->troupe->notices);
    (void)weft_skeleton_refresh(skeleton, seconds);
    if (!skeleton->troupe->notices.count)
        return is_moving;
    announce(skeleton);
    return true; /* the user may have played something */
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    weft_skeleton_drop_materials(skeleton);
    weft_free(skeleton->materials);
    weft_array_free(&skeleton->followers);
    weft_puppet_close(&skeleton->puppet);
    weft_cast_release(scene, skeleton->troupe, skeleton->cast);
}

const weft_node_class weft_skeleton_class = {
    .name = "skeleton",
    .draw = weft_skeleton_draw,
    .advance = advance,
    .release = release,
    .contains = weft_skeleton_contains,
};

static bool equip(weft_skeleton *skeleton, const weft_skeleton_desc *desc)
{
    weft_cast *cast = weft_cast_at(skeleton->troupe, skeleton->cast);
    weft_node node = weft_node_handle(skeleton->scene, skeleton->node);
    skeleton->materials = weft_allocate(cast->textures.count, WEFT_SLOT_BLENDS * sizeof(uint32_t));
    if (!skeleton->materials)
        return false;
    skeleton->material_count = cast->textures.count * WEFT_SLOT_BLENDS;
    return weft_puppet_open(&skeleton->puppet, &cast->rig, &cast->work) &&
           weft_puppet_dress(&skeleton->puppet, &desc->skin, desc->skin != NULL) &&
           weft_skeleton_play(node, &(weft_skeleton_play_desc){desc->animation, .loop = true});
}

weft_node weft_skeleton_create(weft_node parent, const weft_skeleton_desc *desc)
{
    weft_skeleton_desc whole = desc ? *desc : (weft_skeleton_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_troupe *troupe = scene ? weft_troupe_of(scene) : NULL;
    if (!troupe)
        return (weft_node){0};
    uint32_t cast =
        whole.data.id
            ? weft_pool_resolve(&troupe->casts, whole.data.id)
            : weft_cast_load(scene, &(weft_skeleton_data_desc){whole.file, .atlas = whole.atlas});
    if (!cast)
        return (weft_node){0};
    const weft_indices *pages = &weft_cast_at(troupe, cast)->textures;
    weft_node_init init = {&weft_skeleton_class,
                           WEFT_NODE_DRAWS,
                           whole.name,
                           whole.position,
                           {.texture = pages->count ? pages->items[0] : 0},
                           .state_size = sizeof(weft_skeleton)};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    *skeleton = (weft_skeleton){scene, troupe, node, cast, .speed = 1, .mirror = {1, -1}};
    weft_pool_retain(&troupe->casts, cast);
    if (equip(skeleton, &whole))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}
