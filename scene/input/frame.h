/* What the director tells input. */
#ifndef WEFT_INPUT_FRAME_H
#define WEFT_INPUT_FRAME_H

#include "scene_state.h"

/* The first thing in every update: takes the waiting events, and runs the callbacks that they call
 * for. Gives the update's step, which is `seconds` unless a replay has another. */
float weft_input_begin_update(weft_scene *scene, float seconds);

/* Between these, presses and releases count from the last fixed step. */
void weft_input_begin_fixed_step(weft_scene *scene);
void weft_input_end_fixed_step(weft_scene *scene);

#endif
