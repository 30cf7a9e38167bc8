/* The calls on files that differ between POSIX and Windows. Paths are UTF-8 everywhere: on Windows
 * the program's manifest makes them so, for the C library too. These functions report nothing, and
 * set errno when they fail. They need no other part of Weft, so the weft command links them too. */
#ifndef ENGINE_PLATFORM_DISK_H
#define ENGINE_PLATFORM_DISK_H

#include "engine/base/size_limits.h"

/* The first two fields identify a file, and the others change when it is written. */
typedef struct weft_file_stamp {
    uint64_t volume, number, size, time;
} weft_file_stamp;

/* Whether a path that begins with two slashes names another computer. */
extern const bool weft_disk_has_network_paths;

/* All zeros if there is no such file. */
weft_file_stamp weft_disk_stamp(const char *path);

bool weft_disk_is_link(const char *path);

/* Returns the path of the file itself in `buffer`, or else `path`. */
const char *weft_disk_resolve_links(const char *path, char buffer[WEFT_MAX_PATH]);

bool weft_disk_make_folder(const char *path);

/* Creates a file to write bytes to, and fails with EEXIST if anything is there, even a broken link.
 * Returns a descriptor or -1. The file is locked until that is closed, or the process dies. */
int weft_disk_create_locked(const char *path);

void weft_disk_remove_unless_locked(const char *path);

/* Takes a `st_mode`, and does nothing where files have no permission bits. */
void weft_disk_set_permissions(int descriptor, unsigned mode);

/* Waits until what was written is on the disk. */
bool weft_disk_flush(int descriptor);

/* Renames a file, which may be open, and atomically replaces any that is at `to`. */
bool weft_disk_replace(const char *from, const char *to);

#endif
