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

/* In seconds. The allowance for rounding, and the angle of a spinning node, both grow with a run's
 * age, and would show as uneven motion. From this age on, they are kept small. Recordings depend on
 * the exact arithmetic of younger runs. */
#define WEFT_OLD_RUN_AGE 3600.0

#endif
