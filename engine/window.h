/* An SDL window with its GL context. A headless engine has one too, which is never shown. */
#ifndef WEFT_WINDOW_H
#define WEFT_WINDOW_H

#include <weft/engine.h>

typedef struct weft_window {
    struct SDL_Window *handle;
    void *context;

    bool closed, fullscreen;
    uint32_t function_keys; /* bit n is set when Fn is pressed; its reader clears it */
} weft_window;

bool weft_window_open(weft_window *window, const weft_engine_desc *desc);
void weft_window_close(weft_window *window);

void weft_window_make_current(const weft_window *window);
void weft_window_swap(const weft_window *window);
bool weft_window_set_fullscreen(const weft_window *window, bool on);
bool weft_window_set_vsync(const weft_window *window, bool on);

/* In points. */
void weft_window_resize(const weft_window *window, float width, float height);

/* Finds its size in pixels, and gives the pixels to a point. */
float weft_window_measure(const weft_window *window, int *width, int *height);

void *weft_window_gl_function(const char *name);

#endif
