/* Layer nodes. */
#include "canvas.h"

static bool show(weft_scene *scene, uint32_t layer, uint32_t material, weft_rect area)
{
    /* Its texels are whole, so they may pass its extent by less than one. */
    weft_rect extent = weft_extent_of(scene, layer);
    weft_quad quad = weft_quad_of_rect(extent.width > 0 ? extent : area, WEFT_WHITE);
    quad.uv = (weft_rect){0, 0, quad.corners[3].x / area.width, quad.corners[3].y / area.height};
    return weft_writer_quads(weft_renderer_writer(weft_scene_renderer(scene)), material,
                             &(weft_quads_desc){.quads = &quad, .count = 1});
}

static bool draw(weft_scene *scene, uint32_t layer, const weft_geometry_writer *writer)
{
    (void)writer;
    return weft_canvas_draw(scene, layer, show);
}

static const weft_node_class layer_class = {"layer", .draw = draw, .release = weft_canvas_release,
                                            .render_group = &weft_canvas_render_group};

weft_node weft_layer_create(weft_node parent, const weft_layer_desc *desc)
{
    weft_layer_desc whole = desc ? *desc : (weft_layer_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_node_init init = {&layer_class,
                           whole.size.x > 0 ? WEFT_RENDER_GROUP_FLAGS & ~WEFT_NODE_UNBOUNDED
                                            : WEFT_RENDER_GROUP_FLAGS,
                           whole.name, whole.position, .state_size = sizeof(weft_canvas)};
    return scene ? weft_node_handle(
                       scene, weft_canvas_add(scene, parent, &init, whole.size, whole.resolution))
                 : (weft_node){0};
}
