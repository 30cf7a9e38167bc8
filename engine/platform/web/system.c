/* A browser, which owns the loop. */
#include "engine/platform/system.h"

#include "browser.h"
#include "engine/platform/core.h"

#include <stdlib.h>

/* Sound is mixed between frames, on the same thread, so a buffer has to outlast a slow frame. */
const int weft_audio_buffer_frames = 2048;
const bool weft_system_is_browser = true;

static weft_engine running;
static bool (*run_frame)(weft_engine engine);

static void run_frame_or_exit(void)
{
    if (run_frame(running))
        return;
    bool has_failed = !weft_core_of(running)->window.closed;
    weft_engine_destroy(running);
    exit(has_failed);
}

void weft_main_loop(weft_engine engine, bool (*frame)(weft_engine engine))
{
    running = engine;
    run_frame = frame;
    weft_page_run(run_frame_or_exit);
}

void weft_idle(void)
{
    weft_page_await_frame();
}

void weft_system_offer_file(const char *path)
{
    weft_page_open_file(path, false);
}

void weft_system_show_page(const char *path)
{
    weft_page_open_file(path, true);
}
