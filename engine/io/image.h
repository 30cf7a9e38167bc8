/* What the layers above need of image files. */
#ifndef ENGINE_IO_IMAGE_H
#define ENGINE_IO_IMAGE_H

#include "file.h"

#include <weft/image.h>

enum {
    WEFT_MAX_IMAGE_SIDE = 16384
};

bool weft_check_image_size(int width, int height);

/* Whether the bytes open as those of an image that Weft decodes. */
bool weft_is_image(const void *bytes, size_t size);

/* stb.c. Whether stb_image has lacked memory, which is reported, since this was last asked. It
 * blames the file for that. */
bool weft_stb_ran_out(void);

weft_image weft_image_read(const weft_mounts *mounts, const char *path);

#endif
