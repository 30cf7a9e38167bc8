/* How a node is stored. A node is an index into parallel arrays, which are split by what changes
 * together. Five of them are the columns of the node table, which the GPU reads too (see
 * renderer/backend/table_formats.h), so moving a sprite touches 16 bytes, and sends those 16. What
 * only parents need is in a branch, and what few nodes need is in their extras; both are allocated
 * on demand. Index 0 is a dead node that stands for "none". */
#ifndef SCENE_GRAPH_NODE_DATA_H
#define SCENE_GRAPH_NODE_DATA_H

#include "node_behavior.h"
#include "renderer/queue/retained.h"

/* The flags between those of node_kind.h and those that the shader reads. */
enum {
    WEFT_NODE_UNBATCHED = 1 << 6,
    WEFT_NODE_BRANCH = 1 << 7,     /* has, or has had, children */
    WEFT_NODE_GROUP = 1 << 8,      /* is a render group */
    WEFT_NODE_HAS_LAYERS = 1 << 9, /* has camera layers of its own */
    WEFT_NODE_GLOBAL_Z = 1 << 10,  /* has a global z other than 0, or its group merges by y */

    /* What follows from its ancestors. */
    WEFT_NODE_Y_SORTED = 1 << 11,
    WEFT_NODE_IN_BATCH = 1 << 12,
    WEFT_NODE_IN_IMAGE = 1 << 13, /* of a layer or a mask, which may be cached */
    WEFT_NODE_DEEP = 1 << 14,     /* has more than the shader climbs, so the CPU places it */

    /* The change log. */
    WEFT_NODE_LOGGED = 1 << 15,
    WEFT_NODE_CONTENT_DIRTY = 1 << 16, /* what it or its children draw has changed */
    WEFT_NODE_ORDER_DIRTY = 1 << 17,   /* its place among its siblings has changed */

    /* The visit sets these, to say which changes it must hear of. */
    WEFT_NODE_CONTAINER = 1 << 18,     /* its children are the members of draw lists */
    WEFT_NODE_CULLED = 1 << 19,        /* log any change of its bounds, and send nothing */
    WEFT_NODE_ROAMING = 1 << 20,       /* but do not log that it moves or turns */
    WEFT_NODE_TRACKS_LINEAR = 1 << 21, /* log that it turns or is scaled */

    /* What happened while it was culled. */
    WEFT_NODE_STALE = 1 << 22, /* the GPU has an old copy of its row */
    WEFT_NODE_MOVED = 1 << 23,

    WEFT_NODE_FAILED = 1 << 24 /* to draw, and that has been logged */
};

#define WEFT_NODE_WATCHED 0x80000000u /* see node_watch.h */

/* A change to a node that has none of the first only marks its cell, and likewise a move. */
#define WEFT_NODE_NOTIFIES (WEFT_NODE_CULLED | WEFT_NODE_IN_IMAGE | WEFT_NODE_WATCHED)
#define WEFT_NODE_WATCHES_MOVES (WEFT_NODE_NOTIFIES | WEFT_NODE_Y_SORTED)

enum {
    WEFT_MAX_GPU_DEPTH = 64 /* ancestors */
};

enum {
    WEFT_TRANSFORM_FLIP_X = 1 << 0,
    WEFT_TRANSFORM_FLIP_Y = 1 << 1,
    WEFT_TRANSFORM_FLIPS = WEFT_TRANSFORM_FLIP_X | WEFT_TRANSFORM_FLIP_Y,
    WEFT_TRANSFORM_ANCHORED = 1 << 2,
    WEFT_TRANSFORM_SKEWED = 1 << 3 /* the angles are among its extras */
};

/* What its linear transform and its rect are made from. */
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
    uint64_t arrival; /* when it got its parent or its z, which orders siblings that are level */
    int32_t z;
    float global_z;
    uint32_t next, previous;      /* the first child's previous is the last */
    uint32_t branch, extras : 24; /* 0 until it needs them */
    uint32_t own_material : 3;
    void *user_data;
} weft_node_links;

/* What a node passes to its children. */
typedef struct weft_inherited {
    weft_affine space; /* to that of the view */
    weft_tint tint;
} weft_inherited;

/* What only a parent has. Passes are counted as in the scene. */
typedef struct weft_branch {
    uint32_t first_child;
    bool is_unsorted; /* its children are not linked in draw order */
    bool sorts_by_y;
    bool is_watched; /* a watch must hear when its children come and go */

    /* Where its children are: their render group or 0, their batch node or 0, and their number of
     * ancestors, which stops rising once it is past WEFT_MAX_GPU_DEPTH. */
    uint8_t depth;
    uint32_t group, batch;
    weft_material_key material; /* that they inherit, with no texture */

    struct weft_container *container; /* the visit's, if the node has the flag */
    uint64_t climbed_pass;            /* the visit's */

    /* Of a render group. */
    weft_node mask;        /* a child that the node draws itself */
    uint64_t changed_pass; /* of its image */
    bool merges_by_y;      /* as its class says */
    bool has_new_global_z; /* in it, since the visit last sorted by that */
    bool has_volatile;     /* nodes in its image, when that was last drawn */
    uint32_t plain_first;  /* the visit's: see plain_walk.h */

    /* Caches, which are filled from the top down by way of `path_child`. */
    uint32_t path_child;
    uint32_t timed; /* the scene's time_stamp at which it had this rate */
    float time_rate;
    uint64_t inherited_pass; /* for DEEP children only */
    weft_inherited inherited;

    uint32_t walked_child;  /* that the user's walk was last given, */
    uint64_t walked_before; /* before this pass */
} weft_branch;

/* What few nodes have. */
typedef struct weft_node_extras {
    void *state;             /* of its kind */
    weft_retained *retained; /* its geometry, or NULL */
    uint32_t changed_pass;   /* the low bits of that in which its geometry last changed, */
    bool is_dynamic;         /* soon after the change before */
    bool is_ticking;         /* is in the scene's list of nodes to update */
    bool paused, has_time_scale;
    bool is_decorated_quad; /* would have the flag QUAD but for its decorations */
    weft_decorations decorations;
    float time_scale;
    uint32_t layers; /* 0 for its parent's */
    char *name;
    weft_vec2 skew;
    weft_update_fn update;
    weft_node_behaviors behaviors;
} weft_node_extras;

enum {
    WEFT_DYNAMIC_PASSES = 4 /* geometry that changes again within so many is streamed */
};

extern const weft_node_class weft_custom_class;

#endif
