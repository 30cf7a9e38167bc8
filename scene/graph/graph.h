/* The scene graph from inside, for graph/ itself, the visit and the director.
 *
 * Nodes are rows of the parallel arrays in node_data.h. A setter writes its value, and marks the
 * cell for the next upload. For a move, a turn or a tint that is usually all. A change of what is
 * drawn, or in which order, also appends the node to the scene's change log, which the visit reads
 * once a frame. */
#ifndef SCENE_GRAPH_GRAPH_H
#define SCENE_GRAPH_GRAPH_H

#include "node_image.h"
#include "scene.h"

/* With the arrays in view, the hottest functions of node_kind.h are inlined. */
#define weft_node_lookup(node) inline_lookup(node)
#define weft_node_scene(node) inline_scene(node)
#define weft_node_has_flag(scene, node, flags) inline_has_flag(scene, node, flags)
#define weft_parent_of(scene, node) ((scene)->styles[node].parent)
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
    return weft_branch_of(scene, weft_parent_of(scene, node));
}

/* The render group that the node is in, or 0 for the world. */
static inline uint32_t weft_group_around(const weft_scene *scene, uint32_t node)
{
    return weft_branch_around(scene, node)->group;
}

/* Whether the render group, which may be 0, merges its sorted descendants. */
static inline bool weft_group_merges(const weft_scene *scene, uint32_t group)
{
    return group && weft_branch_of(scene, group)->merges_by_y;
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

/* NULL until some node has been given an effect. */
static inline weft_node_effects *weft_effects_of(const weft_scene *scene, uint32_t node)
{
    return scene->table.column_count > WEFT_NODE_EFFECTS
               ? (weft_node_effects *)scene->table.columns[WEFT_NODE_EFFECTS].cells + node
               : NULL;
}

/* How far the node's outline and shadow may pass its extent. A QUAD has none. */
static inline float weft_decoration_reach_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_extras *extras =
        scene->states[node].flags & WEFT_NODE_QUAD ? NULL : weft_extras_of(scene, node);
    return extras ? weft_decorations_reach(extras->decorations) : 0;
}

/* Call before running the user's code between the visit and the upload: it may change nodes that
 * the frame's queue has not read yet. */
static inline void weft_scene_resolve_deferred(weft_scene *scene)
{
    weft_queue_resolve_deferred(scene->renderer->encoder->frame_queue);
}

static inline void weft_node_before_pose_change(weft_scene *scene, uint32_t node)
{
    if (scene->before_pose_change)
        scene->before_pose_change(scene, node);
}

/* Siblings are drawn in order of this key, and then of their arrival. */
static inline uint64_t weft_sibling_key(const weft_scene *scene, uint32_t node)
{
    const weft_node_state *state = &scene->states[node];
    return (uint64_t)((uint32_t)scene->links[node].z ^ 0x80000000u) << 32 |
           (state->flags & WEFT_NODE_Y_SORTED ? weft_float_key(state->position.y) : 0);
}

static inline bool weft_sibling_precedes(const weft_scene *scene, uint32_t node, uint32_t other)
{
    uint64_t key = weft_sibling_key(scene, node), other_key = weft_sibling_key(scene, other);
    return key != other_key ? key < other_key
                            : scene->links[node].arrival < scene->links[other].arrival;
}

/* With no change notice. */
static inline void weft_node_put_flags(weft_scene *scene, uint32_t node, unsigned flags, bool on)
{
    uint32_t *bits = &scene->states[node].flags;
    *bits = on ? *bits | flags : *bits & ~flags;
}

static inline bool weft_node_is_alive(const weft_scene *scene, uint32_t node)
{
    return scene->states[node].generation % 2;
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

/* Adds the columns up to this one that the table lacks. */
bool weft_graph_need_column(weft_scene *scene, weft_node_column column);

/* A living node with default values that is in no tree, or 0. */
uint32_t weft_node_allocate(weft_scene *scene);
void weft_node_free(weft_scene *scene, uint32_t node);

/* Give the node these if it has none yet. */
weft_node_extras *weft_node_need_extras(weft_scene *scene, uint32_t node);
bool weft_node_need_branch(weft_scene *scene, uint32_t node);

/* change_log.c */

/* Lists the node among the scene's changes, with these further flags. */
void weft_node_log_change(weft_scene *scene, uint32_t node, unsigned flags);

/* Call after the node is linked to a parent, and before it is unlinked. */
void weft_node_log_arrival(weft_scene *scene, uint32_t node);
void weft_node_log_removal(weft_scene *scene, uint32_t node);

/* Says that its place among its siblings may have changed. */
void weft_node_log_order(weft_scene *scene, uint32_t node);

/* Tells the watches, and the layers around the node, that it has changed. Every notice does this.
 */
void weft_node_notify(weft_scene *scene, uint32_t node);

/* These say that a cell of its row has changed: in any way, in a way that changes its bounds, and
 * by a move or a turn. */
void weft_node_mark_slowly(weft_scene *scene, uint32_t node, weft_node_column column);
void weft_node_mark_bounds(weft_scene *scene, uint32_t node, weft_node_column column);
void weft_node_mark_motion(weft_scene *scene, uint32_t node, weft_node_column column);

static inline void weft_node_mark(weft_scene *scene, uint32_t node, weft_node_column column)
{
    if (scene->states[node].flags & WEFT_NODE_NOTIFIES)
        weft_node_mark_slowly(scene, node, column);
    else
        weft_table_mark(&scene->table, column, node);
}

/* For a stale node that is no longer culled: lets its kind catch up, and has its whole row sent. */
void weft_node_refresh_row(weft_scene *scene, uint32_t node);

/* Of the WEFT_ROW_ flags in `mask`, leaves it with `flags`. */
void weft_node_set_row_flags(weft_scene *scene, uint32_t node, unsigned mask, unsigned flags);

/* transform.c */

/* The setters, without their checks or the scene's hook. */
void weft_node_put_position(weft_scene *scene, uint32_t node, weft_vec2 position);
void weft_node_put_rotation(weft_scene *scene, uint32_t node, float degrees);
void weft_node_put_scale(weft_scene *scene, uint32_t node, weft_vec2 scale);

/* What the node's linear transform would be with this rotation and scale. */
weft_node_linear weft_node_linear_with(const weft_scene *scene, uint32_t node, float degrees,
                                       weft_vec2 scale);

/* world_transform.c */

/* What the node's parent passes to it. For a DEEP node that is found once in each pass. */
weft_inherited weft_inherited_by(const weft_scene *scene, uint32_t node);

/* Whether no step from the node's space to that of its view leaves the axes slanted. */
bool weft_node_is_upright(const weft_scene *scene, uint32_t node);

static inline bool weft_linear_is_upright(weft_node_linear m)
{
    return (m.b == 0 && m.c == 0) || (m.a == 0 && m.d == 0);
}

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

/* Sets the filter that every node inherits unless it or an ancestor has its own. */
bool weft_graph_set_filter(weft_scene *scene, weft_filter filter);

/* effects.c */

/* Whether the node is one quad over its rect. It has the flag QUAD unless it also has decorations.
 */
bool weft_node_is_quad(const weft_scene *scene, uint32_t node);
void weft_node_set_quad(weft_scene *scene, uint32_t node, bool is_quad);

/* names.c */

bool weft_node_rename(weft_scene *scene, uint32_t node, const char *name);

/* render_groups.c */

/* Completes a new node whose class makes it a render group. */
bool weft_render_group_open(weft_scene *scene, uint32_t node);

/* Forgets the scene's spaces that are gone. */
void weft_scene_sweep_spaces(weft_scene *scene);

/* The nearest render group around the node that has a space of its own, or 0. */
uint32_t weft_space_around(const weft_scene *scene, uint32_t node);

/* Fails if render groups would nest too deep under `parent`, or its batch node refuses any node. */
bool weft_subtree_fits(const weft_scene *scene, uint32_t top, uint32_t parent);

/* These derive a node's flags, and its branch, from its parent, and say whether that changed them.
 */
bool weft_node_inherit(weft_scene *scene, uint32_t node);
bool weft_branch_inherit(weft_scene *scene, uint32_t node);

/* Does both for a subtree that has a new parent. */
void weft_subtree_inherit_place(weft_scene *scene, uint32_t top);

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
    bool live = scene && index < scene->table.count &&
                scene->states[index].generation == weft_id_generation(node.id);
    return live ? scene : NULL;
}

static inline bool inline_has_flag(const weft_scene *scene, uint32_t node, unsigned flags)
{
    return scene->states[node].flags & flags;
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
        node = weft_parent_of(scene, node);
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
