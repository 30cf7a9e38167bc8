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
    watch->edits = scene->watched_edits;
}

bool weft_node_watch_presence(weft_node_watch *watch, weft_scene *scene, uint32_t node)
{
    weft_node_put_flags(scene, node, WEFT_NODE_WATCHED, true);
    return weft_array_push(&watch->presences, presence_of(scene, node));
}

bool weft_node_watch_layout(weft_node_watch *watch, weft_scene *scene, uint32_t node)
{
    if (scene->links[node].branch)
        weft_branch_of(scene, node)->is_watched = true;
    return weft_node_watch_presence(watch, scene, node) &&
           weft_array_push(&watch->layouts, layout_of(scene, node));
}

bool weft_node_watch_is_quiet(const weft_node_watch *watch, const weft_scene *scene)
{
    return watch->time_stamp == scene->time_stamp && watch->edits == scene->watched_edits;
}

void weft_node_watch_accept(weft_node_watch *watch, const weft_scene *scene)
{
    watch->edits = scene->watched_edits;
}

void weft_node_move_unwatched(weft_scene *scene, uint32_t node, weft_vec2 position)
{
    const uint32_t roams = WEFT_NODE_CULLED | WEFT_NODE_ROAMING;
    weft_node_state *state = &scene->states[node];
    weft_node_before_pose_change(scene, node);
    if ((state->flags & (roams | WEFT_NODE_IN_IMAGE | WEFT_NODE_Y_SORTED)) == roams) {
        state->position = position;
        state->flags |= WEFT_NODE_STALE | WEFT_NODE_MOVED;
        return;
    }
    uint64_t edits = scene->watched_edits;
    weft_node_put_position(scene, node, position);
    scene->watched_edits = edits;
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
