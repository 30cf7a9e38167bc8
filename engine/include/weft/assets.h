/* The asset search path, and preloading in the background. Weft looks for a relative path first
 * among the engine's mounted files, then among the assets inside an exported program, then in the
 * asset folder, and then in the working directory. */
#ifndef WEFT_ASSETS_H
#define WEFT_ASSETS_H

#include <weft/engine.h>

/* The contents of a file, followed by a NUL that `size` does not count. */
typedef struct weft_file_data {
    char *bytes;
    size_t size;
} weft_file_data;

/* Reads a file of your own format from wherever Weft would find an image. Unlike fopen(), it also
 * finds the assets inside an exported program. `bytes` is NULL on failure. The caller destroys the
 * result. */
WEFT_API weft_file_data weft_file_data_load(weft_engine engine, const char *path);
WEFT_API void weft_file_data_destroy(weft_file_data data);

/* Sets the asset folder, which by default is the folder that contains the executable. A relative
 * `folder` is resolved from there too. NULL means no asset folder, which suits paths that come from
 * a command line. */
WEFT_API bool weft_assets_set_folder(weft_engine engine, const char *folder);

/* Reads these files on a background thread, and decodes those that are images. The first call that
 * loads one of them then takes it from memory. Also list the files that they refer to, such as a
 * sheet's images. The thread calls the allocator hook, but never the log hook. A browser has no
 * such thread, so there each update reads one file. */
WEFT_API bool weft_assets_preload(weft_engine engine, const char *const *paths, size_t count);

/* Returns the fraction of files that are finished, counting those requested since it was last 1. It
 * advances with each update of the director or, if the engine has no scene, with each
 * weft_engine_poll(). A headless engine finishes exactly one file each time. */
WEFT_API float weft_assets_progress(weft_engine engine);

/* Returns how many of those files failed. Each error is logged in the update that counts its file
 * as finished. */
WEFT_API size_t weft_assets_failure_count(weft_engine engine);

/* Cancels preloading, and frees the preloaded files that have not been used. */
WEFT_API bool weft_assets_forget(weft_engine engine);

#endif
