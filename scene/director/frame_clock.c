/* Smooths the measured time between frames, and locks it to the fixed step. */
#include "frame_clock.h"

#include <math.h>

enum {
    MAX_SAMPLES = 512,
    IRREGULAR_FRAME = 4,
    MAX_IRREGULARITY = 3 * IRREGULAR_FRAME, /* at which the period is estimated anew */
    MAX_STEPS_PER_FRAME = 16,
    MAX_FRAMES_PER_STEP = 8,
    CORRECTION_FRAMES = 32 /* over which the timing error is spread */
};

/* How far the period may be from the one that it is locked to, as a fraction of it. The two differ
 * so that a display near the limit does not switch back and forth. */
static const double lock_tolerance = 0.002, unlock_tolerance = 0.003;

/* In seconds: the error that is expected of a sum of measurements, however many they are. */
static const double expected_jitter = 0.003;

static void estimate_period(weft_frame_clock *clock, double measured)
{
    if (!clock->samples || clock->irregularity >= MAX_IRREGULARITY) {
        clock->period = measured;
        clock->samples = 1;
        clock->irregularity = 0;
        clock->is_locked = true; /* until the samples say otherwise */
    } else if (measured < 1.5 * clock->period) {
        clock->samples += clock->samples < MAX_SAMPLES;
        clock->period += (measured - clock->period) / clock->samples;
    }
}

/* The multiple or fraction of the fixed step that the period is close to, or 0. */
static double locked_period(const weft_frame_clock *clock)
{
    double period = clock->period, step = clock->fixed_step;
    if (period > step * (MAX_STEPS_PER_FRAME + 0.5) || step > period * (MAX_FRAMES_PER_STEP + 0.5))
        return 0;
    double nearest = period > step ? step * round(period / step) : step / round(step / period);
    double allowed = clock->is_locked
                         ? nearest * unlock_tolerance + expected_jitter / clock->samples
                         : nearest * lock_tolerance - expected_jitter / MAX_SAMPLES;
    return fabs(period - nearest) <= allowed ? nearest : 0;
}

double weft_frame_clock_advance(weft_frame_clock *clock, double measured)
{
    if (measured <= 0)
        return 0;
    estimate_period(clock, measured);
    double locked = locked_period(clock);
    clock->is_locked = locked > 0;
    clock->owed += measured;

    double period = clock->is_locked ? locked : clock->period;
    double periods = round(clock->owed / period), seconds = periods * period;
    double error = clock->owed - seconds;
    bool is_on_time = periods >= 1 && fabs(error) <= period / 3;
    if (!is_on_time || periods > 1)
        clock->irregularity += IRREGULAR_FRAME;
    else
        clock->irregularity -= clock->irregularity > 0;

    if (!is_on_time)
        seconds = fmax(clock->owed, 0);
    else if (!clock->is_locked)
        seconds += error / CORRECTION_FRAMES;
    else /* The game runs at the display's rate, so their small difference is dropped. */
        clock->owed -= copysign(fmin(fabs(error), 2 * unlock_tolerance * seconds), error);
    clock->owed -= seconds;
    return seconds;
}
