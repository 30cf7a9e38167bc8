/* Decodes data that is embedded in a file as base64, or compressed. The caller frees each result's
 * data. */
#ifndef ENGINE_IO_COMPRESSION_H
#define ENGINE_IO_COMPRESSION_H

#include "file.h"

/* White space is ignored. */
bool weft_base64_decode(const char *text, weft_bytes *out);

/* These grow the output as the data is decompressed, and fail once it exceeds `limit` bytes. The
 * first takes a zlib or a gzip wrapper. They are apart so that a program links only what it uses.
 */
bool weft_decompress_deflate(const void *compressed, size_t size, size_t limit, weft_bytes *out);
bool weft_decompress_zstd(const void *compressed, size_t size, size_t limit, weft_bytes *out);

/* With a zlib wrapper. */
bool weft_compress_deflate(const void *data, size_t size, weft_bytes *out);

#endif
