/* A scene's runners: their handles, their memory and their turns. */
#include "runner.h"

static const weft_feature actions_feature;

enum {
    SIZE_CLASSES = 6, /* with room for 1, 2, 4... parts */
    BINS = 2 * SIZE_CLASSES,
    MAX_STALLS = 8
};

_Static_assert(1 << (SIZE_CLASSES - 1) == WEFT_MAX_ACTION_PARTS, "the last class holds any action");

typedef struct run_table {
    weft_pool handles;               /* each item points to a runner */
    WEFT_ARRAY(weft_runner *) turns; /* in the order in which they were run */
    /* Those with keys are kept apart, or in time every spare would hold the longest curve. */
    weft_runner *spares[BINS];
    const weft_runner *current; /* that is advancing */
} run_table;

static bool needs_keys(const weft_action *action)
{
    for (unsigned i = 0; i < weft_action_size(action); i++) {
        if (action->parts[i].kind >= WEFT_PART_FOLLOW)
            return true;
    }
    return false;
}

static weft_runner *take_spare(run_table *runs, const weft_action *action)
{
    unsigned size_class = 0;
    while (1u << size_class < weft_action_size(action))
        size_class++;
    uint8_t bin = (uint8_t)(2 * size_class + needs_keys(action));
    weft_runner *runner = runs->spares[bin];
    if (runner)
        runs->spares[bin] = runner->next;
    else
        runner = weft_allocate(1, sizeof *runner + (sizeof *runner->parts << size_class));
    if (runner)
        *runner = (weft_runner){.bin = bin, .keys = {runner->keys.items, 0, runner->keys.capacity}};
    return runner;
}

static void keep_spare(run_table *runs, weft_runner *runner)
{
    runner->next = runs->spares[runner->bin];
    runs->spares[runner->bin] = runner;
}

/* Gives up its handle and its place on its node, if it still has them. */
static void end(const weft_scene *scene, run_table *runs, weft_runner *runner)
{
    if (!runner->slot)
        return;
    weft_pool_remove(&runs->handles, runner->slot);
    runner->slot = 0;
    if (runner->next)
        runner->next->previous = runner->previous;
    if (runner->previous)
        runner->previous->next = runner->next;
    else if (weft_node_lookup(runner->node))
        weft_behaviors_of(scene, weft_node_index(runner->node))->first_action = runner->next;
}

static bool load(weft_scene *scene, weft_runner *runner, const weft_action *action)
{
    runner->parts[0].part = (weft_action_part){.kind = WEFT_PART_SEQUENCE};
    for (unsigned i = 0; i < weft_action_size(action); i++) {
        weft_live_part *live = &runner->parts[i];
        live->part = action->parts[i];
        if (live->part.kind >= WEFT_PART_FOLLOW && !weft_track_make(scene, runner, live))
            return false;
    }
    return true;
}

static bool enlist(weft_scene *scene, run_table *runs, weft_runner *runner)
{
    weft_node_behaviors *behaviors = weft_node_need_behaviors(scene, weft_node_index(runner->node));
    if (!behaviors || !weft_array_make_room(&runs->turns, 1))
        return false;
    runner->slot = weft_pool_add(&runs->handles);
    if (!runner->slot)
        return false;
    *(weft_runner **)weft_pool_at(&runs->handles, runner->slot) = runner;
    runs->turns.items[runs->turns.count++] = runner;
    runner->next = behaviors->first_action;
    if (runner->next)
        runner->next->previous = runner;
    behaviors->first_action = runner;
    return true;
}

/* A run that another begins gets the rest of the step. So that an action that runs itself cannot
 * hold the frame for ever, those that follow each other with no time between are counted. */
static void inherit_time(weft_runner *runner, const weft_runner *parent)
{
    runner->owed = weft_runner_seconds_left(parent);
    if (parent->owed - runner->owed < (double)WEFT_SHORTEST_PERIOD / 2)
        runner->stalls = parent->stalls + 1;
}

static weft_run start(weft_node node, const weft_action *action)
{
    weft_scene *scene = weft_node_scene(node);
    if (scene && action->mistake)
        weft_report(WEFT_ERROR_ARGUMENT, "%s", action->mistake);
    if (!scene || action->mistake)
        return (weft_run){0};
    run_table *runs = weft_feature_need(scene, &actions_feature);
    weft_runner *runner = runs ? take_spare(runs, action) : NULL;
    if (!runner)
        return (weft_run){0};
    if (!runs->handles.engine)
        runs->handles = weft_scene_pool(scene, "run", sizeof(weft_runner *));
    runner->node = node;
    if (runs->current)
        inherit_time(runner, runs->current);
    if (!load(scene, runner, action) || !enlist(scene, runs, runner))
        keep_spare(runs, runner);
    return (weft_run){weft_pool_id(&runs->handles, runner->slot)};
}

weft_run weft_node_run(weft_node node, weft_action action)
{
    return start(node, &action);
}

weft_run weft_node_after(weft_node node, float seconds, weft_call_fn call, void *context)
{
    return weft_node_run(node, weft_sequence(weft_wait(seconds), weft_call(call, context)));
}

weft_run weft_node_every(weft_node node, float seconds, weft_call_fn call, void *context)
{
    weft_action once = weft_sequence(weft_wait(seconds), weft_call(call, context));
    return weft_node_run(node, weft_repeat(WEFT_FOREVER, once));
}

/* NULL, unreported, if it has ended. */
static weft_runner *runner_of(weft_run run)
{
    const weft_scene *scene = weft_id_slot(run.id)->scene;
    const run_table *runs = scene ? weft_feature_state(scene, &actions_feature) : NULL;
    uint32_t slot = weft_id_index(run.id);
    if (!runs || !slot || slot >= runs->handles.slots.count || !weft_id_generation(run.id) ||
        weft_pool_id(&runs->handles, slot) != run.id)
        return NULL;
    weft_runner *runner = *(weft_runner **)weft_pool_at(&runs->handles, slot);
    return weft_runner_is_live(runner) ? runner : NULL;
}

bool weft_run_is_active(weft_run run)
{
    return runner_of(run) != NULL;
}

bool weft_run_cancel(weft_run run)
{
    const weft_scene *scene = weft_id_slot(run.id)->scene;
    weft_runner *runner = runner_of(run);
    if (runner)
        end(scene, weft_feature_state(scene, &actions_feature), runner);
    return runner != NULL;
}

bool weft_node_cancel_runs(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_behaviors *behaviors =
        scene ? weft_behaviors_of(scene, weft_node_index(node)) : NULL;
    while (behaviors && behaviors->first_action)
        end(scene, weft_feature_state(scene, &actions_feature), behaviors->first_action);
    return scene != NULL;
}

/* Whether it goes on. */
static bool take_turn(weft_scene *scene, run_table *runs, weft_runner *runner)
{
    if (!weft_runner_is_live(runner))
        return false;
    runs->current = runner;
    return runner->stalls > MAX_STALLS || weft_runner_advance(scene, runner, runner->owed);
}

static void advance_all(weft_scene *scene, void *state, float seconds)
{
    run_table *runs = state;
    uint32_t due = runs->turns.count, kept = 0;
    weft_scene_enter_callback(scene);
    for (uint32_t i = 0; i < runs->turns.count; i++) {
        weft_runner *runner = runs->turns.items[i];
        if (i < due) {
            runner->owed = (double)seconds;
            runner->stalls = 0;
        }
        if (take_turn(scene, runs, runner)) {
            runs->turns.items[kept++] = runner;
        } else {
            end(scene, runs, runner);
            keep_spare(runs, runner);
        }
    }
    runs->turns.count = kept;
    runs->current = NULL;
    weft_scene_leave_callback(scene);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    run_table *runs = state;
    for (uint32_t i = 0; i < runs->turns.count; i++)
        keep_spare(runs, runs->turns.items[i]);
    for (size_t bin = 0; bin < BINS; bin++) {
        for (weft_runner *runner = runs->spares[bin], *next; runner; runner = next) {
            next = runner->next;
            weft_array_free(&runner->keys);
            weft_free(runner);
        }
    }
    weft_array_free(&runs->turns);
    weft_pool_free(&runs->handles);
}

static const weft_feature actions_feature = {WEFT_FEATURE_ACTIONS, .state_size = sizeof(run_table),
                                             .before_update = advance_all, .release = release};
