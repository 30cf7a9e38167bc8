/* The browser, as browser.js presents it to C. SDL supplies input, sound and the canvas's size.
 * Weft makes the WebGL contexts and schedules the frames itself, because SDL has only one context,
 * cannot restore it, and runs no code when the page is hidden. */
#ifndef ENGINE_PLATFORM_WEB_BROWSER_H
#define ENGINE_PLATFORM_WEB_BROWSER_H

#include <stdbool.h>

typedef struct weft_webgl weft_webgl;

/* A context of the page's canvas, or else of a new canvas that is never shown. NULL on failure. */
weft_webgl *weft_webgl_create(bool is_on_page);
void weft_webgl_destroy(weft_webgl *context);
void weft_webgl_make_current(weft_webgl *context);
bool weft_webgl_is_lost(weft_webgl *context);

/* Whether the browser has restored the context since the last call. */
bool weft_webgl_take_restoration(weft_webgl *context);

bool weft_page_is_hidden(void);
bool weft_page_is_fullscreen(void);

/* False if the page may not go full screen. A request waits for the player's next gesture. */
bool weft_page_set_fullscreen(bool on);

/* The canvas keeps this shape within the page. With zeros it fills the page. */
void weft_page_set_aspect(int width, int height);

/* Downloads one of the program's files, or shows it in a frame that covers the page. */
void weft_page_open_file(const char *path, bool is_shown);

/* Abandons the C call stack, whose memory stays valid, and calls `frame` in each animation frame
 * until the program exits. Hiding the page, which stops animation frames, causes one more call. */
_Noreturn void weft_page_run(void (*frame)(void));

/* Returns at the next such frame, in a program that was linked with Asyncify. Within
 * weft_page_run() it returns at once. */
void weft_page_await_frame(void);

/* From Emscripten's library. */
void *emscripten_webgl_get_proc_address(const char *name);

#endif
