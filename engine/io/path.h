/* Paths as files name each other. Results are allocated, or NULL after a report. */
#ifndef ENGINE_IO_PATH_H
#define ENGINE_IO_PATH_H

#include <stdbool.h>

/* With forward slashes and no "." steps: the spelling that caches and mounts are keyed by. A ".."
 * folds into the folder before it, unless that folder is a link. */
char *weft_path_normalize(const char *path);

/* It starts at the root, or with a drive letter. */
bool weft_path_is_absolute(const char *path);

/* The clean path of `name` as the file at `file` means it. */
char *weft_path_relative_to_file(const char *file, const char *name);

/* `path` with its extension replaced by `extension`, which includes the dot. */
char *weft_path_with_extension(const char *path, const char *extension);

/* The part after the last slash or backslash. */
const char *weft_path_name(const char *path);

/* Whether `path` is something followed by `ending`, in either case of letter. */
bool weft_path_has_suffix(const char *path, const char *ending);

#endif
