/* The features of this build, and their states in a scene. */
#include "scene_state.h"

#include "feature_list.h"

#define EACH(name) extern const weft_feature weft_##name##_feature;
WEFT_FEATURES
#undef EACH

#define EACH(name) &weft_##name##_feature,
const weft_feature *const weft_features[] = {WEFT_FEATURES NULL};

_Static_assert(WEFT_COUNT_OF(weft_features) <= WEFT_MAX_FEATURES, "a scene has a slot for each");

static size_t slot_of(const weft_feature *feature)
{
    size_t slot = 0;
    while (weft_features[slot] && weft_features[slot] != feature)
        slot++;
    return slot;
}

void *weft_feature_need(weft_scene *scene, const weft_feature *feature)
{
    void **state = &scene->feature_states[slot_of(feature)];
    if (!*state)
        *state = weft_allocate(1, feature->state_size ? feature->state_size : 1);
    return *state;
}

void *weft_feature_state(const weft_scene *scene, const weft_feature *feature)
{
    return scene->feature_states[slot_of(feature)];
}

void weft_features_before_update(weft_scene *scene, float seconds)
{
    for (size_t i = 0; weft_features[i]; i++) {
        if (scene->feature_states[i] && weft_features[i]->before_update)
            weft_features[i]->before_update(scene, scene->feature_states[i], seconds);
    }
}

void weft_features_after_update(weft_scene *scene, float seconds)
{
    for (size_t i = 0; weft_features[i]; i++) {
        if (scene->feature_states[i] && weft_features[i]->after_update)
            weft_features[i]->after_update(scene, scene->feature_states[i], seconds);
    }
}

bool weft_features_before_visit(weft_scene *scene)
{
    bool ok = true;
    for (size_t i = 0; weft_features[i]; i++) {
        if (scene->feature_states[i] && weft_features[i]->before_visit)
            ok &= weft_features[i]->before_visit(scene, scene->feature_states[i]);
    }
    return ok;
}

bool weft_features_after_visit(weft_scene *scene)
{
    bool ok = true;
    for (size_t i = 0; weft_features[i]; i++) {
        if (scene->feature_states[i] && weft_features[i]->after_visit)
            ok &= weft_features[i]->after_visit(scene, scene->feature_states[i]);
    }
    return ok;
}

void weft_features_release(weft_scene *scene)
{
    for (size_t i = slot_of(NULL); i-- > 0;) {
        if (scene->feature_states[i] && weft_features[i]->release)
            weft_features[i]->release(scene, scene->feature_states[i]);
        weft_free(scene->feature_states[i]);
        scene->feature_states[i] = NULL;
    }
}
