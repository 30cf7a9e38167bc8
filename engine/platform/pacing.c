/* Detects that vsync does not work, and sleeps in its place. */
#include "pacing.h"

#include "clock.h"

#include <math.h>

enum {
    MAX_EARLY_FRAMES = 10, /* more than a swap chain can queue without waiting */
    USUAL_REFRESH_RATE = 60,
    HIGHEST_REFRESH_RATE = 500
};

bool weft_pacer_has_vsync(const weft_pacer *pacer)
{
    return pacer->has_swap_interval && pacer->early_frames < MAX_EARLY_FRAMES;
}

void weft_pacer_end_frame(weft_pacer *pacer)
{
    double now = weft_clock();
    int rate = pacer->refresh_rate;
    if (weft_pacer_has_vsync(pacer)) {
        bool is_early = now - pacer->last_frame < 0.8 / (rate ? rate : HIGHEST_REFRESH_RATE);
        pacer->early_frames = is_early ? pacer->early_frames + 1 : 0;
        pacer->last_frame = now;
    } else if (pacer->wants_vsync) {
        /* Counting from the last deadline keeps the errors of the sleeps from adding up. */
        pacer->last_frame = fmax(pacer->last_frame + 1.0 / (rate ? rate : USUAL_REFRESH_RATE), now);
        weft_sleep(pacer->last_frame - now);
    }
}
