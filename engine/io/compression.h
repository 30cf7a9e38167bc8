/* Bytes that a file holds encoded or compressed. The caller frees each result's data. */
#ifndef ENGINE_IO_COMPRESSION_H
#define ENGINE_IO_COMPRESSION_H

#include "file.h"

typedef enum weft_compression {
    WEFT_COMPRESSION_DEFLATE, /* in a zlib or a gzip wrapper */
    WEFT_COMPRESSION_ZSTD
} weft_compression;

/* White space is ignored. */
bool weft_base64_decode(const char *text, weft_bytes *out);

/* Takes memory as the data expands, and fails once that passes `limit` bytes. */
bool weft_decompress(weft_compression compression, weft_bytes packed, size_t limit,
                     weft_bytes *out);

#endif
