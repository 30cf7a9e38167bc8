/* Finds files in the package that is linked into the program. */
#include "package.h"

#include "engine/base/size_limits.h"
#include "path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_with_file(const void *path, const void *file)
{
    return strcmp(path, ((const weft_packaged_file *)file)->path);
}

static const weft_packaged_file *find_in(const char *folder, const char *path)
{
    char joined[WEFT_MAX_PATH];
    if (snprintf(joined, sizeof joined, "%s/%s", folder, path) >= WEFT_MAX_PATH)
        return NULL;
    return bsearch(weft_path_normalize_in_place(joined), weft_linked_package.files,
                   weft_linked_package.count, sizeof(weft_packaged_file), compare_with_file);
}

const weft_packaged_file *weft_package_find(const weft_mounts *mounts, const char *path)
{
    if (!mounts || !weft_linked_package.count || weft_path_is_absolute(path))
        return NULL;
    const weft_packaged_file *file = find_in(weft_package_root(mounts), path);
    return file ? file : find_in("assets", path);
}

bool weft_package_read(const weft_packaged_file *file, weft_bytes *bytes)
{
    if (!weft_check_file_size(file->size))
        return false;
    *bytes = (weft_bytes){weft_copy_bytes(file->bytes, file->size), file->size};
    return bytes->data != NULL;
}
