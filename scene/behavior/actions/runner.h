/* A runner is one action under way on one node. Its time moves from boundary to boundary, where a
 * part begins or ends, so what happens, and in what order, cannot depend on the steps. */
#ifndef SCENE_BEHAVIOR_ACTIONS_RUNNER_H
#define SCENE_BEHAVIOR_ACTIONS_RUNNER_H

#include "parts.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"

/* A point of a curve, or a frame of an animation, with the progress at which it is reached. */
typedef struct weft_track_key {
    float progress;
    union {
        weft_vec2 point;
        weft_frame frame;
    };
} weft_track_key;

typedef struct weft_live_part {
    weft_action_part part;
    double began;
    union {
        uint32_t cursor; /* a sequence's current part, or a repeat's finished cycles */
        float from[4];   /* of a _to part */
        struct {
            double base[2];   /* what a _by part adds to, which follows the changes of others: */
            float written[2]; /* they show as a difference from this */
        };
        struct {
            uint32_t first_key, key_count;
        };
    };
} weft_live_part;

/* It never moves, and is reused only after a turn of its own, so it outlasts any callback. */
typedef struct weft_runner {
    weft_node node;
    double elapsed, next_boundary;
    double now;  /* the time that its parts have been brought to */
    double rate; /* of its node's time */
    /* A bit for each part. One that is gliding changes something in every step. */
    uint32_t begun, gliding, ever_begun;
    uint32_t slot; /* of its handle; 0 once it has ended */
    bool has_failed;
    uint8_t bin;           /* of spares that it goes back to */
    uint8_t stalls;        /* how many runs in a row began the next with no time between */
    uint32_t instant_laps; /* of its repeats in this step, which began and ended at one moment */
    double owed;           /* the unscaled seconds that it gets in this step */
    struct weft_runner *previous, *next; /* of its node; or the next spare */
    WEFT_ARRAY(weft_track_key) keys;
    weft_live_part parts[];
} weft_runner;

static inline bool weft_runner_is_live(const weft_runner *runner)
{
    return runner->slot && !runner->has_failed && weft_node_lookup(runner->node);
}

/* While it advances: the unscaled seconds from where it is to the end of the step. */
static inline double weft_runner_seconds_left(const weft_runner *runner)
{
    return runner->elapsed > runner->now ? (runner->elapsed - runner->now) / runner->rate : 0;
}

/* runner.c */

/* Takes unscaled seconds. False once it is over, for whatever reason. */
bool weft_runner_advance(weft_scene *scene, weft_runner *runner, double seconds);

/* changes.c */

/* Notes the values that a gliding part sets out from. */
void weft_change_begin(const weft_scene *scene, weft_runner *runner, unsigned at);

/* `progress` is from 0 to 1, before easing and reversal. False after a report, or if a callback
 * ended the run. */
bool weft_change_apply(const weft_scene *scene, weft_runner *runner, unsigned at, float progress);

/* tracks.c */

/* Makes the keys of a part that follows a curve or plays frames. */
bool weft_track_make(weft_scene *scene, weft_runner *runner, weft_live_part *live);
bool weft_track_apply(const weft_runner *runner, const weft_live_part *live, float progress);

#endif
