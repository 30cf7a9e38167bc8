/* How a node is stored. A node is an index into four parallel arrays, which are split by who reads
 * what: moving a sprite touches the 16 bytes of its state, and drawing it reads those and the 64 of
 * its drawable. What only parents need is in a branch, and what few nodes need is in their extras;
 * both are allocated on demand. Index 0 is a dead node that stands for "none". */
#ifndef SCENE_GRAPH_NODE_DATA_H
#define SCENE_GRAPH_NODE_DATA_H

#include "node_behavior.h"

/* The flags that follow those of node_kind.h. */
enum {
    WEFT_NODE_UNBATCHED = 1 << 6,
    WEFT_NODE_IN_BATCH = 1 << 7,

    /* A streamed leaf is read again in every frame, so after its first change its moves need not be
     * logged. */
    WEFT_NODE_UNTRACKED = 1 << 8,
    WEFT_NODE_CHANGED = 1 << 9,      /* is in the change log */
    WEFT_NODE_STYLE_DIRTY = 1 << 10, /* its colour or visibility has changed */
    WEFT_NODE_ORDER_DIRTY = 1 << 11, /* its place in the draw order has changed */
    WEFT_NODE_OWN_LAYERS = 1 << 12,  /* its camera layers are not those of its draw list */
    WEFT_NODE_NEW = 1 << 13,         /* has not been visited yet */
    WEFT_NODE_UNSTABLE = 1 << 14,    /* invalidated a cached list soon after that was built */
    WEFT_NODE_BRANCH = 1 << 15       /* has, or has had, children */
};

/* All that moving a node touches. */
typedef struct weft_node_state {
    weft_vec2 position;
    uint32_t generation; /* even while dead */
    uint16_t flags;
    uint16_t stamp; /* the frame of its last change */
} weft_node_state;

/* The rest of what drawing reads: one cache line. */
typedef struct weft_node_drawable {
    /* The corners of its quad, or else of its extent: scaled, skewed and rotated, but not
     * translated. */
    float corners[8];
    float uv[4];
    weft_color color;  /* premultiplied, with the ancestors' */
    uint32_t material; /* with what it inherits */
    uint32_t parent;
    uint32_t draw_slot; /* in the draw list, or in its batch node's buffer; 0 for none */
} weft_node_drawable;

enum {
    WEFT_TRANSFORM_FLIP_X = 1 << 0,
    WEFT_TRANSFORM_FLIP_Y = 1 << 1,
    WEFT_TRANSFORM_FLIPS = WEFT_TRANSFORM_FLIP_X | WEFT_TRANSFORM_FLIP_Y,
    WEFT_TRANSFORM_ANCHORED = 1 << 2,
    WEFT_TRANSFORM_SKEWED = 1 << 3 /* the angles are among its extras */
};

/* What the drawable's corners are made from. */
typedef struct weft_node_transform {
    float rotation;
    weft_vec2 scale, size;
    union {
        weft_vec2 anchor; /* of a sprite */
        weft_vec2 origin; /* of any other kind */
    };
    uint32_t frame : 22;
    uint32_t options : 4;
    uint32_t kind : 6;
} weft_node_transform;

/* A kind is an index into the scene's table of classes. Any class but these takes the next free
 * index when its first node is created. */
typedef enum weft_node_kind {
    WEFT_KIND_GROUP,
    WEFT_KIND_CUSTOM,
    WEFT_KIND_SPRITE, /* the class that has an anchor */
    WEFT_FIRST_FREE_KIND,
    WEFT_MAX_KINDS = 64
} weft_node_kind;

/* The parts of its material that a node has set, and so does not inherit. */
enum {
    WEFT_OWN_BLEND = 1 << 0,
    WEFT_OWN_FILTER = 1 << 1,
    WEFT_OWN_SHADER = 1 << 2,
    WEFT_OWN_MATERIAL = WEFT_OWN_BLEND | WEFT_OWN_FILTER | WEFT_OWN_SHADER
};

/* The rest of what every node has. */
typedef struct weft_node_links {
    uint64_t order; /* rises along the tree's draw order, with gaps for new nodes */
    float global_z;
    int32_t z;
    uint32_t next, previous; /* the first child's previous is the last */
    void *user_data;
    weft_color color;
    float opacity;
    uint32_t branch, extras : 24; /* 0 until it needs them */
    uint32_t own_material : 3;
    uint32_t has_arrival : 1; /* see weft_arrival_of() */
    uint32_t has_failed : 1;  /* to draw, and that has been logged */
} weft_node_links;

/* A render group is a subtree with a space and a draw list of its own, which is drawn as one unit,
 * so that moving it changes none of its geometry. Clips, masks, layers, grids, parallax and HUD
 * nodes each have one, and the world is the outermost. */
typedef struct weft_render_group {
    uint32_t node;     /* 0 for the world */
    uint32_t layers;   /* the camera layers of its node */
    weft_node mask;    /* a child of its node that is drawn with it, though it is in no draw list */
    bool is_destroyed; /* though the frame under way may still draw from it */

    /* Its part of the change log: the draw slots of the nodes that have left it. */
    bool has_removals;
    weft_indices removed_slots;

    struct weft_draw_list *list; /* the visit's; NULL until it first meets the group */
} weft_render_group;

/* What a node passes to its children. */
typedef struct weft_branch {
    weft_affine space; /* to the world, or to the batch node or render group that it is or is in */
    weft_tint tint;
    uint64_t opening, closing;     /* orders just before and after the subtree's */
    uint64_t propagated, restyled; /* the last passes that did each */
    weft_render_group *group;      /* that its children are in */
    uint32_t first_child, batch;
    uint32_t layers;
    bool is_unsorted;  /* its children are out of z order */
    bool has_arrivals; /* see weft_arrival_of() */
    float time_rate;   /* of the subtree, cached at the scene's time_stamp `timed` */
    uint32_t timed, timed_child;
    weft_material_key material; /* with no texture */
    uint32_t walked_child;      /* that the user's walk was last given, */
    uint64_t walked_before;     /* before this pass */
} weft_branch;

/* What few nodes have. */
typedef struct weft_node_extras {
    char *name;
    weft_vec2 skew;
    weft_update_fn update;
    bool is_ticking; /* is in the scene's list of nodes to update */
    bool sorts_by_y, is_in_y_sorter;
    uint32_t layers; /* 0 for its parent's */
    bool paused, has_time_scale;
    float time_scale;
    weft_node_behaviors behaviors;
    void *state; /* of its kind */
} weft_node_extras;

/* The hooks of a kind that draws its descendants itself, as the batch node does. They are in no
 * draw list, and their geometry is in its space. */
typedef struct weft_batch_class {
    /* Whether a node of this class and texture may be a descendant. Reports why not. */
    bool (*accepts)(const weft_scene *scene, uint32_t batch, const weft_node_class *class,
                    uint32_t texture);
    /* Its descendants, their order or their materials have changed. */
    void (*invalidate)(weft_scene *scene, uint32_t batch);
    /* One descendant's quad has changed. */
    void (*update)(weft_scene *scene, uint32_t batch, uint32_t node);
} weft_batch_class;

extern const weft_node_class weft_group_class, weft_custom_class;

#endif
