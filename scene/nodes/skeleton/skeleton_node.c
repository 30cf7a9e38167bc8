/* The skeleton node class: creation, the update of each step, and release. */
#include "skeleton_node.h"

weft_skeleton *weft_skeleton_of(weft_node node)
{
    const weft_scene *scene = weft_node_scene_as(node, &weft_skeleton_class);
    return scene ? weft_node_kind_state(scene, weft_node_index(node)) : NULL;
}

weft_affine weft_skeleton_bone_space(const weft_skeleton *skeleton, uint32_t bone)
{
    const weft_bone_matrix *b = &skeleton->instance.matrices[bone];
    weft_vec2 m = skeleton->mirror;
    return (weft_affine){b->x.x * m.x,  b->x.y * m.y,      -b->y.x * m.x,
                         -b->y.y * m.y, b->origin.x * m.x, b->origin.y * m.y};
}

weft_bone_matrix weft_skeleton_world(const weft_skeleton *skeleton)
{
    weft_affine m = weft_node_world(skeleton->scene, skeleton->node);
    return (weft_bone_matrix){weft_vec2_scale((weft_vec2){m.a, m.b}, skeleton->mirror.x),
                              weft_vec2_scale((weft_vec2){m.c, m.d}, skeleton->mirror.y),
                              {m.tx, m.ty}};
}

/* Decomposes the transform into a position, a rotation, a scale and one skew, and sets those. */
static bool set_node_transform(weft_node node, weft_affine m)
{
    weft_vec2 x = {m.a, m.b}, y = {m.c, m.d};
    float length = weft_vec2_length(x), area = vec2_cross(x, y), shear = weft_vec2_dot(x, y) / area;
    if (!isfinite(length + area + m.tx + m.ty))
        return true;
    bool is_skewed = fabsf(shear) > 1e-5f && fabsf(shear) < 1e4f;
    return weft_node_set_position(node, (weft_vec2){m.tx, m.ty}) &&
           weft_node_set_rotation(node, weft_angle_of(x)) &&
           weft_node_set_scale(node, (weft_vec2){length, length > 1e-9f ? area / length : 0}) &&
           weft_node_set_skew(node,
                              (weft_vec2){is_skewed ? weft_angle_of((weft_vec2){1, shear}) : 0, 0});
}

bool weft_skeleton_refresh(weft_skeleton *skeleton, float seconds)
{
    weft_instance_pose(&skeleton->instance, seconds);
    weft_rect extent = {0};
    if (!weft_instance_is_empty(&skeleton->instance)) {
        extent = weft_box_rect(skeleton->instance.box);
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
        ok &= set_node_transform(follower.node, weft_skeleton_bone_space(skeleton, follower.bone));
    }
    skeleton->followers.count = kept;
    return ok;
}

static void apply_node_motion(weft_skeleton *skeleton)
{
    weft_bone_matrix space = weft_skeleton_world(skeleton);
    if (skeleton->has_last_position)
        weft_physics_translate(
            &skeleton->instance,
            weft_world_to_bone_vector(&space,
                                      weft_vec2_subtract(space.origin, skeleton->last_position)));
    skeleton->has_last_position = true;
    skeleton->last_position = space.origin;
}

/* Any callback may destroy the skeleton, so its asset is retained until the last one has
 * returned. */
static void run_callbacks(const weft_skeleton *skeleton)
{
    weft_scene *scene = skeleton->scene;
    weft_skeleton_cache *cache = skeleton->cache;
    weft_node node = weft_node_handle(scene, skeleton->node);
    uint32_t asset = skeleton->asset;
    weft_pool_retain(&cache->assets, asset);
    for (uint32_t i = 0; i < cache->callbacks.count && weft_node_lookup(node); i++) {
        weft_track_callback callback = cache->callbacks.items[i];
        if (!callback.event) {
            if (callback.interruptions ==
                skeleton->instance.tracks.items[callback.track].interruptions)
                callback.finished(node, callback.context);
        } else if (skeleton->listener) {
            weft_skeleton_event event = *callback.event;
            event.track = (int)callback.track;
            skeleton->listener(node, &event, skeleton->context);
        }
    }
    cache->callbacks.count = 0;
    weft_skeleton_asset_release(scene, cache, asset);
}

static bool advance(weft_scene *scene, uint32_t node, float seconds)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    seconds = weft_min(seconds * skeleton->speed, 1e30f);
    if (skeleton->instance.def->kinds[WEFT_PHYSICS].count)
        apply_node_motion(skeleton);
    if (seconds == 0)
        return true;
    weft_instance_prefetch(&skeleton->instance);
    bool is_moving =
        weft_instance_advance(&skeleton->instance, seconds, &skeleton->cache->callbacks);
    (void)weft_skeleton_refresh(skeleton, seconds);
    if (!skeleton->cache->callbacks.count)
        return is_moving;
    run_callbacks(skeleton);
    return true; /* a callback may have started an animation */
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    weft_skeleton_drop_materials(skeleton);
    weft_free(skeleton->materials);
    weft_array_free(&skeleton->followers);
    weft_instance_free(&skeleton->instance);
    weft_skeleton_asset_release(scene, skeleton->cache, skeleton->asset);
}

static void teleported(weft_scene *scene, uint32_t node, uint32_t moved)
{
    (void)moved;
    ((weft_skeleton *)weft_node_kind_state(scene, node))->has_last_position = false;
}

const weft_node_class weft_skeleton_class = {
    .name = "skeleton",
    .draw = weft_skeleton_draw,
    .advance = advance,
    .teleported = teleported,
    .assets_changed = weft_skeleton_follow_reload,
    .release = release,
    .contains = weft_skeleton_contains,
};

static bool init_instance(weft_skeleton *skeleton, const weft_skeleton_desc *desc)
{
    weft_skeleton_asset *asset = weft_skeleton_asset_at(skeleton->cache, skeleton->asset);
    weft_node node = weft_node_handle(skeleton->scene, skeleton->node);
    skeleton->materials = weft_allocate(asset->textures.count, WEFT_SLOT_BLENDS * sizeof(uint32_t));
    if (!skeleton->materials)
        return false;
    skeleton->material_count = asset->textures.count * WEFT_SLOT_BLENDS;
    return weft_instance_init(&skeleton->instance, &asset->def, &asset->scratch) &&
           weft_instance_set_skins(&skeleton->instance, &desc->skin, desc->skin != NULL) &&
           weft_skeleton_play(node, &(weft_skeleton_play_desc){desc->animation, .loop = true});
}

weft_node weft_skeleton_create(weft_node parent, const weft_skeleton_desc *desc)
{
    desc = desc ? desc : &(const weft_skeleton_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_skeleton_cache *cache = scene ? weft_skeleton_cache_of(scene) : NULL;
    if (!cache)
        return (weft_node){0};
    uint32_t asset = desc->data.id
                         ? weft_pool_resolve(&cache->assets, desc->data.id)
                         : weft_skeleton_asset_load(
                               scene, &(weft_skeleton_data_desc){desc->file, .atlas = desc->atlas});
    if (!asset)
        return (weft_node){0};
    const weft_indices *pages = &weft_skeleton_asset_at(cache, asset)->textures;
    weft_node_init init = {&weft_skeleton_class,
                           WEFT_NODE_DRAWS,
                           desc->name,
                           desc->position,
                           {.texture = pages->count ? pages->items[0] : 0},
                           .state_size = sizeof(weft_skeleton)};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    *skeleton = (weft_skeleton){scene, cache, node, asset, .speed = 1, .mirror = {1, -1}};
    weft_pool_retain(&cache->assets, asset);
    if (init_instance(skeleton, desc))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}
