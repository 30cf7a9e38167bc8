/* stb_image and stb_image_write, compiled with Weft's allocator and hidden from other programs. */
#include "heap.h"

#define STBI_MALLOC(size) weft_reallocate(NULL, size)
#define STBI_REALLOC(memory, size) weft_reallocate(memory, size)
#define STBI_FREE(memory) weft_free(memory)
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#include <stdlib.h>
#include <zlib.h>

/* zlib packs tighter than stb's own deflate, and fails cleanly when memory runs out. */
static unsigned char *deflate_rows(unsigned char *rows, int size, int *packed_size, int quality)
{
    (void)quality;
    uLongf capacity = compressBound((uLong)size);
    unsigned char *packed = weft_reallocate(NULL, capacity);
    if (packed && compress(packed, &capacity, rows, (uLong)size) == Z_OK) {
        *packed_size = (int)capacity;
        return packed;
    }
    weft_free(packed);
    return NULL;
}

#define STBIW_MALLOC(size) weft_reallocate(NULL, size)
#define STBIW_REALLOC(memory, size) weft_reallocate(memory, size)
#define STBIW_FREE(memory) weft_free(memory)
#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
