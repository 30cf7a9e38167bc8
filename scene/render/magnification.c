/* Finds a node's scale, opacity and cameras by walking up the tree, once for a run of siblings. */
#include "magnification.h"

#include "render_group.h"
#include "render_state.h"

static weft_camera_scale *find_alike(weft_camera_scales *scales, weft_camera_scale seen)
{
    for (weft_camera_scale *item = scales->items; item < scales->items + scales->count; item++) {
        if (item->density == seen.density && weft_scales_agree(item->scale, seen.scale))
            return item;
    }
    return NULL;
}

static void add_camera(const weft_scene *scene, uint32_t index, uint32_t group,
                       weft_camera_scales *scales)
{
    const weft_camera_state *camera = &scene->render->cameras.items[index];
    weft_view_context context = weft_view_context_within(scene, camera, group);
    weft_affine m = context.to_target;
    weft_camera_scale seen = {1u << index,
                              context.is_offscreen ? weft_scene_density(scene)
                                                   : weft_max(context.density.x, context.density.y),
                              sqrtf(weft_max(m.a * m.a + m.b * m.b, m.c * m.c + m.d * m.d))};
    if (context.is_excluded || !(seen.scale > 0 && isfinite(seen.scale)))
        return;
    if (weft_scales_agree(seen.scale, seen.density))
        seen.scale = seen.density;
    weft_camera_scale *alike = find_alike(scales, seen);
    if (alike)
        alike->cameras |= seen.cameras;
    else
        scales->items[scales->count++] = seen;
}

static void merge_distant_cameras(weft_camera_scales *scales)
{
    weft_camera_scale *items = scales->items;
    for (uint32_t i = 1; i < scales->count; i++) {
        weft_camera_scale item = items[i];
        if (item.scale / item.density > items[0].scale / items[0].density) {
            items[i] = items[0];
            items[0] = item;
        }
    }
    for (uint32_t i = scales->count; i-- > 1;) {
        if (items[i].scale < items[i].density / 2) {
            items[0].cameras |= items[i].cameras;
            items[i] = items[--scales->count];
        }
    }
}

static void find_camera_scales(const weft_scene *scene, weft_magnification_cache *cache)
{
    weft_camera_scales *scales = &cache->scales;
    scales->count = scales->digest = 0;
    for (uint32_t i = 0; cache->cameras >> i; i++) {
        if (cache->cameras >> i & 1)
            add_camera(scene, i, cache->group, scales);
    }
    merge_distant_cameras(scales);
    for (uint32_t i = 0; i < scales->count; i++) {
        uint32_t words[3];
        _Static_assert(sizeof words == sizeof(weft_camera_scale), "all of it");
        memcpy(words, &scales->items[i], sizeof words);
        for (size_t word = 0; word < WEFT_COUNT_OF(words); word++)
            scales->digest = weft_hash_pair(words[word], scales->digest);
    }
}

static uint32_t cameras_that_see(const weft_scene *scene, uint32_t node)
{
    const weft_cameras *cameras = &scene->render->cameras;
    uint32_t bits = cameras->count == 1;
    for (uint32_t i = 0; cameras->count > 1 && i < cameras->count; i++)
        bits |= (uint32_t)weft_camera_sees(scene, &cameras->items[i], node) << i;
    return bits;
}

static inline bool is_translucent(const weft_scene *scene, uint32_t node)
{
    return scene->styles[node].opacity < 1 || scene->styles[node].color.a < 255;
}

static inline weft_vec2 apply_scale(const weft_scene *scene, uint32_t node, weft_vec2 scale)
{
    weft_vec2 own = scene->transforms[node].scale;
    return weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN)
               ? (weft_vec2){0}
               : (weft_vec2){scale.x * own.x, scale.y * own.y};
}

static void read_ancestors(const weft_scene *scene, uint32_t parent,
                           weft_magnification_cache *cache)
{
    bool is_in_group = true, takes_tint = true;
    cache->parent = parent;
    cache->parent_cameras = cameras_that_see(scene, parent);
    cache->parent_scale = (weft_vec2){1, 1};
    cache->is_translucent = false;
    for (uint32_t node = parent; node; node = weft_parent_of(scene, node)) {
        const weft_render_group_class *group = weft_class_of(scene, node)->render_group;
        is_in_group &= !group || group->keeps_view;
        takes_tint &= !group || !group->stops_tint;
        if (is_in_group || weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN))
            cache->parent_scale = apply_scale(scene, node, cache->parent_scale);
        cache->is_translucent |= takes_tint && is_translucent(scene, node);
    }
}

weft_raster_inputs weft_raster_inputs_of(const weft_scene *scene, uint32_t node,
                                         weft_magnification_cache *cache)
{
    const weft_node_style *style = &scene->styles[node];
    uint32_t group = cache->group;
    if (style->parent != cache->parent) {
        read_ancestors(scene, style->parent, cache);
        group = weft_space_around(scene, node);
    }
    const weft_node_extras *extras =
        scene->render->cameras.count > 1 ? weft_extras_of(scene, node) : NULL;
    uint32_t cameras =
        extras && extras->layers ? cameras_that_see(scene, node) : cache->parent_cameras;
    if (group != cache->group || cameras != cache->cameras) {
        cache->group = group;
        cache->cameras = cameras;
        find_camera_scales(scene, cache);
    }
    weft_vec2 scale = apply_scale(scene, node, cache->parent_scale);
    weft_color color = scene->styles[node].color;
    color.a = cache->is_translucent || is_translucent(scene, node) ? 0 : 255;
    return (weft_raster_inputs){cache->scales.count ? weft_max(fabsf(scale.x), fabsf(scale.y)) : 0,
                                cache->scales.digest, style->material, color};
}

uint64_t weft_raster_inputs_digest(const weft_scene *scene, uint32_t node_count)
{
    if (scene->spaces.count >= node_count)
        return 0;
    const weft_cameras *cameras = &scene->render->cameras;
    uint32_t hash = 0;
    for (uint32_t i = 0; i < cameras->count; i++)
        hash = weft_hash_pair(cameras->items[i].layers, hash);
    weft_magnification_cache cache = {0};
    for (uint32_t i = 0; i <= scene->spaces.count; i++) {
        weft_node space = i ? scene->spaces.items[i - 1] : (weft_node){0};
        for (uint32_t camera = 0; (!i || weft_node_lookup(space)) && camera < cameras->count;
             camera++) {
            cache.group = weft_node_index(space);
            cache.cameras = 1u << camera;
            find_camera_scales(scene, &cache);
            hash = weft_hash_pair(cache.scales.digest, hash);
        }
    }
    return (scene->style_revision << 32 | hash) | (uint64_t)1 << 63;
}

uint32_t weft_drawing_camera_index(const weft_scene *scene)
{
    const weft_cameras *cameras = &scene->render->cameras;
    for (uint32_t i = 0; i < cameras->count; i++) {
        if (cameras->items[i].handle.id == scene->render->drawing.camera->handle.id)
            return i;
    }
    return 0;
}
