/* The features that a scene uses: their states, and the calls of their hooks. */
#include "director.h"

#define HAS_HOOK(director, id, hook) ((director)->features[id] && (director)->features[id]->hook)

static void destroy(weft_scene *scene)
{
    weft_director *director = scene->director;
    for (int id = WEFT_FEATURE_COUNT; id-- > 0;) {
        if (HAS_HOOK(director, id, release))
            director->features[id]->release(scene, director->states[id]);
        weft_free(director->states[id]);
        director->states[id] = NULL;
    }
    for (int event = 0; event < WEFT_EVENTS; event++)
        weft_array_free(&director->listeners[event]);
    weft_free(director);
    scene->director = NULL;
}

weft_director *weft_director_need(weft_scene *scene)
{
    if (!scene->director)
        scene->director = weft_allocate(1, sizeof *scene->director);
    scene->destroy_director = destroy;
    return scene->director;
}

void *weft_feature_need(weft_scene *scene, const weft_feature *feature)
{
    weft_director *director = weft_director_need(scene);
    if (!director)
        return NULL;
    void **state = &director->states[feature->id];
    if (!*state)
        *state = weft_allocate(1, feature->state_size ? feature->state_size : 1);
    director->features[feature->id] = *state ? feature : NULL;
    return *state;
}

void *weft_feature_state(const weft_scene *scene, const weft_feature *feature)
{
    return scene->director ? scene->director->states[feature->id] : NULL;
}

weft_core *weft_scene_core(const weft_scene *scene)
{
    return scene->core;
}

uint64_t weft_scene_seed(const weft_scene *scene)
{
    return scene->director->random;
}

uint64_t weft_scene_entered_at(const weft_scene *scene)
{
    return scene->director->scene_entered;
}

void weft_scene_set_fixed_step(weft_scene *scene, float seconds)
{
    scene->director->frame_clock.fixed_step = (double)seconds;
}

weft_hold weft_features_hold_update(weft_scene *scene, float seconds)
{
    const weft_director *director = scene->director;
    weft_hold hold = WEFT_HOLD_NOTHING;
    for (int id = 0; id < WEFT_FEATURE_COUNT && !hold; id++) {
        if (HAS_HOOK(director, id, holds_update))
            hold = director->features[id]->holds_update(scene, director->states[id], seconds);
    }
    return hold;
}

static bool offer_input(const weft_input_event *event, void *context)
{
    weft_scene *scene = context;
    const weft_director *director = scene->director;
    for (int id = 0; id < WEFT_FEATURE_COUNT; id++) {
        if (HAS_HOOK(director, id, on_input) &&
            director->features[id]->on_input(scene, director->states[id], event))
            return true;
    }
    return false;
}

float weft_features_take_input(weft_scene *scene, float seconds)
{
    const weft_director *director = scene->director;
    weft_scene_enter_callback(scene);
    for (int id = 0; id < WEFT_FEATURE_COUNT; id++) {
        if (HAS_HOOK(director, id, before_input))
            seconds = director->features[id]->before_input(scene, director->states[id], seconds);
    }
    weft_affine to_design = WEFT_IDENTITY;
    weft_try_invert(weft_screen_layout(scene).to_pixels, &to_design);
    weft_input_advance(&scene->core->input, to_design, offer_input, scene);
    for (int id = WEFT_FEATURE_COUNT; id-- > 0;) {
        if (HAS_HOOK(director, id, after_input))
            director->features[id]->after_input(scene, director->states[id], seconds);
    }
    weft_scene_leave_callback(scene);
    return seconds;
}

void weft_features_before_update(weft_scene *scene, float seconds)
{
    const weft_director *director = scene->director;
    for (int id = 0; id < WEFT_FEATURE_COUNT; id++) {
        if (HAS_HOOK(director, id, before_update))
            director->features[id]->before_update(scene, director->states[id], seconds);
    }
}

void weft_features_after_update(weft_scene *scene, float seconds)
{
    const weft_director *director = scene->director;
    for (int id = 0; id < WEFT_FEATURE_COUNT; id++) {
        if (HAS_HOOK(director, id, after_update))
            director->features[id]->after_update(scene, director->states[id], seconds);
    }
}

bool weft_features_before_visit(weft_scene *scene)
{
    const weft_director *director = scene->director;
    bool ok = true;
    for (int id = 0; id < WEFT_FEATURE_COUNT; id++) {
        if (HAS_HOOK(director, id, before_visit))
            ok &= director->features[id]->before_visit(scene, director->states[id]);
    }
    return ok;
}

bool weft_features_after_visit(weft_scene *scene)
{
    const weft_director *director = scene->director;
    bool ok = true;
    for (int id = 0; id < WEFT_FEATURE_COUNT; id++) {
        if (HAS_HOOK(director, id, after_visit))
            ok &= director->features[id]->after_visit(scene, director->states[id]);
    }
    return ok;
}

void weft_features_restore(weft_scene *scene)
{
    const weft_director *director = scene->director;
    for (int id = WEFT_FEATURE_COUNT; id-- > 0;) {
        if (HAS_HOOK(director, id, restore))
            director->features[id]->restore(scene, director->states[id]);
    }
}

void weft_features_after_draw(weft_scene *scene)
{
    const weft_director *director = scene->director;
    for (int id = 0; id < WEFT_FEATURE_COUNT; id++) {
        if (HAS_HOOK(director, id, after_draw))
            director->features[id]->after_draw(scene, director->states[id]);
    }
}
