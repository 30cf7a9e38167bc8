/* Gives time to the nodes that want it. */
#include "graph.h"

#include <float.h>

bool weft_node_start_ticking(weft_scene *scene, uint32_t node)
{
    weft_node_extras *extras = weft_node_need_extras(scene, node);
    if (!extras)
        return false;
    if (!extras->is_ticking)
        extras->is_ticking = weft_array_push(&scene->ticking, weft_node_handle(scene, node));
    return extras->is_ticking;
}

bool weft_node_set_update(weft_node node, weft_update_fn update)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || !weft_node_start_ticking(scene, weft_node_index(node)))
        return false;
    weft_node_extras *extras = weft_extras_of(scene, weft_node_index(node));
    extras->update = update;
    return true;
}

/* Whether the node wants more time. Any callback may destroy it, or move every array. */
static bool tick(weft_scene *scene, weft_node handle, float seconds)
{
    uint32_t node = weft_node_index(handle);
    if (!weft_node_lookup(handle))
        return false;
    float rate = weft_time_rate_of(scene, node);
    if (rate == 0)
        return true;
    seconds = seconds * rate < FLT_MAX ? seconds * rate : FLT_MAX;
    weft_update_fn update = weft_extras_of(scene, node)->update;
    if (update)
        update(handle, seconds, scene->links[node].user_data);
    if (!weft_node_lookup(handle))
        return false;
    const weft_node_class *class = weft_class_of(scene, node);
    bool advancing = class->advance && class->advance(scene, node, seconds);
    if (!weft_node_lookup(handle))
        return false;
    weft_node_extras *extras = weft_extras_of(scene, node);
    extras->is_ticking = advancing || extras->update;
    return extras->is_ticking;
}

void weft_nodes_update(weft_scene *scene, float seconds)
{
    uint32_t due = scene->ticking.count, kept = 0;
    weft_scene_enter_callback(scene);
    for (uint32_t i = 0; i < scene->ticking.count; i++) {
        weft_node node = scene->ticking.items[i];
        if (i >= due || tick(scene, node, seconds))
            scene->ticking.items[kept++] = node;
    }
    scene->ticking.count = kept;
    weft_scene_leave_callback(scene);
}
