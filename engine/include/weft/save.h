/* Saved data: named numbers and strings, stored in a file in the user's data folder. */
#ifndef WEFT_SAVE_H
#define WEFT_SAVE_H

#include <weft/engine.h>

typedef struct weft_save {
    uint64_t id;
} weft_save;

typedef struct weft_save_desc {
    const char *game; /* names the folder and the file; required */
    const char *slot; /* for a game with several files */
    int version;      /* of your data's layout; default 1. A newer file is refused */

    /* A folder that exists. The default is $WEFT_SAVE_FOLDER if that is set, and otherwise the
     * user's data folder for the game. A headless engine never uses the user's folder, and keeps
     * the values in memory instead. */
    const char *folder;
} weft_save_desc;

/* Opens a save, which is empty if its file does not exist yet. A damaged file is renamed, with a
 * warning, and also gives an empty save. Opening a save again returns the same handle, and requires
 * the same version. If its values have changed, a save is written when it is closed, when the game
 * is suspended and when the engine is destroyed. */
WEFT_API weft_save weft_save_open(weft_engine engine, const weft_save_desc *desc);

/* Writes the save if it has changed, and ends its handle. If the write fails, the save stays open
 * with its changes. */
WEFT_API bool weft_save_close(weft_save save);

/* Return `otherwise`, without reporting an error, if the key has no value of that type. A string is
 * valid until its key is set or removed, or the save is discarded or closed. */
WEFT_API double weft_save_number(weft_save save, const char *key, double otherwise);
WEFT_API const char *weft_save_text(weft_save save, const char *key, const char *otherwise);

/* These change the values in memory, and do not wait for the disk. Keys and strings must be UTF-8.
 */
WEFT_API bool weft_save_set_number(weft_save save, const char *key, double number);
WEFT_API bool weft_save_set_text(weft_save save, const char *key, const char *text);
WEFT_API bool weft_save_remove(weft_save save, const char *key);

/* Writes the save now, whether or not it has changed, and waits for the disk. If the write is
 * interrupted, the file holds either all the old values or all the new ones. */
WEFT_API bool weft_save_write(weft_save save);

/* Undoes every change since the save was opened or last written. The save stays open. */
WEFT_API bool weft_save_discard(weft_save save);

/* Returns the version of the file. For an older file, this is lower than the descriptor's version
 * until the save is written again. */
WEFT_API int weft_save_version(weft_save save);

/* Returns the path of the file, or "" if the save is kept in memory. */
WEFT_API const char *weft_save_path(weft_save save);

#endif
