/* Draw lists hold what may be seen, flat and in draw order, so that a frame walks no tree.
 *
 * A node with many descendants, and most render groups, is a container. Its children are the
 * members of its two lists: those of negative z, and the rest. Each member stands for a unit: its
 * subtree, as far down as the next containers. A list works in its container's space, so moving a
 * container changes nothing in it.
 *
 * A member is in one of these states, which its draw slot records:
 *
 * - Active. It is near a camera's view, and has a place in a segment. A segment's members are
 * compiled to entries, which stay on the GPU. Moving or tinting an active node changes no list.
 * - Indexed. It is out of view and at rest, in a spatial index, and costs nothing.
 * - Roaming. It is out of view and moving, and costs one test of a circle in each frame.
 * - Pending. It is new or has changed, and the next update gives it one of the other states.
 * - Unlisted. It is hidden, or has nothing to draw.
 *
 * draw_list.c: containers and draw slots.   units.c: what a member stands for.
 * culling.c: which members are active.      sorting.c: their order, and the segments.
 * compile.c: entries and runs.              global_z.c: nodes that leave the tree's order. */
#ifndef SCENE_RENDER_DRAW_LIST_H
#define SCENE_RENDER_DRAW_LIST_H

#include "scene/graph/tree.h"
#include "spatial_index.h"

/* A draw slot is a state and a list, above an index. That of an active member is a segment's number
 * above a position in that segment. */
typedef enum weft_member_state {
    WEFT_UNLISTED,
    WEFT_PENDING,
    WEFT_INDEXED,
    WEFT_ROAMING,
    WEFT_ACTIVE
} weft_member_state;

enum {
    WEFT_BEHIND, /* the list of the children of negative z */
    WEFT_IN_FRONT,
    WEFT_SIDES
};

enum {
    WEFT_SLOT_INDEX_BITS = 28,
    WEFT_POSITION_BITS = 12,
    WEFT_MAX_SEGMENT_NODES = 1 << WEFT_POSITION_BITS,
    WEFT_MAX_UNIT_NODES = 128,
    WEFT_MIN_PADDED_ENTRIES = 256 /* a shorter segment never has blank entries */
};

typedef struct weft_member {
    uint32_t node; /* 0 once it has left */
    /* If its unit is only sprites that share a draw: one of their materials, and which entries they
     * are, so that it is compiled again without reading the tree. Otherwise the material is 0, and
     * the count is about that of its nodes. */
    uint32_t material : 24, count : 8;
    uint32_t first : 28;
    uint32_t is_leaf : 1; /* its one entry is its node */
    uint32_t is_changed : 1, is_misplaced : 1;
    uint32_t tracks_linear : 1; /* how it is drawn depends on its rotation or scale on the screen */
} weft_member;

typedef WEFT_ARRAY(weft_member) weft_members;

typedef enum weft_item_kind {
    WEFT_ITEM_RUN,
    WEFT_ITEM_NODES, /* its entries are nodes, which are streamed */
    WEFT_ITEM_LIST   /* of a container within a unit */
} weft_item_kind;

/* One step in drawing a segment. */
typedef struct weft_item {
    uint8_t kind, command_flags;
    uint32_t layers;
    uint32_t first; /* of the segment's entries; the run has their count */
    weft_entry_run run;
    const struct weft_draw_list *list;
} weft_item;

typedef enum weft_reference_kind {
    WEFT_REFERENCE_GLOBAL_Z, /* a node that has one, and so is not among the segment's items */
    WEFT_REFERENCE_BEHIND,   /* one list of a container, where it is drawn */
    WEFT_REFERENCE_IN_FRONT,
    WEFT_REFERENCE_CLOSED /* a container that no global z leads out of */
} weft_reference_kind;

/* A node of a segment that an update must come back to. */
typedef struct weft_reference {
    uint32_t node, layers;
    weft_reference_kind kind;
} weft_reference;

typedef struct weft_segment {
    weft_members members;
    uint32_t vacancies, leaf_count;
    uint32_t weight; /* the sum of its members' counts */

    weft_indices entries;
    WEFT_ARRAY(weft_item) items;
    WEFT_ARRAY(weft_reference) references; /* in draw order */
    uint32_t global_z_count;               /* of those */

    bool is_dirty;   /* it must be compiled again */
    bool is_stashed; /* its members' entries are in the stash, and no longer in its own array */
    bool has_misplaced, has_blanks, tracks_linear;
    bool needs_sweep; /* a region has moved since its members were last tested */
} weft_segment;

typedef struct weft_roamer {
    uint32_t node : 31, has_layers : 1;
    float radius; /* around its position */
} weft_roamer;

typedef struct weft_draw_list {
    uint32_t side;
    WEFT_ARRAY(weft_segment) segments;        /* by number */
    weft_indices order, spare;                /* their numbers */
    bool is_dirty, needs_sweep;               /* some segment is, or does */
    uint32_t container_count, global_z_count; /* among their references */

    weft_indices pending;
    weft_indices departed; /* the draw slots of active members that have left since the update */
    WEFT_ARRAY(weft_roamer) roamers;
    /* The second has the members with camera layers of their own, which any camera may want. */
    weft_spatial_index indexes[2];
    uint32_t indexed_count;
    weft_box indexed_bounds;
} weft_draw_list;

/* How one camera sees a container's space. */
typedef struct weft_list_view {
    weft_box box;
    weft_node_linear to_pixels;
    uint32_t layers;
    bool is_upright; /* at every step on the way */
} weft_list_view;

/* A camera's view plus a margin, within which the camera moves at no cost. Every member that
 * overlaps a region is active. */
typedef struct weft_region {
    weft_box box;
    weft_box keep_box;   /* a little larger: an active member stays so while it overlaps this */
    weft_list_view view; /* in the last update, but for a `to_pixels` that has hardly changed */
    bool sees_list, has_moved;
} weft_region;

typedef struct weft_container {
    weft_draw_list lists[WEFT_SIDES];
    WEFT_ARRAY(weft_region) regions; /* one for each camera */
    /* Of a render group: the nodes in it whose global z is below 0, and above. */
    weft_segment by_global_z[WEFT_SIDES];

    uint32_t node, layers;
    uint64_t updated_pass;
    uint32_t material_epoch;
    uint64_t material_removals;
    bool is_upright;  /* for every camera */
    bool was_settled; /* see weft_container_is_settled() */
    bool is_dormant; /* the unit that it is in has been culled, and must hear of any change in it */
    struct weft_container *next_dropped;
} weft_container;

/* What all the lists of a scene share. */
typedef struct weft_lists {
    bool culls, retains;
    weft_container *dropped; /* which the frame under way may still draw from */
    weft_indices settled;    /* containers that may now be culled whole */
    uint32_t next_row;       /* at which the review of moved nodes goes on */

    /* Working memory, and the most incoming members in this update and in the last. */
    uint32_t peak, last_peak;
    weft_members incoming, merged;
    weft_indices stash, found, order, layer_stack;
    weft_sort_pairs pairs, ties, spare_pairs;
    WEFT_ARRAY(weft_reference) references;
} weft_lists;

static inline weft_container *weft_container_of(const weft_scene *scene, uint32_t node)
{
    return weft_branch_of(scene, node)->container;
}

static inline uint32_t weft_side_of(const weft_scene *scene, uint32_t node)
{
    return scene->links[node].z < 0 ? WEFT_BEHIND : WEFT_IN_FRONT;
}

static inline uint32_t weft_slot_make(weft_member_state state, uint32_t side, uint32_t index)
{
    return ((uint32_t)state << 1 | side) << WEFT_SLOT_INDEX_BITS | index;
}

static inline weft_member_state weft_slot_state(uint32_t slot)
{
    return (weft_member_state)(slot >> (WEFT_SLOT_INDEX_BITS + 1));
}

static inline uint32_t weft_slot_side(uint32_t slot)
{
    return slot >> WEFT_SLOT_INDEX_BITS & 1;
}

static inline uint32_t weft_slot_index(uint32_t slot)
{
    return slot & ((1u << WEFT_SLOT_INDEX_BITS) - 1);
}

static inline weft_segment *weft_slot_segment(const weft_draw_list *list, uint32_t slot)
{
    return &list->segments.items[weft_slot_index(slot) >> WEFT_POSITION_BITS];
}

static inline weft_member *weft_slot_member(const weft_draw_list *list, uint32_t slot)
{
    return &weft_slot_segment(list, slot)->members.items[slot % WEFT_MAX_SEGMENT_NODES];
}

/* The list's segment that is drawn at this position. */
static inline weft_segment *weft_list_segment(const weft_draw_list *list, uint32_t position)
{
    return &list->segments.items[list->order.items[position]];
}

/* draw_list.c */

/* Makes the node a container, with all its children pending. */
bool weft_container_create(weft_scene *scene, uint32_t node);

/* Makes a member unlisted. */
void weft_list_remove_member(weft_scene *scene, uint32_t node);

/* The same, but an active member keeps its place in its segment until weft_list_vacate_departed().
 * Nodes die in any order, so those places are cold, and it is faster to fetch many together. */
void weft_list_remove_member_lazily(weft_scene *scene, uint32_t node);
void weft_list_vacate_departed(weft_scene *scene, weft_draw_list *list);

/* The scene's hook of that name. */
void weft_container_drop(weft_scene *scene, uint32_t node);

/* Whether all its members are indexed or unlisted, so that its bounds are known. */
bool weft_container_is_settled(const weft_container *container);

/* The node must be unlisted. */
bool weft_list_add_pending(weft_scene *scene, weft_container *container, uint32_t node);

void weft_segment_free(weft_segment *segment);

/* Frees the containers that have been dropped. No frame may be drawing from them. */
void weft_lists_collect(weft_scene *scene);

/* Frees every list and all retained geometry, and leaves no node culled. */
void weft_lists_clear(weft_scene *scene);

/* units.c */

/* The box around a unit in its container's space, and its reach from its top node's position. The
 * box is empty if it draws nothing, and the radius is infinite if it cannot be culled. */
typedef struct weft_unit_bounds {
    weft_box box;
    float radius;
    bool has_layers;
} weft_unit_bounds;

/* Makes containers of those of a unit's nodes that need to be. It comes before the next two. */
bool weft_unit_divide(weft_scene *scene, const weft_container *container, uint32_t top);
weft_unit_bounds weft_unit_measure(const weft_scene *scene, uint32_t top);

/* Has the unit's stale rows sent, and its moves no longer logged; and the reverse. */
void weft_unit_activate(weft_scene *scene, uint32_t top);
void weft_unit_deactivate(weft_scene *scene, uint32_t top, bool roams);

static inline void weft_node_activate(weft_scene *scene, uint32_t node)
{
    bool is_stale = weft_node_has_flag(scene, node, WEFT_NODE_STALE);
    weft_node_put_flags(scene, node,
                        WEFT_NODE_CULLED | WEFT_NODE_ROAMING | WEFT_NODE_TRACKS_LINEAR |
                            WEFT_NODE_STALE | WEFT_NODE_MOVED,
                        false);
    if (is_stale)
        weft_node_refresh_row(scene, node);
}

/* Settles a changed member if it is a sprite with no children, which needs no walk. */
static inline void weft_member_classify(weft_scene *scene, weft_member *member, bool retains)
{
    const unsigned asked = WEFT_NODE_QUAD | WEFT_NODE_HIDDEN | WEFT_NODE_UNBATCHED |
                           WEFT_NODE_BRANCH | WEFT_NODE_HAS_LAYERS | WEFT_NODE_GLOBAL_Z |
                           WEFT_NODE_DEEP;
    uint32_t node = member->node;
    if ((scene->states[node].flags & asked) != WEFT_NODE_QUAD || !retains)
        return;
    weft_node_activate(scene, node);
    *member =
        (weft_member){node, scene->styles[node].material & WEFT_MAX_INDEX, 1, .is_leaf = true};
}

/* culling.c */

/* Moves the container's regions to fit one view for each camera. Sets `has_new_linear` if its
 * rotation or scale on the screen has changed. */
bool weft_container_follow(weft_scene *scene, weft_container *container,
                           const weft_list_view *views, bool *has_new_linear);

/* Gives the members their states. Those that become active are left in the lists' `incoming`. */
bool weft_list_cull(weft_scene *scene, const weft_container *container, weft_draw_list *list);

/* Culls the active members that have left every region, by testing a share of those that moved. */
bool weft_lists_review(weft_scene *scene);

/* sorting.c */

/* Puts the incoming and the misplaced members in their places, and closes up vacancies. */
bool weft_list_merge(weft_scene *scene, weft_draw_list *list);

/* compile.c */

/* Copies the entries that the segment's members will reuse to the stash, and makes it dirty. */
bool weft_segment_stash(weft_scene *scene, weft_segment *segment);

bool weft_segment_compile(weft_scene *scene, const weft_container *container,
                          weft_segment *segment);

/* Compiles single nodes, given by the values of `pairs` as indices into the lists' references. */
bool weft_segment_compile_nodes(weft_scene *scene, weft_segment *segment,
                                const weft_sort_pair *pairs, uint32_t count);

/* global_z.c */

/* Fills a render group's `by_global_z` from its lists, and from those of the containers in it. */
bool weft_container_sort_by_global_z(weft_scene *scene, weft_container *group);

#endif
