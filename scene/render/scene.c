/* Creates and destroys an engine's scene: its graph, and the visit's state. */
#include "render_group.h"
#include "render_state.h"

#include <weft/director.h>

static void destroy(weft_scene *scene)
{
    weft_lists_clear(scene);
    weft_graph_clear(scene);
    if (scene->director)
        scene->destroy_director(scene);
    scene->core->slot->scene = NULL;

    weft_lists_clear(scene);
    weft_array_free(&scene->render->plain_nodes);
    weft_array_free(&scene->render->waiting_huds);
    weft_triangles_free(&scene->render->grid_mesh);
    weft_cameras_clear(scene);
    weft_graph_close(scene);
    weft_free(scene->render);
    weft_free(scene);
}

static weft_scene *create(weft_renderer *renderer)
{
    weft_scene *scene = weft_frame_attach(renderer) ? weft_allocate(1, sizeof *scene) : NULL;
    weft_render_state *render = scene ? weft_allocate(1, sizeof *render) : NULL;
    if (!render) {
        weft_free(scene);
        return NULL;
    }
    scene->render = render;
    scene->remove_member = weft_list_remove_member_lazily;
    scene->drop_container = weft_container_drop;
    weft_engine_slot *slot = renderer->core->slot;
    scene->core = renderer->core;
    scene->renderer = renderer;
    scene->render->restorations = renderer->restorations;
    scene->render->cameras = (weft_cameras){{weft_camera_make(scene)}, 1};
    scene->render->screen_camera = scene->render->cameras.items[0];
    scene->render->screen_camera.layers = UINT32_MAX;
    if (!weft_graph_open(scene)) {
        destroy(scene);
        return NULL;
    }
    scene->core->destroy_scene = destroy;
    slot->scene = scene;
    return scene;
}

weft_scene *weft_scene_of(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (!renderer)
        return NULL;
    return renderer->core->slot->scene ? renderer->core->slot->scene : create(renderer);
}

bool weft_scene_reset(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (renderer && renderer->core->slot->scene)
        destroy(renderer->core->slot->scene);
    if (renderer)
        weft_services_release(&renderer->core->services);
    return renderer && weft_renderer_reset(renderer);
}

weft_node weft_scene_root(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? weft_node_handle(scene, WEFT_ROOT) : (weft_node){0};
}

bool weft_scene_set_background(weft_engine engine, weft_color color)
{
    weft_scene *scene = weft_scene_of(engine);
    if (scene)
        scene->render->background = color;
    return scene != NULL;
}

weft_color weft_scene_background(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? scene->render->background : (weft_color){0};
}

bool weft_scene_set_clear(weft_engine engine, bool clear)
{
    weft_scene *scene = weft_scene_of(engine);
    if (scene)
        scene->render->keeps_framebuffer = !clear;
    return scene != NULL;
}
