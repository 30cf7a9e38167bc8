/* Updates at a fixed step. All nodes share one beat, so they stay in step with each other: at each
 * beat a node earns its rate in updates, and takes the whole ones. */
#include "engine/platform/core.h"
#include "parts.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"

#include <weft/clock.h>

static const weft_feature fixed_step_feature;

typedef struct member {
    weft_node node;
    weft_update_fn update; /* NULL once removed */
    double earned;
    uint64_t bookmark; /* in the input, so that it sees each press once */
} member;

typedef struct metronome {
    WEFT_ARRAY(member) members; /* a node's behaviors hold its place here, from 1 */
    float step;
    double elapsed; /* since the step was set */
    double beats;   /* in that time */
} metronome;

static metronome *metronome_of(weft_scene *scene)
{
    metronome *fixed = scene ? weft_feature_need(scene, &fixed_step_feature) : NULL;
    if (fixed && fixed->step == 0)
        fixed->step = 1.0f / 60;
    return fixed;
}

bool weft_node_set_fixed_update(weft_node node, weft_update_fn update)
{
    weft_scene *scene = weft_node_scene(node);
    metronome *fixed = metronome_of(scene);
    weft_node_behaviors *behaviors =
        fixed ? weft_node_need_behaviors(scene, weft_node_index(node)) : NULL;
    if (!behaviors)
        return false;
    if (!behaviors->fixed_update) {
        if (!weft_array_push(&fixed->members,
                             (member){node, .bookmark = weft_scene_core(scene)->input.update}))
            return false;
        behaviors->fixed_update = fixed->members.count;
    }
    fixed->members.items[behaviors->fixed_update - 1].update = update;
    return true;
}

bool weft_director_set_fixed_step(weft_engine engine, float seconds)
{
    if (!(seconds >= WEFT_SHORTEST_PERIOD && isfinite(seconds)))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a fixed step must be finite and at least 0.0001 s, but is %g",
                         (double)seconds);
    metronome *fixed = metronome_of(weft_scene_of(engine));
    if (!fixed)
        return false;
    fixed->elapsed = fmax(fixed->elapsed - fixed->beats * (double)fixed->step, 0);
    fixed->beats = 0;
    fixed->step = seconds;
    return true;
}

float weft_director_fixed_fraction(weft_engine engine)
{
    const metronome *fixed = metronome_of(weft_scene_of(engine));
    return fixed ? (float)fmin(fmax(fixed->elapsed / (double)fixed->step - fixed->beats, 0), 1) : 0;
}

/* Gives one update to each node that has earned it. True if any has earned more. */
static bool take_round(weft_scene *scene, metronome *fixed, uint32_t due, bool is_first)
{
    bool more = false;
    for (uint32_t i = 0; i < due; i++) {
        member *next = &fixed->members.items[i];
        uint32_t node = weft_node_index(next->node);
        if (!next->update || !weft_node_lookup(next->node))
            continue;
        float rate = weft_time_rate_of(scene, node);
        next->earned += is_first ? (double)rate : 0;
        if (rate == 0 || next->earned < 1)
            continue;
        next->earned--;
        more |= next->earned >= 1;
        weft_input_begin_fixed_step(&weft_scene_core(scene)->input, &next->bookmark);
        next->update(next->node, fixed->step, weft_node_user_data(next->node));
        weft_input_end_fixed_step(&weft_scene_core(scene)->input);
    }
    return more;
}

static void drop_leavers(const weft_scene *scene, metronome *fixed)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < fixed->members.count; i++) {
        member next = fixed->members.items[i];
        if (!weft_node_lookup(next.node))
            continue;
        if (weft_time_rate_of(scene, weft_node_index(next.node)) == 0)
            next.bookmark = weft_scene_core(scene)->input.update;
        if (next.update)
            fixed->members.items[kept++] = next;
        weft_behaviors_of(scene, weft_node_index(next.node))->fixed_update = next.update ? kept : 0;
    }
    fixed->members.count = kept;
}

static void beat(weft_scene *scene, metronome *fixed)
{
    uint32_t due = fixed->members.count;
    for (bool is_first = true; take_round(scene, fixed, due, is_first);)
        is_first = false;
}

static void advance(weft_scene *scene, void *state, float seconds)
{
    metronome *fixed = state;
    fixed->elapsed += (double)seconds;
    weft_scene_enter_callback(scene);
    for (int count = 0;
         (fixed->beats + 1) * (double)fixed->step <= fixed->elapsed * WEFT_TIME_ROUNDING;) {
        fixed->beats++;
        beat(scene, fixed);
        if (++count == WEFT_MAX_CYCLES)
            fixed->elapsed = fixed->beats = 0;
    }
    weft_scene_leave_callback(scene);
    drop_leavers(scene, fixed);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    weft_array_free(&((metronome *)state)->members);
}

static const weft_feature fixed_step_feature = {WEFT_FEATURE_FIXED_STEP,
                                                .state_size = sizeof(metronome),
                                                .before_update = advance, .release = release};
