/* A thread that reads files and decodes images. */
#include "loader.h"

#include "engine/base/failure.h"
#include "image.h"

#include <SDL.h>

struct weft_loader {
    SDL_Thread *thread;
    SDL_mutex *lock;
    SDL_cond *changed;
    /* One list: the loads from `first` up to `current` are done, and the rest are not. */
    weft_load *first, *current, *last;
    bool stopping;
};

static void carry_out(weft_load *load)
{
    weft_bytes *bytes = &load->file.bytes;
    bool ok = !load->source || weft_file_read(NULL, load->source, bytes);
    if (ok && weft_is_image(bytes->data, bytes->size)) {
        load->file.image = weft_image_decode(bytes->data, bytes->size);
        ok = load->file.image.pixels != NULL;
    }
    if (!ok) {
        load->error = weft_last_error().code;
        SDL_strlcpy(load->message, weft_last_error().message, sizeof load->message);
    }
}

static int work(void *context)
{
    weft_loader *loader = context;
    weft_mute_failures(true);
    SDL_LockMutex(loader->lock);
    while (!loader->stopping) {
        weft_load *load = loader->current;
        if (!load) {
            SDL_CondWait(loader->changed, loader->lock);
            continue;
        }
        SDL_UnlockMutex(loader->lock);
        carry_out(load);
        SDL_LockMutex(loader->lock);
        loader->current = load->next;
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
        loader->thread = SDL_CreateThread(work, "weft loader", loader);
    if (loader->thread)
        return loader;
    weft_report(WEFT_ERROR_PLATFORM, "cannot start a thread: %s", SDL_GetError());
    weft_loader_stop(loader);
    return NULL;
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
    for (weft_load *load = loader->first, *next; load; load = next) {
        next = load->next;
        weft_load_free(load);
    }
    SDL_DestroyCond(loader->changed);
    SDL_DestroyMutex(loader->lock);
    weft_free(loader);
}

void weft_loader_give(weft_loader *loader, weft_load *load)
{
    SDL_LockMutex(loader->lock);
    *(loader->first ? &loader->last->next : &loader->first) = load;
    loader->last = load;
    if (!loader->current)
        loader->current = load;
    SDL_CondBroadcast(loader->changed);
    SDL_UnlockMutex(loader->lock);
}

weft_load *weft_loader_take(weft_loader *loader, bool waits)
{
    SDL_LockMutex(loader->lock);
    while (waits && loader->first && loader->first == loader->current)
        SDL_CondWait(loader->changed, loader->lock);
    weft_load *load = loader->first != loader->current ? loader->first : NULL;
    if (load)
        loader->first = load->next;
    SDL_UnlockMutex(loader->lock);
    return load;
}

void weft_load_free(weft_load *load)
{
    weft_free(load->file.path);
    weft_free(load->file.bytes.data);
    weft_image_destroy(load->file.image);
    weft_free(load->source);
    weft_free(load);
}
