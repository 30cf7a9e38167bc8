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

/* A browser keeps a program's files in memory, where the user cannot reach them. There these
 * download a file, and show an HTML file over the canvas. On a desktop they do nothing. */
void weft_system_offer_file(const char *path);
void weft_system_show_page(const char *path);

/* A browser has no terminal, whatever isatty() says, and no command line. */
extern const bool weft_system_is_browser;

#endif
