/* Input's part in an update. */
#include "frame.h"

#include "tape.h"

float weft_input_begin_update(weft_scene *scene, float seconds)
{
    seconds = weft_replay_before_events(scene, seconds);
    weft_input_advance(&scene->core->input, WEFT_IDENTITY, NULL, NULL);
    weft_replay_after_events(scene, seconds);
    return seconds;
}

void weft_input_begin_fixed_step(weft_scene *scene)
{
    weft_input *input = &scene->core->input;
    input->seen = input->seen_by_fixed_step;
}

void weft_input_end_fixed_step(weft_scene *scene)
{
    weft_input *input = &scene->core->input;
    input->seen_by_fixed_step = input->update;
    input->seen = input->update - 1;
}
