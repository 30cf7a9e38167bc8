/* The limits that every file and every image is held to, wherever it comes from. */
#ifndef ENGINE_BASE_SIZE_LIMITS_H
#define ENGINE_BASE_SIZE_LIMITS_H

#include <weft/base.h>

enum {
    WEFT_MAX_FILE_SIZE = 256 << 20,
    WEFT_MAX_IMAGE_SIDE = 16384,
    WEFT_MAX_PATH = 4096
};

bool weft_check_file_size(uint64_t size);
bool weft_check_image_size(int width, int height);

#endif
