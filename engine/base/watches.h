/* A watch lists the files from which one asset was loaded, for live reload. Between
 * weft_watch_begin() and weft_watch_end(), every file that is read or looked for is added to it,
 * with a stamp from before the read. Loads nest, as a sheet's does around its textures', and a file
 * is added to every watch that is open. scene/devtools/live_reload/ compares the stamps. */
#ifndef ENGINE_BASE_WATCHES_H
#define ENGINE_BASE_WATCHES_H

#include "array.h"
#include "hash_map.h"

/* Loads the asset again, in place. A failure leaves it as it was. */
typedef bool (*weft_reload_fn)(void *owner, uint32_t item);

typedef struct weft_watched_file {
    char *path;
    uint64_t stamp;
} weft_watched_file;

typedef struct weft_watch {
    weft_reload_fn reload;
    void *owner;
    uint32_t item;
    bool is_texture; /* and so is reloaded before the assets that may be cut from it */

    struct weft_watches *list;
    uint32_t index; /* in the list */
    struct weft_watch *outer;
    bool is_incomplete; /* because memory ran out */
    WEFT_ARRAY(weft_watched_file) files;
    weft_hash_map by_path; /* to an index plus one */
    char *error;           /* why its last reload failed, or NULL */
} weft_watch;

/* The watches of one engine. All zeros is none. */
typedef struct weft_watches {
    WEFT_ARRAY(weft_watch *) all;
    weft_watch *open; /* the innermost */
} weft_watches;

/* Creates a watch and opens it. NULL after a report. */
weft_watch *weft_watch_begin(weft_watches *list, weft_reload_fn reload, void *owner, uint32_t item);
void weft_watch_reopen(weft_watch *watch);

/* False if `watch` is NULL, or memory ran out while it was open. That has been reported. */
bool weft_watch_end(weft_watch *watch);

/* Accepts NULL. */
void weft_watch_destroy(weft_watch *watch);

void weft_watches_add_file(weft_watches *list, const char *path, uint64_t stamp);

#endif
