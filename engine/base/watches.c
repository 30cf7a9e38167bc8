/* Keeps the list of files behind each asset. */
#include "watches.h"

weft_watch *weft_watch_begin(weft_watches *list, weft_reload_fn reload, void *owner, uint32_t item)
{
    weft_watch *watch = weft_allocate(1, sizeof *watch);
    if (!watch || !weft_array_push(&list->all, watch)) {
        weft_free(watch);
        return NULL;
    }
    *watch = (weft_watch){reload, owner, item, .list = list, .index = list->all.count - 1};
    weft_watch_reopen(watch);
    return watch;
}

void weft_watch_reopen(weft_watch *watch)
{
    watch->outer = watch->list->open;
    watch->list->open = watch;
    watch->is_incomplete = false;
}

bool weft_watch_end(weft_watch *watch)
{
    if (watch)
        watch->list->open = watch->outer;
    return watch && !watch->is_incomplete;
}

void weft_watch_destroy(weft_watch *watch)
{
    if (!watch)
        return;
    weft_watch *last = watch->list->all.items[--watch->list->all.count];
    watch->list->all.items[watch->index] = last;
    last->index = watch->index;
    if (!watch->list->all.count)
        weft_array_free(&watch->list->all);
    for (uint32_t i = 0; i < watch->files.count; i++)
        weft_free(watch->files.items[i].path);
    weft_array_free(&watch->files);
    weft_hash_map_free(&watch->by_path);
    weft_free(watch->error);
    weft_free(watch);
}

/* A file that is listed already keeps its earlier stamp, so a save in between is not missed. */
static bool add_file(weft_watch *watch, const char *path, uint64_t stamp)
{
    uint32_t hash = weft_hash_text(path);
    weft_hash_map_search search = weft_hash_map_find(&watch->by_path, hash);
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        if (strcmp(watch->files.items[found - 1].path, path) == 0)
            return true;
    }
    char *copy = weft_array_make_room(&watch->files, 1) ? weft_copy_text(path) : NULL;
    if (copy && weft_hash_map_insert(&watch->by_path, hash, watch->files.count + 1))
        return weft_array_push(&watch->files, (weft_watched_file){copy, stamp});
    weft_free(copy);
    return false;
}

void weft_watches_add_file(weft_watches *list, const char *path, uint64_t stamp)
{
    for (weft_watch *watch = list->open; watch; watch = watch->outer)
        watch->is_incomplete = watch->is_incomplete || !add_file(watch, path, stamp);
}
