/* The rectangle node: one quad of the white texture, which the scene draws over the node's
 * extent. */
#include "sprites.h"

static const weft_node_class rect_class = {.name = "rect"};

weft_node weft_rect_create(weft_node parent, const weft_rect_desc *desc)
{
    desc = desc ? desc : &(const weft_rect_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_rect(weft_rect_of_size(desc->size), "a rectangle"))
        return (weft_node){0};
    weft_node_init init = {&rect_class, WEFT_NODE_DRAWS | WEFT_NODE_QUAD, desc->name,
                           .position = desc->position, .color = desc->color};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (node)
        weft_node_set_extent(scene, node, weft_rect_of_size(desc->size));
    return weft_node_handle(scene, node);
}

bool weft_rect_set_size(weft_node rect, weft_vec2 size)
{
    weft_scene *scene = weft_node_scene_as(rect, &rect_class);
    if (!scene || !weft_check_rect(weft_rect_of_size(size), "a rectangle"))
        return false;
    weft_node_set_extent(scene, weft_node_index(rect), weft_rect_of_size(size));
    return true;
}

weft_vec2 weft_rect_size(weft_node rect)
{
    const weft_scene *scene = weft_node_scene_as(rect, &rect_class);
    if (!scene)
        return (weft_vec2){0};
    weft_rect extent = weft_extent_of(scene, weft_node_index(rect));
    return (weft_vec2){extent.width, extent.height};
}
