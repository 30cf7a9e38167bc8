/* Notices saved files by polling, which also sees editors that save by renaming. */
#include "viewer.h"

#include <SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void take_stamp(const char *path, int64_t stamp[4])
{
    struct stat status;
    if (stat(path, &status) != 0)
        status = (struct stat){0};
    stamp[0] = status.st_ctim.tv_sec;
    stamp[1] = status.st_ctim.tv_nsec;
    stamp[2] = status.st_size;
    stamp[3] = (int64_t)status.st_ino;
}

/* The stamp is from before the file is read, so a save during the load is not missed. */
void watch_file(const char *path, void *context)
{
    watch *watched = context;
    for (size_t i = 0; i < watched->count; i++) {
        if (strcmp(watched->files[i].path, path) == 0)
            return;
    }
    if (watched->count == watched->capacity) {
        size_t capacity = 2 * watched->capacity + 8;
        watched_file *files = realloc(watched->files, capacity * sizeof *files);
        if (!files)
            return;
        watched->files = files;
        watched->capacity = capacity;
    }
    watched_file *file = &watched->files[watched->count];
    file->path = SDL_strdup(path);
    take_stamp(path, file->stamp);
    watched->count += file->path != NULL;
}

bool watch_has_news(const watch *watched)
{
    for (size_t i = 0; i < watched->count; i++) {
        int64_t stamp[4];
        take_stamp(watched->files[i].path, stamp);
        if (memcmp(stamp, watched->files[i].stamp, sizeof stamp) != 0)
            return true;
    }
    return false;
}

void watch_clear(watch *watched)
{
    for (size_t i = 0; i < watched->count; i++)
        SDL_free(watched->files[i].path);
    free(watched->files);
    *watched = (watch){0};
}
