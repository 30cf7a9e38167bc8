/* Notices saved files by polling, which also sees editors that save by renaming. */
#include "viewer.h"

#include <SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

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
    file->stamp = weft_disk_stamp(path);
    watched->count += file->path != NULL;
}

bool watch_has_news(const watch *watched)
{
    for (size_t i = 0; i < watched->count; i++) {
        weft_file_stamp stamp = weft_disk_stamp(watched->files[i].path);
        if (memcmp(&stamp, &watched->files[i].stamp, sizeof stamp) != 0)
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
