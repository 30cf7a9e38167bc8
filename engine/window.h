/* An SDL window with its GL context. A headless engine has one too, which is never shown. */
#ifndef WEFT_WINDOW_H
#define WEFT_WINDOW_H

#include <weft/engine.h>

typedef struct weft_window {
    struct SDL_Window *handle;
    void *context;
    bool closed;
    uint32_t function_keys; /* bit n is set when Fn is pressed; its reader clears it */
} weft_window;

/* `window` must not move while it is open. */
bool weft_window_open(weft_window *window, const weft_engine_desc *desc);
void weft_window_close(weft_window *window);

void weft_window_make_current(const weft_window *window);
void weft_window_swap(const weft_window *window);
void weft_window_resize(const weft_window *window, int width, int height);
void weft_window_size(const weft_window *window, int *width, int *height);

/* Hands the waiting events to the windows that they belong to. */
void weft_windows_poll(weft_window *caller);

void *weft_window_gl_function(const char *name);

#endif
