/* The frame loop and its events. */
#include "input/frame.h"
#include "visit/visit.h"

#include <weft/random.h>

static const double longest_step = 0.25; /* so that a stall does not hurl everything forward */
static const double suspended_poll = 0.05;

static void announce(weft_scene *scene, weft_event event)
{
    uint32_t due = scene->listeners[event].count, kept = 0;
    weft_scene_enter_callback(scene);
    for (uint32_t i = 0; i < due; i++) {
        weft_listener listener = scene->listeners[event].items[i];
        if (listener.function)
            listener.function(scene->core->handle, listener.context);
    }
    weft_scene_leave_callback(scene);

    weft_listener *listeners = scene->listeners[event].items;
    for (uint32_t i = 0; i < scene->listeners[event].count; i++) {
        if (listeners[i].function)
            listeners[kept++] = listeners[i];
    }
    scene->listeners[event].count = kept;
}

static weft_scene *scene_for_listener(weft_engine engine, weft_event event,
                                      weft_listener_fn listener)
{
    if ((unsigned)event < WEFT_EVENTS && listener)
        return weft_scene_of(engine);
    weft_report(WEFT_ERROR_ARGUMENT, "listening takes a WEFT_EVENT_ value and a function");
    return NULL;
}

bool weft_director_add_listener(weft_engine engine, weft_event event, weft_listener_fn listener,
                                void *context)
{
    weft_scene *scene = scene_for_listener(engine, event, listener);
    return scene && weft_array_push(&scene->listeners[event], (weft_listener){listener, context});
}

bool weft_director_remove_listener(weft_engine engine, weft_event event, weft_listener_fn listener,
                                   void *context)
{
    weft_scene *scene = scene_for_listener(engine, event, listener);
    if (!scene)
        return false;
    for (uint32_t i = 0; i < scene->listeners[event].count; i++) {
        weft_listener *entry = &scene->listeners[event].items[i];
        if (entry->function == listener && entry->context == context) {
            entry->function = NULL;
            return true;
        }
    }
    return weft_fail(WEFT_ERROR_NOT_FOUND, "no such listener, with that context, for that event");
}

static weft_scene *scene_to_step(weft_engine engine, float seconds)
{
    weft_scene *scene = weft_scene_of(engine);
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
    seconds = weft_input_begin_update(scene, seconds);
    scene->time += (double)seconds;
    weft_features_before_update(scene, seconds);
    weft_nodes_update(scene, seconds);
    weft_features_after_update(scene, seconds);
    announce(scene, WEFT_EVENT_AFTER_UPDATE);
    weft_scene_bid_farewells(scene);
    weft_phase_end(scene->renderer, WEFT_PHASE_UPDATE, began);
}

/* Before the visit, so that what a listener repaints shows in this frame. */
static bool recover(weft_scene *scene)
{
    if (scene->core->window.context_lost && !weft_renderer_restore(scene->core->handle))
        return false;
    if (scene->restorations != scene->renderer->restorations) {
        scene->restorations = scene->renderer->restorations;
        announce(scene, WEFT_EVENT_RESTORED);
    }
    return true;
}

static bool render(weft_scene *scene)
{
    weft_renderer *renderer = scene->renderer;
    if (!recover(scene) || !weft_features_before_visit(scene))
        return false;
    weft_begin_desc begin = {scene->background, scene->keeps_framebuffer, weft_camera_view(scene)};
    if (!weft_renderer_begin(scene->core->handle, &begin))
        return false;
    renderer->directed = true;
    double began = weft_phase_begin(renderer, WEFT_PHASE_VISIT);
    bool ok = weft_visit(scene);
    if (scene->listeners[WEFT_EVENT_AFTER_VISIT].count)
        weft_scene_keep_promises(scene);
    announce(scene, WEFT_EVENT_AFTER_VISIT);
    ok = weft_renderer_end_groups(renderer, 0) && weft_features_after_visit(scene) &&
         weft_overlay_draw(scene) && ok;
    weft_phase_end(renderer, WEFT_PHASE_VISIT, began);
    renderer->directed = false;

    ok = weft_renderer_end(scene->core->handle) && ok;
    announce(scene, WEFT_EVENT_AFTER_DRAW);
    weft_scene_bid_farewells(scene);
    return ok;
}

bool weft_director_redraw(weft_engine engine)
{
    weft_scene *scene = scene_to_step(engine, 0);
    return scene && render(scene);
}

bool weft_director_update(weft_engine engine, float seconds)
{
    weft_scene *scene = scene_to_step(engine, seconds);
    if (scene)
        update(scene, seconds);
    return scene != NULL;
}

bool weft_director_step(weft_engine engine, float seconds)
{
    return weft_director_update(engine, seconds) && render(weft_id_slot(engine.id)->scene);
}

static bool follow_suspension(weft_scene *scene)
{
    if (scene->is_suspended != scene->core->window.suspended) {
        scene->is_suspended = scene->core->window.suspended;
        scene->last_clock = 0;
        announce(scene, scene->is_suspended ? WEFT_EVENT_SUSPENDED : WEFT_EVENT_RESUMED);
        weft_scene_bid_farewells(scene);
    }
    return scene->is_suspended;
}

bool weft_director_frame(weft_engine engine)
{
    weft_scene *scene = scene_to_step(engine, 0);
    if (!scene || !weft_engine_poll(engine))
        return false;
    if (follow_suspension(scene)) {
        weft_sleep(suspended_poll);
        return true;
    }
    double now = weft_clock(), seconds = scene->last_clock != 0 ? now - scene->last_clock : 0;
    scene->last_clock = now;
    if (scene->core->surface == WEFT_SURFACE_HEADLESS)
        seconds = 1.0 / 60;
    return weft_director_step(engine, (float)fmin(seconds, longest_step)) &&
           weft_engine_present(engine);
}

double weft_director_time(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? scene->time : 0;
}

float weft_director_random(weft_engine engine)
{
    weft_scene *scene = weft_scene_of(engine);
    if (!scene)
        return 0;
    weft_random stream = {scene->random};
    float value = weft_random_float(&stream, 0, 1);
    scene->random = stream.state;
    return value;
}

bool weft_director_set_seed(weft_engine engine, uint64_t seed)
{
    weft_scene *scene = weft_scene_of(engine);
    if (scene)
        scene->random = seed;
    return scene != NULL;
}

weft_node weft_director_node(weft_engine engine, uint32_t source)
{
    const weft_scene *scene = weft_scene_of(engine);
    if (!scene || source >= scene->slot_count)
        return (weft_node){0};
    uint32_t generation = scene->states[source].generation;
    bool was_visited = generation % 2 && scene->visited_generation - generation < 1u << 31;
    return weft_node_handle(scene, was_visited ? source : 0);
}
