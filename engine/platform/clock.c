/* Real time, through SDL. */
#include "clock.h"

#include <SDL.h>

double weft_clock(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void weft_sleep(double seconds)
{
    SDL_Delay((Uint32)(seconds * 1000));
}
