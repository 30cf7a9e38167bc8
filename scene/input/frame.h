/* What the director tells input. */
#ifndef WEFT_INPUT_FRAME_H
#define WEFT_INPUT_FRAME_H

#include "scene_state.h"

/* The first thing in every update: takes the waiting events, and runs the callbacks that they call
 * for. Gives the update's step, which is `seconds` unless a replay has another. */
float weft_input_begin_update(weft_scene *scene, float seconds);

/* Code that runs at a rate of its own keeps a bookmark: the update up to which it has seen presses
 * and releases. This is the bookmark of one who has seen them all. */
static inline uint64_t weft_input_bookmark(const weft_scene *scene)
{
    return scene->core->input.update;
}

/* Between these, presses and releases count from the bookmark, which is moved on. */
static inline void weft_input_begin_fixed_step(weft_scene *scene, uint64_t *bookmark)
{
    scene->core->input.seen = *bookmark;
    *bookmark = weft_input_bookmark(scene);
}

static inline void weft_input_end_fixed_step(weft_scene *scene)
{
    scene->core->input.seen = weft_input_bookmark(scene) - 1;
}

#endif
