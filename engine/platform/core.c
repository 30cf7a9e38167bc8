/* Creates, polls and destroys engines, and implements the rest of weft/engine.h. */
#include "core.h"

#include "engine/base/failure.h"
#include "engine/base/size_limits.h"
#include "engine/math/affine.h"

weft_core *weft_core_of(weft_engine engine)
{
    weft_core *core = weft_id_slot(engine.id)->core;
    if (core && core->handle.id == engine.id)
        return core;
    weft_report_handle(engine.id, "engine");
    return NULL;
}

static weft_engine_slot *find_free_slot(void)
{
    for (int i = 0; i < WEFT_MAX_ENGINES; i++) {
        if (!weft_process.engines[i].core)
            return &weft_process.engines[i];
    }
    weft_report(WEFT_ERROR_LIMIT, "%d engines exist already; destroy one", WEFT_MAX_ENGINES);
    return NULL;
}

static bool open_surface(weft_core *core, const weft_engine_desc *desc)
{
    core->width = desc->width;
    core->height = desc->height;
    core->density = 1;
    core->window.fullscreen = desc->fullscreen;
    if (desc->gl_loader) {
        core->surface = WEFT_SURFACE_BORROWED;
        core->gl_loader = desc->gl_loader;
        core->framebuffer = desc->framebuffer;
        return true;
    }
    core->surface = desc->headless ? WEFT_SURFACE_HEADLESS : WEFT_SURFACE_WINDOW;
    core->gl_loader = weft_window_gl_function;
    if (!weft_window_open(&core->window, desc))
        return false;
    if (!desc->headless) {
        weft_window_measure(&core->window, &core->width, &core->height, &core->density);
        weft_pads_open(core);
        weft_text_input_open();
    }
    return true;
}

weft_engine weft_engine_create(const weft_engine_desc *desc)
{
    weft_engine_desc resolved = desc ? *desc : (weft_engine_desc){0};
    resolved.width = resolved.width ? resolved.width : 640;
    resolved.height = resolved.height ? resolved.height : 360;

    weft_engine_slot *slot =
        weft_check_image_size(resolved.width, resolved.height) ? find_free_slot() : NULL;
    weft_core *core = slot ? weft_allocate(1, sizeof *core) : NULL;
    if (!core || !open_surface(core, &resolved)) {
        weft_free(core);
        return (weft_engine){0};
    }
    core->slot = slot;
    core->mounts.watches = &core->watches;
    core->mounts.on_file = resolved.on_file;
    core->mounts.on_file_context = resolved.on_file_context;
    core->handle.id = weft_id_make(slot, 0, weft_next_generation(slot));
    core->services = (weft_services){core->handle, slot, &core->mounts,
                                     .is_headless = core->surface == WEFT_SURFACE_HEADLESS};
    slot->core = core;
    slot->services = &core->services;
    return core->handle;
}

bool weft_engine_destroy(weft_engine engine)
{
    weft_core *core = weft_core_of(engine);
    if (!core)
        return false;
    if (core->callback_depth)
        return weft_fail(WEFT_ERROR_STATE, "an engine cannot be destroyed inside its own callback; "
                                           "call weft_engine_quit() there");
    weft_engine_slot *slot = core->slot;
    if (slot->scene)
        core->destroy_scene(slot->scene);
    weft_services_release(&core->services);
    if (slot->renderer)
        core->destroy_renderer(slot->renderer);
    weft_pads_close(core);
    weft_input_clear(&core->input);
    if (core->surface != WEFT_SURFACE_BORROWED)
        weft_window_close(&core->window);
    weft_mounts_free(&core->mounts);
    weft_free(core);
    *slot = (weft_engine_slot){.last_generation = slot->last_generation};
    return true;
}

weft_vec2 weft_engine_size(weft_engine engine)
{
    const weft_core *core = weft_core_of(engine);
    return core ? (weft_vec2){(float)core->width, (float)core->height} : (weft_vec2){0};
}

bool weft_engine_resize(weft_engine engine, int width, int height)
{
    weft_core *core = weft_core_of(engine);
    if (!core || !weft_check_image_size(width, height))
        return false;
    if (core->surface == WEFT_SURFACE_WINDOW)
        weft_window_resize(&core->window, (float)width / core->density,
                           (float)height / core->density);
    core->width = width;
    core->height = height;
    return true;
}

float weft_engine_density(weft_engine engine)
{
    const weft_core *core = weft_core_of(engine);
    return core ? core->density : 0;
}

bool weft_engine_set_density(weft_engine engine, float density)
{
    weft_core *core = weft_core_of(engine);
    if (!core)
        return false;
    if (core->surface == WEFT_SURFACE_WINDOW)
        return weft_fail(WEFT_ERROR_STATE, "a window takes its density from its display");
    if (!(density >= 0.25f && density <= 16))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a density must be from 0.25 to 16, not %g",
                         (double)density);
    core->density = density;
    return true;
}

bool weft_engine_set_fullscreen(weft_engine engine, bool fullscreen)
{
    weft_core *core = weft_core_of(engine);
    if (!core || (core->surface == WEFT_SURFACE_WINDOW &&
                  !weft_window_set_fullscreen(&core->window, fullscreen)))
        return false;
    core->window.fullscreen = fullscreen;
    return true;
}

bool weft_engine_fullscreen(weft_engine engine)
{
    const weft_core *core = weft_core_of(engine);
    return core && core->window.fullscreen;
}

bool weft_engine_set_vsync(weft_engine engine, bool vsync)
{
    weft_core *core = weft_core_of(engine);
    return core &&
           (core->surface != WEFT_SURFACE_WINDOW || weft_window_set_vsync(&core->window, vsync));
}

bool weft_engine_vsync(weft_engine engine)
{
    const weft_core *core = weft_core_of(engine);
    return core && core->surface == WEFT_SURFACE_WINDOW &&
           weft_pacer_has_vsync(&core->window.pacer);
}

/* The same step as the director's: fixed when headless, and otherwise the time since the last poll,
 * limited so that a stall does not skip a fade. */
static float poll_time_step(weft_core *core)
{
    const double max_step = 0.25;
    if (core->surface == WEFT_SURFACE_HEADLESS)
        return 1.0f / 60;
    double now = weft_clock(), seconds = core->last_poll != 0 ? now - core->last_poll : 0;
    core->last_poll = now;
    return (float)fmin(seconds, max_step);
}

bool weft_engine_poll(weft_engine engine)
{
    weft_core *core = weft_core_of(engine);
    if (!core)
        return false;
    if (core->surface == WEFT_SURFACE_WINDOW) {
        bool was_suspended = core->window.suspended;
        weft_text_input_update(core);
        weft_devices_poll(core);
        weft_window_measure(&core->window, &core->width, &core->height, &core->density);
        /* The director does this again, for what the game's listeners then change. */
        if (core->window.suspended && !was_suspended)
            weft_services_suspend(&core->services);
    }
    /* With a scene, the director does both in each update. */
    if (!core->slot->scene) {
        weft_input_advance(&core->input, WEFT_IDENTITY, NULL, NULL);
        weft_services_update(&core->services, poll_time_step(core));
    }
    return !core->window.closed;
}

bool weft_engine_quit(weft_engine engine)
{
    weft_core *core = weft_core_of(engine);
    if (core)
        core->window.closed = true;
    return core != NULL;
}

bool weft_engine_present(weft_engine engine)
{
    weft_core *core = weft_core_of(engine);
    if (core && core->surface == WEFT_SURFACE_WINDOW)
        weft_window_present(&core->window);
    return core != NULL;
}

void *weft_engine_gl_function(weft_engine engine, const char *name)
{
    const weft_core *core = weft_core_of(engine);
    void *function = core && name ? core->gl_loader(name) : NULL;
    if (core && !function)
        weft_report(WEFT_ERROR_NOT_FOUND, "GL has no function \"%s\"", name ? name : "");
    return function;
}
