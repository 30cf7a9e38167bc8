/* The chunks of a PNG file that stb neither reads nor writes. */
#ifndef ENGINE_IO_PNG_CHUNKS_H
#define ENGINE_IO_PNG_CHUNKS_H

#include "engine/base/byte_reader.h"
#include "string_builder.h"

/* The data of the first chunk of this type that begins with `keyword` and a NUL, after those. With
 * no keyword it is all of the data. It is empty if there is no such chunk, or the file is no PNG.
 */
weft_byte_reader weft_png_find_chunk(const void *bytes, size_t size, const char *type,
                                     const char *keyword);

/* Inserts such a chunk before the last one of a whole PNG file. */
void weft_png_add_chunk(weft_string_builder *png, const char *type, const char *keyword,
                        const void *data, size_t size);

#endif
