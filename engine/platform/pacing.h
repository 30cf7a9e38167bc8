/* Frame pacing for a window whose vsync does not work. A driver may refuse vsync, or accept it and
 * then not wait, as many do for a covered window or when the user has forced it off. The first case
 * is known from the swap interval, and the second from frames that keep coming faster than the
 * display refreshes. In both, a timer takes the place of the display. */
#ifndef ENGINE_PLATFORM_PACING_H
#define ENGINE_PLATFORM_PACING_H

#include <stdbool.h>

typedef struct weft_pacer {
    bool wants_vsync;
    bool has_swap_interval; /* the driver says that vsync is on */
    int refresh_rate;       /* of the window's display, in Hz; 0 if it is unknown */
    int early_frames;       /* how many in a row came too soon for vsync to be working */
    double last_frame;      /* the weft_clock() time at which the last frame was due to end */
} weft_pacer;

bool weft_pacer_has_vsync(const weft_pacer *pacer);

/* Call it after each swap. It sleeps only if vsync is wanted and does not work. */
void weft_pacer_end_frame(weft_pacer *pacer);

#endif
