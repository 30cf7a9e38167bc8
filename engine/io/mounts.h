/* Files that an engine holds in memory, which its loaders take ahead of the disk. */
#ifndef ENGINE_IO_MOUNTS_H
#define ENGINE_IO_MOUNTS_H

#include "engine/base/array.h"
#include "engine/base/hash_map.h"

#include <weft/image.h>

/* Owned, and followed by a NUL. */
typedef struct weft_bytes {
    char *data;
    size_t size;
} weft_bytes;

typedef struct weft_mount {
    char *path;
    weft_bytes bytes; /* without data, the file is sought on the disk */
    bool once;        /* the bytes were read ahead, and go to the first reader */
    weft_image image; /* decoded ahead, and goes to the first reader too */
} weft_mount;

typedef struct weft_mounts {
    WEFT_ARRAY(weft_mount) files;
    weft_hash_map by_path;                            /* to an index plus one */
    void (*on_file)(const char *path, void *context); /* hears of the paths that are not mounted */
    void *on_file_context;
    char *folder; /* of assets, from the program's own; NULL is that itself */
    bool has_no_folder;
} weft_mounts;

bool weft_mounts_add(weft_mounts *mounts, const char *path, const void *data, size_t size);
void weft_mounts_free(weft_mounts *mounts);

/* Takes over what was read ahead, whatever happens. A file that is mounted keeps its bytes. */
bool weft_mounts_offer(weft_mounts *mounts, weft_mount ahead);
void weft_mounts_drop_offers(weft_mounts *mounts);

/* `mounts` may be NULL from here on. `path` must be clean for a mount to match. */

/* NULL if the file is to be sought on the disk. */
const weft_bytes *weft_mounts_bytes(const weft_mounts *mounts, const char *path);

/* Of a file that has such bytes. The caller owns the result. */
bool weft_mounts_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes);

/* Has no pixels unless it was decoded ahead. The caller owns it. */
weft_image weft_mounts_take_image(const weft_mounts *mounts, const char *path);

#endif
