/* The frame loop and its events. */
#include "director.h"

#include "engine/platform/system.h"
#include "scene/render/visit.h"

#include <weft/random.h>

static const double longest_step = 0.25; /* so that a stall does not make everything jump */

/* The scene, with its director. NULL after a report. */
static weft_scene *directed_scene(weft_engine engine)
{
    weft_scene *scene = weft_scene_of(engine);
    return scene && weft_director_need(scene) ? scene : NULL;
}

static void notify_listeners(weft_scene *scene, weft_event event)
{
    uint32_t due = scene->director->listeners[event].count, kept = 0;
    weft_scene_enter_callback(scene);
    for (uint32_t i = 0; i < due; i++) {
        weft_listener listener = scene->director->listeners[event].items[i];
        if (listener.function)
            listener.function(scene->core->handle, listener.context);
    }
    weft_scene_leave_callback(scene);

    weft_listener *listeners = scene->director->listeners[event].items;
    for (uint32_t i = 0; i < scene->director->listeners[event].count; i++) {
        if (listeners[i].function)
            listeners[kept++] = listeners[i];
    }
    scene->director->listeners[event].count = kept;
}

static weft_scene *scene_for_listener(weft_engine engine, weft_event event,
                                      weft_listener_fn listener)
{
    if ((unsigned)event < WEFT_EVENTS && listener)
        return directed_scene(engine);
    weft_report(WEFT_ERROR_ARGUMENT, "listening takes a WEFT_EVENT_ value and a function");
    return NULL;
}

bool weft_director_add_listener(weft_engine engine, weft_event event, weft_listener_fn listener,
                                void *context)
{
    weft_scene *scene = scene_for_listener(engine, event, listener);
    return scene &&
           weft_array_push(&scene->director->listeners[event], (weft_listener){listener, context});
}

bool weft_director_remove_listener(weft_engine engine, weft_event event, weft_listener_fn listener,
                                   void *context)
{
    weft_scene *scene = scene_for_listener(engine, event, listener);
    if (!scene)
        return false;
    for (uint32_t i = 0; i < scene->director->listeners[event].count; i++) {
        weft_listener *entry = &scene->director->listeners[event].items[i];
        if (entry->function == listener && entry->context == context) {
            entry->function = NULL;
            return true;
        }
    }
    return weft_fail(WEFT_ERROR_NOT_FOUND, "no such listener, with that context, for that event");
}

static weft_scene *scene_to_step(weft_engine engine, float seconds)
{
    weft_scene *scene = directed_scene(engine);
    if (!scene)
        return NULL;
    if (scene->core->callback_depth || scene->renderer->stage != WEFT_STAGE_IDLE)
        weft_report(WEFT_ERROR_STATE, "the director cannot step inside a callback or a frame");
    else if (!(seconds >= 0 && isfinite(seconds)))
        weft_report(WEFT_ERROR_ARGUMENT,
                    "a step must be finite and not negative, but is %g seconds", (double)seconds);
    else
        return scene;
    return NULL;
}

static void update(weft_scene *scene, float seconds)
{
    double began = weft_phase_begin(scene->renderer, WEFT_PHASE_UPDATE);
    seconds = weft_features_take_input(scene, seconds);
    scene->director->time += (double)seconds;
    weft_services_update(&scene->core->services, seconds);
    weft_features_before_update(scene, seconds);
    weft_nodes_update(scene, seconds);
    weft_features_after_update(scene, seconds);
    notify_listeners(scene, WEFT_EVENT_AFTER_UPDATE);
    weft_scene_run_finalizers(scene);
    weft_phase_end(scene->renderer, WEFT_PHASE_UPDATE, began);
}

/* Before the visit, so that what a listener repaints shows in this frame. */
static bool recover(weft_scene *scene)
{
    if (scene->core->window.context_lost && !weft_renderer_restore(scene->core->handle))
        return false;
    if (scene->render->restorations != scene->renderer->restorations) {
        scene->render->restorations = scene->renderer->restorations;
        notify_listeners(scene, WEFT_EVENT_RESTORED);
    }
    return true;
}

static bool begin_frame(weft_scene *scene)
{
    if (!recover(scene) || !weft_features_before_visit(scene))
        return false;
    weft_begin_desc begin = {scene->render->background, scene->render->keeps_framebuffer,
                             weft_camera_view(scene)};
    return weft_renderer_begin(scene->core->handle, &begin);
}

static bool draw_frame(weft_scene *scene)
{
    weft_renderer *renderer = scene->renderer;
    if (!begin_frame(scene)) {
        weft_features_restore(scene);
        return false;
    }
    renderer->directed = true;
    scene->director->drawn_frame = renderer->frame_number;
    double began = weft_phase_begin(renderer, WEFT_PHASE_VISIT);
    scene->render->has_late_changes = scene->director->listeners[WEFT_EVENT_AFTER_VISIT].count;
    bool ok = weft_visit(scene);
    if (scene->director->listeners[WEFT_EVENT_AFTER_VISIT].count) {
        weft_scene_resolve_deferred(scene);
        weft_features_restore(scene);
    }
    notify_listeners(scene, WEFT_EVENT_AFTER_VISIT);
    ok = weft_renderer_end_groups(renderer, 0) && weft_features_after_visit(scene) && ok;
    weft_phase_end(renderer, WEFT_PHASE_VISIT, began);
    renderer->directed = false;

    /* The upload may still read nodes, so they are restored only after it. */
    ok = weft_renderer_end(scene->core->handle) && ok;
    weft_visit_end(scene);
    weft_features_restore(scene);
    notify_listeners(scene, WEFT_EVENT_AFTER_DRAW);
    weft_scene_run_finalizers(scene);
    return ok;
}

static bool render(weft_scene *scene)
{
    scene->director->random_at_draw = scene->director->random;
    bool ok = draw_frame(scene);
    if (ok)
        weft_features_after_draw(scene);
    return ok;
}

bool weft_director_redraw(weft_engine engine)
{
    weft_scene *scene = scene_to_step(engine, 0);
    return scene && render(scene);
}

bool weft_director_can_repeat(const weft_scene *scene)
{
    const weft_renderer *renderer = scene->renderer;
    bool accumulates = scene->render->keeps_framebuffer;
    for (uint32_t i = 0; i < scene->render->cameras.count; i++)
        accumulates |= scene->render->cameras.items[i].keeps_target;
    return !accumulates && scene->director && renderer->frame_number &&
           scene->director->drawn_frame == renderer->frame_number && !scene->core->callback_depth &&
           renderer->stage == WEFT_STAGE_IDLE;
}

bool weft_director_repeat(weft_scene *scene)
{
    const weft_record record = scene->renderer->record;
    scene->renderer->record = (weft_record){0};
    const uint64_t random = scene->director->random;
    scene->render->repaints_all = true;
    scene->director->random = scene->director->random_at_draw;
    bool ok = draw_frame(scene);
    scene->director->random = random;
    scene->render->repaints_all = false;
    weft_array_free(&scene->renderer->record.draws);
    scene->renderer->record = record;
    return ok;
}

static bool follow_suspension(weft_scene *scene)
{
    if (scene->director->is_suspended != scene->core->window.suspended) {
        scene->director->is_suspended = scene->core->window.suspended;
        scene->director->last_clock = 0;
        notify_listeners(scene,
                         scene->director->is_suspended ? WEFT_EVENT_SUSPENDED : WEFT_EVENT_RESUMED);
        weft_scene_run_finalizers(scene);
        if (scene->director->is_suspended)
            weft_services_suspend(&scene->core->services);
    }
    return scene->director->is_suspended;
}

bool weft_director_update(weft_engine engine, float seconds)
{
    weft_scene *scene = scene_to_step(engine, seconds);
    if (!scene)
        return false;
    follow_suspension(scene);
    scene->director->hold = weft_features_hold_update(scene, seconds);
    if (scene->director->hold == WEFT_HOLD_NOTHING)
        update(scene, seconds);
    return true;
}

bool weft_director_step(weft_engine engine, float seconds)
{
    return weft_director_update(engine, seconds) && render(weft_id_slot(engine.id)->scene);
}

static float next_step(weft_scene *scene)
{
    weft_director *director = scene->director;
    if (scene->core->surface == WEFT_SURFACE_HEADLESS)
        return 1.0f / 60;
    double now = weft_clock(),
           measured = director->last_clock != 0 ? now - director->last_clock : 0;
    director->last_clock = now;
    if (measured < longest_step)
        measured = weft_frame_clock_advance(&director->frame_clock, measured);
    return (float)fmin(measured, longest_step);
}

/* Ending a frame copies the device's own picture to the window. */
static bool show(weft_scene *scene)
{
    if (scene->director->hold != WEFT_HOLD_PICTURE || scene->core->surface != WEFT_SURFACE_WINDOW)
        return render(scene);
    if (!weft_device_begin_frame(scene->renderer->device))
        return false;
    weft_device_end_frame(scene->renderer->device);
    weft_features_after_draw(scene);
    return true;
}

bool weft_director_frame(weft_engine engine)
{
    weft_scene *scene = scene_to_step(engine, 0);
    if (!scene || !weft_engine_poll(engine))
        return false;
    if (follow_suspension(scene)) {
        weft_idle();
        return true;
    }
    bool ok = (weft_director_update(engine, next_step(scene)) && show(scene)) ||
              weft_window_awaits_context(&scene->core->window);
    return ok && weft_engine_present(engine);
}

double weft_director_time(weft_engine engine)
{
    const weft_scene *scene = directed_scene(engine);
    return scene ? scene->director->time : 0;
}

float weft_director_random(weft_engine engine)
{
    weft_scene *scene = directed_scene(engine);
    if (!scene)
        return 0;
    weft_random stream = {scene->director->random};
    float value = weft_random_float(&stream, 0, 1);
    scene->director->random = stream.state;
    return value;
}

bool weft_director_set_seed(weft_engine engine, uint64_t seed)
{
    weft_scene *scene = directed_scene(engine);
    if (scene)
        scene->director->random = seed;
    return scene != NULL;
}

weft_node weft_director_node(weft_engine engine, uint32_t source)
{
    const weft_scene *scene = directed_scene(engine);
    if (!scene || source >= scene->table.count)
        return (weft_node){0};
    uint32_t generation = scene->states[source].generation;
    bool was_visited = generation % 2 && scene->render->visited_generation - generation < 1u << 31;
    return weft_node_handle(scene, was_visited ? source : 0);
}
