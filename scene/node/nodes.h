/* What the kinds of node, and the visit, need of nodes in general. */
#ifndef WEFT_NODES_H
#define WEFT_NODES_H

#include "failure.h"
#include "scene_state.h"

/* The node's scene, or NULL with nothing reported. */
static inline weft_scene *weft_node_lookup(weft_node node)
{
    weft_scene *scene = weft_id_slot(node.id)->scene;
    uint32_t index = weft_id_index(node.id);
    bool live = scene && index < scene->slot_count &&
                scene->states[index].generation == weft_id_generation(node.id);
    return live ? scene : NULL;
}

/* The node's scene, or NULL after a report. */
static inline weft_scene *weft_node_scene(weft_node node)
{
    weft_scene *scene = weft_node_lookup(node);
    if (!scene)
        weft_report_handle(node.id, "node");
    return scene;
}

/* Also refuses a node of another kind. */
weft_scene *weft_node_scene_as(weft_node node, const weft_node_class *class);

static inline uint32_t weft_node_index(weft_node node)
{
    return weft_id_index(node.id);
}

static inline weft_node weft_node_handle(const weft_scene *scene, uint32_t node)
{
    return (weft_node){node ? weft_id_make(scene->core->slot, node, scene->states[node].generation)
                            : 0};
}

static inline const weft_node_class *weft_class_of(const weft_scene *scene, uint32_t node)
{
    return scene->classes[scene->poses[node].kind];
}

static inline bool weft_node_is(const weft_scene *scene, uint32_t node, unsigned flags)
{
    return scene->states[node].flags & flags;
}

static inline void weft_node_flag(weft_scene *scene, uint32_t node, unsigned flags, bool on)
{
    uint16_t *bits = &scene->states[node].flags;
    *bits = (uint16_t)(on ? *bits | flags : *bits & ~flags);
}

static inline weft_branch *weft_branch_of(const weft_scene *scene, uint32_t node)
{
    return (weft_branch *)(void *)scene->branches.items + scene->links[node].branch;
}

static inline uint32_t weft_first_child(const weft_scene *scene, uint32_t node)
{
    return scene->links[node].branch ? weft_branch_of(scene, node)->first_child : 0;
}

static inline weft_draw_list *weft_list_of(const weft_scene *scene, uint32_t node)
{
    return weft_branch_of(scene, scene->pictures[node].parent)->list;
}

/* The list of a pane's descendants. */
static inline weft_draw_list *weft_list_within(const weft_scene *scene, uint32_t pane)
{
    return weft_branch_of(scene, pane)->list;
}

/* NULL if it has none. */
static inline weft_node_extras *weft_extras_of(const weft_scene *scene, uint32_t node)
{
    uint32_t extras = scene->links[node].extras;
    return extras ? weft_pool_at(&scene->extras, extras) : NULL;
}

/* Of a node that has extras, as one that was born with a state does. */
static inline void *weft_node_kind_state(const weft_scene *scene, uint32_t node)
{
    return ((const weft_node_extras *)weft_pool_at(&scene->extras, scene->links[node].extras))
        ->state;
}

static inline weft_material_key weft_node_key(const weft_scene *scene, uint32_t node)
{
    return weft_material_at(&scene->renderer->materials, scene->pictures[node].material)->key;
}

/* Call before running the user's code between the visit and the upload: it may change nodes that
 * the frame's queue has not read yet. */
static inline void weft_scene_keep_promises(weft_scene *scene)
{
    weft_queue_keep_promises(weft_bundle_queue(scene->renderer->frame));
}

/* store.c */

bool weft_nodes_open(weft_scene *scene);
void weft_nodes_close(weft_scene *scene);

/* A living node with default values that is in no tree, or 0. */
uint32_t weft_node_allocate(weft_scene *scene);
void weft_node_free(weft_scene *scene, uint32_t node);

/* Give the node these if it has none yet. */
weft_node_extras *weft_node_need_extras(weft_scene *scene, uint32_t node);
bool weft_node_need_branch(weft_scene *scene, uint32_t node);

/* Lists the node among the scene's changes, with these further flags. */
void weft_node_note(weft_scene *scene, uint32_t node, unsigned flags);

/* Says that the node's picture or transform has changed. */
static inline void weft_node_touch(weft_scene *scene, uint32_t node)
{
    weft_node_state *state = &scene->states[node];
    state->stamp = scene->stamp;
    if (!(state->flags & (WEFT_NODE_UNWATCHED | WEFT_NODE_CHANGED)))
        weft_node_note(scene, node, 0);
}

/* life.c */

typedef struct weft_node_birth {
    const weft_node_class *class;
    unsigned flags;
    const char *name;
    weft_vec2 position;
    weft_material_key material; /* a texture of 0 is white */
    size_t state_size;          /* of the zeroed state that it is given, if any */
} weft_node_birth;

/* A new last child of `parent`, or 0. */
uint32_t weft_node_add(weft_scene *scene, uint32_t parent, const weft_node_birth *birth);

/* Removes a subtree. weft_scene_bid_farewells() must follow. */
void weft_node_remove(weft_scene *scene, uint32_t node);

/* Runs the destroy functions of dead nodes, unless a callback is running. */
void weft_scene_bid_farewells(weft_scene *scene);

/* custom.c */

const char *weft_node_type_name(const weft_scene *scene, uint32_t node);

/* pose.c */

/* From the node's space to its parent's. */
weft_affine weft_node_local(const weft_scene *scene, uint32_t node);

/* Makes the picture's corners from the pose, and touches the node. */
void weft_node_reshape(weft_scene *scene, uint32_t node);

/* For kinds other than sprites. */
void weft_node_set_extent(weft_scene *scene, uint32_t node, weft_rect extent);

/* From a sprite's untrimmed frame to its node's space. */
weft_affine weft_sprite_placement(const weft_node_pose *pose);

/* The box around that frame, or around any other kind's own picture, in the node's space. */
static inline weft_rect weft_pose_extent(const weft_node_pose *pose)
{
    return weft_box_rect(
        weft_box_of_rect(weft_sprite_placement(pose), weft_rect_of_size(pose->size)));
}

/* appearance.c */

bool weft_node_set_key(weft_scene *scene, uint32_t node, weft_material_key key);

/* The texture named by a descriptor's `image` or `texture`, or 0 after a report. With neither it is
 * `otherwise`. */
uint32_t weft_scene_texture(weft_scene *scene, const char *image, weft_texture texture,
                            uint32_t otherwise);

/* names.c */

bool weft_node_rename(weft_scene *scene, uint32_t node, const char *name);

/* spaces.c. These read the tree as it is now. */

/* From the node's space to the world. */
weft_affine weft_node_world(const weft_scene *scene, uint32_t node);

/* From the node's space to that of the children of `ancestor`, or with 0 to the world. */
weft_affine weft_node_within(const weft_scene *scene, uint32_t node, uint32_t ancestor);

/* panes.c */

/* Gives a pane that was just born its draw list. */
bool weft_pane_open(weft_scene *scene, uint32_t pane);

/* The pane's mask, or 0. */
uint32_t weft_mask_of(const weft_scene *scene, uint32_t pane);

/* Fails if panes would nest too deep with the subtree under `parent`. */
bool weft_panes_fit(const weft_scene *scene, uint32_t top, uint32_t parent);

/* Hands the subtree to the draw list of its future parent. */
void weft_panes_transfer(weft_scene *scene, uint32_t top, uint32_t parent);

/* camera/sight.c */

/* The box, in the node's own space, outside which nothing of it can show in this frame. */
weft_box weft_node_in_view(const weft_scene *scene, uint32_t node);

/* How far, in the node's own space, to shift content that is to scroll `factor` times as fast as
 * the world does under the main camera. It is zero while the camera looks at the point `origin`. */
weft_vec2 weft_node_parallax_shift(const weft_scene *scene, uint32_t node, weft_vec2 factor,
                                   weft_vec2 origin);

/* updates.c */

/* Has the node updated from the next step on, for as long as it wants. */
bool weft_node_start_ticking(weft_scene *scene, uint32_t node);
void weft_nodes_update(weft_scene *scene, float seconds);

#endif
