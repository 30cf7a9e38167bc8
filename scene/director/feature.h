/* A feature is how a folder above the director joins the frame. It keeps state for each scene, and
 * has hooks that the director calls. A scene knows of a feature only once weft_feature_need() has
 * been called, so the director names no feature's code, and one that is not used costs nothing. */
#ifndef SCENE_DIRECTOR_FEATURE_H
#define SCENE_DIRECTOR_FEATURE_H

#include "scene/render/view.h"

#include <weft/input.h>

/* In the order in which their hooks run: those that move nodes come before those that read where
 * nodes are. They are released in the opposite order. */
typedef enum weft_feature_id {
    WEFT_FEATURE_PROPERTIES,
    WEFT_FEATURE_NODE_PROPERTIES,
    WEFT_FEATURE_SHEETS,
    WEFT_FEATURE_LIVE_RELOAD,
    WEFT_FEATURE_REPLAY,
    WEFT_FEATURE_ACTIONS,
    WEFT_FEATURE_FIXED_STEP,
    WEFT_FEATURE_INTERPOLATION,
    WEFT_FEATURE_SCENE_STACK,
    WEFT_FEATURE_TRANSITION,
    WEFT_FEATURE_CAMERA_FOLLOW,
    WEFT_FEATURE_SCREEN_PINS,
    WEFT_FEATURE_SPRITE,
    WEFT_FEATURE_LOOPING,
    WEFT_FEATURE_WIDGETS,
    WEFT_FEATURE_POINTERS,
    WEFT_FEATURE_TOOLTIPS,
    WEFT_FEATURE_IMMEDIATE,
    WEFT_FEATURE_LIGHTING, /* before the tile maps, which ask how far its views reach */
    WEFT_FEATURE_BACKDROP,
    WEFT_FEATURE_SHAPE,
    WEFT_FEATURE_TILEMAP,
    WEFT_FEATURE_TEXT, /* after those that move nodes, since it makes quads for what is in view */
    WEFT_FEATURE_PARTICLES,
    WEFT_FEATURE_SKELETON,
    WEFT_FEATURE_SCENE_FILE,
    WEFT_FEATURE_PREFABS,
    WEFT_FEATURE_DEBUG_DRAW,
    WEFT_FEATURE_OVERLAY,
    WEFT_FEATURE_FILM,
    WEFT_FEATURE_INSPECTOR,
    WEFT_FEATURE_INSPECTOR_PANEL,
    WEFT_FEATURE_COUNT
} weft_feature_id;

/* How much of a frame a feature holds back. */
typedef enum weft_hold {
    WEFT_HOLD_NOTHING,
    WEFT_HOLD_UPDATE,
    WEFT_HOLD_PICTURE /* also, a window may show its last frame in place of drawing another */
} weft_hold;

/* The hooks are in the order of a frame. Any may be NULL. */
typedef struct weft_feature {
    weft_feature_id id;
    size_t state_size;

    /* Before all else. It may take waiting input events for itself. */
    weft_hold (*holds_update)(weft_scene *scene, void *state, float seconds);

    /* Before the waiting input events are taken. Returns the update's step, as a rule `seconds`. */
    float (*before_input)(weft_scene *scene, void *state, float seconds);
    /* True takes the event, so that later features and the game's bindings do not see it. */
    bool (*on_input)(weft_scene *scene, void *state, const weft_input_event *event);
    /* These run in the opposite order. */
    void (*after_input)(weft_scene *scene, void *state, float seconds);

    /* Around the nodes' own updates. */
    void (*before_update)(weft_scene *scene, void *state, float seconds);
    void (*after_update)(weft_scene *scene, void *state, float seconds);

    /* Its last chance to change nodes for this frame. Must call none of the user's code. False
     * fails the frame, and is only for when memory has run out: see render/node_failure.h. */
    bool (*before_visit)(weft_scene *scene, void *state);
    /* Gives commands over the scene. */
    bool (*after_visit)(weft_scene *scene, void *state);
    /* Undoes what `before_visit` changed for drawing alone. These run in the opposite order, once
     * the nodes have been read and before any listener, and may run when there is nothing to undo.
     */
    void (*restore)(weft_scene *scene, void *state);
    /* Once a frame is ready to be shown. It does not run for weft_director_repeat(). */
    void (*after_draw)(weft_scene *scene, void *state);

    /* Frees what the state holds, once every node is gone. */
    void (*release)(weft_scene *scene, void *state);
} weft_feature;

/* The feature's state, which starts as zeros and never moves. NULL after a report. */
void *weft_feature_need(weft_scene *scene, const weft_feature *feature);

/* NULL, with nothing reported, if it was never needed. */
void *weft_feature_state(const weft_scene *scene, const weft_feature *feature);

/* The window and the input of the scene's engine: see engine/platform/core.h. */
struct weft_core *weft_scene_core(const weft_scene *scene);

/* The state behind weft_director_random(), in a scene that has a feature. */
uint64_t weft_scene_seed(const weft_scene *scene);

/* The input update in which a scene was last pushed or replaced, or 0. */
uint64_t weft_scene_entered_at(const weft_scene *scene);

/* Tells the frame clock of a scene that has a feature how long a fixed step is. */
void weft_scene_set_fixed_step(weft_scene *scene, float seconds);

#endif
