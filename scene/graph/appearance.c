/* Visibility, colour and camera layers. */
#include "graph.h"

static bool set_flag(weft_node node, unsigned flag, bool on, unsigned consequences)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t index = weft_node_index(node);
    if (scene && weft_node_has_flag(scene, index, flag) != on) {
        weft_node_before_pose_change(scene, index);
        weft_node_set_flags(scene, index, flag, on);
        weft_node_log_change(scene, index, consequences);
    }
    return scene != NULL;
}

bool weft_node_set_visible(weft_node node, bool visible)
{
    return set_flag(node, WEFT_NODE_HIDDEN, !visible, WEFT_NODE_STYLE_DIRTY);
}

bool weft_node_visible(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene && !weft_node_has_flag(scene, weft_node_index(node), WEFT_NODE_HIDDEN);
}

bool weft_node_set_batched(weft_node node, bool batched)
{
    return set_flag(node, WEFT_NODE_UNBATCHED, !batched,
                    WEFT_NODE_ORDER_DIRTY | WEFT_NODE_STYLE_DIRTY);
}

bool weft_node_batched(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene && !weft_node_has_flag(scene, weft_node_index(node), WEFT_NODE_UNBATCHED);
}

bool weft_node_set_color(weft_node node, weft_color color)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t index = weft_node_index(node);
    if (scene && !weft_same_bytes(&scene->links[index].color, &color, sizeof color)) {
        scene->links[index].color = color;
        weft_node_log_change(scene, index, WEFT_NODE_STYLE_DIRTY);
    }
    return scene != NULL;
}

weft_color weft_node_color(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->links[weft_node_index(node)].color : (weft_color){0};
}

bool weft_node_set_opacity(weft_node node, float opacity)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_check_finite(&opacity, 1, "an opacity"))
        return false;
    uint32_t index = weft_node_index(node);
    opacity = weft_clamp(opacity, 0, 1);
    if (scene->links[index].opacity != opacity) {
        scene->links[index].opacity = opacity;
        weft_node_log_change(scene, index, WEFT_NODE_STYLE_DIRTY);
    }
    return true;
}

float weft_node_opacity(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->links[weft_node_index(node)].opacity : 0;
}

uint32_t weft_scene_texture(weft_scene *scene, const char *image, weft_texture texture,
                            uint32_t otherwise)
{
    if (image && texture.id) {
        weft_report(WEFT_ERROR_ARGUMENT, "give an image or a texture, not both");
        return 0;
    }
    if (image)
        return weft_id_index(
            weft_texture_create(scene->core->handle, &(weft_texture_desc){.path = image}).id);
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
        weft_node_log_change(scene, weft_node_index(node),
                             WEFT_NODE_ORDER_DIRTY | WEFT_NODE_STYLE_DIRTY);
    }
    return extras != NULL;
}

uint32_t weft_node_layers(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_extras *extras = scene ? weft_extras_of(scene, weft_node_index(node)) : NULL;
    return extras ? extras->layers : 0;
}
