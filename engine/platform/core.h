/* The core is the object behind a weft_engine handle. It owns the window and GL context, the input
 * state, the mounted files and the services. The renderer and the scene are created on first use by
 * the layers above. The core knows them only as opaque pointers, with a function to destroy each,
 * so a program that uses neither creates neither. */
#ifndef ENGINE_PLATFORM_CORE_H
#define ENGINE_PLATFORM_CORE_H

#include "clock.h"
#include "devices.h"
#include "engine/base/mounts.h"
#include "engine/base/services.h"
#include "window.h"

typedef enum weft_surface {
    WEFT_SURFACE_WINDOW,
    WEFT_SURFACE_HEADLESS,
    WEFT_SURFACE_BORROWED /* the caller's context and framebuffer */
} weft_surface;

typedef struct weft_core {
    weft_engine handle;
    weft_engine_slot *slot;
    weft_surface surface;
    weft_window window;
    weft_gl_loader_fn gl_loader;
    uint32_t framebuffer; /* of a borrowed surface */
    int width, height;
    float density; /* pixels per window point */
    weft_mounts mounts;
    weft_watches watches;
    weft_services services;
    double last_poll; /* weft_clock() at the last poll with no scene, or 0 */
    weft_devices devices;
    weft_input input;
    uint32_t callback_depth; /* the number of user callbacks now running */

    /* Set by the layers above when they attach. */
    void (*destroy_scene)(struct weft_scene *scene);
    void (*destroy_renderer)(struct weft_renderer *renderer);
} weft_core;

/* NULL after reporting a bad handle. */
weft_core *weft_core_of(weft_engine engine);

#endif
