/* weft_play_frames(): the action that shows the frames of a sheet's animation on a sprite. */
#include "scene/behavior/actions/track.h"
#include "scene/nodes/sheet/sheets.h"
#include "sprites.h"

static bool add_frames(weft_node node, const weft_action_part *part, weft_track_keys *keys,
                       double *length)
{
    const float default_frame_seconds = 0.1f;
    weft_sheet sheet = {part->as.track.argument};
    weft_frame_sequence animation = {0};
    weft_scene *scene = weft_node_scene_as(node, &weft_sprite_class);
    bool ok = scene && weft_sheet_sequence(scene, sheet, part->source, &animation);
    for (uint32_t i = 0; ok && i < animation.steps.count; i++) {
        weft_timed_frame step = animation.steps.items[i];
        weft_frame frame = {weft_pool_id(weft_scene_frames(scene), step.frame)};
        ok = weft_array_push(keys, (weft_track_key){(float)*length, .frame = frame});
        *length += (double)(step.seconds < 0 ? default_frame_seconds : step.seconds);
    }
    weft_array_free(&animation.steps);
    return ok;
}

static bool show_frame(weft_node node, const weft_action_part *part, const weft_track_key *keys,
                       float progress)
{
    /* Exactly on the change from one frame to the next, show the one that is later in time. */
    const float bias = part->reversed ? -1e-6f : 1e-6f;
    weft_frame frame =
        keys[weft_track_find_key(keys, part->as.track.key_count, progress + bias)].frame;
    return (frame.id == weft_sprite_frame(node).id && !weft_sprite_is_playing(node)) ||
           weft_sprite_set_frame(node, frame);
}

weft_action weft_play_frames(weft_sheet sheet, const char *name, float seconds)
{
    static const weft_track_class frame_track = {add_frames, show_frame};
    return weft_track_action(&frame_track, name ? name : "", sheet.id, seconds);
}
