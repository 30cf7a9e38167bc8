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
