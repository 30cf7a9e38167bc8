/* A runner is one action in progress on one node; parts.h describes how it is made. Its time moves
 * from boundary to boundary, which are the moments when a part starts or ends. So what happens, and
 * in what order, does not depend on the size of the steps. Between boundaries, a step only walks
 * the list of active tweens. */
#ifndef SCENE_BEHAVIOR_ACTIONS_RUNNER_H
#define SCENE_BEHAVIOR_ACTIONS_RUNNER_H

#include "parts.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"
#include "track.h"

/* It never moves, and is recycled only when the step reaches it, so it outlasts any callback. */
typedef struct weft_runner {
    weft_node node;
    double elapsed, next_boundary;
    double now;  /* the time that its parts have been brought to */
    double rate; /* of its node's time */
    /* The active tweens, in the order of the parts. Each boundary rebuilds the list. */
    uint32_t *tween_list_end;
    uint32_t first_tween;
    uint32_t slot; /* of its handle; 0 once it has ended */
    bool has_failed;
    uint8_t free_list;       /* that it returns to */
    uint8_t chain_length;    /* how many runs in a row started the next with no time between */
    uint32_t instant_cycles; /* of its repeats in this step, which took no time */
    double step_seconds;     /* the unscaled time that it gets in this step */
    struct weft_runner *previous,
        *next; /* among its node's runners; `next` also links a free list */
    weft_track_keys keys;
    weft_action_part parts[];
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

/* Takes unscaled seconds. False once the run is over, for whatever reason. */
bool weft_runner_advance(weft_scene *scene, weft_runner *runner, double seconds);

/* tweens.c */

/* Records the values that a tween starts from. */
void weft_tween_start(const weft_scene *scene, const weft_runner *runner, weft_action_part *part);

/* `progress` is from 0 to 1, before easing and reversal. False after a report, or if a callback
 * ended the run. */
bool weft_tween_apply(const weft_scene *scene, const weft_runner *runner, weft_action_part *part,
                      float progress);

#endif
