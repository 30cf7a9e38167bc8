/* The scene of one engine. Only graph/, render/, director/ and devtools/ see inside it. */
#ifndef SCENE_GRAPH_SCENE_H
#define SCENE_GRAPH_SCENE_H

#include "engine/math/sincos.h"
#include "node_data.h"
#include "renderer/frame/frame.h"

enum {
    WEFT_MAX_NODES = 1 << 22,
    WEFT_MAX_RENDER_GROUP_DEPTH = 16,
    WEFT_MAX_DEPARTURES = 16
};

/* The user's destroy function of a node that is gone. It waits until no callback is running. */
typedef struct weft_finalizer {
    void (*destroy)(void *user_data);
    void *user_data, *owned_data;
} weft_finalizer;

/* A child that was destroyed or given another parent while the user was walking its siblings. */
typedef struct weft_departure {
    weft_node node, next;
    uint32_t parent;
    bool is_current; /* a walk stands on it */
} weft_departure;

struct weft_scene {
    /* Nodes. */
    weft_node_state *states;
    weft_node_drawable *drawables;
    weft_node_transform *transforms;
    weft_node_links *links;
    uint32_t slot_count, slot_capacity, first_free, node_count;
    uint32_t peak_count; /* of nodes, since the arrays were last trimmed */
    uint64_t next_trim;  /* the first pass in which a few more free slots may be trimmed */
    /* While this is set, it is called before each change of a node's position, rotation, scale,
     * visibility or parent. */
    void (*before_pose_change)(weft_scene *scene, uint32_t node);
    void *drawable_memory; /* in which the drawables are aligned */
    weft_pool branches, extras;
    weft_pool *frames;                      /* of weft_frame_entry */
    WEFT_ARRAY(weft_render_group *) groups; /* the world is the first */
    const weft_node_class *classes[WEFT_MAX_KINDS];

    /* The change log, which the visit reads and empties. Each render group has a part of it. */
    weft_indices changes;
    uint32_t order_dirty_count;
    bool has_removals, has_material_changes;
    bool must_rebuild; /* trust nothing derived, and log no changes until the next visit */
    uint16_t stamp;    /* of the changes that are made now */
    uint64_t pass;     /* counts the visits */
    /* Counts new nodes, and changes of any node's scale, colour, visibility, material, layers or
     * parent. */
    uint64_t style_revision;

    /* Changes during the user's walks. The visit forgets the departures. */
    weft_departure departures[WEFT_MAX_DEPARTURES];
    uint32_t departure_count;
    uint64_t arrivals;

    /* Time. */
    bool scales_time;    /* some node has been paused, or given a time scale */
    uint32_t time_stamp; /* changes with anything that a branch's time_rate depends on */
    WEFT_ARRAY(weft_node) ticking;

    WEFT_ARRAY(weft_finalizer) finalizers; /* with room for every living node that will need one */
    uint32_t finalizers_reserved;

    weft_core *core;
    weft_renderer *renderer;
    weft_sincos_table sincos;

    /* The folders above keep their own state. The director attaches itself on first use. */
    struct weft_render_state *render;
    struct weft_director *director;
    void (*destroy_director)(weft_scene *scene);
    /* The visit's: whether a class draws its descendants into an image or a mask of their own. */
    bool (*is_isolated)(const weft_node_class *class);
};

#endif
