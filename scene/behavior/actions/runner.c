/* Advances one action through time. The recursion is as deep as the tree, which the compiler
 * limits. */
#include "runner.h"

#include "time_limits.h"

static bool advance_part(const weft_scene *scene, weft_runner *runner, weft_action_part *part);

/* False if that ended the run. */
static bool apply(const weft_scene *scene, weft_runner *runner, weft_action_part *part,
                  float progress)
{
    if (weft_tween_apply(scene, runner, part, progress))
        return true;
    runner->has_failed = true;
    return false;
}

static inline bool update_tweens(const weft_scene *scene, weft_runner *runner)
{
    for (uint32_t next = runner->first_tween; next != WEFT_NO_PART;) {
        weft_action_part *part = &runner->parts[next];
        next = part->next_tween;
        double seconds = (double)part->seconds;
        bool is_over = part->start_time + seconds <= runner->now;
        if (!apply(scene, runner, part,
                   is_over ? 1 : (float)((runner->now - part->start_time) / seconds)))
            return false;
    }
    return true;
}

static void append_tween(weft_runner *runner, weft_action_part *part)
{
    part->next_tween = WEFT_NO_PART;
    *runner->tween_list_end = (uint32_t)(part - runner->parts);
    runner->tween_list_end = &part->next_tween;
}

static void perform_instant(weft_node node, const weft_action_part *part)
{
    if (part->kind == WEFT_PART_CALL)
        part->as.call(node, part->context);
    else if (part->kind == WEFT_PART_SHOW || part->kind == WEFT_PART_HIDE)
        weft_node_set_visible(node, (part->kind == WEFT_PART_SHOW) != part->reversed);
    else if (part->kind == WEFT_PART_DESTROY)
        weft_node_destroy(node);
}

static bool advance_leaf(const weft_scene *scene, weft_runner *runner, weft_action_part *part,
                         bool starts)
{
    if (starts)
        part->start_time = runner->now;
    double end = part->start_time + (double)part->seconds;
    bool is_over = end <= runner->now;
    if (starts && weft_part_is_tween(part)) {
        weft_tween_start(scene, runner, part);
        if (!apply(scene, runner, part, is_over ? 1 : 0))
            return false;
    }
    if (!is_over) {
        if (weft_part_is_tween(part))
            append_tween(runner, part);
        runner->next_boundary = end < runner->next_boundary ? end : runner->next_boundary;
        return false;
    }
    perform_instant(runner->node, part);
    return weft_runner_is_live(runner);
}

static bool advance_sequence(const weft_scene *scene, weft_runner *runner, weft_action_part *group)
{
    while (1 + group->as.cursor < group->span) {
        weft_action_part *child = group + 1 + group->as.cursor;
        if (!advance_part(scene, runner, child))
            return false;
        group->as.cursor += weft_part_span(child);
    }
    return true;
}

static bool advance_together(const weft_scene *scene, weft_runner *runner, weft_action_part *group,
                             bool starts)
{
    bool all_over = true;
    for (weft_action_part *child = group + 1; child < group + group->span;
         child += weft_part_span(child)) {
        if (starts || child->state == WEFT_PART_ACTIVE)
            all_over &= advance_part(scene, runner, child);
        if (!weft_runner_is_live(runner))
            return false;
    }
    return all_over;
}

static bool advance_repeat(const weft_scene *scene, weft_runner *runner, weft_action_part *group)
{
    for (bool is_instant = false; advance_part(scene, runner, group + 1); is_instant = true) {
        if (group->times != WEFT_FOREVER && ++group->as.cursor == (uint32_t)group->times)
            return true;
        if (is_instant && ++runner->instant_cycles > WEFT_MAX_CYCLES) {
            runner->has_failed = true;
            return weft_fail(WEFT_ERROR_LIMIT,
                             "an action repeated %d times with no time passing; add a weft_wait()",
                             WEFT_MAX_CYCLES);
        }
    }
    return false;
}

/* Starts the part, unless it is active, and does all in it that is due. True if it is then over. */
static bool advance_part(const weft_scene *scene, weft_runner *runner, weft_action_part *part)
{
    weft_part_kind kind = part->kind;
    bool starts = part->state != WEFT_PART_ACTIVE;
    part->state = WEFT_PART_ACTIVE;
    if (starts && weft_part_is_group(part))
        part->as.cursor = 0;
    bool is_over = kind == WEFT_PART_SEQUENCE   ? advance_sequence(scene, runner, part)
                   : kind == WEFT_PART_TOGETHER ? advance_together(scene, runner, part, starts)
                   : kind == WEFT_PART_REPEAT   ? advance_repeat(scene, runner, part)
                                                : advance_leaf(scene, runner, part, starts);
    if (is_over)
        part->state = WEFT_PART_FINISHED;
    return is_over;
}

/* The tweens are updated first, so that a call finds the node as it is at that moment. */
static bool cross_boundary(weft_scene *scene, weft_runner *runner)
{
    runner->now = runner->next_boundary;
    runner->next_boundary = (double)INFINITY;
    if (!update_tweens(scene, runner))
        return false;
    runner->first_tween = WEFT_NO_PART;
    runner->tween_list_end = &runner->first_tween;
    if (advance_part(scene, runner, runner->parts) || !weft_runner_is_live(runner))
        return false;

    /* A call may have paused the node, or changed its time scale, for the rest of the step. */
    double rate = (double)weft_time_rate_of(scene, weft_node_index(runner->node));
    if (rate != runner->rate)
        runner->elapsed = runner->now + weft_runner_seconds_left(runner) * rate;
    runner->rate = rate;
    return true;
}

/* The latest boundary that counts as reached, after a step of these unscaled seconds. */
static double due_time(const weft_runner *runner, double seconds)
{
    if (runner->elapsed <= WEFT_OLD_RUN_AGE)
        return runner->elapsed * WEFT_TIME_ROUNDING;
    return runner->elapsed + (1 + seconds * runner->rate) * (WEFT_TIME_ROUNDING - 1);
}

bool weft_runner_advance(weft_scene *scene, weft_runner *runner, double seconds)
{
    runner->rate = (double)weft_time_rate_of(scene, weft_node_index(runner->node));
    if (runner->rate == 0)
        return true;
    runner->elapsed += seconds * runner->rate;
    runner->instant_cycles = 0;
    for (int crossed = 0; runner->next_boundary <= due_time(runner, seconds);) {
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
    return update_tweens(scene, runner);
}
