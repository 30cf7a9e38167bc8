/* Whole files in and out: from the disk, or from an engine's mounts ahead of it. Failures name no
 * path; callers enter the file as a place first. */
#ifndef WEFT_FILE_H
#define WEFT_FILE_H

#include "array.h"
#include "map.h"

#include <weft/image.h>

enum {
    WEFT_MAX_FILE_SIZE = 256 << 20,
    WEFT_MAX_PATH = 4096
};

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
    weft_map by_path;                                 /* to an index plus one */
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

/* `mounts` may be NULL from here on, which also leaves out the asset folder. `path` must be clean
 * for a mount to match. */

/* NULL if the file is to be sought on the disk. */
const weft_bytes *weft_mounts_bytes(const weft_mounts *mounts, const char *path);

/* Has no pixels unless it was decoded ahead. The caller owns it. */
weft_image weft_mounts_take_image(const weft_mounts *mounts, const char *path);

/* Where on the disk to seek the file: its place in the asset folder, spelled in `buffer`, if it is
 * there, and else `path` itself. */
const char *weft_file_locate(const weft_mounts *mounts, const char *path,
                             char buffer[WEFT_MAX_PATH]);

bool weft_file_exists(const weft_mounts *mounts, const char *path);
bool weft_file_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes);

/* The user's own folder for the program, which is made if need be. */
bool weft_file_user_folder(const char *program, char folder[WEFT_MAX_PATH]);

bool weft_check_file_size(uint64_t size);

/* Drops a UTF-8 byte-order mark, and refuses what cannot be UTF-8 text. */
bool weft_bytes_as_text(weft_bytes *bytes);

/* Returns the first line of `*rest`, cut off in place at its LF, CRLF or CR. `*rest` moves on to
 * the next, or becomes NULL if nothing ended this one. */
char *weft_cut_line(char **rest);

/* Replaces the file in one step, or leaves it as it was. */
bool weft_file_write(const char *path, const void *data, size_t size);

/* The same even if the power fails, for which it waits on the disk. */
bool weft_file_write_durably(const char *path, const void *data, size_t size);

#endif
