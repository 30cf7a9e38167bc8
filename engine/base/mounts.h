/* An engine's in-memory files, which take priority over the disk. There are two kinds. A file that
 * the user mounted stays, and each read copies it. A preloaded file is handed over to the first
 * reader, and later reads go to the disk again. */
#ifndef ENGINE_BASE_MOUNTS_H
#define ENGINE_BASE_MOUNTS_H

#include "array.h"
#include "hash_map.h"
#include "watches.h"

#include <weft/image.h>

/* An owned buffer, followed by a NUL that `size` does not count. */
typedef struct weft_bytes {
    char *data;
    size_t size;
} weft_bytes;

typedef struct weft_mount {
    char *path;
    weft_bytes bytes;  /* if it has no data, the file is read from disk */
    bool is_preloaded; /* the bytes were preloaded, and go to the first reader */
    weft_image image;  /* decoded by preloading; also goes to the first reader */
    uint32_t revision; /* counts from 1 the times that the user has mounted this path */
} weft_mount;

typedef struct weft_mounts {
    WEFT_ARRAY(weft_mount) files;
    weft_hash_map by_path;                            /* to an index plus one */
    void (*on_file)(const char *path, void *context); /* called for each path tried on disk */
    void *on_file_context;
    char *folder; /* the asset folder, relative to the executable's; NULL is that folder itself */
    bool has_no_folder;
    weft_watches *watches; /* or NULL */
} weft_mounts;

/* Here and below, a path must be normalised to match. */
bool weft_mounts_add(weft_mounts *mounts, const char *path, const void *data, size_t size);
void weft_mounts_free(weft_mounts *mounts);

/* Takes ownership of a preloaded file, even on failure. If the user has mounted the same path, the
 * mounted bytes are kept. */
bool weft_mounts_add_preloaded(weft_mounts *mounts, weft_mount preloaded);
void weft_mounts_drop_preloaded(weft_mounts *mounts);

/* In the functions below, `mounts` may be NULL. */

/* Returns NULL if the file must be read from disk. */
const weft_bytes *weft_mounts_bytes(const weft_mounts *mounts, const char *path);

/* 0 unless the user has mounted the path. It changes whenever they mount it again. */
uint32_t weft_mounts_revision(const weft_mounts *mounts, const char *path);

/* Reads a file for which weft_mounts_bytes() is not NULL. The caller owns the result. */
bool weft_mounts_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes);

/* Returns the preloaded image, which the caller then owns, or an image with no pixels. */
weft_image weft_mounts_take_image(const weft_mounts *mounts, const char *path);

#endif
