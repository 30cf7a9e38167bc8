/* The keys of a node's effects, and of a texture's surface maps. */
#include "scene_file.h"

#include "renderer/resources/surface_maps.h"

typedef struct palette_reader {
    weft_color from[WEFT_PALETTE_PAIRS], to[WEFT_PALETTE_PAIRS];
    size_t count;
} palette_reader;

static bool read_pair(json_t *item, const char *name, void *context)
{
    (void)name;
    palette_reader *r = context;
    if (json_array_size(item) != 2)
        return weft_value_mismatch(item, "a colour and the one to show in its place");
    if (r->count == WEFT_PALETTE_PAIRS)
        return weft_fail(WEFT_ERROR_LIMIT, "a palette has at most %d colours", WEFT_PALETTE_PAIRS);
    r->count++;
    return weft_value_color(json_array_get(item, 0), &r->from[r->count - 1]) &&
           weft_value_color(json_array_get(item, 1), &r->to[r->count - 1]);
}

static bool load_palette(const json_t *object, weft_node node)
{
    palette_reader r = {.count = 0};
    return weft_field_each(object, "palette", WEFT_IN_ARRAY, read_pair, &r) &&
           weft_node_set_palette(node, r.from, r.to, r.count);
}

static bool load_decorations(const json_t *object, weft_node node)
{
    float width = 0;
    weft_vec2 offset = {0};
    weft_color outline = {0, 0, 0, 255}, shadow = {0, 0, 0, 153};
    return weft_field_number(object, "outline", &width) &&
           weft_field_color(object, "outline_color", &outline) &&
           (!weft_field(object, "outline") || weft_node_set_outline(node, width, outline)) &&
           weft_field_vec2(object, "shadow", &offset) &&
           weft_field_color(object, "shadow_color", &shadow) &&
           (!weft_field(object, "shadow") || weft_node_set_shadow(node, offset, shadow));
}

bool weft_load_effects(const json_t *object, const weft_file_type *type, weft_node node)
{
    bool has_own_decorations = false;
    for (const char *const *key = type->keys; key && *key; key++)
        has_own_decorations |= strcmp(*key, "outline") == 0;
    weft_color flash = weft_node_flash(node);
    float dissolve = weft_node_dissolve(node), emission = weft_node_emission(node);
    return weft_field_color(object, "flash", &flash) && weft_node_set_flash(node, flash) &&
           weft_field_number(object, "dissolve", &dissolve) &&
           weft_node_set_dissolve(node, dissolve) &&
           weft_field_number(object, "emission", &emission) &&
           weft_node_set_emission(node, emission) &&
           (!weft_field(object, "palette") || load_palette(object, node)) &&
           (has_own_decorations || load_decorations(object, node));
}

typedef struct map_reader {
    const weft_load_context *loading;
    uint32_t texture;
} map_reader;

static bool read_map(json_t *value, void *context)
{
    map_reader *r = context;
    char *path = weft_value_path(r->loading, value);
    r->texture = path ? weft_scene_texture(r->loading->scene, path, (weft_texture){0}, 0) : 0;
    weft_free(path);
    return r->texture != 0;
}

bool weft_load_surface(const weft_load_context *loading, const json_t *object, uint32_t texture)
{
    map_reader normals = {loading, 0}, glow = {loading, 0};
    bool green_is_down = false;
    return weft_field_with(object, "normal_map", read_map, &normals) &&
           weft_field_with(object, "glow_map", read_map, &glow) &&
           weft_field_bool(object, "green_is_down", &green_is_down) &&
           (!(normals.texture || glow.texture) ||
            weft_texture_attach_maps(weft_scene_renderer(loading->scene), texture,
                                     (const uint32_t[]){normals.texture, glow.texture},
                                     green_is_down));
}
