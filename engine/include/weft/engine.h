/* The engine holds a GL context and the window or framebuffer that it draws to, and owns every
 * object that is created from it. Several engines can exist at once. Use each from one thread only,
 * and create and destroy them on the main thread. */
#ifndef WEFT_ENGINE_H
#define WEFT_ENGINE_H

#include <weft/geometry.h>

typedef struct weft_engine {
    uint64_t id;
} weft_engine;

typedef void *(*weft_gl_loader_fn)(const char *name);

typedef struct weft_engine_desc {
    const char *title; /* of the window; default "Weft" */
    int width, height; /* in points for a window, and otherwise in pixels; default 640 x 360 */
    bool headless;     /* draws off screen; needs no display */
    bool gles;         /* uses GLES 3.0 instead of GL 3.3 core */
    bool no_vsync;     /* draws frames as fast as it can */

    /* Set this to draw in a GL context that you own, which must be current in every call to Weft.
     * docs/renderer.md lists the GL state that Weft changes. */
    weft_gl_loader_fn gl_loader;
    uint32_t framebuffer; /* with gl_loader: where to draw; 0 is the window */

    /* Called with each path just before Weft looks for it on disk, whether or not the file exists.
     * These are the files to watch for hot reloading. It must not call Weft. */
    void (*on_file)(const char *path, void *context);
    void *on_file_context;

    bool fullscreen;
    bool fixed_size; /* the user cannot resize the window */
    /* A window uses every pixel of a high-density (HiDPI) display, so the engine's size in pixels
     * may be greater than `width` and `height`. A scene appears at the same size. A negative value
     * asks for one pixel per point instead, which is faster to fill and less sharp. */
    int high_density;

    /* A headless engine draws on Mesa's software device if there is one, even beside a GPU, as it
     * also does under LIBGL_ALWAYS_SOFTWARE=1. Engines that exist at once share the first's device.
     */
    bool software;
} weft_engine_desc;

/* Opens a window, unless `headless` or `gl_loader` is set. */
WEFT_API weft_engine weft_engine_create(const weft_engine_desc *desc);

/* Frees the engine and everything that it owns. Fails inside one of the engine's callbacks. */
WEFT_API bool weft_engine_destroy(weft_engine engine);

/* Returns the size in pixels, which changes when the user resizes the window. */
WEFT_API weft_vec2 weft_engine_size(weft_engine engine);

/* Sets the size in pixels, from the next frame on. If you own the GL context, call this whenever
 * the size of your framebuffer changes. */
WEFT_API bool weft_engine_resize(weft_engine engine, int width, int height);

/* Returns the number of pixels per window point. It is 1 unless the window is on a high-density
 * display. The setter is for an engine that has no window of its own: if you own the GL context,
 * call it with weft_engine_resize(). It takes a value from 0.25 to 16. */
WEFT_API float weft_engine_density(weft_engine engine);
WEFT_API bool weft_engine_set_density(weft_engine engine, float density);

/* Makes the window cover the display, without changing the display mode. The engine's size changes
 * in a later poll. An engine that has no window of its own only stores the setting. The getter also
 * follows the window manager's own full-screen command. */
WEFT_API bool weft_engine_set_fullscreen(weft_engine engine, bool fullscreen);
WEFT_API bool weft_engine_fullscreen(weft_engine engine);

/* Sets whether weft_engine_present() waits for the display's refresh. Fails if the driver does not
 * allow the change. The getter returns whether vsync really works. Where it is wanted and does not
 * work, presenting sleeps instead, so that frames still come at the display's rate. An engine that
 * has no window of its own never waits. */
WEFT_API bool weft_engine_set_vsync(weft_engine engine, bool vsync);
WEFT_API bool weft_engine_vsync(weft_engine engine);

/* Handles the window's events. Returns false once the window has been closed or weft_engine_quit()
 * has been called.
 *
 * If the engine has no scene, this also updates input, sound and preloading, which is otherwise the
 * director's job, so call it once per frame. The time step is the time since the last poll, up to
 * 0.25 seconds, or always 1/60 of a second in a headless engine. */
WEFT_API bool weft_engine_poll(weft_engine engine);

/* Makes weft_engine_poll() return false from now on, which ends the main loop. */
WEFT_API bool weft_engine_quit(weft_engine engine);

/* Shows the frame just drawn in the engine's window, if it has one. */
WEFT_API bool weft_engine_present(weft_engine engine);

/* Looks up a GL function of the engine's context, for custom commands. */
WEFT_API void *weft_engine_gl_function(weft_engine engine, const char *name);

/* Mounts a copy of `bytes` as the file at `path`. The engine looks among its mounted files before
 * it looks on disk, so this is how to load textures, shaders, sheets and scenes from memory,
 * together with the files that they refer to. */
WEFT_API bool weft_engine_mount(weft_engine engine, const char *path, const void *bytes,
                                size_t size);

#endif
