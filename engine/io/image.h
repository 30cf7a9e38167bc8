/* Image files, in addition to weft/image.h. The format is detected from the bytes, and the size in
 * the header is checked before any pixels are allocated. stb_image then decodes every format to
 * RGBA with straight alpha. */
#ifndef ENGINE_IO_IMAGE_H
#define ENGINE_IO_IMAGE_H

#include "file.h"

#include <weft/image.h>

/* Whether the bytes begin with the header of an image format that Weft decodes. */
bool weft_is_image(const void *bytes, size_t size);

/* Returns whether an allocation in stb_image has failed since the last call, in which case the
 * error has been reported. stb itself would blame the file. Defined in stb.c. */
bool weft_stb_out_of_memory(void);

/* Takes the preloaded image if there is one, and otherwise reads and decodes the file. */
weft_image weft_image_read(const weft_mounts *mounts, const char *path);

#endif
