/* Finds the scene tests in a folder. It passes over hidden names, and links to folders. */
#include "evidence.h"

#include "engine/base/failure.h"
#include "engine/io/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool keep(weft_paths *paths, const char *path)
{
    char *copy = weft_array_make_room(paths, 1) ? weft_copy_text(path) : NULL;
    if (copy)
        paths->items[paths->count++] = copy;
    return copy != NULL;
}

/* `path` names a folder, and its first `root` bytes are the folder that the search began in. */
static bool search(const char *path, size_t root, weft_paths *folders, weft_paths *found)
{
    DIR *folder = opendir(path);
    if (!folder)
        return weft_fail(errno == ENOENT ? WEFT_ERROR_NOT_FOUND : WEFT_ERROR_FILE,
                         "%s: cannot read the folder: %s%s", path, strerror(errno),
                         errno == ENOTDIR ? "; to run one test, give its folder and --only NAME"
                                          : "");
    weft_string_builder inner = {0};
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        weft_string_clear(&inner);
        weft_string_printf(&inner, "%s/%s", path, entry->d_name);
        struct stat status;
        if (inner.failed)
            ok = false;
        else if (lstat(inner.bytes.items, &status) == 0 && S_ISDIR(status.st_mode))
            ok = keep(folders, inner.bytes.items);
        else if (weft_path_has_suffix(entry->d_name, WEFT_SCENE_ENDING))
            ok = keep(found, inner.bytes.items + root + 1);
    }
    weft_string_free(&inner);
    (void)closedir(folder);
    return ok;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool weft_find_scenes(const char *folder, weft_paths *found)
{
    weft_paths folders = {0};
    bool ok = keep(&folders, folder);
    for (uint32_t i = 0; i < folders.count; i++) {
        ok = ok && search(folders.items[i], strlen(folder), &folders, found);
        weft_free(folders.items[i]);
    }
    weft_array_free(&folders);
    if (found->count)
        qsort(found->items, found->count, sizeof *found->items, by_name);
    return ok;
}
