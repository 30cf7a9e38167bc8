/* The loop that runs on every platform. */
#include "director.h"

#include "engine/platform/system.h"

bool weft_director_run(weft_engine engine)
{
    const weft_core *core = weft_core_of(engine);
    if (!core)
        return false;
    if (core->callback_depth)
        return weft_fail(WEFT_ERROR_STATE, "the director cannot run inside a callback");
    weft_main_loop(engine, weft_director_frame);
    return core->window.closed;
}
