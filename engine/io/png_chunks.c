/* Finds and inserts the chunks of a PNG file. */
#include "png_chunks.h"

#include "image_formats.h"

#include <zlib.h>

weft_byte_reader weft_png_find_chunk(const void *bytes, size_t size, const char *type,
                                     const char *keyword)
{
    const size_t skipped = keyword ? strlen(keyword) + 1 : 0;
    weft_byte_reader file = weft_byte_reader_make(bytes, size);
    weft_read_bytes(&file, 8);
    while (weft_has_signature(bytes, size, 1, "PNG") && !file.overran) {
        size_t length = weft_read_u32_be(&file);
        const uint8_t *name = weft_read_bytes(&file, 4), *data = weft_read_bytes(&file, length);
        if (!file.overran && weft_same_bytes(name, type, 4) && length >= skipped &&
            (!keyword || weft_same_bytes(data, keyword, skipped)))
            return weft_byte_reader_make(data + skipped, length - skipped);
        weft_read_bytes(&file, 4);
    }
    return weft_byte_reader_make(bytes, 0);
}

static void append_u32(weft_string_builder *png, size_t value)
{
    const char bytes[] = {(char)(value >> 24), (char)(value >> 16), (char)(value >> 8),
                          (char)value};
    weft_string_append(png, bytes, sizeof bytes);
}

void weft_png_add_chunk(weft_string_builder *png, const char *type, const char *keyword,
                        const void *data, size_t size)
{
    char last[12];
    if (png->failed)
        return;
    png->bytes.count -= (uint32_t)sizeof last;
    memcpy(last, png->bytes.items + png->bytes.count, sizeof last);

    const size_t keyword_size = strlen(keyword) + 1;
    append_u32(png, keyword_size + size);
    const uint32_t start = png->bytes.count;
    weft_string_append(png, type, 4);
    weft_string_append(png, keyword, keyword_size);
    weft_string_append(png, data, size);
    append_u32(png, crc32(0, (const Bytef *)png->bytes.items + start, png->bytes.count - start));
    weft_string_append(png, last, sizeof last);
}
