/* The scene graph from inside, for graph/ itself, the visit and the director.
 *
 * Nodes are rows of the parallel arrays in node_data.h. A setter writes its value, and appends the
 * node to the scene's change log. Nothing here calls the visit: once a frame the visit reads the
 * log, and brings what it derives from the tree up to date. */
#ifndef SCENE_GRAPH_GRAPH_H
#define SCENE_GRAPH_GRAPH_H

#include "node_image.h"
#include "renderer/batch/cached_list.h"
#include "scene.h"

/* With the arrays in view, the hottest functions of node_kind.h are inlined. */
#define weft_node_lookup(node) inline_lookup(node)
#define weft_node_scene(node) inline_scene(node)
#define weft_node_has_flag(scene, node, flags) inline_has_flag(scene, node, flags)
#define weft_node_set_flags(scene, node, flags, on) inline_set_flags(scene, node, flags, on)
#define weft_node_invalidate(scene, node) inline_invalidate(scene, node)
#define weft_class_of(scene, node) inline_class_of(scene, node)
#define weft_first_child_of(scene, node) inline_first_child_of(scene, node)
#define weft_tree_next(scene, node, top, descend) inline_tree_next(scene, node, top, descend)

static inline weft_branch *weft_branch_of(const weft_scene *scene, uint32_t node)
{
    return (weft_branch *)(void *)scene->branches.items + scene->links[node].branch;
}

/* The branch of the node's parent. */
static inline weft_branch *weft_branch_around(const weft_scene *scene, uint32_t node)
{
    return weft_branch_of(scene, scene->drawables[node].parent);
}

/* The render group that the node is in. */
static inline weft_render_group *weft_group_around(const weft_scene *scene, uint32_t node)
{
    return weft_branch_around(scene, node)->group;
}

/* The batch node among the node's ancestors, or 0. */
static inline uint32_t weft_batch_around(const weft_scene *scene, uint32_t node)
{
    return weft_branch_around(scene, node)->batch;
}

/* NULL if it has none. */
static inline weft_node_extras *weft_extras_of(const weft_scene *scene, uint32_t node)
{
    uint32_t extras = scene->links[node].extras;
    return extras ? weft_pool_at(&scene->extras, extras) : NULL;
}

/* Call before running the user's code between the visit and the upload: it may change nodes that
 * the frame's queue has not read yet. */
static inline void weft_scene_resolve_deferred(weft_scene *scene)
{
    weft_queue_resolve_deferred(weft_cached_list_queue(scene->renderer->frame));
}

static inline void weft_node_before_pose_change(weft_scene *scene, uint32_t node)
{
    if (scene->before_pose_change)
        scene->before_pose_change(scene, node);
}

/* storage.c */

/* Makes the root. weft_graph_close() must follow, even after a failure. */
bool weft_graph_open(weft_scene *scene);

/* Destroys every node, and runs their finalizers. */
void weft_graph_clear(weft_scene *scene);
void weft_graph_close(weft_scene *scene);

/* Whether most nodes have been destroyed, so that trimming is worth its pass over the slots. */
bool weft_graph_is_oversized(const weft_scene *scene);

/* Gives memory back. No callback may be running, and no draw list may hold a node. */
void weft_graph_trim(weft_scene *scene);

/* A living node with default values that is in no tree, or 0. */
uint32_t weft_node_allocate(weft_scene *scene);
void weft_node_free(weft_scene *scene, uint32_t node);

/* Give the node these if it has none yet. */
weft_node_extras *weft_node_need_extras(weft_scene *scene, uint32_t node);
bool weft_node_need_branch(weft_scene *scene, uint32_t node);

/* change_log.c */

/* Lists the node among the scene's changes, with these further flags. */
void weft_node_log_change(weft_scene *scene, uint32_t node, unsigned flags);

/* Takes away the node's draw slot. Call it while the node is still in its render group. */
void weft_node_log_removal(weft_scene *scene, uint32_t node);

/* Says that the node's material has changed, or whether it is a quad. */
void weft_node_log_material(weft_scene *scene, uint32_t node);

/* Calls the batch node's hook of that name. `batch` may be 0. */
void weft_batch_invalidate(weft_scene *scene, uint32_t batch);

/* transform.c */

/* Makes the drawable's corners from the transform, and invalidates the node. */
void weft_node_update_corners(weft_scene *scene, uint32_t node);

/* node_material.c */

/* The key, with each part that it leaves at 0 taken from `inherited`. */
weft_material_key weft_material_key_over(weft_material_key key, weft_material_key inherited);

/* Gives a new node its material, as a future child of `parent`. */
bool weft_node_init_material(weft_scene *scene, uint32_t node, uint32_t parent,
                             weft_material_key key);

/* What the node's children inherit, if it inherits `inherited`. */
weft_material_key weft_material_for_children(const weft_scene *scene, uint32_t node,
                                             weft_material_key inherited);

/* Resolves a subtree's materials as if `parent` were its parent. A failure changes nothing. */
bool weft_subtree_inherit_from(weft_scene *scene, uint32_t top, uint32_t parent);

/* names.c */

bool weft_node_rename(weft_scene *scene, uint32_t node, const char *name);

/* render_groups.c */

/* A new, empty group for the descendants of `node`; or NULL. */
weft_render_group *weft_render_group_create(weft_scene *scene, uint32_t node);
void weft_render_group_free(weft_render_group *group);

/* Gives a new node, whose class asks for it, a render group. */
bool weft_render_group_open(weft_scene *scene, uint32_t node);

/* Moves a subtree to the render group and the batch node of its future parent. Fails, with nothing
 * changed, if groups would nest too deep or the batch node refuses any of it. */
bool weft_subtree_transfer(weft_scene *scene, uint32_t top, uint32_t parent);

/* The mask of a render group's node, or 0. */
uint32_t weft_mask_of(const weft_scene *scene, uint32_t node);

/* updates.c */

void weft_nodes_update(weft_scene *scene, float seconds);

/* Call when a time scale changes, or a node's parent: branches cache their rates until then. */
static inline void weft_time_rates_invalidate(weft_scene *scene)
{
    scene->time_stamp = (scene->time_stamp + 2) | 1;
}

static inline weft_scene *inline_lookup(weft_node node)
{
    weft_scene *scene = weft_id_slot(node.id)->scene;
    uint32_t index = weft_id_index(node.id);
    bool live = scene && index < scene->slot_count &&
                scene->states[index].generation == weft_id_generation(node.id);
    return live ? scene : NULL;
}

static inline bool inline_has_flag(const weft_scene *scene, uint32_t node, unsigned flags)
{
    return scene->states[node].flags & flags;
}

static inline void inline_set_flags(weft_scene *scene, uint32_t node, unsigned flags, bool on)
{
    uint16_t *bits = &scene->states[node].flags;
    *bits = (uint16_t)(on ? *bits | flags : *bits & ~flags);
}

static inline void inline_invalidate(weft_scene *scene, uint32_t node)
{
    weft_node_state *state = &scene->states[node];
    state->stamp = scene->stamp;
    if (!(state->flags & (WEFT_NODE_UNTRACKED | WEFT_NODE_CHANGED)))
        weft_node_log_change(scene, node, 0);
}

static inline const weft_node_class *inline_class_of(const weft_scene *scene, uint32_t node)
{
    return scene->classes[scene->transforms[node].kind];
}

static inline uint32_t inline_first_child_of(const weft_scene *scene, uint32_t node)
{
    return scene->links[node].branch ? weft_branch_of(scene, node)->first_child : 0;
}

static inline uint32_t inline_tree_next(const weft_scene *scene, uint32_t node, uint32_t top,
                                        bool descend)
{
    if (descend && weft_first_child_of(scene, node))
        return weft_first_child_of(scene, node);
    while (node != top && !scene->links[node].next)
        node = scene->drawables[node].parent;
    return node == top ? 0 : scene->links[node].next;
}

static inline weft_scene *inline_scene(weft_node node)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene)
        weft_report_handle(node.id, "node");
    return scene;
}

#endif
