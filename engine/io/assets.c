/* The asset folder, and files read ahead. What the loader's thread has done is offered to the
 * engine's mounts at the start of a step, where every kind of loader finds it. */
#include "engine/base/failure.h"
#include "engine/base/services.h"
#include "loader.h"
#include "path.h"

#include <weft/assets.h>

static const weft_service preloading_service;

typedef struct preloading {
    weft_loader *loader; /* NULL while there is nothing to do */
    size_t asked, done, failed;
} preloading;

bool weft_assets_set_folder(weft_engine engine, const char *folder)
{
    weft_services *services = weft_services_of(engine);
    char *clean = services && folder ? weft_path_normalize(folder) : NULL;
    if (!services || (folder && !clean))
        return false;
    weft_free(services->mounts->folder);
    services->mounts->folder = clean;
    services->mounts->has_no_folder = !folder;
    return true;
}

static preloading *preloading_of(weft_engine engine)
{
    weft_services *services = weft_services_of(engine);
    return services ? weft_service_need(services, &preloading_service) : NULL;
}

/* The thread may not look at the mounts, so the load is told all that they know. */
static bool prepare(weft_load *load, const weft_mounts *mounts, const char *path)
{
    load->file.path = weft_path_normalize(path);
    if (!load->file.path)
        return false;
    const weft_bytes *mounted = weft_mounts_bytes(mounts, load->file.path);
    char buffer[WEFT_MAX_PATH];
    if (mounted)
        load->file.bytes =
            (weft_bytes){weft_copy_bytes(mounted->data, mounted->size), mounted->size};
    else
        load->source = weft_copy_text(weft_file_locate(mounts, load->file.path, buffer));
    return load->file.bytes.data || load->source;
}

static bool ask_for(preloading *ahead, const weft_mounts *mounts, const char *path)
{
    weft_load *load = weft_allocate(1, sizeof *load);
    if (!load)
        return false;
    if (!prepare(load, mounts, path) ||
        (!ahead->loader && !(ahead->loader = weft_loader_start()))) {
        weft_load_free(load);
        return false;
    }
    if (ahead->done == ahead->asked)
        *ahead = (preloading){.loader = ahead->loader};
    ahead->asked++;
    weft_loader_give(ahead->loader, load);
    return true;
}

bool weft_assets_preload(weft_engine engine, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!paths || !paths[i])
            return weft_fail(WEFT_ERROR_ARGUMENT, "path %zu of those to preload is NULL", i);
    }
    preloading *ahead = preloading_of(engine);
    bool ok = ahead != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = ask_for(ahead, weft_services_of(engine)->mounts, paths[i]);
    return ok;
}

float weft_assets_progress(weft_engine engine)
{
    const preloading *ahead = preloading_of(engine);
    if (!ahead)
        return 0;
    return ahead->done == ahead->asked ? 1 : (float)ahead->done / (float)ahead->asked;
}

size_t weft_assets_failure_count(weft_engine engine)
{
    const preloading *ahead = preloading_of(engine);
    return ahead ? ahead->failed : 0;
}

static bool deliver(weft_mounts *mounts, weft_load *load)
{
    if (load->error)
        return weft_fail(load->error, "%s: %s", load->file.path, load->message);
    weft_mount file = load->file;
    load->file = (weft_mount){0};
    return weft_mounts_offer(mounts, file);
}

/* A headless engine waits for one file a step, so that its frames are the same in every run. */
static void collect(weft_services *services, void *state, float seconds)
{
    (void)seconds;
    preloading *ahead = state;
    bool is_paced = services->is_headless;
    for (weft_load *load; ahead->loader && (load = weft_loader_take(ahead->loader, is_paced));) {
        ahead->failed += !deliver(services->mounts, load);
        weft_load_free(load);
        if (++ahead->done == ahead->asked) {
            weft_loader_stop(ahead->loader);
            ahead->loader = NULL;
        }
        if (is_paced)
            break;
    }
}

static void release(weft_services *services, void *state)
{
    preloading *ahead = state;
    weft_loader_stop(ahead->loader);
    weft_mounts_drop_offers(services->mounts);
    *ahead = (preloading){0};
}

bool weft_assets_forget(weft_engine engine)
{
    preloading *ahead = preloading_of(engine);
    if (ahead)
        release(weft_services_of(engine), ahead);
    return ahead != NULL;
}

static const weft_service preloading_service = {WEFT_SERVICE_PRELOADING,
                                                .state_size = sizeof(preloading), .update = collect,
                                                .release = release};
