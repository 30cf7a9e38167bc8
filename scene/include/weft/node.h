/* Nodes: the tree, and what every kind of node has. Any of these may be called from any callback;
 * a change made while a frame is being visited or drawn may show only in the next.
 *
 * A node's position is the origin of its own space, and its children are placed from there. It is
 * scaled, skewed, rotated and then moved. Children with z < 0 are drawn first, then the node, then
 * the rest. */
#ifndef WEFT_NODE_H
#define WEFT_NODE_H

#include <weft/material.h>

typedef struct weft_node {
    uint64_t id;
} weft_node;

/* The top of the engine's tree. It cannot be destroyed or given a parent. */
WEFT_API weft_node weft_scene_root(weft_engine engine);

typedef struct weft_node_desc {
    const char *name;
    weft_vec2 position;
    void *user_data;

    /* The rest makes a node type of your own. */
    const char *type; /* not copied; shown in paths and messages */
    /* Gives commands (draw.h) in the node's space. They batch like any others, and take the node's
     * blend, shader and filter where they set none. It is called in every frame, unless `retained`
     * is set. */
    void (*draw)(weft_node node, void *user_data);
    /* Runs once the node is gone and no other callback is running. */
    void (*destroy)(void *user_data);
    weft_rect bounds; /* around all that it draws, for culling; by default it is never culled */
    /* Promises the same triangles and quads until weft_node_redraw(), so that they can be cached.
     */
    bool retained;

    /* In place of `user_data`, gives it this many zeroed bytes. They last until the node is gone,
     * and any running callback and `destroy` have returned. */
    size_t user_data_size;
} weft_node_desc;

/* Without a draw function the node is a group: it draws nothing itself. */
WEFT_API weft_node weft_node_create(weft_node parent, const weft_node_desc *desc);

/* Says that a node of your own type now draws something else, within these bounds. */
WEFT_API bool weft_node_redraw(weft_node node, weft_rect bounds);

/* Destroys its descendants too. */
WEFT_API bool weft_node_destroy(weft_node node);

/* Whether the handle is live. Never reports a failure. */
WEFT_API bool weft_node_exists(weft_node node);

WEFT_API weft_engine weft_node_engine(weft_node node);

/* Its type in scene files, such as "group" or "sprite", or the type that you gave it. */
WEFT_API const char *weft_node_type(weft_node node);

/* The tree. Where there is no such node, these return none and report nothing. Asking for the first
 * child sorts the children by z; equals stay in the order in which they were added.
 *
 * A walk from the first child through the next siblings meets each child once, even if it changes
 * their z, or destroys or reparents any of them, the current one included. Until the next frame is
 * drawn, the next sibling of a child that left during a walk is the one that followed it. */
WEFT_API weft_node weft_node_parent(weft_node node);
WEFT_API weft_node weft_node_first_child(weft_node node);
WEFT_API weft_node weft_node_next_sibling(weft_node node);

/* Keeps the node's own transform, so it may move on screen. Refuses to make a cycle. */
WEFT_API bool weft_node_set_parent(weft_node node, weft_node parent);

/* A node whose z changes comes last among the siblings that have its new z. */
WEFT_API bool weft_node_set_z(weft_node node, int z);
WEFT_API int weft_node_z(weft_node node);

/* Overrides the tree's order: lower is drawn first, and equals keep the tree's order. Children do
 * not inherit it, and it has no effect inside a batch node. Inside a clip, layer, grid, parallax,
 * HUD, lighting or y-sort node it orders only the nodes in there. */
WEFT_API bool weft_node_set_global_z(weft_node node, float global_z);
WEFT_API float weft_node_global_z(weft_node node);

/* Draws the node's children of equal z in order of their y, as a top-down game needs. */
WEFT_API bool weft_node_set_sorting_by_y(weft_node node, bool sorts);
WEFT_API bool weft_node_sorting_by_y(weft_node node);

typedef struct weft_y_sort_desc {
    const char *name;
    weft_vec2 position;
} weft_y_sort_desc;

/* A group that sorts by y, and merges the groups in it that do: their children are sorted together
 * with its own, to any depth. What such a group draws itself lies under them, and its z is added to
 * theirs. Each other child is drawn as a whole, by its own z and y. */
WEFT_API weft_node weft_y_sort_create(weft_node parent, const weft_y_sort_desc *desc);

/* The name is "" by default, and valid until it changes. */
WEFT_API bool weft_node_set_name(weft_node node, const char *name);
WEFT_API const char *weft_node_name(weft_node node);

/* Follows a path of names such as "hud/score" down from `node`. Of siblings with one name it takes
 * the first. */
WEFT_API weft_node weft_node_find(weft_node node, const char *path);

/* Writes the node's path from the root as snprintf() would, and returns its whole length. A node
 * with no name appears as its type and a number, such as "sprite#12", which find also takes. */
WEFT_API size_t weft_node_path(weft_node node, char *buffer, size_t size);

WEFT_API bool weft_node_set_user_data(weft_node node, void *user_data);
WEFT_API void *weft_node_user_data(weft_node node);

/* The transform, relative to the parent. Angles are degrees; skew.x leans the y axis rightwards,
 * and skew.y the x axis downwards. */
WEFT_API bool weft_node_set_position(weft_node node, weft_vec2 position);
WEFT_API bool weft_node_set_rotation(weft_node node, float degrees);
WEFT_API bool weft_node_set_scale(weft_node node, weft_vec2 scale);
WEFT_API bool weft_node_set_skew(weft_node node, weft_vec2 degrees);
WEFT_API weft_vec2 weft_node_position(weft_node node);
WEFT_API float weft_node_rotation(weft_node node);
WEFT_API weft_vec2 weft_node_scale(weft_node node);
WEFT_API weft_vec2 weft_node_skew(weft_node node);

/* The same for `count` nodes of one engine, and faster. They stop at the first failure. */
WEFT_API bool weft_nodes_set_position(const weft_node *nodes, const weft_vec2 *positions,
                                      size_t count);
WEFT_API bool weft_nodes_set_rotation(const weft_node *nodes, const float *degrees, size_t count);
WEFT_API bool weft_nodes_set_scale(const weft_node *nodes, const weft_vec2 *scales, size_t count);
WEFT_API bool weft_nodes_set_color(const weft_node *nodes, const weft_color *colors, size_t count);
WEFT_API bool weft_nodes_set_opacity(const weft_node *nodes, const float *opacities, size_t count);

/* Between the node's space and the world, which is the space that the camera looks at. The second
 * fails if a scale is zero. */
WEFT_API weft_affine weft_node_world_transform(weft_node node);
WEFT_API weft_vec2 weft_node_to_world(weft_node node, weft_vec2 point);
WEFT_API weft_vec2 weft_node_from_world(weft_node node, weft_vec2 point);

/* Between the node's space and the screen's design units, through the first camera that draws it
 * there. They fail if there is none, and the second also if a scale is zero. */
WEFT_API weft_vec2 weft_node_to_screen(weft_node node, weft_vec2 point);
WEFT_API weft_vec2 weft_node_from_screen(weft_node node, weft_vec2 point);

/* The box in the world around the node and its visible descendants, clipped or not. If none of them
 * draws, it is the node's origin with no size. */
WEFT_API weft_rect weft_node_bounds(weft_node node);

/* Hiding a node hides its descendants. */
WEFT_API bool weft_node_set_visible(weft_node node, bool visible);
WEFT_API bool weft_node_visible(weft_node node);

/* A camera draws the nodes that share a bit with its own layers. The default, 0, takes the
 * parent's, and the root's are 1. */
WEFT_API bool weft_node_set_layers(weft_node node, uint32_t layers);
WEFT_API uint32_t weft_node_layers(weft_node node);

/* Both multiply down the tree, so overlapping children of a faded node show through each other.
 * Opacity is clamped to 0..1. */
WEFT_API bool weft_node_set_color(weft_node node, weft_color color);
WEFT_API bool weft_node_set_opacity(weft_node node, float opacity);
WEFT_API weft_color weft_node_color(weft_node node);
WEFT_API float weft_node_opacity(weft_node node);

enum {
    WEFT_BLEND_INHERIT = 1 << 30 /* only for weft_node_set_blend() */
};

/* A node that sets no blend, shader or filter takes that of its nearest ancestor that does. Any
 * blend that is set here is the node's own, WEFT_BLEND_NORMAL included. It inherits again after
 * WEFT_BLEND_INHERIT, a shader of none or WEFT_FILTER_DEFAULT. A layer or grid node applies all
 * three to its image, and passes on only the filter that it inherits. The getters give what the
 * node has set itself, and zero for what it has not. */
WEFT_API bool weft_node_set_blend(weft_node node, weft_blend blend);
WEFT_API weft_blend weft_node_blend(weft_node node);
WEFT_API bool weft_node_set_shader(weft_node node, weft_shader shader);
WEFT_API weft_shader weft_node_shader(weft_node node);
WEFT_API bool weft_node_set_filter(weft_node node, weft_filter filter);
WEFT_API weft_filter weft_node_filter(weft_node node);

/* Four numbers that a user's shader reads as `weft_values`. Unlike uniforms, they may differ
 * between the nodes of one draw. A node that has none takes those of its nearest ancestor that has,
 * or zeros. The getter gives only its own. */
typedef struct weft_shader_values {
    float x, y, z, w;
} weft_shader_values;

WEFT_API bool weft_node_set_shader_values(weft_node node, weft_shader_values values);
WEFT_API weft_shader_values weft_node_shader_values(weft_node node);
WEFT_API weft_material weft_node_material(weft_node node);

/* False gives each of the node's own commands a draw of its own. */
WEFT_API bool weft_node_set_batched(weft_node node, bool batched);
WEFT_API bool weft_node_batched(weft_node node);

typedef void (*weft_update_fn)(weft_node node, float seconds, void *user_data);

/* Calls `update` once a step, hidden or not; NULL removes it. Nodes are updated in the order in
 * which they first had an update or an animation. One that is added during an update starts with
 * the next. */
WEFT_API bool weft_node_set_update(weft_node node, weft_update_fn update);

#endif
