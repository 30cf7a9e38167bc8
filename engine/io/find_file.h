/* Finds the file that another one names. Editors store paths that hold only on the artist's
 * machine, and Windows and macOS let a name have the wrong letter case, so every reader resolves a
 * name here. The search covers all the places that file.h does, and so works in an exported game.
 */
#ifndef ENGINE_IO_FIND_FILE_H
#define ENGINE_IO_FIND_FILE_H

#include "file.h"

/* Returns the path of the file that `file` calls `name`, which the caller frees, or NULL after a
 * report. If nothing is at that path, it tries these, and warns of the one that it takes:
 *
 * - the same path in another letter case;
 * - ever shorter endings of the path, such as "art/tiles.png" and then "tiles.png", from the folder
 *   of `file`. An ending that includes a folder is also tried from the two folders above.
 *
 * If none exists, the result is the path as given, so that reading it gives the error. */
char *weft_file_find(const weft_mounts *mounts, const char *file, const char *name);

/* Returns the path in the letter case that its file has, and warns if that differs. A path that
 * matches nothing is returned as it is. NULL, after a report, if it matches several files. */
const char *weft_file_correct_case(const weft_mounts *mounts, const char *path,
                                   char buffer[WEFT_MAX_PATH]);

/* `name` is not terminated. False stops the listing. */
typedef bool (*weft_folder_fn)(const char *name, size_t length, void *context);

/* Lists the files and folders in a folder, which is "" or ends with a slash. They come in no order,
 * and some may come more than once. Returns false if `visit` did. */
bool weft_folder_list(const weft_mounts *mounts, const char *folder, weft_folder_fn visit,
                      void *context);

#endif
