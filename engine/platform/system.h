/* What differs between systems, apart from the window. system.c and window.c serve a desktop, and
 * the files of the same names in web/ serve a browser. */
#ifndef ENGINE_PLATFORM_SYSTEM_H
#define ENGINE_PLATFORM_SYSTEM_H

#include <weft/engine.h>

/* How many frames of sound are mixed at a time. */
extern const int weft_audio_buffer_frames;

/* Calls `frame` until it returns false. In a browser this never returns: when the loop ends, it
 * destroys the engine and exits. */
void weft_main_loop(weft_engine engine, bool (*frame)(weft_engine engine));

/* Waits a little in a frame that draws nothing, so that a suspended game uses no CPU time. */
void weft_idle(void);

#endif
