/* The features of this build, and their states in a scene. */
#include "scene_state.h"

#define EACH(name) &weft_##name##_feature,
const weft_feature *const weft_features[] = {WEFT_FEATURES NULL};

enum {
    FEATURE_COUNT = sizeof weft_features / sizeof(const weft_feature *) - 1
};

_Static_assert((int)FEATURE_COUNT < (int)WEFT_FEATURE_SLOTS, "a scene has a slot for each");

void *weft_feature_need(weft_scene *scene, const weft_feature *feature)
{
    weft_feature_slot *slot = &scene->features[weft_feature_seek(scene->features, feature)];
    if (!slot->state)
        *slot = (weft_feature_slot){
            feature, weft_allocate(1, feature->state_size ? feature->state_size : 1)};
    return slot->state;
}

void weft_features_before_update(weft_scene *scene, float seconds)
{
    for (size_t i = 0; weft_features[i]; i++) {
        void *state =
            weft_features[i]->before_update ? weft_feature_state(scene, weft_features[i]) : NULL;
        if (state)
            weft_features[i]->before_update(scene, state, seconds);
    }
}

void weft_features_after_update(weft_scene *scene, float seconds)
{
    for (size_t i = 0; weft_features[i]; i++) {
        void *state =
            weft_features[i]->after_update ? weft_feature_state(scene, weft_features[i]) : NULL;
        if (state)
            weft_features[i]->after_update(scene, state, seconds);
    }
}

bool weft_features_before_visit(weft_scene *scene)
{
    bool ok = true;
    for (size_t i = 0; weft_features[i]; i++) {
        void *state =
            weft_features[i]->before_visit ? weft_feature_state(scene, weft_features[i]) : NULL;
        if (state)
            ok &= weft_features[i]->before_visit(scene, state);
    }
    return ok;
}

bool weft_features_after_visit(weft_scene *scene)
{
    bool ok = true;
    for (size_t i = 0; weft_features[i]; i++) {
        void *state =
            weft_features[i]->after_visit ? weft_feature_state(scene, weft_features[i]) : NULL;
        if (state)
            ok &= weft_features[i]->after_visit(scene, state);
    }
    return ok;
}

void weft_features_release(weft_scene *scene)
{
    for (size_t i = FEATURE_COUNT; i-- > 0;) {
        weft_feature_slot *slot =
            &scene->features[weft_feature_seek(scene->features, weft_features[i])];
        if (slot->state && weft_features[i]->release)
            weft_features[i]->release(scene, slot->state);
        weft_free(slot->state);
        slot->state = NULL;
    }
}
