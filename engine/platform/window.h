/* An SDL window with its GL context. A headless engine has one too, which is never shown. */
#ifndef ENGINE_PLATFORM_WINDOW_H
#define ENGINE_PLATFORM_WINDOW_H

#include "pacing.h"

#include <weft/engine.h>

typedef struct weft_window {
    struct SDL_Window *handle;
    void *context;
    weft_pacer pacer;

    bool gles, fullscreen, closed;
    bool context_lost;      /* cleared by the code that recreates the context */
    bool backgrounded;      /* minimised, or in the background */
    bool suspended;         /* backgrounded or of zero size at the last poll */
    uint32_t function_keys; /* bit n is set when key Fn is pressed; the reader clears it */
} weft_window;

bool weft_window_open(weft_window *window, const weft_engine_desc *desc);
void weft_window_close(weft_window *window);

/* Deletes the context, and creates a new one with the same attributes. */
bool weft_window_recreate_context(weft_window *window);

/* Whether the context is lost and cannot be recreated yet, which happens only in a browser. The
 * window is suspended until it can, and `context_lost` is then set. */
bool weft_window_awaits_context(const weft_window *window);

void weft_window_make_current(const weft_window *window);

/* Swaps the buffers unless the window is suspended, and paces the frame. */
void weft_window_present(weft_window *window);

bool weft_window_set_fullscreen(const weft_window *window, bool on);
bool weft_window_set_vsync(weft_window *window, bool on);

/* Call it when SDL reports a change to the window. It reads the state that has no event of its own.
 */
void weft_window_follow_changes(weft_window *window);

/* The size is in points, not pixels. */
void weft_window_resize(const weft_window *window, float width, float height);

/* Updates `suspended`. Unless the window is suspended, also stores its size in pixels and its
 * pixels per point. */
void weft_window_measure(weft_window *window, int *width, int *height, float *density);

void *weft_window_gl_function(const char *name);

#endif
