/* stb_image and stb_image_write, compiled with Weft's allocator and hidden from other programs. */
#include "engine/base/heap.h"
#include "image_formats.h"

static _Thread_local bool out_of_memory;

static void *allocate_for_reader(void *memory, size_t size)
{
    memory = weft_reallocate(memory, size);
    out_of_memory |= !memory;
    return memory;
}

bool weft_stb_out_of_memory(void)
{
    bool failed = out_of_memory;
    out_of_memory = false;
    return failed;
}

#define STBI_MALLOC(size) allocate_for_reader(NULL, size)
#define STBI_REALLOC(memory, size) allocate_for_reader(memory, size)
#define STBI_FREE(memory) weft_free(memory)
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_FAILURE_USERMSG
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

/* Some versions of stb misname the function that sets the first of these. */
void weft_stb_enable_cgbi(void)
{
    stbi__unpremultiply_on_load_local = stbi__unpremultiply_on_load_set = 1;
    stbi_convert_iphone_png_to_rgb_thread(1);
}

#include <stdlib.h>
#include <zlib.h>

/* stb leaks the compressed rows if it then fails to allocate the output file, so that memory is
 * reserved beforehand. */
static _Thread_local struct {
    void *memory;
    size_t size;
} reserve;

enum {
    PNG_FRAMING = 64 /* at least the signature, and the chunks around the rows */
};

static void *allocate_for_writer(size_t size)
{
    void *memory = reserve.memory;
    reserve.memory = NULL;
    if (memory && size <= reserve.size)
        return memory;
    weft_free(memory);
    return weft_reallocate(NULL, size);
}

/* zlib compresses better than stb's own deflate, and fails cleanly when memory runs out. */
static unsigned char *deflate_rows(unsigned char *rows, int size, int *compressed_size, int quality)
{
    (void)quality;
    uLongf capacity = compressBound((uLong)size);
    unsigned char *compressed = weft_reallocate(NULL, capacity);
    if (compressed && compress(compressed, &capacity, rows, (uLong)size) == Z_OK) {
        *compressed_size = (int)capacity;
        reserve.size = capacity + PNG_FRAMING;
        reserve.memory = weft_reallocate(NULL, reserve.size);
        if (reserve.memory)
            return compressed;
    }
    weft_free(compressed);
    return NULL;
}

#define STBIW_MALLOC(size) allocate_for_writer(size)
#define STBIW_REALLOC(memory, size) weft_reallocate(memory, size)
#define STBIW_FREE(memory) weft_free(memory)
#define STBIW_ZLIB_COMPRESS deflate_rows
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
