/* Where an engine's files are found, and reading them ahead in the background. A loader seeks a
 * relative path among the mounts, then in the asset folder, then in the working directory. */
#ifndef WEFT_ASSETS_H
#define WEFT_ASSETS_H

#include <weft/engine.h>

/* The asset folder starts as that of the program itself, and a relative `folder` is taken from
 * there. NULL means none, as suits paths from a command line. */
WEFT_API bool weft_assets_set_folder(weft_engine engine, const char *folder);

/* Reads these files on another thread, and decodes those that are images. The first loader to ask
 * for one then takes it from memory. List also the files that they name, such as a sheet's images.
 * That thread calls the allocator hook, but never the log hook. */
WEFT_API bool weft_assets_preload(weft_engine engine, const char *const *paths, size_t count);

/* The share of the files that are done, of those asked for since it was last 1. It moves with the
 * director's steps; in a headless engine, by exactly one file a step. */
WEFT_API float weft_assets_progress(weft_engine engine);

/* How many of them failed. Each was reported in the step that counted it as done. */
WEFT_API size_t weft_assets_failure_count(weft_engine engine);

/* Stops reading ahead, and frees what no loader has taken. */
WEFT_API bool weft_assets_forget(weft_engine engine);

#endif
