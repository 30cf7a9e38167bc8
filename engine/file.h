/* Whole files in and out: from the disk, or from an engine's mounts ahead of it. Failures name no
 * path; callers enter the file as a place first. */
#ifndef WEFT_FILE_H
#define WEFT_FILE_H

#include "array.h"
#include "map.h"

enum {
    WEFT_MAX_FILE_SIZE = 256 << 20
};

/* Owned, and followed by a NUL. */
typedef struct weft_bytes {
    char *data;
    size_t size;
} weft_bytes;

typedef struct weft_mount {
    char *path;
    weft_bytes bytes;
} weft_mount;

typedef struct weft_mounts {
    WEFT_ARRAY(weft_mount) files;
    weft_map by_path;                                 /* to an index plus one */
    void (*on_file)(const char *path, void *context); /* hears of the paths that are not mounted */
    void *on_file_context;
} weft_mounts;

bool weft_mounts_add(weft_mounts *mounts, const char *path, const void *data, size_t size);
void weft_mounts_free(weft_mounts *mounts);

/* `mounts` may be NULL. `path` must be clean for a mount to match. */
bool weft_file_exists(const weft_mounts *mounts, const char *path);
bool weft_file_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes);

bool weft_check_file_size(uint64_t size);

/* Drops a UTF-8 byte-order mark, and refuses what cannot be UTF-8 text. */
bool weft_bytes_as_text(weft_bytes *bytes);

/* Replaces the file in one step, or leaves it as it was. */
bool weft_file_write(const char *path, const void *data, size_t size);

#endif
