/* Path manipulation, for files that refer to other files. A `char *` result is allocated, and is
 * NULL after an error has been reported. */
#ifndef ENGINE_IO_PATH_H
#define ENGINE_IO_PATH_H

#include <stdbool.h>

/* Returns the path with forward slashes and no "." components, which is the form that caches and
 * mounts use as a key. A ".." cancels the folder before it, unless that is a symbolic link. */
char *weft_path_normalize(const char *path);

/* The same with no allocation. Returns `path`, which may be NULL. */
char *weft_path_normalize_in_place(char *path);

/* Whether the path starts at the root or with a drive letter. */
bool weft_path_is_absolute(const char *path);

/* Resolves `name` against the folder that contains `file`, and normalises the result. */
char *weft_path_relative_to_file(const char *file, const char *name);

/* `path` with its extension replaced by `extension`, which includes the dot. */
char *weft_path_with_extension(const char *path, const char *extension);

/* The part after the last slash or backslash. */
const char *weft_path_name(const char *path);

/* The number in a name such as "hero@2x.png", or 0 if it has none. */
float weft_path_density(const char *path);

/* Whether `path` is longer than `ending` and ends with it, ignoring ASCII case. */
bool weft_path_has_suffix(const char *path, const char *ending);

#endif
