/* Loads one node of a scene file: finds its type, and reads the keys that every node accepts. A
 * key that is absent changes nothing, so that the root of a prefab keeps its own. */
#include "scene_file.h"

#include "scene/nodes/properties/properties.h"

#include <limits.h>

static const char *const common_keys[] = {
    "type",     "name",          "position",  "rotation",     "scale",      "skew",
    "z",        "global_z",      "visible",   "color",        "opacity",    "blend",
    "children", "layers",        "sort_by_y", "pin",          "filter",     "shader",
    "uniforms", "shader_values", "flash",     "dissolve",     "emission",   "palette",
    "outline",  "outline_color", "shadow",    "shadow_color", "properties", "tooltip",
    NULL};

const weft_file_family *const weft_file_families[] = {&weft_sprite_family,
                                                      &weft_label_family,
                                                      &weft_widget_family,
                                                      &weft_shape_family,
                                                      &weft_tilemap_family,
                                                      &weft_particle_family,
                                                      &weft_skeleton_family,
                                                      &weft_container_family,
                                                      &weft_lighting_family,
                                                      &weft_prefab_family,
                                                      NULL};

enum {
    MAX_TYPES = 64
};

typedef struct type_list {
    const weft_file_type *types[MAX_TYPES];
    const char *names[MAX_TYPES];
    int count;
} type_list;

static void list_types(type_list *list, const weft_file_type *types)
{
    for (; types && types->name; types++, list->count++) {
        list->types[list->count] = types;
        list->names[list->count] = types->name;
    }
}

static const weft_file_type *read_type(const json_t *object)
{
    type_list list = {0};
    for (size_t i = 0; weft_file_families[i]; i++)
        list_types(&list, weft_file_families[i]->types);
    int type = 0;
    return WEFT_REQUIRE(object, "type") && weft_field_choice(object, "type", list.names, &type)
               ? list.types[type]
               : NULL;
}

/* A scale is a pair, or one number for both axes. */
static bool read_scale(const json_t *object, weft_vec2 *scale)
{
    if (!json_is_number(weft_field(object, "scale")))
        return weft_field_vec2(object, "scale", scale);
    bool ok = weft_field_number(object, "scale", &scale->x);
    scale->y = scale->x;
    return ok;
}

static bool load_transform(const json_t *object, weft_node node)
{
    weft_vec2 position = weft_node_position(node), scale = weft_node_scale(node),
              skew = weft_node_skew(node);
    float rotation = weft_node_rotation(node);
    return weft_field_vec2(object, "position", &position) &&
           weft_node_set_position(node, position) &&
           weft_field_number(object, "rotation", &rotation) &&
           weft_node_set_rotation(node, rotation) && read_scale(object, &scale) &&
           weft_node_set_scale(node, scale) && weft_field_vec2(object, "skew", &skew) &&
           weft_node_set_skew(node, skew);
}

static bool load_order(const weft_load_context *loading, const json_t *object, weft_node node)
{
    int z = weft_node_z(node);
    float global_z = weft_node_global_z(node);
    bool ok = weft_field_integer(object, "z", INT_MIN, INT_MAX, &z) && weft_node_set_z(node, z) &&
              weft_field_number(object, "global_z", &global_z) &&
              weft_node_set_global_z(node, global_z);
    if (global_z != 0 && loading->batch)
        weft_warn("global_z has no effect inside a batch node; use z, or give it to the batch");
    return ok;
}

static bool read_shader_values(json_t *value, void *context)
{
    float v[4];
    return weft_value_numbers(value, v, 4) &&
           weft_node_set_shader_values(*(weft_node *)context,
                                       (weft_shader_values){v[0], v[1], v[2], v[3]});
}

static bool load_appearance(const json_t *object, weft_node node)
{
    const char *name = NULL;
    bool visible = weft_node_visible(node);
    weft_color color = weft_node_color(node);
    float opacity = weft_node_opacity(node);
    if (!weft_field_number(object, "opacity", &opacity))
        return false;
    if (opacity < 0 || opacity > 1)
        weft_warn("an opacity of %g is clamped: it runs from 0 to 1", (double)opacity);
    return weft_node_set_opacity(node, opacity) && weft_field_text(object, "name", &name) &&
           (!name || weft_node_set_name(node, name)) &&
           weft_field_bool(object, "visible", &visible) && weft_node_set_visible(node, visible) &&
           weft_field_color(object, "color", &color) && weft_node_set_color(node, color) &&
           weft_field_with(object, "shader_values", read_shader_values, &node);
}

static bool read_pin(json_t *value, void *context)
{
    weft_node node = *(weft_node *)context;
    float anchor[2];
    return weft_value_numbers(value, anchor, 2) &&
           weft_node_pin(node, (weft_vec2){anchor[0], anchor[1]}, weft_node_position(node));
}

static bool load_view_options(const json_t *object, weft_node node)
{
    uint32_t layers = 0;
    bool sorts = weft_node_sorting_by_y(node);
    const char *tooltip = NULL;
    return weft_field_layers(object, &layers) &&
           weft_refuse_zero(object, "layers", !layers,
                            "to hide the node, make \"visible\" false") &&
           (!layers || weft_node_set_layers(node, layers)) &&
           weft_field_bool(object, "sort_by_y", &sorts) &&
           (!weft_field(object, "sort_by_y") || weft_node_set_sorting_by_y(node, sorts)) &&
           weft_field_text(object, "tooltip", &tooltip) &&
           (!tooltip || weft_node_set_tooltip(node, tooltip)) &&
           weft_field_with(object, "pin", read_pin, &node);
}

weft_node weft_keep_node_if(weft_node node, bool ok)
{
    if (ok || !node.id)
        return node;
    weft_node_destroy(node);
    return (weft_node){0};
}

static bool read_properties(json_t *value, void *node)
{
    return json_is_object(value) ? weft_node_add_properties(*(weft_node *)node, value)
                                 : weft_value_mismatch(value, "an object");
}

weft_node weft_load_subtree(const weft_load_context *loading, json_t *object)
{
    const weft_file_type *type = read_type(object);
    if (!type)
        return (weft_node){0};
    if (!weft_prefab_is_known(loading->prefab))
        weft_warn_of_unknown_keys(object, common_keys, type->keys);

    weft_load_context for_children = *loading;
    weft_node node = for_children.parent = type->create(loading, object);
    if (strcmp(type->name, "batch") == 0)
        for_children.batch = object;
    return weft_keep_node_if(
        node,
        node.id && load_transform(object, node) && load_order(loading, object, node) &&
            load_appearance(object, node) && load_view_options(object, node) &&
            weft_load_material(loading, object, node) && weft_load_effects(object, type, node) &&
            weft_field_with(object, "properties", read_properties, &node) &&
            weft_field_each(object, "children", WEFT_IN_ARRAY, weft_load_node, &for_children));
}

bool weft_load_node(json_t *object, const char *name, void *context)
{
    (void)name;
    return weft_load_subtree(context, object).id != 0;
}
