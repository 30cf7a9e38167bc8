/* Takes an action through time. */
#include "runner.h"

#include "engine/base/bits.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"

static bool proceed(const weft_scene *scene, weft_runner *runner, unsigned at);

/* False if that ended the run. */
static bool apply(const weft_scene *scene, weft_runner *runner, unsigned at, float progress)
{
    if (weft_change_apply(scene, runner, at, progress))
        return true;
    runner->has_failed = true;
    return false;
}

static inline bool glide(const weft_scene *scene, weft_runner *runner)
{
    for (uint32_t rest = runner->gliding; rest; rest &= rest - 1) {
        unsigned at = weft_lowest_bit(rest);
        const weft_live_part *live = &runner->parts[at];
        double seconds = (double)live->part.seconds;
        bool is_over = live->began + seconds <= runner->now;
        if (!apply(scene, runner, at, is_over ? 1 : (float)((runner->now - live->began) / seconds)))
            return false;
    }
    return true;
}

static void act(weft_node node, const weft_action_part *part)
{
    if (part->kind == WEFT_PART_CALL)
        part->as.call(node, part->with.context);
    else if (part->kind == WEFT_PART_SHOW || part->kind == WEFT_PART_HIDE)
        weft_node_set_visible(node, (part->kind == WEFT_PART_SHOW) != part->backwards);
    else if (part->kind == WEFT_PART_DESTROY)
        weft_node_destroy(node);
}

static bool proceed_alone(const weft_scene *scene, weft_runner *runner, unsigned at, bool begins)
{
    weft_live_part *live = &runner->parts[at];
    if (begins)
        live->began = runner->now;
    double end = live->began + (double)live->part.seconds;
    bool is_over = end <= runner->now;
    if (begins && live->part.kind >= WEFT_PART_MOVE_TO) {
        weft_change_begin(scene, runner, at);
        runner->gliding |= 1u << at;
        if (!apply(scene, runner, at, is_over ? 1 : 0))
            return false;
    }
    if (!is_over) {
        runner->next_boundary = end < runner->next_boundary ? end : runner->next_boundary;
        return false;
    }
    runner->gliding &= ~(1u << at);
    act(runner->node, &live->part);
    return weft_runner_is_live(runner);
}

static bool proceed_in_sequence(const weft_scene *scene, weft_runner *runner, unsigned at)
{
    weft_live_part *live = &runner->parts[at];
    while (1 + live->cursor < live->part.span) {
        unsigned current = at + 1 + live->cursor;
        if (!proceed(scene, runner, current))
            return false;
        live->cursor += runner->parts[current].part.span;
    }
    return true;
}

static bool proceed_together(const weft_scene *scene, weft_runner *runner, unsigned at, bool begins)
{
    bool all_over = true;
    unsigned end = at + runner->parts[at].part.span;
    for (unsigned inner = at + 1; inner < end; inner += runner->parts[inner].part.span) {
        if (begins || runner->begun >> inner & 1)
            all_over &= proceed(scene, runner, inner);
        if (!weft_runner_is_live(runner))
            return false;
    }
    return all_over;
}

static bool proceed_repeatedly(const weft_scene *scene, weft_runner *runner, unsigned at)
{
    weft_live_part *live = &runner->parts[at];
    for (bool is_instant = false; proceed(scene, runner, at + 1); is_instant = true) {
        if (live->part.as.times != WEFT_FOREVER && ++live->cursor == (uint32_t)live->part.as.times)
            return true;
        if (is_instant && ++runner->instant_laps > WEFT_MAX_CYCLES) {
            runner->has_failed = true;
            return weft_fail(WEFT_ERROR_LIMIT,
                             "an action repeated %d times with no time passing; add a weft_wait()",
                             WEFT_MAX_CYCLES);
        }
    }
    return false;
}

/* Begins the part, unless it has begun, and does all in it that is due. True if it is then over. */
static bool proceed(const weft_scene *scene, weft_runner *runner, unsigned at)
{
    weft_part_kind kind = runner->parts[at].part.kind;
    bool begins = !(runner->begun >> at & 1);
    runner->begun |= 1u << at;
    runner->ever_begun |= 1u << at;
    if (begins && kind <= WEFT_PART_REPEAT)
        runner->parts[at].cursor = 0;
    bool is_over = kind == WEFT_PART_SEQUENCE   ? proceed_in_sequence(scene, runner, at)
                   : kind == WEFT_PART_TOGETHER ? proceed_together(scene, runner, at, begins)
                   : kind == WEFT_PART_REPEAT   ? proceed_repeatedly(scene, runner, at)
                                                : proceed_alone(scene, runner, at, begins);
    if (is_over)
        runner->begun &= ~(1u << at);
    return is_over;
}

/* What glides is brought there first, so that a call finds it as it is at that moment. */
static bool cross_boundary(weft_scene *scene, weft_runner *runner)
{
    runner->now = runner->next_boundary;
    runner->next_boundary = (double)INFINITY;
    if (!glide(scene, runner) || proceed(scene, runner, 0) || !weft_runner_is_live(runner))
        return false;

    /* A call may have paused the node, or changed its pace, for the rest of the step. */
    double rate = (double)weft_time_rate_of(scene, weft_node_index(runner->node));
    if (rate != runner->rate)
        runner->elapsed = runner->now + weft_runner_seconds_left(runner) * rate;
    runner->rate = rate;
    return true;
}

bool weft_runner_advance(weft_scene *scene, weft_runner *runner, double seconds)
{
    runner->rate = (double)weft_time_rate_of(scene, weft_node_index(runner->node));
    if (runner->rate == 0)
        return true;
    runner->elapsed += seconds * runner->rate;
    runner->instant_laps = 0;
    for (int crossed = 0; runner->next_boundary <= runner->elapsed * WEFT_TIME_ROUNDING;) {
        if (!cross_boundary(scene, runner))
            return false;
        if (++crossed == WEFT_MAX_CYCLES || runner->rate == 0) {
            runner->elapsed = runner->now;
            break;
        }
    }
    if (runner->elapsed <= runner->now)
        return true;
    runner->now = runner->elapsed;
    return glide(scene, runner);
}
