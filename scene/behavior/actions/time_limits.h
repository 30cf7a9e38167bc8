/* The limits and the tolerance that actions and fixed updates share. */
#ifndef SCENE_BEHAVIOR_ACTIONS_TIME_LIMITS_H
#define SCENE_BEHAVIOR_ACTIONS_TIME_LIMITS_H

/* The shortest endless cycle or fixed step, in seconds. Anything shorter could stall a frame. */
#define WEFT_SHORTEST_PERIOD 0.0001f

enum {
    WEFT_MAX_CYCLES = 1 << 20 /* that one step catches up on; it drops the time beyond */
};

/* Durations and steps come as floats, so a step that should land on a boundary can fall just short
 * of it. Elapsed time is multiplied by this before it is compared. */
#define WEFT_TIME_ROUNDING (1 + 4e-7)

#endif
