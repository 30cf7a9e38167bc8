/* Saved data: named numbers and texts in a file in the user's own folder. */
#ifndef WEFT_SAVE_H
#define WEFT_SAVE_H

#include <weft/engine.h>

typedef struct weft_save {
    uint64_t id;
} weft_save;

typedef struct weft_save_desc {
    const char *game; /* names the folder and the file; required */
    const char *slot; /* for a game with several files */
    int version;      /* of the meaning of your values; default 1. A later file is refused */

    /* A folder that exists. Default: $WEFT_SAVE_FOLDER if it is set, or else the user's folder for
     * the game. A headless engine never uses the latter: it keeps the values in memory. */
    const char *folder;
} weft_save_desc;

/* With no file yet it is empty. So it is with a damaged file, which is renamed, with a warning.
 * Opening it again, which takes the same version, gives the same save. It lasts as long as the
 * engine, and is written only by weft_save_write(). */
WEFT_API weft_save weft_save_open(weft_engine engine, const weft_save_desc *desc);

/* `otherwise`, with nothing reported, if the key has no value of that type. Text is valid until its
 * key changes. */
WEFT_API double weft_save_number(weft_save save, const char *key, double otherwise);
WEFT_API const char *weft_save_text(weft_save save, const char *key, const char *otherwise);

/* These change the values in memory only. Keys and texts are UTF-8. */
WEFT_API bool weft_save_set_number(weft_save save, const char *key, double number);
WEFT_API bool weft_save_set_text(weft_save save, const char *key, const char *text);
WEFT_API bool weft_save_remove(weft_save save, const char *key);

/* Waits for the disk. However it is interrupted, the file holds all the old values or all the new.
 */
WEFT_API bool weft_save_write(weft_save save);

/* That of the file, which is behind the descriptor's until an older file is written again. */
WEFT_API int weft_save_version(weft_save save);

/* "" if it is kept in memory. */
WEFT_API const char *weft_save_path(weft_save save);

#endif
