/* The inspector's function keys. */
#include "panel.h"

#include "engine/io/path.h"

#include <weft/film.h>
#include <weft/replay.h>

#include <stdio.h>

/* In the window's `function_keys`. */
enum {
    CHECKPOINT_KEY = 1 << 6,
    FILM_KEY = 1 << 7,
    PANEL_KEY = 1 << 8,
    CAPTURE_KEY = 1 << 12
};

static void toggle_film(weft_engine engine, const char *page)
{
    if (weft_film_is_running(engine)) {
        weft_film_stop(engine);
        return;
    }
    char *path = weft_path_with_extension(page, ".gif");
    if (path)
        weft_film_start(engine, path);
    weft_free(path);
}

static void add_checkpoint(const weft_core *core)
{
    char name[32];
    (void)snprintf(name, sizeof name, "frame-%u", (unsigned)core->input.update);
    weft_replay_checkpoint(core->handle, name);
}

static void read_keys(weft_inspector *inspector)
{
    weft_core *core = inspector->scene->core;
    const uint32_t keys = core->window.function_keys;
    core->window.function_keys = 0;
    inspector->overlays ^= keys >> 1 & WEFT_ALL_OVERLAYS;
    if (keys & CHECKPOINT_KEY)
        add_checkpoint(core);
    if (keys & FILM_KEY)
        toggle_film(core->handle, inspector->key_page);
    if (keys & PANEL_KEY)
        weft_inspector_set_open(core->handle, !weft_inspector_is_open(core->handle));
    if (keys & CAPTURE_KEY && !inspector->capture.page && !inspector->capture.dump)
        weft_inspector_capture(core->handle, &(weft_capture_desc){.page = inspector->key_page});
}

bool weft_inspector_set_keys(weft_engine engine, const char *page)
{
    weft_inspector *inspector = weft_inspector_of(engine);
    char *copy = inspector && page ? weft_copy_text(page) : NULL;
    if (!inspector || (page && !copy))
        return false;
    weft_free(inspector->key_page);
    inspector->key_page = copy;
    inspector->read_keys = read_keys;
    inspector->scene->core->window.function_keys = 0;
    return true;
}
