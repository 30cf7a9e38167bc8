/* Refuses files and images that are too large. */
#include "size_limits.h"

#include "failure.h"

bool weft_check_file_size(uint64_t size)
{
    return size <= WEFT_MAX_FILE_SIZE ||
           weft_fail(WEFT_ERROR_LIMIT, "the file is larger than the limit of %d MiB",
                     WEFT_MAX_FILE_SIZE >> 20);
}

bool weft_check_image_size(int width, int height)
{
    if (width < 1 || height < 1)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a size of %d x %d pixels is empty", width, height);
    if (width > WEFT_MAX_IMAGE_SIDE || height > WEFT_MAX_IMAGE_SIDE)
        return weft_fail(WEFT_ERROR_LIMIT, "%d x %d pixels is past the limit of %d a side", width,
                         height, WEFT_MAX_IMAGE_SIDE);
    return true;
}
