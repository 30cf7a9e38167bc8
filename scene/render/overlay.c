/* The node of an overlay scene. */
#include "overlay.h"

#include "render_group.h"

/* Replaces any camera's view with that of the screen camera. A HUD node shows only to the first
 * camera that sees its layers, so the screen camera takes that one's handle. */
static void enter(const weft_scene *scene, uint32_t node, weft_view_context *view_context)
{
    weft_camera_state *screen = &scene->render->screen_camera;
    for (uint32_t i = scene->render->cameras.count; i-- > 0;) {
        if (weft_camera_sees(scene, &scene->render->cameras.items[i], node))
            screen->handle = scene->render->cameras.items[i].handle;
    }
    *view_context = weft_view_context_within(scene, screen, 0);
    weft_view_context_step(view_context, weft_node_world(scene, node));
}

const weft_node_class weft_overlay_class = {
    "group", .render_group = &(const weft_render_group_class){.enter = enter}};

uint32_t weft_overlay_of(const weft_scene *scene, uint32_t node)
{
    while (node && weft_class_of(scene, node) != &weft_overlay_class)
        node = weft_group_around(scene, node);
    uint32_t count = 0;
    while (node && scene->spaces.items[count++].id != weft_node_handle(scene, node).id)
        continue;
    return count;
}
