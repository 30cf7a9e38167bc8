/* The engine: a GL context, where it draws, and the owner of all that is made in it. Engines can
 * coexist. Use each from one thread, and create and destroy them on the main thread. */
#ifndef WEFT_ENGINE_H
#define WEFT_ENGINE_H

#include <weft/geometry.h>

typedef struct weft_engine {
    uint64_t id;
} weft_engine;

typedef void *(*weft_gl_loader_fn)(const char *name);

typedef struct weft_engine_desc {
    const char *title; /* of the window; default "Weft" */
    int width, height; /* in pixels; default 640 x 360 */
    bool headless;     /* draws off screen; needs no display */
    bool gles;         /* GLES 3.0 in place of GL 3.3 core */
    bool no_vsync;

    /* Set this to draw in a GL context that you own, which must be current in every call to Weft.
     * docs/renderer.md lists the GL state that Weft changes. */
    weft_gl_loader_fn gl_loader;
    uint32_t framebuffer; /* with gl_loader: where to draw; 0 is the window */

    /* Hears of each path just before a loader seeks it on the disk, found or not: these are the
     * files to watch for reloading. It must not call Weft. */
    void (*on_file)(const char *path, void *context);
    void *on_file_context;

    bool fullscreen;
    bool fixed_size; /* the user cannot resize the window */
    /* Uses every pixel of a high-density display. `width` and `height` are then in points, and the
     * engine's size may be greater. A scene keeps its size on the display. */
    bool high_density;
} weft_engine_desc;

/* Opens a window, unless `headless` or `gl_loader` is set. */
WEFT_API weft_engine weft_engine_create(const weft_engine_desc *desc);

/* Frees the engine and all that it owns. Fails inside one of its callbacks. */
WEFT_API bool weft_engine_destroy(weft_engine engine);

/* In pixels. A window's size follows the user's resizing. */
WEFT_API weft_vec2 weft_engine_size(weft_engine engine);

/* Takes effect with the next frame. In your own context, call it when your framebuffer's size
 * changes. */
WEFT_API bool weft_engine_resize(weft_engine engine, int width, int height);

/* Pixels to a point of the window: 1, unless `high_density` is set and the display is. */
WEFT_API float weft_engine_density(weft_engine engine);

/* Covers the display, in the mode that it has. The size follows with a later poll. With no window
 * of its own, the engine only remembers the choice. */
WEFT_API bool weft_engine_set_fullscreen(weft_engine engine, bool fullscreen);
WEFT_API bool weft_engine_fullscreen(weft_engine engine);

/* Whether presenting waits for the display. Fails if the driver offers no choice. With no window of
 * its own, the engine never waits. */
WEFT_API bool weft_engine_set_vsync(weft_engine engine, bool vsync);
WEFT_API bool weft_engine_vsync(weft_engine engine);

/* Handles the window's events. False once it was closed or weft_engine_quit() was called. */
WEFT_API bool weft_engine_poll(weft_engine engine);

WEFT_API bool weft_engine_quit(weft_engine engine);

/* Shows the frame just drawn in the engine's window, if it has one. */
WEFT_API bool weft_engine_present(weft_engine engine);

/* Looks up a GL function of the engine's context, for custom commands. */
WEFT_API void *weft_engine_gl_function(weft_engine engine, const char *name);

/* Makes `bytes` the contents of `path` for every loader of this engine, ahead of the disk. This is
 * how textures, shaders, sheets and scenes load from memory, with the files that they name. */
WEFT_API bool weft_engine_mount(weft_engine engine, const char *path, const void *bytes,
                                size_t size);

#endif
