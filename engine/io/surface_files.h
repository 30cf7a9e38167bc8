/* Finds the normal map and the glow map that lie beside an image file, by suffixes to its name. */
#ifndef ENGINE_IO_SURFACE_FILES_H
#define ENGINE_IO_SURFACE_FILES_H

#include "file.h"

enum {
    WEFT_MAX_SUFFIX = 31
};

/* All zeros finds none. */
typedef struct weft_surface_files {
    char suffixes[2][WEFT_MAX_SUFFIX + 1]; /* of the normal map, and of the glow map */
    bool green_is_down;
} weft_surface_files;

/* Writes the path of the file whose name has `suffix` before the extension, if that file exists. */
bool weft_surface_file_find(const weft_mounts *mounts, const char *image, const char *suffix,
                            char path[WEFT_MAX_PATH]);

#endif
