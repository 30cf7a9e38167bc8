/* Layer nodes. */
#include "canvas.h"

static bool show(weft_scene *scene, uint32_t layer, uint32_t material, weft_rect area)
{
    /* Its texels are whole, so they may pass its extent by less than one. */
    weft_vec2 size = scene->poses[layer].size;
    weft_quad quad = weft_quad_of_rect(size.x > 0 ? weft_rect_of_size(size) : area, WEFT_WHITE);
    quad.uv = (weft_rect){0, 0, quad.corners[3].x / area.width, quad.corners[3].y / area.height};
    return weft_pen_quads(&scene->renderer->pen, material,
                          &(weft_quads_desc){.quads = &quad, .count = 1});
}

static bool draw(weft_scene *scene, uint32_t layer)
{
    return weft_canvas_draw(scene, layer, show);
}

static const weft_node_class layer_class = {"layer", .draw = draw, .release = weft_canvas_release,
                                            .pane = &weft_canvas_pane};

weft_node weft_layer_create(weft_node parent, const weft_layer_desc *desc)
{
    weft_layer_desc whole = desc ? *desc : (weft_layer_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    weft_node_birth birth = {
        &layer_class, whole.size.x > 0 ? WEFT_PANE_FLAGS & ~WEFT_NODE_UNBOUNDED : WEFT_PANE_FLAGS,
        whole.name, whole.position, .state_size = sizeof(weft_canvas)};
    return scene ? weft_node_handle(
                       scene, weft_canvas_add(scene, parent, &birth, whole.size, whole.resolution))
                 : (weft_node){0};
}
