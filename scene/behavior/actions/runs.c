/* Starts, cancels and steps a scene's runners, and manages their handles and their memory. */
#include "compiler.h"
#include "runner.h"
#include "time_limits.h"

static const weft_feature actions_feature;

enum {
    SIZE_CLASSES = 9, /* with room for 1, 2, 4... parts */
    MAX_POOLED_PARTS = 1 << (SIZE_CLASSES - 1),
    FREE_LISTS = 2 * SIZE_CLASSES,
    NOT_POOLED = FREE_LISTS,
    MAX_CHAIN_LENGTH = 8
};

typedef struct run_table {
    weft_pool handles;                 /* each item points to a runner */
    WEFT_ARRAY(weft_runner *) runners; /* in the order in which they were started */
    /* Runners with keys have lists of their own, or in time every one would hold the longest curve.
     */
    weft_runner *free_lists[FREE_LISTS];
    const weft_runner *current; /* the one that is advancing */
    weft_action_compiler compiler;
} run_table;

static bool has_track(const weft_action_part *parts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].kind == WEFT_PART_TRACK)
            return true;
    }
    return false;
}

/* A runner with a copy of the parts, or NULL after a report. */
static weft_runner *acquire_runner(run_table *runs, const weft_action_part *parts, uint32_t count)
{
    weft_runner *runner = NULL;
    uint32_t capacity = count;
    uint8_t list = NOT_POOLED;
    if (count <= MAX_POOLED_PARTS) {
        list = has_track(parts, count);
        for (capacity = 1; capacity < count; capacity *= 2)
            list += 2;
        runner = runs->free_lists[list];
    }
    if (runner)
        runs->free_lists[list] = runner->next;
    else
        runner = weft_allocate(1, sizeof *runner + capacity * sizeof *parts);
    if (!runner)
        return NULL;
    *runner = (weft_runner){.first_tween = WEFT_NO_PART,
                            .free_list = list,
                            .keys = {runner->keys.items, 0, runner->keys.capacity}};
    memcpy(runner->parts, parts, count * sizeof *parts);
    return runner;
}

static void free_runner(weft_runner *runner)
{
    weft_array_free(&runner->keys);
    weft_free(runner);
}

static void recycle_runner(run_table *runs, weft_runner *runner)
{
    if (runner->free_list == NOT_POOLED) {
        free_runner(runner);
        return;
    }
    runner->next = runs->free_lists[runner->free_list];
    runs->free_lists[runner->free_list] = runner;
}

/* Releases the runner's handle and unlinks it from its node, unless that was done already. */
static void end_run(const weft_scene *scene, run_table *runs, weft_runner *runner)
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

static bool add_track_keys(weft_runner *runner, weft_action_part *part)
{
    weft_track_keys *keys = &runner->keys;
    double length = 0;
    part->as.track.first_key = keys->count;
    if (!part->as.track.type->add_keys(runner->node, part, keys, &length))
        return false;
    part->as.track.key_count = keys->count - part->as.track.first_key;
    for (uint32_t i = part->as.track.first_key; (float)length > 0 && i < keys->count; i++)
        keys->items[i].progress /= (float)length;
    return true;
}

static bool load_tracks(weft_runner *runner)
{
    for (uint32_t i = 0; i < weft_part_span(runner->parts); i++) {
        if (runner->parts[i].kind == WEFT_PART_TRACK && !add_track_keys(runner, &runner->parts[i]))
            return false;
    }
    return true;
}

static bool register_runner(weft_scene *scene, run_table *runs, weft_runner *runner)
{
    weft_node_behaviors *behaviors = weft_node_need_behaviors(scene, weft_node_index(runner->node));
    if (!behaviors || !weft_array_make_room(&runs->runners, 1))
        return false;
    runner->slot = weft_pool_add(&runs->handles);
    if (!runner->slot)
        return false;
    *(weft_runner **)weft_pool_at(&runs->handles, runner->slot) = runner;
    runs->runners.items[runs->runners.count++] = runner;
    runner->next = behaviors->first_action;
    if (runner->next)
        runner->next->previous = runner;
    behaviors->first_action = runner;
    return true;
}

/* A run that another starts gets the rest of the step. Runs that follow each other with no time
 * between are counted, so that an action that starts itself again cannot stall the frame. */
static void inherit_time(weft_runner *runner, const weft_runner *parent)
{
    runner->step_seconds = weft_runner_seconds_left(parent);
    if (parent->step_seconds - runner->step_seconds < (double)WEFT_SHORTEST_PERIOD / 2)
        runner->chain_length = parent->chain_length + 1;
}

/* NULL after a report. */
static weft_runner *compile_runner(run_table *runs, const weft_action *action)
{
    weft_action_compiler *compiler = &runs->compiler;
    weft_runner *runner = weft_compile_action(compiler, action)
                              ? acquire_runner(runs, compiler->parts.items, compiler->parts.count)
                              : NULL;
    /* One large action must not leave its working memory behind. */
    if (compiler->parts.capacity + compiler->scopes.capacity > 8 * MAX_POOLED_PARTS)
        weft_action_compiler_free(compiler);
    return runner;
}

weft_run weft_node_run(weft_node node, weft_action action)
{
    weft_scene *scene = weft_node_scene(node);
    run_table *runs = scene ? weft_feature_need(scene, &actions_feature) : NULL;
    weft_runner *runner = runs ? compile_runner(runs, &action) : NULL;
    if (!runner)
        return (weft_run){0};
    if (!runs->handles.engine)
        runs->handles = weft_scene_pool(scene, "run", sizeof(weft_runner *));
    runner->node = node;
    if (runs->current)
        inherit_time(runner, runs->current);
    if (!load_tracks(runner) || !register_runner(scene, runs, runner)) {
        recycle_runner(runs, runner);
        return (weft_run){0};
    }
    return (weft_run){weft_pool_id(&runs->handles, runner->slot)};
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

/* NULL, with nothing reported, if the run has ended. */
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
        end_run(scene, weft_feature_state(scene, &actions_feature), runner);
    return runner != NULL;
}

bool weft_node_cancel_runs(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_behaviors *behaviors =
        scene ? weft_behaviors_of(scene, weft_node_index(node)) : NULL;
    while (behaviors && behaviors->first_action)
        end_run(scene, weft_feature_state(scene, &actions_feature), behaviors->first_action);
    return scene != NULL;
}

/* False if the run is over. */
static bool step_runner(weft_scene *scene, run_table *runs, weft_runner *runner)
{
    if (!weft_runner_is_live(runner))
        return false;
    runs->current = runner;
    return runner->chain_length > MAX_CHAIN_LENGTH ||
           weft_runner_advance(scene, runner, runner->step_seconds);
}

/* Runners lie anywhere in memory. Each step of this reads only what an earlier call has fetched: a
 * runner, its first active tween, and the second. */
WEFT_ALWAYS_INLINE void prefetch_runners(const run_table *runs, uint32_t index)
{
    const uint32_t stride = 6;
    if (index + 3 * stride >= runs->runners.count)
        return;
    weft_runner *const *runners = runs->runners.items + index;
    weft_prefetch(runners[(size_t)3 * stride]);
    weft_prefetch(&runners[(size_t)3 * stride]->step_seconds);
    for (uint32_t step = 2; step; step--) {
        const weft_runner *runner = runners[(size_t)step * stride];
        uint32_t part = runner->first_tween;
        part = step == 1 && part != WEFT_NO_PART ? runner->parts[part].next_tween : part;
        if (part == WEFT_NO_PART)
            return;
        weft_prefetch(&runner->parts[part]);
        weft_prefetch(&runner->parts[part].as.absolute.forward_part);
    }
}

static void advance_all(weft_scene *scene, void *state, float seconds)
{
    run_table *runs = state;
    uint32_t started_before = runs->runners.count, kept = 0;
    weft_scene_enter_callback(scene);
    for (uint32_t i = 0; i < runs->runners.count; i++) {
        weft_runner *runner = runs->runners.items[i];
        prefetch_runners(runs, i);
        if (i < started_before) {
            runner->step_seconds = (double)seconds;
            runner->chain_length = 0;
        }
        if (step_runner(scene, runs, runner)) {
            runs->runners.items[kept++] = runner;
        } else {
            end_run(scene, runs, runner);
            recycle_runner(runs, runner);
        }
    }
    runs->runners.count = kept;
    runs->current = NULL;
    weft_scene_leave_callback(scene);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    run_table *runs = state;
    for (uint32_t i = 0; i < runs->runners.count; i++)
        recycle_runner(runs, runs->runners.items[i]);
    for (size_t list = 0; list < FREE_LISTS; list++) {
        for (weft_runner *runner = runs->free_lists[list], *next; runner; runner = next) {
            next = runner->next;
            free_runner(runner);
        }
    }
    weft_array_free(&runs->runners);
    weft_pool_free(&runs->handles);
    weft_action_compiler_free(&runs->compiler);
}

static const weft_feature actions_feature = {WEFT_FEATURE_ACTIONS, .state_size = sizeof(run_table),
                                             .before_update = advance_all, .release = release};
