/* Live reload. It polls the stamps of the files behind each asset (engine/base/watches.h), which
 * also sees editors that save by renaming. An asset whose files have changed loads itself again,
 * and then every node is told, so that it can follow. */
#include "engine/io/file.h"
#include "scene/director/feature.h"
#include "scene/graph/graph.h"

#include <weft/debug.h>
#include <weft/director.h>

enum {
    FILES_PER_UPDATE = 48, /* at least; a window's frame is not held up by thousands of files */
    UPDATES_PER_ROUND = 30,
    MESSAGE_COLUMNS = 72
};

typedef struct live_reload {
    bool is_on;
    uint32_t next_watch, next_file; /* to poll */
    uint32_t file_count;            /* in the last whole round, and */
    uint32_t files_so_far;          /* in this one */
} live_reload;

static bool is_changed(const weft_mounts *mounts, const weft_watched_file *file)
{
    return weft_file_stamp_of(mounts, file->path) != file->stamp;
}

/* Polls the next few files, but goes through the list at most once from its start. */
static bool poll_some(const weft_mounts *mounts, live_reload *state)
{
    const weft_watches *watches = mounts->watches;
    bool is_from_start = !state->next_watch && !state->next_file;
    for (uint32_t left = FILES_PER_UPDATE + state->file_count / UPDATES_PER_ROUND; left > 0;) {
        if (state->next_watch >= watches->all.count) {
            *state = (live_reload){true, .file_count = state->files_so_far};
            if (is_from_start)
                break;
            is_from_start = true;
            continue;
        }
        const weft_watch *watch = watches->all.items[state->next_watch];
        if (state->next_file >= watch->files.count) {
            state->next_watch++;
            state->next_file = 0;
            continue;
        }
        left--;
        state->files_so_far++;
        if (is_changed(mounts, &watch->files.items[state->next_file++]))
            return true;
    }
    return false;
}

/* The stamps are taken before the files are read, so a save during the reload is not missed. */
static bool update_stamps(const weft_mounts *mounts, weft_watch *watch)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < watch->files.count; i++) {
        weft_watched_file *file = &watch->files.items[i];
        uint64_t stamp = weft_file_stamp_of(mounts, file->path);
        has_changed |= stamp != file->stamp;
        file->stamp = stamp;
    }
    return has_changed;
}

static bool reload(weft_watch *watch)
{
    weft_watch_reopen(watch);
    bool ok = watch->reload(watch->owner, watch->item);
    weft_watch_end(watch);
    weft_free(watch->error);
    watch->error = ok ? NULL : weft_copy_text(weft_last_error().message);
    return ok;
}

/* A reload may add and destroy other watches, which moves some to places that have been passed. So
 * the list is gone through until nothing has changed, though not for ever if a file never rests. */
static bool reload_changed(const weft_mounts *mounts, bool textures)
{
    const weft_watches *watches = mounts->watches;
    bool has_reloaded = false, has_found = true;
    for (int round = 0; has_found && round < 3; round++) {
        has_found = false;
        for (uint32_t i = 0; i < watches->all.count; i++) {
            weft_watch *watch = watches->all.items[i];
            if (watch->is_texture == textures && update_stamps(mounts, watch)) {
                has_found = true;
                has_reloaded |= reload(watch);
            }
        }
    }
    return has_reloaded;
}

static void tell_nodes(weft_scene *scene)
{
    for (uint32_t node = WEFT_ROOT; node < scene->table.count; node++) {
        if (!weft_node_is_alive(scene, node))
            continue;
        if (weft_class_of(scene, node)->assets_changed)
            weft_class_of(scene, node)->assets_changed(scene, node);
        if (weft_node_has_flag(scene, node, WEFT_NODE_DRAWS))
            weft_node_invalidate(scene, node);
    }
}

/* A headless engine polls every file in each update, so that its frames do not depend on the round.
 */
static float before_input(weft_scene *scene, void *state, float seconds)
{
    const weft_mounts *mounts = weft_scene_mounts(scene);
    if (!((live_reload *)state)->is_on ||
        (!weft_scene_core(scene)->services.is_headless && !poll_some(mounts, state)))
        return seconds;
    bool has_new_textures = reload_changed(mounts, true);
    if (reload_changed(mounts, false) || has_new_textures)
        tell_nodes(scene);
    return seconds;
}

static void print_error(weft_engine engine, const char *text)
{
    while (*text) {
        size_t line = strcspn(text, "\n"), length = line < MESSAGE_COLUMNS ? line : MESSAGE_COLUMNS;
        weft_debug_print(engine, "%.*s", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void show_errors(weft_scene *scene, void *state, float seconds)
{
    (void)seconds;
    const weft_watches *watches = weft_scene_mounts(scene)->watches;
    const char *last = "";
    for (uint32_t i = 0; ((live_reload *)state)->is_on && i < watches->all.count; i++) {
        const char *error = watches->all.items[i]->error;
        if (error && strcmp(error, last) != 0)
            print_error(weft_scene_engine(scene), last = error);
    }
}

static const weft_feature live_reload_feature = {WEFT_FEATURE_LIVE_RELOAD, sizeof(live_reload),
                                                 .before_input = before_input,
                                                 .after_update = show_errors};

bool weft_director_set_live_reload(weft_engine engine, bool on)
{
    weft_scene *scene = weft_scene_of(engine);
    live_reload *state = scene ? weft_feature_need(scene, &live_reload_feature) : NULL;
    if (state)
        state->is_on = on;
    return state != NULL;
}
