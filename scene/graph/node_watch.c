/* Copies of nodes' values, and their comparison. */
#include "node_watch.h"

#include "graph.h"

typedef struct weft_watched_presence {
    uint32_t node, generation, flags;
} presence;

/* It has no padding, so it is compared whole. */
typedef struct weft_watched_layout {
    uint32_t node, next, first_child;
    int32_t z;
    weft_vec2 position, skew;
    weft_node_transform transform;
} layout;

static presence presence_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_state *state = &scene->states[node];
    return (presence){node, state->generation, state->flags & (WEFT_NODE_HIDDEN | WEFT_NODE_DRAWS)};
}

static inline layout layout_of(const weft_scene *scene, uint32_t node)
{
    bool is_skewed = scene->transforms[node].options & WEFT_TRANSFORM_SKEWED;
    return (layout){node,
                    scene->links[node].next,
                    weft_first_child_of(scene, node),
                    scene->links[node].z,
                    scene->states[node].position,
                    is_skewed ? weft_extras_of(scene, node)->skew : (weft_vec2){0},
                    scene->transforms[node]};
}

void weft_node_watch_begin(weft_node_watch *watch, const weft_scene *scene)
{
    watch->presences.count = watch->layouts.count = 0;
    watch->time_stamp = scene->time_stamp;
}

bool weft_node_watch_presence(weft_node_watch *watch, const weft_scene *scene, uint32_t node)
{
    return weft_array_push(&watch->presences, presence_of(scene, node));
}

bool weft_node_watch_layout(weft_node_watch *watch, const weft_scene *scene, uint32_t node)
{
    return weft_node_watch_presence(watch, scene, node) &&
           weft_array_push(&watch->layouts, layout_of(scene, node));
}

/* A node's layout is read only once its presence has shown it to be alive. */
bool weft_node_watch_has_changed(const weft_node_watch *watch, const weft_scene *scene)
{
    if (watch->time_stamp != scene->time_stamp)
        return true;
    for (uint32_t i = 0; i < watch->presences.count; i++) {
        presence then = watch->presences.items[i], now = presence_of(scene, then.node);
        if (now.generation != then.generation || now.flags != then.flags)
            return true;
    }
    for (uint32_t i = 0; i < watch->layouts.count; i++) {
        layout now = layout_of(scene, watch->layouts.items[i].node);
        if (!weft_same_bytes(&now, &watch->layouts.items[i], sizeof now))
            return true;
    }
    return false;
}

void weft_node_watch_free(weft_node_watch *watch)
{
    weft_array_free(&watch->presences);
    weft_array_free(&watch->layouts);
}
