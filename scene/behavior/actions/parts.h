/* An action is a tree of parts, laid out flat: each is followed by those inside it, and its span
 * counts them all. */
#ifndef SCENE_BEHAVIOR_ACTIONS_PARTS_H
#define SCENE_BEHAVIOR_ACTIONS_PARTS_H

#include <weft/actions.h>

typedef enum weft_part_kind {
    WEFT_PART_SEQUENCE,
    WEFT_PART_TOGETHER,
    WEFT_PART_REPEAT,

    /* These only mark time, or act at one moment. */
    WEFT_PART_WAIT,
    WEFT_PART_CALL,
    WEFT_PART_SHOW,
    WEFT_PART_HIDE,
    WEFT_PART_DESTROY,

    /* The rest change something in every step. */
    WEFT_PART_MOVE_TO,
    WEFT_PART_MOVE_BY, /* a jump has a height as its third value */
    WEFT_PART_ROTATE_TO,
    WEFT_PART_ROTATE_BY,
    WEFT_PART_SCALE_TO,
    WEFT_PART_SCALE_BY,
    WEFT_PART_FADE_TO,
    WEFT_PART_TINT_TO,
    WEFT_PART_TWEEN,
    WEFT_PART_TWEEN_WITH,
    WEFT_PART_FOLLOW,
    WEFT_PART_FRAMES
} weft_part_kind;

/* Of a cycle without end, or a fixed step. Anything shorter could stall a frame. */
#define WEFT_SHORTEST_PERIOD 0.0001f

enum {
    WEFT_MAX_CYCLES = 1 << 20 /* that one step catches up on; it drops the time beyond */
};

/* Durations and steps come as floats, so a step that should land on a boundary can fall just short.
 */
#define WEFT_TIME_ROUNDING (1 + 4e-7)

/* The span of the whole, which is 0 if it does nothing. */
static inline unsigned weft_action_size(const weft_action *action)
{
    return action->parts[0].span;
}

#endif
