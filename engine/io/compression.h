/* Decodes data that is embedded in a file as base64, or compressed. The caller frees each result's
 * data. */
#ifndef ENGINE_IO_COMPRESSION_H
#define ENGINE_IO_COMPRESSION_H

#include "file.h"

typedef enum weft_compression {
    WEFT_COMPRESSION_DEFLATE, /* in a zlib or a gzip wrapper */
    WEFT_COMPRESSION_ZSTD
} weft_compression;

/* White space is ignored. */
bool weft_base64_decode(const char *text, weft_bytes *out);

/* Grows the output as the data is decompressed, and fails once it exceeds `limit` bytes. */
bool weft_decompress(weft_compression compression, weft_bytes compressed, size_t limit,
                     weft_bytes *out);

#endif
