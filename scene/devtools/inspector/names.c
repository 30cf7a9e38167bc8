/* The names that reports give to nodes, textures, cameras and blends. */
#include "inspector.h"

#include "renderer/resources/blend.h"

#include <stdio.h>

enum {
    MAX_PATH_DEPTH = 64 /* deeper paths are cut short, or a report would grow quadratically */
};

weft_json_key weft_json_key_of(uint32_t index)
{
    weft_json_key key;
    (void)snprintf(key.text, sizeof key.text, "%u", index);
    return key;
}

static bool is_too_deep(const weft_scene *scene, uint32_t node)
{
    for (int depth = 0; node != WEFT_ROOT && depth < MAX_PATH_DEPTH; depth++)
        node = weft_parent_of(scene, node);
    return node != WEFT_ROOT;
}

static json_t *json_of_short_path(weft_node node)
{
    weft_string_builder path = {0};
    if (*weft_node_name(node))
        weft_string_printf(&path, ".../%s", weft_node_name(node));
    else
        weft_string_printf(&path, ".../%s#%u", weft_node_type(node),
                           weft_node_index(node) - WEFT_ROOT - 1);
    json_t *json = path.failed ? NULL : weft_json_text(weft_string_text(&path));
    weft_string_free(&path);
    return json;
}

json_t *weft_json_source(const weft_scene *scene, uint32_t source)
{
    weft_node node = weft_director_node(scene->core->handle, source);
    if (!node.id)
        return json_null();
    if (is_too_deep(scene, source))
        return json_of_short_path(node);
    size_t size = weft_node_path(node, NULL, 0) + 1;
    char *path = weft_allocate(size, 1);
    if (!path)
        return NULL;
    weft_node_path(node, path, size);
    json_t *json = weft_json_text(path);
    weft_free(path);
    return json;
}

void weft_write_source(weft_string_builder *text, const weft_scene *scene, uint32_t source)
{
    json_t *path = weft_json_source(scene, source);
    text->failed |= !path;
    weft_string_append_name(text, json_is_string(path) ? json_string_value(path) : "-");
    json_decref(path);
}

uint32_t weft_texture_lookup(const weft_renderer *renderer, weft_texture texture)
{
    const weft_pool *pool = &renderer->textures;
    uint32_t index = weft_id_index(texture.id);
    return weft_pool_id(pool, index) == texture.id ? index : 0;
}

void weft_write_texture(weft_string_builder *text, const weft_renderer *renderer, uint32_t index)
{
    const weft_texture_entry *texture = index ? weft_texture_at(renderer, index) : NULL;
    if (!texture)
        weft_string_printf(text, "a destroyed texture");
    else if (texture->path)
        weft_string_append_name(text, texture->path);
    else if (texture->role)
        weft_string_printf(text, *texture->origin ? "%s of " : "%s", texture->role);
    else
        weft_string_printf(text, "texture#%u (%d x %d)", index, texture->gpu.width,
                           texture->gpu.height);
    if (texture && !texture->path)
        weft_string_append_name(text, texture->origin);
}

json_t *weft_json_texture(const weft_renderer *renderer, uint32_t index)
{
    weft_string_builder name = {0};
    weft_write_texture(&name, renderer, index);
    json_t *json = name.failed ? NULL : json_string(weft_string_text(&name));
    weft_string_free(&name);
    return json;
}

/* Orders textures by their area, and then by their index. */
static uint64_t size_key(const weft_renderer *renderer, uint32_t index)
{
    const weft_gpu_texture *gpu = &weft_texture_at(renderer, index)->gpu;
    return (uint64_t)gpu->width * (uint64_t)gpu->height << 32 | ~index;
}

void weft_write_largest_textures(weft_string_builder *text, const weft_renderer *renderer,
                                 int count, const char *margin)
{
    for (uint64_t last = UINT64_MAX, largest; count-- > 0; last = largest) {
        largest = 0;
        for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));) {
            const uint64_t key = size_key(renderer, i);
            largest = key > largest && key < last ? key : largest;
        }
        if (!largest)
            return;
        const weft_texture_entry *texture = weft_texture_at(renderer, ~(uint32_t)largest);
        weft_string_printf(text, "%s%d x %d%s: ", margin, texture->gpu.width, texture->gpu.height,
                           weft_image_is_in_atlas(&texture->packed) ? ", in the atlas" : "");
        weft_write_texture(text, renderer, ~(uint32_t)largest);
    }
}

void weft_write_camera(weft_string_builder *text, uint32_t camera)
{
    if (camera == WEFT_OVERLAY_CAMERA)
        weft_string_printf(text, "overlay scenes");
    else
        weft_string_printf(text, camera ? "camera %u" : "main camera", camera);
}

uint32_t weft_layer_of_source(const weft_scene *scene, uint32_t source)
{
    if (!weft_director_node(scene->core->handle, source).id || source == WEFT_ROOT)
        return 0;
    return weft_space_around(scene, source);
}

void weft_write_place(weft_string_builder *text, const weft_scene *scene,
                      const weft_draw_info *draw)
{
    const uint32_t layer = weft_layer_of_source(scene, draw->source);
    weft_write_camera(text, draw->camera);
    if (layer) {
        weft_string_printf(text, ", in the ");
        weft_string_append_name(text, weft_node_type(weft_node_handle(scene, layer)));
        weft_string_printf(text, " node ");
        weft_write_source(text, scene, layer);
    }
    if (draw->target.id) {
        weft_string_printf(text, ", into ");
        weft_write_texture(text, scene->renderer,
                           weft_texture_lookup(scene->renderer, draw->target));
    }
}

void weft_write_blend(weft_string_builder *text, weft_blend blend)
{
    if (blend <= WEFT_BLEND_SCREEN)
        weft_string_printf(text, "%s", weft_blend_names[blend]);
    else
        weft_string_printf(text, "custom(%d,%d,%d,%d)", (int)weft_blend_factor_at(blend, 0),
                           (int)weft_blend_factor_at(blend, 1), (int)weft_blend_factor_at(blend, 2),
                           (int)weft_blend_factor_at(blend, 3));
}
