/* The life of a scene. */
#include "inspect/inspection.h"
#include "node/nodes.h"

static void destroy(weft_scene *scene)
{
    /* A destroy function may itself make and destroy nodes. */
    while (scene->node_count > 1) {
        weft_node_remove(scene, weft_first_child(scene, WEFT_ROOT));
        weft_scene_bid_farewells(scene);
    }
    weft_scene_bid_farewells(scene);
    if (scene->node_count)
        weft_node_remove(scene, WEFT_ROOT);
    weft_features_release(scene);
    scene->core->slot->scene = NULL;

    weft_inspector_free(scene);
    weft_lists_free(scene);
    weft_y_sorter_free(&scene->y_sorter);
    weft_cameras_clear(scene);
    weft_sheet_cache_free(scene);
    weft_nodes_close(scene);
    weft_array_free(&scene->ticking);
    weft_array_free(&scene->farewells);
    for (int event = 0; event < WEFT_EVENTS; event++)
        weft_array_free(&scene->listeners[event]);
    weft_free(scene);
}

static weft_scene *create(weft_renderer *renderer)
{
    weft_scene *scene = weft_allocate(1, sizeof *scene);
    if (!scene)
        return NULL;
    weft_engine_slot *slot = renderer->core->slot;
    scene->core = renderer->core;
    scene->renderer = renderer;
    scene->restorations = renderer->restorations;
    scene->cameras = (weft_cameras){{weft_camera_make(scene)}, 1};
    weft_sheet_cache_open(scene);
    if (!weft_nodes_open(scene)) {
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
        scene->background = color;
    return scene != NULL;
}

bool weft_scene_set_clear(weft_engine engine, bool clear)
{
    weft_scene *scene = weft_scene_of(engine);
    if (scene)
        scene->keeps_framebuffer = !clear;
    return scene != NULL;
}
