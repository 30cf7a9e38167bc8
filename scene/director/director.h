/* The director runs a scene's frames. An update takes the input, and gives time to the engine's
 * services, the features and the nodes. A render has the visit turn the tree into commands, and the
 * renderer draw them. The user's listeners and the features' hooks run between these steps. */
#ifndef SCENE_DIRECTOR_DIRECTOR_H
#define SCENE_DIRECTOR_DIRECTOR_H

#include "feature.h"
#include "frame_clock.h"
#include "scene/render/render_state.h"

#include <weft/director.h>

enum {
    WEFT_EVENTS = WEFT_EVENT_RESTORED + 1
};

typedef struct weft_listener {
    weft_listener_fn function; /* NULL once removed */
    void *context;
} weft_listener;

typedef struct weft_director {
    bool is_suspended;
    weft_hold hold; /* of the last update */
    double time, last_clock;
    weft_frame_clock frame_clock;
    uint64_t random;
    uint64_t random_at_draw; /* as the last frame began to be drawn */
    uint64_t drawn_frame;    /* the renderer's number of the last frame that the director drew */
    uint64_t scene_entered;  /* the input update in which a scene was last pushed or replaced */
    WEFT_ARRAY(weft_listener) listeners[WEFT_EVENTS];
    const weft_feature *features[WEFT_FEATURE_COUNT]; /* NULL for those not in use */
    void *states[WEFT_FEATURE_COUNT];
} weft_director;

/* feature.c */

/* Creates the director on first use. NULL after a report. */
weft_director *weft_director_need(weft_scene *scene);

weft_hold weft_features_hold_update(weft_scene *scene, float seconds);

/* Takes the waiting input events, and returns the update's step. */
float weft_features_take_input(weft_scene *scene, float seconds);

void weft_features_before_update(weft_scene *scene, float seconds);
void weft_features_after_update(weft_scene *scene, float seconds);
bool weft_features_before_visit(weft_scene *scene);
bool weft_features_after_visit(weft_scene *scene);
void weft_features_restore(weft_scene *scene);
void weft_features_after_draw(weft_scene *scene);

/* director.c */

/* Draws a frame with no update before it. */
bool weft_director_redraw(weft_engine engine);

/* Whether the last frame was the scene's, and drawing it again is allowed and paints over nothing
 * that it keeps from frame to frame. */
bool weft_director_can_repeat(const weft_scene *scene);

/* Draws the last frame again, and repaints every cached image in it. The record and the
 * random numbers stay as they were. */
bool weft_director_repeat(weft_scene *scene);

#endif
