/* Real time. */
#ifndef ENGINE_PLATFORM_CLOCK_H
#define ENGINE_PLATFORM_CLOCK_H

/* Seconds on a clock that never steps back. */
double weft_clock(void);
void weft_sleep(double seconds);

#endif
