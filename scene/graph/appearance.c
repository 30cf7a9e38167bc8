/* Visibility, colour, shader values and camera layers. */
#include "graph.h"

static bool set_flag(weft_node node, unsigned flag, bool on)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t index = weft_node_index(node);
    if (scene && weft_node_has_flag(scene, index, flag) != on) {
        weft_node_before_pose_change(scene, index);
        weft_node_put_flags(scene, index, flag, on);
        weft_node_log_change(scene, index, WEFT_NODE_CONTENT_DIRTY);
        scene->style_revision++;
    }
    return scene != NULL;
}

bool weft_node_set_visible(weft_node node, bool visible)
{
    return set_flag(node, WEFT_NODE_HIDDEN, !visible);
}

bool weft_node_is_shown(const weft_scene *scene, uint32_t node)
{
    while (node && !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN))
        node = weft_parent_of(scene, node);
    return !node;
}

bool weft_node_visible(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene && !weft_node_has_flag(scene, weft_node_index(node), WEFT_NODE_HIDDEN);
}

bool weft_node_set_batched(weft_node node, bool batched)
{
    weft_scene *scene = weft_node_scene(node);
    if (scene)
        weft_node_set_flags(scene, weft_node_index(node), WEFT_NODE_UNBATCHED, !batched);
    return scene != NULL;
}

bool weft_node_batched(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene && !weft_node_has_flag(scene, weft_node_index(node), WEFT_NODE_UNBATCHED);
}

static inline void mark_tint(weft_scene *scene, uint32_t node)
{
    scene->style_revision++;
    weft_node_mark(scene, node, WEFT_NODE_STYLES);
}

bool weft_node_set_color(weft_node node, weft_color color)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t index = weft_node_index(node);
    if (scene && !weft_same_bytes(&scene->styles[index].color, &color, sizeof color)) {
        scene->styles[index].color = color;
        mark_tint(scene, index);
    }
    return scene != NULL;
}

weft_color weft_node_color(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->styles[weft_node_index(node)].color : (weft_color){0};
}

bool weft_node_set_opacity(weft_node node, float opacity)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !(isfinite(opacity) || weft_check_finite(&opacity, 1, "an opacity")))
        return false;
    uint32_t index = weft_node_index(node);
    opacity = weft_clamp(opacity, 0, 1);
    if (scene->styles[index].opacity != opacity) {
        scene->styles[index].opacity = opacity;
        mark_tint(scene, index);
    }
    return true;
}

float weft_node_opacity(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->styles[weft_node_index(node)].opacity : 0;
}

uint32_t weft_scene_texture(weft_scene *scene, const char *image, weft_texture texture,
                            uint32_t otherwise)
{
    if (image && texture.id) {
        weft_report(WEFT_ERROR_ARGUMENT, "give an image or a texture, not both");
        return 0;
    }
    if (image)
        return weft_texture_load_for_nodes(scene->renderer, &(weft_texture_desc){.path = image});
    if (texture.id)
        return weft_texture_resolve(scene->renderer, texture);
    if (!otherwise)
        weft_report(WEFT_ERROR_ARGUMENT,
                    "the node needs a picture: an image, a texture or an atlas");
    return otherwise;
}

bool weft_node_set_layers(weft_node node, uint32_t layers)
{
    weft_scene *scene = weft_node_scene(node);
    weft_node_extras *extras = scene ? weft_node_need_extras(scene, weft_node_index(node)) : NULL;
    if (extras && extras->layers != layers) {
        extras->layers = layers;
        scene->style_revision++;
        weft_node_put_flags(scene, weft_node_index(node), WEFT_NODE_HAS_LAYERS, layers != 0);
        weft_node_log_change(scene, weft_node_index(node), WEFT_NODE_CONTENT_DIRTY);
    }
    return extras != NULL;
}

uint32_t weft_node_layers(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_extras *extras = scene ? weft_extras_of(scene, weft_node_index(node)) : NULL;
    return extras ? extras->layers : 0;
}

bool weft_node_set_shader_values(weft_node node, weft_shader_values values)
{
    weft_scene *scene = weft_node_scene(node);
    const float numbers[] = {values.x, values.y, values.z, values.w};
    if (!scene || !weft_check_finite(numbers, 4, "shader values") ||
        !weft_graph_need_column(scene, WEFT_NODE_VALUES))
        return false;
    uint32_t index = weft_node_index(node);
    weft_shader_values *kept =
        (weft_shader_values *)scene->table.columns[WEFT_NODE_VALUES].cells + index;
    if (!weft_node_has_flag(scene, index, WEFT_ROW_HAS_VALUES) ||
        !weft_same_bytes(kept, &values, sizeof values)) {
        *kept = values;
        weft_node_mark(scene, index, WEFT_NODE_VALUES);
        weft_node_set_row_flags(scene, index, WEFT_ROW_HAS_VALUES, WEFT_ROW_HAS_VALUES);
    }
    return true;
}

weft_shader_values weft_node_shader_values(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_node_has_flag(scene, weft_node_index(node), WEFT_ROW_HAS_VALUES))
        return (weft_shader_values){0};
    const weft_shader_values *values = scene->table.columns[WEFT_NODE_VALUES].cells;
    return values[weft_node_index(node)];
}
