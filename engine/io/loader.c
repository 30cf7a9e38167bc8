/* The loader thread and its queue. */
#include "loader.h"

#include "engine/base/failure.h"
#include "image.h"

#include <SDL.h>

struct weft_loader {
    SDL_Thread *thread;
    SDL_mutex *lock;
    SDL_cond *changed;
    /* One linked list. The requests from `first` up to `current` are finished, and the rest are
     * pending. */
    weft_load_request *first, *current, *last;
    bool stopping;
};

static void process(weft_load_request *request)
{
    weft_bytes *bytes = &request->file.bytes;
    bool ok = request->packaged ? weft_package_read(request->packaged, bytes)
                                : !request->source || weft_file_read(NULL, request->source, bytes);
    if (ok && weft_is_plain_image(bytes->data, bytes->size)) {
        request->file.image = weft_image_decode(bytes->data, bytes->size);
        ok = request->file.image.pixels != NULL;
    }
    if (!ok) {
        request->error = weft_last_error().code;
        SDL_strlcpy(request->message, weft_last_error().message, sizeof request->message);
    }
}

static int run_thread(void *context)
{
    weft_loader *loader = context;
    weft_mute_failures(true);
    SDL_LockMutex(loader->lock);
    while (!loader->stopping) {
        weft_load_request *request = loader->current;
        if (!request) {
            SDL_CondWait(loader->changed, loader->lock);
            continue;
        }
        SDL_UnlockMutex(loader->lock);
        process(request);
        SDL_LockMutex(loader->lock);
        loader->current = request->next;
        SDL_CondBroadcast(loader->changed);
    }
    SDL_UnlockMutex(loader->lock);
    return 0;
}

weft_loader *weft_loader_start(void)
{
    weft_loader *loader = weft_allocate(1, sizeof *loader);
    if (!loader)
        return NULL;
    loader->lock = SDL_CreateMutex();
    loader->changed = SDL_CreateCond();
    if (loader->lock && loader->changed)
        loader->thread = SDL_CreateThread(run_thread, "weft loader", loader);
    return loader;
}

void weft_loader_stop(weft_loader *loader)
{
    if (!loader)
        return;
    if (loader->thread) {
        SDL_LockMutex(loader->lock);
        loader->stopping = true;
        SDL_CondBroadcast(loader->changed);
        SDL_UnlockMutex(loader->lock);
        SDL_WaitThread(loader->thread, NULL);
    }
    for (weft_load_request *request = loader->first, *next; request; request = next) {
        next = request->next;
        weft_load_request_free(request);
    }
    SDL_DestroyCond(loader->changed);
    SDL_DestroyMutex(loader->lock);
    weft_free(loader);
}

void weft_loader_submit(weft_loader *loader, weft_load_request *request)
{
    SDL_LockMutex(loader->lock);
    *(loader->first ? &loader->last->next : &loader->first) = request;
    loader->last = request;
    if (!loader->current)
        loader->current = request;
    SDL_CondBroadcast(loader->changed);
    SDL_UnlockMutex(loader->lock);
}

static void process_without_thread(weft_loader *loader)
{
    weft_mute_failures(true);
    process(loader->current);
    weft_mute_failures(false);
    loader->current = loader->current->next;
}

weft_load_request *weft_loader_take(weft_loader *loader, bool waits)
{
    if (!loader->thread && loader->first && loader->first == loader->current) {
        process_without_thread(loader);
        if (!waits)
            return NULL;
    }
    SDL_LockMutex(loader->lock);
    while (waits && loader->first && loader->first == loader->current)
        SDL_CondWait(loader->changed, loader->lock);
    weft_load_request *request = loader->first != loader->current ? loader->first : NULL;
    if (request)
        loader->first = request->next;
    SDL_UnlockMutex(loader->lock);
    return request;
}

void weft_load_request_free(weft_load_request *request)
{
    weft_free(request->file.path);
    weft_free(request->file.bytes.data);
    weft_image_destroy(request->file.image);
    weft_free(request->source);
    weft_free(request);
}
