/* Input's part in an update. */
#include "frame.h"

#include "pointers.h"
#include "tape.h"
#include "widgets/interface.h"

static bool offer(const weft_input_event *event, void *scene)
{
    return weft_interface_hear(scene, event) || weft_pointers_hear(scene, event);
}

float weft_input_begin_update(weft_scene *scene, float seconds)
{
    seconds = weft_replay_before_events(scene, seconds);
    weft_affine to_design = WEFT_IDENTITY;
    weft_try_invert(weft_screen_layout(scene).to_pixels, &to_design);
    weft_interface_begin_update(scene);
    weft_scene_enter_callback(scene);
    if (scene->core->input.restarting)
        weft_pointers_let_go(scene);
    weft_input_advance(&scene->core->input, to_design, offer, scene);
    weft_pointers_hover(scene);
    weft_scene_leave_callback(scene);
    weft_replay_after_events(scene, seconds);
    return seconds;
}
