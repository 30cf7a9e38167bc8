/* Names the files beside an image. */
#include "surface_files.h"

#include "path.h"

#include <stdio.h>
#include <string.h>

bool weft_surface_file_find(const weft_mounts *mounts, const char *image, const char *suffix,
                            char path[WEFT_MAX_PATH])
{
    const char *dot = strrchr(weft_path_name(image), '.');
    const char *extension = dot ? dot : image + strlen(image);
    return *suffix &&
           snprintf(path, WEFT_MAX_PATH, "%.*s%s%s", (int)(extension - image), image, suffix,
                    extension) < WEFT_MAX_PATH &&
           weft_file_exists(mounts, path);
}
