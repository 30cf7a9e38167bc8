/* The y-sort node. It is a render group only so that it has an order of its own. */
#include "scene/render/render_group.h"

static bool draw(weft_scene *scene, uint32_t group, const weft_geometry_writer *writer)
{
    (void)writer;
    return weft_render_group_draw_in_place(scene, group);
}

static void enter(const weft_scene *scene, uint32_t group, weft_view_context *view_context)
{
    (void)scene;
    (void)group;
    (void)view_context;
}

static const weft_node_class y_sort_class = {
    "y_sort", .draw = draw,
    .render_group =
        &(const weft_render_group_class){.enter = enter, .keeps_view = true, .merges_by_y = true}};

weft_node weft_y_sort_create(weft_node parent, const weft_y_sort_desc *desc)
{
    desc = desc ? desc : &(const weft_y_sort_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_node_init init = {&y_sort_class, WEFT_RENDER_GROUP_FLAGS, desc->name,
                           .position = desc->position};
    weft_node node =
        scene ? weft_node_handle(scene, weft_node_add(scene, weft_node_index(parent), &init))
              : (weft_node){0};
    if (node.id)
        weft_node_set_sorting_by_y(node, true);
    return node;
}
