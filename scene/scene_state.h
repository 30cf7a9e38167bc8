/* The scene of one engine. */
#ifndef WEFT_SCENE_STATE_H
#define WEFT_SCENE_STATE_H

#include "camera/cameras.h"
#include "feature.h"
#include "node/compass.h"
#include "node/records.h"
#include "renderer_state.h"
#include "screen/layout.h"
#include "sheet/sheets.h"
#include "testing/terms.h"
#include "visit/draw_list.h"
#include "visit/y_sort.h"

#include <weft/director.h>

enum {
    WEFT_ROOT = 1,
    WEFT_MAX_NODES = 1 << 22,
    WEFT_MAX_PANE_DEPTH = 16,
    WEFT_EVENTS = WEFT_EVENT_RESTORED + 1
};

/* One camera's drawing of one list. */
typedef struct weft_pass {
    const weft_camera_state *camera;
    weft_box view;     /* in the list's space */
    float fringe;      /* by which a node that is not a quad may pass its extent */
    bool is_offscreen; /* see weft_sight */
} weft_pass;

typedef struct weft_listener {
    weft_listener_fn function; /* NULL once removed */
    void *context;
} weft_listener;

typedef struct weft_farewell {
    void (*destroy)(void *user_data);
    void *user_data, *owned_data;
} weft_farewell;

typedef struct weft_overlay {
    bool shown;
    uint32_t buffer;
    uint64_t frames, frames_at_refresh;
    double last_refresh;
} weft_overlay;

typedef struct weft_scene {
    /* Nodes. */
    weft_node_state *states;
    weft_node_picture *pictures;
    weft_node_pose *poses;
    weft_node_links *links;
    uint32_t slot_count, slot_capacity, first_free, node_count;
    uint16_t stamp;
    bool must_rebuild; /* trust nothing derived, and note no changes until the next visit */
    uint32_t unplaced_count;
    weft_indices changes;
    void *picture_memory; /* in which the pictures are aligned */
    weft_pool branches, extras;
    const weft_node_class *classes[WEFT_MAX_KINDS];
    weft_compass compass;

    /* The visit. */
    weft_pass drawing;
    uint64_t pass;
    WEFT_ARRAY(weft_draw_list *) lists; /* the world's, and then those of the panes */
    weft_draw_list *list;               /* the one being brought up to date */
    weft_y_sorter y_sorter;
    uint32_t visited_generation; /* nodes of later ones are not in the frame's record */

    /* The picture. */
    weft_screen_desc screen;
    weft_cameras cameras;
    weft_vec2 slide; /* in pixels: how far a transition has carried the picture off */
    weft_color background;
    bool keeps_framebuffer;

    /* The director. */
    bool is_suspended;
    bool scales_time;      /* some node has been paused, or given a time scale */
    uint32_t time_stamp;   /* changes with anything that a branch's time_rate depends on */
    uint32_t restorations; /* of the renderer's, those that have been announced */
    double time, last_clock;
    uint64_t random;
    WEFT_ARRAY(weft_node) ticking;
    WEFT_ARRAY(weft_listener) listeners[WEFT_EVENTS];
    WEFT_ARRAY(weft_farewell) farewells; /* with room for every living node that will need one */
    uint32_t farewells_promised;

    weft_core *core;
    weft_renderer *renderer;
    weft_sheet_cache sheets;
    weft_feature_slot features[WEFT_FEATURE_SLOTS];
    weft_overlay overlay;
    weft_test_terms test_terms;       /* of the last file loaded */
    struct weft_inspector *inspector; /* NULL until it is used */
} weft_scene;

/* Creates the scene on first use. NULL after a report. */
weft_scene *weft_scene_of(weft_engine engine);

/* Leaves an idle engine as it was created, but for its size and mounts. */
bool weft_scene_reset(weft_engine engine);

/* Draws a frame with no update before it. */
bool weft_director_redraw(weft_engine engine);

/* NULL, unreported, if it was never needed. */
static inline void *weft_feature_state(const weft_scene *scene, const weft_feature *feature)
{
    return scene->features[weft_feature_seek(scene->features, feature)].state;
}

/* Call these around the user's code. */
static inline void weft_scene_enter_callback(weft_scene *scene)
{
    scene->core->callback_depth++;
}

static inline void weft_scene_leave_callback(weft_scene *scene)
{
    scene->core->callback_depth--;
}

/* Queues the overlay, if it is shown. */
bool weft_overlay_draw(weft_scene *scene);

#endif
