/* A desktop system, where the program owns its loop. */
#include "system.h"

#include "clock.h"

const int weft_audio_buffer_frames = 512; /* 12 ms */

void weft_main_loop(weft_engine engine, bool (*frame)(weft_engine engine))
{
    while (frame(engine))
        continue;
}

void weft_idle(void)
{
    weft_sleep(0.05);
}
