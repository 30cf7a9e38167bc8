/* Creates locked temporary files, and deletes stale ones. The locks are flock()'s, because those of
 * fcntl() do not hold between the threads of one process. */
#include "temporary_file.h"

#include "path.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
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

static void remove_if_stale(int folder, const char *name)
{
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    if (flock(file, LOCK_SH | LOCK_NB) == 0)
        (void)unlinkat(folder, name, 0);
    (void)close(file);
}

void weft_temporary_files_sweep(const char *target)
{
    char real[PATH_MAX], path[FILENAME_MAX];
    target = realpath(target, real) ? real : target;
    (void)snprintf(path, sizeof path, "%.*s.", folder_length(target), target);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (is_temporary(entry->d_name))
            remove_if_stale(dirfd(folder), entry->d_name);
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

/* Fails if a sweep found the file between its creation and now. On a file system without locks it
 * succeeds, since no sweep can delete anything there. */
static bool lock(int file, const char *path)
{
    if (flock(file, LOCK_EX | LOCK_NB) != 0)
        return errno != EWOULDBLOCK;
    return access(path, F_OK) == 0;
}

int weft_temporary_file_create(const char *target, char path[FILENAME_MAX])
{
    sweep_on_entering_folder(target);
    for (unsigned attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        (void)snprintf(path, FILENAME_MAX, "%.*s" PREFIX "%llx" SUFFIX, folder_length(target),
                       target, (unsigned long long)SDL_GetPerformanceCounter() + attempt);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 ? errno != EEXIST : lock(file, path))
            return file;
        if (file >= 0)
            (void)close(file);
    }
    errno = EBUSY;
    return -1;
}
