/* Fixed updates. All nodes share one accumulator, so they stay in step with each other. At each
 * tick, a node adds its time rate to its pending updates, and then gets the whole ones. */
#include "fixed_step.h"

#include "engine/platform/core.h"
#include "scene/director/interpolation.h"
#include "scene/graph/node_behavior.h"
#include "time_limits.h"

#include <weft/clock.h>

static const weft_feature fixed_step_feature;

typedef struct fixed_update {
    weft_node node;
    weft_update_fn update; /* NULL once removed */
    double pending;        /* updates that are due, with the fraction of the next */
    uint64_t input_cursor; /* how much input it has seen, so that it sees each press once */
} fixed_update;

typedef struct fixed_clock {
    WEFT_ARRAY(fixed_update) updates; /* a node's behaviors hold its index here, plus 1 */
    float step;
    double elapsed;       /* since the step was set, or a frame last ended exactly on a tick */
    double ticks;         /* in that time */
    bool has_slow_motion; /* some node gets an update in fewer than all of the ticks */
    float fastest_rate;   /* of the nodes that were updated in this tick */
    weft_fixed_steps steps;
} fixed_clock;

weft_fixed_steps weft_fixed_steps_of(const weft_scene *scene)
{
    const fixed_clock *fixed = weft_feature_state(scene, &fixed_step_feature);
    return fixed ? fixed->steps : (weft_fixed_steps){0};
}

static fixed_clock *fixed_clock_of(weft_scene *scene)
{
    fixed_clock *fixed = scene ? weft_feature_need(scene, &fixed_step_feature) : NULL;
    if (fixed && fixed->step == 0)
        fixed->step = 1.0f / 60;
    return fixed;
}

bool weft_node_set_fixed_update(weft_node node, weft_update_fn update)
{
    weft_scene *scene = weft_node_scene(node);
    fixed_clock *fixed = fixed_clock_of(scene);
    weft_node_behaviors *behaviors =
        fixed ? weft_node_need_behaviors(scene, weft_node_index(node)) : NULL;
    if (!behaviors)
        return false;
    if (!behaviors->fixed_update) {
        if (!weft_array_push(
                &fixed->updates,
                (fixed_update){node, .input_cursor = weft_scene_core(scene)->input.update}))
            return false;
        behaviors->fixed_update = fixed->updates.count;
    }
    fixed->updates.items[behaviors->fixed_update - 1].update = update;
    return true;
}

bool weft_director_set_fixed_step(weft_engine engine, float seconds)
{
    if (!(seconds >= WEFT_SHORTEST_PERIOD && isfinite(seconds)))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a fixed step must be finite and at least 0.0001 s, but is %g",
                         (double)seconds);
    fixed_clock *fixed = fixed_clock_of(weft_scene_of(engine));
    if (!fixed)
        return false;
    fixed->elapsed = fmax(fixed->elapsed - fixed->ticks * (double)fixed->step, 0);
    fixed->ticks = 0;
    fixed->step = seconds;
    return true;
}

float weft_director_fixed_step(weft_engine engine)
{
    const fixed_clock *fixed = fixed_clock_of(weft_scene_of(engine));
    return fixed ? fixed->step : 0;
}

/* By the same rule that makes a tick due, or the two would part as the rounding allowance grows. */
static float fraction_of(const fixed_clock *fixed)
{
    double steps = fixed->elapsed * WEFT_TIME_ROUNDING / (double)fixed->step;
    return (float)fmin(fmax(steps - fixed->ticks, 0), 1);
}

float weft_director_fixed_fraction(weft_engine engine)
{
    const fixed_clock *fixed = fixed_clock_of(weft_scene_of(engine));
    return fixed ? fraction_of(fixed) : 0;
}

/* Gives one update to each node that has one pending. True if any has more. */
static bool update_each_once(weft_scene *scene, fixed_clock *fixed, uint32_t due, bool is_first)
{
    bool more = false;
    for (uint32_t i = 0; i < due; i++) {
        fixed_update *entry = &fixed->updates.items[i];
        uint32_t node = weft_node_index(entry->node);
        if (!entry->update || !weft_node_lookup(entry->node))
            continue;
        float rate = weft_time_rate_of(scene, node);
        entry->pending += is_first ? (double)rate : 0;
        if (rate == 0 || entry->pending < 1)
            continue;
        entry->pending--;
        fixed->fastest_rate = rate > fixed->fastest_rate ? rate : fixed->fastest_rate;
        more |= entry->pending >= 1;
        weft_input_begin_fixed_step(&weft_scene_core(scene)->input, &entry->input_cursor);
        entry->update(entry->node, fixed->step, weft_node_user_data(entry->node));
        weft_input_end_fixed_step(&weft_scene_core(scene)->input);
    }
    return more;
}

/* Removes the entries of nodes that are gone or have no update. A paused node skips the input that
 * arrives meanwhile. */
static void compact_updates(const weft_scene *scene, fixed_clock *fixed)
{
    uint32_t kept = 0;
    fixed->has_slow_motion = false;
    for (uint32_t i = 0; i < fixed->updates.count; i++) {
        fixed_update entry = fixed->updates.items[i];
        if (!weft_node_lookup(entry.node))
            continue;
        float rate = weft_time_rate_of(scene, weft_node_index(entry.node));
        fixed->has_slow_motion |= rate > 0 && rate < 1;
        if (rate == 0)
            entry.input_cursor = weft_scene_core(scene)->input.update;
        if (entry.update)
            fixed->updates.items[kept++] = entry;
        weft_behaviors_of(scene, weft_node_index(entry.node))->fixed_update =
            entry.update ? kept : 0;
    }
    fixed->updates.count = kept;
}

static bool is_tick_due(const fixed_clock *fixed)
{
    return (fixed->ticks + 1) * (double)fixed->step <= fixed->elapsed * WEFT_TIME_ROUNDING;
}

/* Only a frame's last tick is drawn, unless slow motion spreads an earlier one over several. */
static void tick(weft_scene *scene, fixed_clock *fixed, bool interpolates)
{
    uint32_t due = fixed->updates.count;
    fixed->ticks++;
    fixed->fastest_rate = 0;
    if (fixed->has_slow_motion || (interpolates && due && !is_tick_due(fixed)))
        weft_interpolation_begin_step(scene);
    else
        weft_interpolation_clear(scene);
    fixed->steps = (weft_fixed_steps){fixed->steps.begun + 1, true};
    for (bool is_first = true; update_each_once(scene, fixed, due, is_first);)
        is_first = false;
    fixed->steps.is_stepping = false;
    weft_interpolation_end_step(scene, fixed->fastest_rate);
}

/* Frames that each take a whole number of steps are even without interpolation, and its delay. */
static bool is_whole_steps(const fixed_clock *fixed, float seconds)
{
    double steps = (double)seconds / (double)fixed->step;
    return fabs(steps - round(steps)) <= steps * (WEFT_TIME_ROUNDING - 1);
}

static void advance(weft_scene *scene, void *state, float seconds)
{
    fixed_clock *fixed = state;
    fixed->elapsed += (double)seconds;
    bool interpolates = !is_whole_steps(fixed, seconds);
    weft_interpolation_accept_changes(scene);
    weft_scene_enter_callback(scene);
    for (int count = 0; is_tick_due(fixed);) {
        tick(scene, fixed, interpolates);
        if (++count == WEFT_MAX_CYCLES)
            fixed->elapsed = fixed->ticks = 0;
    }
    weft_scene_leave_callback(scene);
    compact_updates(scene, fixed);
    if (fixed->elapsed == fixed->ticks * (double)fixed->step)
        fixed->elapsed = fixed->ticks = 0;
    if (seconds > 0)
        weft_interpolation_set_fraction(scene, interpolates ? fraction_of(fixed) : 1);
    weft_scene_set_fixed_step(scene, fixed->step);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    weft_array_free(&((fixed_clock *)state)->updates);
}

static const weft_feature fixed_step_feature = {WEFT_FEATURE_FIXED_STEP,
                                                .state_size = sizeof(fixed_clock),
                                                .before_update = advance, .release = release};
