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
    weft_table table; /* owns the next five arrays; its count includes the free slots */
    weft_node_state *states;
    weft_node_linear *linears;
    weft_node_style *styles;
    weft_node_rect *rects, *uvs;
    weft_node_transform *transforms;
    weft_node_links *links;
    uint32_t *draw_slots; /* the visit's; 0 for a node that is in no draw list */
    uint32_t first_free, node_count;
    uint32_t peak_count; /* of nodes, since the arrays were last trimmed */
    uint64_t next_trim;  /* the first pass in which a few more free slots may be trimmed */
    /* While this is set, it is called before each change of a node's position, rotation, scale,
     * visibility or parent. */
    void (*before_pose_change)(weft_scene *scene, uint32_t node);
    weft_pool branches, extras;
    weft_pool *frames;            /* of weft_frame_entry */
    WEFT_ARRAY(weft_node) spaces; /* render groups with a space of their own; some may be gone */
    const weft_node_class *classes[WEFT_MAX_KINDS];

    /* The change log, which the visit reads and empties. */
    weft_indices changes;
    bool must_rebuild; /* trust nothing derived, and log no changes until the next visit */
    uint32_t edits;    /* counts the changes of anything but a node's transform or tint */
    uint64_t watched_edits;
    uint64_t pass; /* counts the visits */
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
    /* The visit's. They take a node out of its parent's draw list, and free the lists of its own.
     */
    void (*remove_member)(weft_scene *scene, uint32_t node);
    void (*drop_container)(weft_scene *scene, uint32_t node);
};

#endif
