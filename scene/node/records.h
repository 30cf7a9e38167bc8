/* How a node is stored: in parallel arrays by index, split by who reads what, so that moving a
 * sprite touches 16 bytes and drawing it 80. Index 0 is a dead node that stands for "none". */
#ifndef WEFT_RECORDS_H
#define WEFT_RECORDS_H

#include "array.h"
#include "plane.h"
#include "tint.h"

#include <weft/node.h>

struct weft_draw_list;
struct weft_scene;
struct weft_sight;

enum {
    WEFT_NODE_DRAWS = 1 << 0,     /* has commands to give */
    WEFT_NODE_QUAD = 1 << 1,      /* which are just its picture */
    WEFT_NODE_VOLATILE = 1 << 2,  /* and must be asked for them every frame */
    WEFT_NODE_UNBOUNDED = 1 << 3, /* is never culled */
    WEFT_NODE_UNBATCHED = 1 << 4,
    WEFT_NODE_IN_BATCH = 1 << 5,
    WEFT_NODE_HIDDEN = 1 << 6,
    WEFT_NODE_UNSEEN = 1 << 7, /* it or an ancestor is hidden, or it is dead or not yet settled */

    /* A streamed leaf is read afresh every frame, so after its first change nobody needs to hear
     * that it moved. */
    WEFT_NODE_UNWATCHED = 1 << 8,
    WEFT_NODE_CHANGED = 1 << 9,   /* is in the scene's list of changes, */
    WEFT_NODE_RESTYLED = 1 << 10, /* with a new colour or visibility, */
    WEFT_NODE_UNPLACED = 1 << 11, /* or with a new place in the draw order */
    WEFT_NODE_LAYERED = 1 << 12,  /* its camera layers are not those of its draw list */
    WEFT_NODE_FRESH = 1 << 13,    /* has not been visited yet */
    WEFT_NODE_FICKLE = 1 << 14,   /* has spoiled a buffer soon after it was retained */
    WEFT_NODE_BRANCH = 1 << 15    /* has, or has had, children */
};

/* All that moving a node touches. */
typedef struct weft_node_state {
    weft_vec2 position;
    uint32_t generation; /* even while dead */
    uint16_t flags;
    uint16_t stamp; /* the frame of its last change */
} weft_node_state;

/* The rest of what drawing reads: one cache line. */
typedef struct weft_node_picture {
    /* Of its quad, or else of its bounds: scaled, skewed and rotated, but not yet moved. */
    float corners[8];
    float uv[4];
    weft_color color; /* premultiplied, with the ancestors' */
    uint32_t material;
    uint32_t parent;
    uint32_t seat; /* in the draw list, or in its batch's buffer */
} weft_node_picture;

enum {
    WEFT_POSE_FLIP_X = 1 << 0,
    WEFT_POSE_FLIP_Y = 1 << 1,
    WEFT_POSE_FLIPS = WEFT_POSE_FLIP_X | WEFT_POSE_FLIP_Y,
    WEFT_POSE_ANCHORED = 1 << 2,
    WEFT_POSE_SKEWED = 1 << 3 /* the angles are among its extras */
};

/* What the picture's corners are made from. */
typedef struct weft_node_pose {
    float rotation;
    weft_vec2 scale, size;
    union {
        weft_vec2 anchor; /* of a sprite */
        weft_vec2 origin; /* of any other kind */
    };
    uint32_t frame : 22;
    uint32_t options : 4;
    uint32_t kind : 6;
} weft_node_pose;

/* A kind is a place in the scene's table of classes. Any class but these takes the next free one
 * when its first node is born. */
typedef enum weft_node_kind {
    WEFT_KIND_GROUP,
    WEFT_KIND_CUSTOM,
    WEFT_KIND_SPRITE,
    WEFT_KIND_BATCH,
    WEFT_MAX_KINDS = 64
} weft_node_kind;

/* The rest of what every node has. */
typedef struct weft_node_links {
    uint64_t order; /* rises along the tree's draw order, with gaps for newcomers */
    float global_z;
    int32_t z;
    uint32_t next, previous; /* the first child's previous is the last */
    void *user_data;
    weft_color color;
    float opacity;
    uint32_t branch, extras; /* 0 until it needs them */
} weft_node_links;

/* What a node passes to its children. */
typedef struct weft_branch {
    weft_affine space; /* to the world, or to the batch node or pane that it is or is in */
    weft_tint tint;
    uint64_t opening, closing;   /* orders around those of the subtree */
    uint64_t settled, restyled;  /* the last pass that found it so */
    struct weft_draw_list *list; /* that its children are in */
    uint32_t first_child, batch;
    uint32_t layers;
    bool is_unsorted; /* its children are out of z order */
    float time_rate;  /* of the subtree, as it stood at the scene's time_stamp `timed` */
    uint32_t timed, timed_child;
} weft_branch;

/* What few nodes have. */
typedef struct weft_node_extras {
    char *name;
    weft_vec2 skew;
    weft_update_fn update;
    bool is_ticking; /* is in the scene's list of nodes to update */
    bool sorts_by_y, is_among_sorters;
    uint32_t layers; /* 0 for its parent's */
    bool paused, has_time_scale;
    float time_scale;
    uint32_t fixed_update;
    struct weft_runner *first_action;
    void *state; /* of its kind */
} weft_node_extras;

/* A pane is a node whose descendants have a space and a draw list of their own, which it draws as
 * one unit. Moving it changes none of their geometry. */
typedef struct weft_pane_class {
    /* Turns a camera's sight of the pane into its sight of the pane's children. */
    void (*enter)(const struct weft_scene *scene, uint32_t pane, struct weft_sight *sight);
    /* Whether its children show at this point of its space. NULL is everywhere. */
    bool (*shows)(const struct weft_scene *scene, uint32_t pane, weft_vec2 point);
    bool stops_tint; /* its children do not take its colour */
} weft_pane_class;

/* What differs from kind to kind. Any of the functions may be NULL. */
typedef struct weft_node_class {
    const char *name;
    /* Gives its commands through the renderer's pen, unless it is a plain quad. */
    bool (*draw)(struct weft_scene *scene, uint32_t node);
    /* Advances it. False once it needs no more time. */
    bool (*advance)(struct weft_scene *scene, uint32_t node, float seconds);
    /* Whether a point of its extent is on it, for picking. Without this, all are. */
    bool (*contains)(const struct weft_scene *scene, uint32_t node, weft_vec2 point);
    /* Frees what it holds. Calls none of the user's code. */
    void (*release)(struct weft_scene *scene, uint32_t node);
    const weft_pane_class *pane;
} weft_node_class;

extern const weft_node_class weft_group_class, weft_custom_class, weft_sprite_class,
    weft_batch_class;

#endif
