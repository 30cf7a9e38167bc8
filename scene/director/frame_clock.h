/* Turns the measured time between frames into the time that each frame is given.
 *
 * A display shows frames at even intervals, but the moments at which a program reads the clock
 * jitter around them. So the frame clock estimates the refresh period, gives each frame a whole
 * number of periods, and carries the difference from the real clock over to later frames. A period
 * that is almost a multiple or a simple fraction of the fixed step is locked to exactly that.
 *
 * All of this happens before an update is recorded, so a replay does not depend on it. */
#ifndef SCENE_DIRECTOR_FRAME_CLOCK_H
#define SCENE_DIRECTOR_FRAME_CLOCK_H

#include <stdbool.h>

/* All zeros has seen no frames. Times are in seconds. */
typedef struct weft_frame_clock {
    double fixed_step; /* 0 if the scene has none */
    double period;     /* a moving average */
    int samples;       /* that the average is over */
    int irregularity;  /* rises with each frame that does not take one period, and else falls */
    bool is_locked;    /* to the fixed step */
    double owed;       /* time that has passed but has not been given to a frame; may be negative */
} weft_frame_clock;

double weft_frame_clock_advance(weft_frame_clock *clock, double measured);

#endif
