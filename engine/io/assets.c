/* Mounting, the asset folder, and the preloading service. Each update moves the files that the
 * loader thread has finished into the engine's mounts, where the code that loads any kind of asset
 * finds them. */
#include "engine/base/failure.h"
#include "engine/base/services.h"
#include "find_file.h"
#include "loader.h"
#include "path.h"

#include <weft/assets.h>

static const weft_service preloading_service;

typedef struct preloading {
    weft_loader *loader; /* NULL while idle */
    size_t requested, done, failed;
} preloading;

bool weft_engine_mount(weft_engine engine, const char *path, const void *bytes, size_t size)
{
    weft_services *services = weft_services_of(engine);
    if (services && (!path || (!bytes && size)))
        return weft_fail(WEFT_ERROR_ARGUMENT, "mounting needs a path and bytes");
    char *normalized = services ? weft_path_normalize(path) : NULL;
    bool ok = normalized && weft_mounts_add(services->mounts, normalized, bytes, size);
    weft_free(normalized);
    return ok;
}

weft_file_data weft_file_data_load(weft_engine engine, const char *path)
{
    weft_services *services = weft_services_of(engine);
    char *normalized = services ? weft_path_normalize(path ? path : "") : NULL;
    if (!normalized)
        return (weft_file_data){0};
    weft_bytes bytes;
    weft_error_context location;
    weft_context_push_file(&location, normalized);
    bool ok = weft_file_read(services->mounts, normalized, &bytes);
    weft_context_pop(&location);
    weft_free(normalized);
    return ok ? (weft_file_data){bytes.data, bytes.size} : (weft_file_data){0};
}

void weft_file_data_destroy(weft_file_data data)
{
    weft_free(data.bytes);
}

bool weft_assets_set_folder(weft_engine engine, const char *folder)
{
    weft_services *services = weft_services_of(engine);
    char *normalized = services && folder ? weft_path_normalize(folder) : NULL;
    if (!services || (folder && !normalized))
        return false;
    weft_free(services->mounts->folder);
    services->mounts->folder = normalized;
    services->mounts->has_no_folder = !folder;
    return true;
}

static preloading *preloading_of(weft_engine engine)
{
    weft_services *services = weft_services_of(engine);
    return services ? weft_service_need(services, &preloading_service) : NULL;
}

/* The thread must not access the mounts, so the path is resolved, or the mounted bytes copied,
 * here. */
static bool prepare(weft_load_request *request, const weft_mounts *mounts, const char *path)
{
    request->file.path = weft_path_normalize(path);
    if (!request->file.path)
        return false;
    char buffer[WEFT_MAX_PATH], corrected[WEFT_MAX_PATH];
    path = request->file.path;
    if (!weft_file_exists(mounts, path) &&
        !(path = weft_file_correct_case(mounts, path, corrected)))
        return false;
    const weft_bytes *mounted = weft_mounts_bytes(mounts, path);
    if (mounted)
        request->file.bytes =
            (weft_bytes){weft_copy_bytes(mounted->data, mounted->size), mounted->size};
    else if (!(request->packaged = weft_package_find(mounts, path)))
        request->source = weft_copy_text(weft_file_locate(mounts, path, buffer));
    return request->file.bytes.data || request->packaged || request->source;
}

static bool request_file(preloading *preload, const weft_mounts *mounts, const char *path)
{
    weft_load_request *request = weft_allocate(1, sizeof *request);
    if (!request)
        return false;
    if (!prepare(request, mounts, path) ||
        (!preload->loader && !(preload->loader = weft_loader_start()))) {
        weft_load_request_free(request);
        return false;
    }
    if (preload->done == preload->requested)
        *preload = (preloading){.loader = preload->loader};
    preload->requested++;
    weft_loader_submit(preload->loader, request);
    return true;
}

bool weft_assets_preload(weft_engine engine, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!paths || !paths[i])
            return weft_fail(WEFT_ERROR_ARGUMENT, "path %zu of those to preload is NULL", i);
    }
    preloading *preload = preloading_of(engine);
    bool ok = preload != NULL;
    for (size_t i = 0; ok && i < count; i++)
        ok = request_file(preload, weft_services_of(engine)->mounts, paths[i]);
    return ok;
}

float weft_assets_progress(weft_engine engine)
{
    const preloading *preload = preloading_of(engine);
    if (!preload)
        return 0;
    return preload->done == preload->requested ? 1
                                               : (float)preload->done / (float)preload->requested;
}

size_t weft_assets_failure_count(weft_engine engine)
{
    const preloading *preload = preloading_of(engine);
    return preload ? preload->failed : 0;
}

static bool deliver(weft_mounts *mounts, weft_load_request *request)
{
    if (request->error)
        return weft_fail(request->error, "%s: %s", request->file.path, request->message);
    weft_mount file = request->file;
    request->file = (weft_mount){0};
    return weft_mounts_add_preloaded(mounts, file);
}

/* A headless engine waits for exactly one file per update, so that its frames are deterministic. */
static void update(weft_services *services, void *state, float seconds)
{
    (void)seconds;
    preloading *preload = state;
    bool one_per_update = services->is_headless;
    for (weft_load_request *request;
         preload->loader && (request = weft_loader_take(preload->loader, one_per_update));) {
        preload->failed += !deliver(services->mounts, request);
        weft_load_request_free(request);
        if (++preload->done == preload->requested) {
            weft_loader_stop(preload->loader);
            preload->loader = NULL;
        }
        if (one_per_update)
            break;
    }
}

static void release(weft_services *services, void *state)
{
    preloading *preload = state;
    weft_loader_stop(preload->loader);
    weft_mounts_drop_preloaded(services->mounts);
    *preload = (preloading){0};
}

bool weft_assets_forget(weft_engine engine)
{
    preloading *preload = preloading_of(engine);
    if (preload)
        release(weft_services_of(engine), preload);
    return preload != NULL;
}

static const weft_service preloading_service = {WEFT_SERVICE_PRELOADING,
                                                .state_size = sizeof(preloading), .update = update,
                                                .release = release};
