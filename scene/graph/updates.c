/* The nodes' own updates, and the pauses and time scales that govern them. */
#include "graph.h"

#include <weft/clock.h>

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

/* Returns whether the node still needs updates. Any callback may destroy it, or move every array.
 */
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

static const float fastest = 1000;

static float rate_under(const weft_scene *scene, uint32_t node, float outer_rate)
{
    const weft_node_extras *extras = weft_extras_of(scene, node);
    if (extras && extras->paused)
        return 0;
    return extras && extras->has_time_scale ? fminf(outer_rate * extras->time_scale, fastest)
                                            : outer_rate;
}

/* Climbs to the nearest branch whose cached rate is current, recording the path, and then fills in
 * the caches on the way back down. */
static float compute_rate(const weft_scene *scene, uint32_t node)
{
    uint32_t below = node, above = weft_parent_of(scene, node);
    while (above && weft_branch_of(scene, above)->timed != scene->time_stamp) {
        weft_branch_of(scene, above)->path_child = below;
        below = above;
        above = weft_parent_of(scene, above);
    }
    float rate = above ? weft_branch_of(scene, above)->time_rate : 1;
    while (below != node) {
        weft_branch *branch = weft_branch_of(scene, below);
        branch->time_rate = rate = rate_under(scene, below, rate);
        branch->timed = scene->time_stamp;
        below = branch->path_child;
    }
    return rate_under(scene, node, rate);
}

float weft_time_rate_of(const weft_scene *scene, uint32_t node)
{
    return scene->scales_time ? compute_rate(scene, node) : 1;
}

uint32_t weft_time_rates_stamp(const weft_scene *scene)
{
    return scene->scales_time ? scene->time_stamp : 0;
}

bool weft_node_has_update(const weft_scene *scene, uint32_t node)
{
    const weft_node_extras *extras = weft_extras_of(scene, node);
    return extras && extras->update;
}

static weft_node_extras *extras_to_change(weft_node node)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return NULL;
    scene->scales_time = true;
    weft_time_rates_invalidate(scene);
    return weft_node_need_extras(scene, weft_node_index(node));
}

bool weft_node_set_paused(weft_node node, bool paused)
{
    weft_node_extras *extras = extras_to_change(node);
    if (extras)
        extras->paused = paused;
    return extras != NULL;
}

bool weft_node_paused(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_extras *extras = scene ? weft_extras_of(scene, weft_node_index(node)) : NULL;
    return extras && extras->paused;
}

bool weft_node_set_time_scale(weft_node node, float scale)
{
    if (!(scale >= 0 && scale <= fastest))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a time scale must be from 0 to %g, but is %g",
                         (double)fastest, (double)scale);
    weft_node_extras *extras = extras_to_change(node);
    if (!extras)
        return false;
    extras->has_time_scale = true;
    extras->time_scale = scale;
    return true;
}

float weft_node_time_scale(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return 0;
    const weft_node_extras *extras = weft_extras_of(scene, weft_node_index(node));
    return extras && extras->has_time_scale ? extras->time_scale : 1;
}

float weft_node_time_rate(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? weft_time_rate_of(scene, weft_node_index(node)) : 0;
}
