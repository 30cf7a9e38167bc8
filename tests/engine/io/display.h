/* For tests that open a window beside their headless engine. */
#ifndef WEFT_TEST_DISPLAY_H
#define WEFT_TEST_DISPLAY_H

#include "support.h"

/* The first engine chooses the video driver, which lasts while any engine does. */
static inline bool keep_display_if_asked(void)
{
    if (!getenv("WEFT_TEST_WINDOW"))
        return true;
    weft_engine window = weft_engine_create(NULL);
    return weft_engine_create(&(weft_engine_desc){.headless = true}).id &&
           weft_engine_destroy(window);
}

#endif
