/* The assets that an export has linked into the program. The system pages them in as they are read.
 * packaging/export/package.sh writes the table, and in any other program empty_package.c stands in
 * for it. */
#ifndef ENGINE_IO_PACKAGE_H
#define ENGINE_IO_PACKAGE_H

#include "engine/base/mounts.h"

typedef struct weft_packaged_file {
    const char *path; /* which begins with "assets/" */
    const char *bytes;
    size_t size;
} weft_packaged_file;

typedef struct weft_package {
    const weft_packaged_file *files; /* in the order of strcmp() */
    size_t count;
} weft_package;

extern const weft_package weft_linked_package;

/* The asset folder, from the program's folder. */
static inline const char *weft_package_root(const weft_mounts *mounts)
{
    return mounts->folder && *mounts->folder ? mounts->folder : ".";
}

/* Looks as if the assets folder lay beside the program, and were the working directory too. Returns
 * NULL if the file is not there, or if `mounts` is NULL. */
const weft_packaged_file *weft_package_find(const weft_mounts *mounts, const char *path);

/* The caller owns the copy. */
bool weft_package_read(const weft_packaged_file *file, weft_bytes *bytes);

#endif
