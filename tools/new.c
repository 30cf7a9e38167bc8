/* weft new: copies the game in starter/. The folder's name goes into none of its files. */
#include "commands.h"

#include "embedded.h"
#include "engine/platform/disk.h"

#include <SDL_stdinc.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

extern const weft_embedded_file starter_files[];

/* Each folder comes before what it holds. */
static const char *const entries[] = {
    "README.md",
    "meson.build",
    "assets",
    "assets/basket.png",
    "assets/star.png",
    "src",
    "src/game.c",
    "src/game.h",
    "src/main.c",
    "tests",
    "tests/idle.lost.png",
    "tests/idle.txt",
    "tests/playing.png",
    "tests/test_game.c",
};

enum {
    ENTRY_COUNT = sizeof entries / sizeof *entries
};

/* NULL if the entry is a folder. */
static const weft_embedded_file *contents_of(const char *entry)
{
    const char *slash = strrchr(entry, '/');
    for (const weft_embedded_file *file = starter_files; file->name; file++) {
        if (strcmp(file->name, slash ? slash + 1 : entry) == 0)
            return file;
    }
    return NULL;
}

/* Fails with EEXIST if anything is there, even a broken link. */
static bool create(const char *path, const weft_embedded_file *contents)
{
    if (!contents)
        return weft_disk_make_folder(path);
    int descriptor = weft_disk_create_locked(path);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file)
        return false;
    bool written = fwrite(contents->bytes, 1, contents->size, file) == contents->size;
    if (fclose(file) == 0 && written)
        return true;
    int cause = errno;
    (void)remove(path);
    errno = cause;
    return false;
}

/* Writes all of the entries, or leaves none. */
static bool fill(const char *folder)
{
    char *paths[ENTRY_COUNT] = {0};
    int done = 0;
    while (done < ENTRY_COUNT && SDL_asprintf(&paths[done], "%s/%s", folder, entries[done]) > 0 &&
           create(paths[done], contents_of(entries[done])))
        done++;
    bool whole = done == ENTRY_COUNT;
    if (!whole && errno == EEXIST)
        complain("%s/%s exists, so nothing was written; name a new folder", folder, entries[done]);
    else if (!whole)
        complain("%s/%s: cannot write it: %s", folder, entries[done], strerror(errno));
    while (!whole && done-- > 0)
        (void)(contents_of(entries[done]) ? remove : rmdir)(paths[done]);
    for (int i = 0; i < ENTRY_COUNT; i++)
        SDL_free(paths[i]);
    return whole;
}

/* As one word that a shell takes for this folder. */
static void print_quoted(const char *folder)
{
    (void)fputs(folder[0] == '-' ? "'./" : "'", stdout);
    for (const char *c = folder; *c; c++) {
        if (*c == '\'')
            (void)fputs("'\\'", stdout);
        putchar(*c);
    }
    putchar('\'');
}

int run_new(const options *given)
{
    const char *folder = given->operands[0];
    bool made = create(folder, NULL);
    if (!made && errno != EEXIST) {
        complain("%s: cannot make the folder: %s", folder, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    if (!fill(folder)) {
        if (made)
            (void)rmdir(folder);
        return EXIT_BAD_INPUT;
    }
    (void)fputs("The game is ready. To test it and play it:\n\n  cd ", stdout);
    print_quoted(folder);
    puts("\n  meson setup build\n  meson compile -C build\n  meson test -C build\n  build/game");
    return 0;
}
