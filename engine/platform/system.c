/* A desktop system, where the program owns its loop. */
#include "system.h"

#include "clock.h"

const int weft_audio_buffer_frames = 512; /* 12 ms */
const bool weft_system_is_browser = false;

void weft_main_loop(weft_engine engine, bool (*frame)(weft_engine engine))
{
    while (frame(engine))
        continue;
}

void weft_idle(void)
{
    weft_sleep(0.05);
}

void weft_system_offer_file(const char *path)
{
    (void)path;
}

void weft_system_show_page(const char *path)
{
    (void)path;
}
