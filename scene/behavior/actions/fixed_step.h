/* What others may ask of the fixed updates. */
#ifndef SCENE_BEHAVIOR_ACTIONS_FIXED_STEP_H
#define SCENE_BEHAVIOR_ACTIONS_FIXED_STEP_H

#include "scene/graph/node_kind.h"

typedef struct weft_fixed_steps {
    uint64_t begun;
    bool is_stepping; /* the last of them has not ended */
} weft_fixed_steps;

weft_fixed_steps weft_fixed_steps_of(const weft_scene *scene);

#endif
