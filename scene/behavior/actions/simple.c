/* Makes the actions of one part. */
#include "parts.h"

#include <math.h>

enum {
    MAX_POINTS = 4096
};

/* Writes the first part alone, since the rest are never read. */
static inline weft_action single(weft_action_part part, const char *mistake)
{
    weft_action action;
    action.mistake = part.seconds >= 0 && isfinite(part.seconds)
                         ? mistake
                         : "an action's seconds must be finite and not negative";
    action.parts[0] = part;
    action.parts[0].span = 1;
    return action;
}

static const char *mistake_in(float x, float y, float z)
{
    return isfinite(x) && isfinite(y) && isfinite(z) ? NULL : "an action's values must be finite";
}

static weft_action change(weft_part_kind kind, float seconds, float x, float y, float z)
{
    return single((weft_action_part){(uint8_t)kind, .seconds = seconds, .as.values = {x, y, z}},
                  mistake_in(x, y, z));
}

weft_action weft_move_to(weft_vec2 position, float seconds)
{
    return change(WEFT_PART_MOVE_TO, seconds, position.x, position.y, 0);
}

weft_action weft_move_by(weft_vec2 offset, float seconds)
{
    return change(WEFT_PART_MOVE_BY, seconds, offset.x, offset.y, 0);
}

weft_action weft_jump_by(weft_vec2 offset, float height, float seconds)
{
    return change(WEFT_PART_MOVE_BY, seconds, offset.x, offset.y, height);
}

weft_action weft_rotate_to(float degrees, float seconds)
{
    return change(WEFT_PART_ROTATE_TO, seconds, degrees, 0, 0);
}

weft_action weft_rotate_by(float degrees, float seconds)
{
    return change(WEFT_PART_ROTATE_BY, seconds, degrees, 0, 0);
}

weft_action weft_scale_to(weft_vec2 scale, float seconds)
{
    return change(WEFT_PART_SCALE_TO, seconds, scale.x, scale.y, 0);
}

weft_action weft_scale_by(weft_vec2 factor, float seconds)
{
    return change(WEFT_PART_SCALE_BY, seconds, factor.x, factor.y, 0);
}

weft_action weft_fade_to(float opacity, float seconds)
{
    return change(WEFT_PART_FADE_TO, seconds, opacity, 0, 0);
}

weft_action weft_tint_to(weft_color color, float seconds)
{
    return single((weft_action_part){WEFT_PART_TINT_TO, .seconds = seconds,
                                     .as.values = {color.r, color.g, color.b, color.a}},
                  NULL);
}

weft_action weft_move_along(const weft_vec2 *points, size_t count, float seconds)
{
    return single((weft_action_part){WEFT_PART_FOLLOW, .seconds = seconds, .as.point_count = count,
                                     .with.source = points},
                  points && count >= 2 && count <= MAX_POINTS
                      ? NULL
                      : "weft_move_along() takes from 2 to 4096 points");
}

weft_action weft_play_frames(weft_sheet sheet, const char *name, float seconds)
{
    return single((weft_action_part){WEFT_PART_FRAMES, .seconds = seconds, .as.sheet = sheet,
                                     .with.source = name ? name : ""},
                  NULL);
}

weft_action weft_tween(float *value, float to, float seconds)
{
    return single((weft_action_part){WEFT_PART_TWEEN, .seconds = seconds, .as.values = {to},
                                     .with.context = value},
                  value ? mistake_in(to, 0, 0) : "weft_tween() needs the address of a float");
}

weft_action weft_tween_with(weft_tween_fn set, void *context, float from, float to, float seconds)
{
    return single((weft_action_part){WEFT_PART_TWEEN_WITH, .seconds = seconds,
                                     .as.tween = {{from, to}, set}, .with.context = context},
                  set ? mistake_in(from, to, 0) : "weft_tween_with() needs a function");
}

weft_action weft_wait(float seconds)
{
    return change(WEFT_PART_WAIT, seconds, 0, 0, 0);
}

weft_action weft_call(weft_call_fn function, void *context)
{
    return single((weft_action_part){WEFT_PART_CALL, .as.call = function, .with.context = context},
                  function ? NULL : "a call or a timer needs a function");
}

weft_action weft_show(void)
{
    return change(WEFT_PART_SHOW, 0, 0, 0, 0);
}

weft_action weft_hide(void)
{
    return change(WEFT_PART_HIDE, 0, 0, 0, 0);
}

weft_action weft_destroy_self(void)
{
    return change(WEFT_PART_DESTROY, 0, 0, 0, 0);
}
