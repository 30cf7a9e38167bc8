/* The sprite batch node: a group that holds only sprites of one texture, and in which global z has
 * no effect. So all of it shares one draw at every batching level but the plain one. */
#include "scene/nodes/sprite/sprites.h"

static const char *texture_label(const weft_scene *scene, uint32_t texture)
{
    const char *path = weft_texture_path_of(weft_scene_renderer(scene), texture);
    return path ? path : "a texture made from pixels";
}

static bool accepts(const weft_scene *scene, uint32_t batch, const weft_node_class *class,
                    uint32_t texture)
{
    uint32_t own = weft_material_key_of(scene, batch).texture;
    if (class == &weft_group_class || (class == &weft_sprite_class && texture == own))
        return true;
    if (class != &weft_sprite_class)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a batch node holds only sprites and groups; put this node beside it");
    return weft_fail(
        WEFT_ERROR_ARGUMENT,
        "the batch node draws with one texture (%s), and this sprite has another (%s); "
        "put the sprite beside it, or use a group, which batches by itself",
        texture_label(scene, own), texture_label(scene, texture));
}

static const weft_node_class batch_class = {"batch", .accepts = accepts};

static uint32_t choose_texture(weft_scene *scene, const weft_batch_desc *desc)
{
    if (!desc->atlas)
        return weft_scene_texture(scene, desc->image, desc->texture, 0);
    weft_sheet sheet =
        weft_sheet_create(weft_scene_engine(scene), &(weft_sheet_desc){.path = desc->atlas});
    return sheet.id ? weft_sheet_first_texture(scene, weft_id_index(sheet.id)) : 0;
}

weft_node weft_batch_create(weft_node parent, const weft_batch_desc *desc)
{
    desc = desc ? desc : &(const weft_batch_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    uint32_t texture = scene ? choose_texture(scene, desc) : 0;
    weft_node_init init = {&batch_class, 0, desc->name, desc->position,
                           .material = {.texture = texture}};
    return texture ? weft_node_handle(scene, weft_node_add(scene, weft_node_index(parent), &init))
                   : (weft_node){0};
}
