/* Creates locked temporary files, and deletes stale ones. */
#include "temporary_file.h"

#include "engine/platform/disk.h"
#include "path.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#define PREFIX ".weft-"
#define SUFFIX ".tmp"

enum {
    MAX_ATTEMPTS = 100
};

static int folder_length(const char *path)
{
    return (int)(weft_path_name(path) - path);
}

static bool is_temporary(const char *name)
{
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0)
        return false;
    const char *number = name + strlen(PREFIX);
    size_t digits = strspn(number, "0123456789abcdef");
    return digits && strcmp(number + digits, SUFFIX) == 0;
}

void weft_temporary_files_sweep(const char *target)
{
    char real[WEFT_MAX_PATH], path[WEFT_MAX_PATH];
    target = weft_disk_resolve_links(target, real);
    (void)snprintf(path, sizeof path, "%.*s.", folder_length(target), target);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (is_temporary(entry->d_name) &&
            snprintf(path, sizeof path, "%.*s%s", folder_length(target), target, entry->d_name) <
                WEFT_MAX_PATH)
            weft_disk_remove_unless_locked(path);
    }
    (void)closedir(folder);
}

/* A run of writes to one folder lists it only once, so that n files do not take n * n steps. */
static void sweep_on_entering_folder(const char *target)
{
    static _Thread_local uint64_t last_folder;
    uint64_t folder = XXH64(target, (size_t)folder_length(target), 0);
    if (folder != last_folder)
        weft_temporary_files_sweep(target);
    last_folder = folder;
}

int weft_temporary_file_create(const char *target, char path[WEFT_MAX_PATH])
{
    sweep_on_entering_folder(target);
    for (unsigned attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        (void)snprintf(path, WEFT_MAX_PATH, "%.*s" PREFIX "%llx" SUFFIX, folder_length(target),
                       target, (unsigned long long)SDL_GetPerformanceCounter() + attempt);
        int file = weft_disk_create_locked(path);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
    errno = EBUSY;
    return -1;
}
