/* The names that reports give to nodes, textures and blends. */
#include "inspector.h"

#include "renderer/resources/blend.h"

enum {
    MAX_PATH_DEPTH = 64 /* deeper paths are cut short, or a report would grow quadratically */
};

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
    else
        weft_string_printf(text, "texture#%u (%d x %d)", index, texture->gpu.width,
                           texture->gpu.height);
}

json_t *weft_json_texture(const weft_renderer *renderer, uint32_t index)
{
    weft_string_builder name = {0};
    weft_write_texture(&name, renderer, index);
    json_t *json = name.failed ? NULL : json_string(weft_string_text(&name));
    weft_string_free(&name);
    return json;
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
