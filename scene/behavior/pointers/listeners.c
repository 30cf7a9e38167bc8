/* Which nodes listen to pointers, and which of them lies under a point. */
#include "pointers.h"

#include "scene/director/feature.h"
#include "scene/render/pick.h"

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    weft_pointers *pointers = state;
    weft_node_table_free(&pointers->listeners);
    weft_array_free(&pointers->bubbling);
}

static const weft_feature pointers_feature = {WEFT_FEATURE_POINTERS,
                                              .state_size = sizeof(weft_pointers),
                                              .release = release,
                                              .before_input = weft_pointers_before_input,
                                              .on_input = weft_pointers_on_input,
                                              .after_input = weft_pointers_after_input};

weft_pointers *weft_pointers_of(const weft_scene *scene)
{
    return weft_feature_state(scene, &pointers_feature);
}

bool weft_node_listen(weft_node node, const weft_pointer_desc *desc)
{
    weft_pointer_desc whole = desc ? *desc : (weft_pointer_desc){0};
    weft_scene *scene = weft_node_scene(node);
    weft_pointers *pointers = scene ? weft_feature_need(scene, &pointers_feature) : NULL;
    if (!pointers || !weft_check_rect(whole.area, "the area"))
        return false;
    weft_pointer_listener *listener = weft_listener_of(pointers, node);
    if (!listener && weft_array_reserve(&pointers->bubbling, pointers->listeners.count + 1))
        listener = weft_node_table_add(&pointers->listeners, node, sizeof *listener);
    if (listener)
        listener->desc = whole;
    return listener != NULL;
}

bool weft_node_stop_listening(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_pointers *pointers = scene ? weft_pointers_of(scene) : NULL;
    weft_pointer_listener *listener = pointers ? weft_listener_of(pointers, node) : NULL;
    if (listener)
        listener->node = (weft_node){0};
    return scene != NULL;
}

typedef struct picking {
    weft_scene *scene;
    weft_vec2 position;
    weft_pick pick;
    weft_node_hit_info hit;
} picking;

static void try_node(picking *best, weft_node listener, uint32_t node, const weft_rect *area)
{
    weft_node_hit_info hit;
    if (!weft_node_hit(best->scene, node, best->position, area, &hit) ||
        (best->pick.target.id && !weft_hit_is_above(best->scene, &hit, &best->hit)))
        return;
    best->pick = (weft_pick){listener, weft_node_handle(best->scene, node)};
    best->hit = hit;
}

/* A descendant that listens gets its own turn, so no node is tried twice. */
static void try_subtree(picking *best, const weft_pointers *pointers, weft_node listener)
{
    weft_scene *scene = best->scene;
    uint32_t top = weft_node_index(listener);
    for (uint32_t node = top; node;) {
        bool counts = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN) &&
                      (node == top || !weft_listener_of(pointers, weft_node_handle(scene, node)));
        if (counts && weft_node_has_flag(scene, node, WEFT_NODE_DRAWS))
            try_node(best, listener, node, NULL);
        node = weft_tree_next(scene, node, top, counts);
    }
}

weft_pick weft_listeners_pick(weft_scene *scene, const weft_pointers *pointers, weft_vec2 position,
                              weft_node except)
{
    picking best = {.scene = scene, .position = position};
    for (uint32_t i = 0; i < pointers->listeners.count; i++) {
        const weft_pointer_listener *listener = weft_node_table_at(&pointers->listeners, i);
        uint32_t node = weft_node_index(listener->node);
        if (!weft_node_lookup(listener->node) || weft_time_rate_of(scene, node) == 0 ||
            weft_node_is_within(listener->node, except))
            continue;
        if (weft_rect_is_zero(listener->desc.area))
            try_subtree(&best, pointers, listener->node);
        else
            try_node(&best, listener->node, node, &listener->desc.area);
    }
    return best.pick;
}

weft_node weft_pointer_pick(weft_engine engine, weft_vec2 position)
{
    weft_scene *scene = weft_scene_of(engine);
    const weft_pointers *pointers = scene ? weft_pointers_of(scene) : NULL;
    return pointers ? weft_listeners_pick(scene, pointers, position, (weft_node){0}).listener
                    : (weft_node){0};
}
