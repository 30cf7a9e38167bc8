/* All that a kind of node needs of the scene graph. A kind is a weft_node_class: a table of
 * functions that the scene calls to draw, update, hit-test and free its nodes.
 * scene/nodes/mesh/mesh.c is a small one.
 *
 * The scene is opaque here. A public function turns its handle into a scene and a node index, reads
 * the node through the accessors, and ends with a change notice. The visit calls the class's draw
 * function only when it needs the node's geometry again, which is never because the node has moved
 * or been tinted. A node index is never 0, so 0 stands for "none". */
#ifndef SCENE_GRAPH_NODE_KIND_H
#define SCENE_GRAPH_NODE_KIND_H

#include "engine/base/failure.h"
#include "renderer/queue/decorations.h"
#include "renderer/resources/materials.h"
#include "renderer/resources/textures.h"

#include <weft/node.h>

typedef struct weft_scene weft_scene;
struct weft_view_context;

enum {
    WEFT_ROOT = 1 /* the index of the root node */
};

/* What makes a kind a render group: see render/render_group.h. */
typedef struct weft_render_group_class {
    /* Turns a camera's view of the node into its view of the node's children. */
    void (*enter)(const weft_scene *scene, uint32_t node, struct weft_view_context *view_context);
    /* Whether its children show at this point of its space. NULL is everywhere. */
    bool (*shows)(const weft_scene *scene, uint32_t node, weft_vec2 point);
    bool keeps_view;  /* its children are drawn through the view around it, as a clip's are */
    bool stops_tint;  /* they are drawn into an image of their own, and do not take its colour */
    bool merges_by_y; /* it draws its sorted descendants in one order: see render/merged_order.h */
} weft_render_group_class;

/* Any of the functions may be NULL. */
typedef struct weft_node_class {
    const char *name;
    /* Writes the node's geometry, through the writer's transform and tint. Those do nothing unless
     * the node is PLACED or very deep, since the GPU applies the node's own. If it fails, the node
     * is left out of the frame, and its commands are taken back. */
    bool (*draw)(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer);
    /* Called in every update after weft_node_start_ticking(), until it returns false. */
    bool (*advance)(weft_scene *scene, uint32_t node, float seconds);
    /* Whether a point of its extent is on it, for picking. Without this, every point is. */
    bool (*contains)(const weft_scene *scene, uint32_t node, weft_vec2 point);
    /* Frees what it holds. Must call none of the user's code. */
    void (*release)(weft_scene *scene, uint32_t node);
    /* For geometry that depends on the node's scale on the screen: whether what it last wrote still
     * suits that. */
    bool (*suits_scale)(const weft_scene *scene, uint32_t node);
    /* Called before a node that has slept is drawn again: see weft_node_sleep_if_culled(). */
    void (*catch_up)(weft_scene *scene, uint32_t node);
    /* For a kind that follows its own motion: `moved`, the node or an ancestor, has jumped. */
    void (*teleported)(weft_scene *scene, uint32_t node, uint32_t moved);
    /* Live reload has replaced the contents of some assets, which may be the node's. */
    void (*assets_changed)(weft_scene *scene, uint32_t node);
    /* Makes it a batch node: whether a node of this class and texture may be a descendant. Reports
     * why not. */
    bool (*accepts)(const weft_scene *scene, uint32_t batch, const struct weft_node_class *class,
                    uint32_t texture);

    bool is_invisible; /* it draws only in a pass of its render group: see render/group_pass.h */
    bool is_internal;  /* Weft made it for its parent, and the user's walks pass over it */
    bool has_anchor;   /* only the sprite's class: see node_image.h */
    const weft_render_group_class *render_group;
} weft_node_class;

extern const weft_node_class weft_group_class;

enum {
    WEFT_NODE_DRAWS = 1 << 0,     /* has geometry */
    WEFT_NODE_QUAD = 1 << 1,      /* which is one quad over its extent, with no draw function */
    WEFT_NODE_VOLATILE = 1 << 2,  /* is drawn anew in every frame, and never cached */
    WEFT_NODE_UNBOUNDED = 1 << 3, /* is never culled */
    WEFT_NODE_HIDDEN = 1 << 4,    /* by weft_node_set_visible() */
    WEFT_NODE_PLACED = 1 << 5     /* is VOLATILE, and its writer has its transform and tint */
};

/* Handles */

/* The node's scene, or NULL: with nothing reported, after a report, and also for another kind. */
weft_scene *weft_node_lookup(weft_node node);
weft_scene *weft_node_scene(weft_node node);
weft_scene *weft_node_scene_as(weft_node node, const weft_node_class *class);

static inline uint32_t weft_node_index(weft_node node)
{
    return weft_id_index(node.id);
}

weft_node weft_node_handle(const weft_scene *scene, uint32_t node);

/* Lifetime */

typedef struct weft_node_init {
    const weft_node_class *class;
    unsigned flags;
    const char *name;
    weft_vec2 position;
    weft_material_key material; /* a texture of 0 is white */
    weft_color color;           /* all zeros is white */
    size_t state_size;          /* of the zeroed state that it is given, if any */
} weft_node_init;

/* A new last child of `parent`, or 0 after a report. */
uint32_t weft_node_add(weft_scene *scene, uint32_t parent, const weft_node_init *init);

/* Destroys a subtree. If it can hold users' nodes, weft_scene_run_finalizers() must follow. */
void weft_node_remove(weft_scene *scene, uint32_t node);
void weft_scene_run_finalizers(weft_scene *scene);

/* The state of the node's kind, or NULL. The second gives it a zeroed one if it has none. */
void *weft_node_kind_state(const weft_scene *scene, uint32_t node);
void *weft_node_need_kind_state(weft_scene *scene, uint32_t node, size_t size);

/* Accessors. They read the tree as it is now, not as it was last drawn. */

const weft_node_class *weft_class_of(const weft_scene *scene, uint32_t node);
const char *weft_node_type_name(const weft_scene *scene, uint32_t node);
bool weft_node_has_flag(const weft_scene *scene, uint32_t node, unsigned flags);

uint32_t weft_parent_of(const weft_scene *scene, uint32_t node);
uint32_t weft_first_child_of(const weft_scene *scene, uint32_t node);
uint32_t weft_next_sibling_of(const weft_scene *scene, uint32_t node);

/* Links the children in draw order, if they are not. */
void weft_tree_sort_children(weft_scene *scene, uint32_t parent);

/* The node after `node` within the subtree of `top`, parents first. */
uint32_t weft_tree_next(const weft_scene *scene, uint32_t node, uint32_t top, bool descend);

/* The first node of this class whose index is above `after`. It scans all nodes. */
uint32_t weft_next_of_class(const weft_scene *scene, const weft_node_class *class, uint32_t after);

/* From the node's space to its parent's, to the world, and to that of `ancestor`. */
weft_affine weft_node_local(const weft_scene *scene, uint32_t node);
weft_affine weft_node_world(const weft_scene *scene, uint32_t node);
weft_affine weft_node_to_ancestor(const weft_scene *scene, uint32_t node, uint32_t ancestor);

/* To the space of its view: that of the nearest layer, HUD or the like above it, or the world. */
weft_affine weft_node_to_view_space(const weft_scene *scene, uint32_t node);

/* Whether neither it nor any ancestor is hidden. */
bool weft_node_is_shown(const weft_scene *scene, uint32_t node);

/* The box around the node's own geometry, in its own space. Culling and picking trust it. */
weft_rect weft_extent_of(const weft_scene *scene, uint32_t node);

/* Its outline and its shadow. */
weft_decorations weft_decorations_of(const weft_scene *scene, uint32_t node);

/* What the node draws with: its own material, and what it inherits. */
uint32_t weft_material_of(const weft_scene *scene, uint32_t node);
weft_material_key weft_material_key_of(const weft_scene *scene, uint32_t node);

/* The product of the time scales from the root down. It is 0 under a paused node. */
float weft_time_rate_of(const weft_scene *scene, uint32_t node);

/* Changes whenever any node's rate may have. */
uint32_t weft_time_rates_stamp(const weft_scene *scene);

/* Whether the user has given it an update function. */
bool weft_node_has_update(const weft_scene *scene, uint32_t node);

/* Change notices */

/* Says that the node's geometry has changed. */
void weft_node_invalidate(weft_scene *scene, uint32_t node);

/* Both invalidate the node. The parts of a key that differ from weft_material_key_of() become the
 * node's own. */
void weft_node_set_extent(weft_scene *scene, uint32_t node, weft_rect extent);
bool weft_node_set_material_key(weft_scene *scene, uint32_t node, weft_material_key key);

void weft_node_set_flags(weft_scene *scene, uint32_t node, unsigned flags, bool on);

/* For a render group that keeps its view: whether its descendants show only within its extent. */
void weft_node_set_clipping(weft_scene *scene, uint32_t node, bool clips);

bool weft_node_start_ticking(weft_scene *scene, uint32_t node);

/* Whether the node is culled. If so, its class's `catch_up` is called before it is next drawn, and
 * until then its kind may leave it as it is, provided that its bounds would not have changed. */
bool weft_node_sleep_if_culled(weft_scene *scene, uint32_t node);

/* Drawing */

/* Within a draw function: the writer with the transform and tint of the node's parent. */
weft_geometry_writer weft_parent_writer(const weft_scene *scene, uint32_t node);

/* The texture named by a descriptor's `image` or `texture`, or 0 after a report. With neither it is
 * `otherwise`. */
uint32_t weft_scene_texture(weft_scene *scene, const char *image, weft_texture texture,
                            uint32_t otherwise);

/* The scene */

weft_engine weft_scene_engine(const weft_scene *scene);
weft_renderer *weft_scene_renderer(const weft_scene *scene);
const struct weft_mounts *weft_scene_mounts(const weft_scene *scene);
const struct weft_sincos_table *weft_scene_sincos(const weft_scene *scene);

/* An empty pool whose handles belong to the scene's engine. */
weft_pool weft_scene_pool(const weft_scene *scene, const char *kind, size_t item_size);

/* Counts the visits that have begun. */
uint64_t weft_scene_frame_number(const weft_scene *scene);

/* Call these around the user's code. It may destroy any node, and move any kind's arrays. */
void weft_scene_enter_callback(weft_scene *scene);
void weft_scene_leave_callback(weft_scene *scene);

#endif
