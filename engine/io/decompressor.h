/* What the decompressors behind weft_decompress() share. Each starts with an empty `out`, whose
 * data the caller frees even after a failure. */
#ifndef ENGINE_IO_DECOMPRESSOR_H
#define ENGINE_IO_DECOMPRESSOR_H

#include "engine/base/mounts.h"

/* Appends to `out`, up to `capacity`, and returns whether the data has ended. If it has not, and
 * there is room left, the data is damaged. */
typedef bool (*weft_decompress_fn)(void *stream, weft_bytes *out, size_t capacity);

/* Calls `more` with ever more room, until the data ends or exceeds `limit` bytes. */
bool weft_decompress_all(weft_decompress_fn more, void *stream, size_t compressed_size,
                         size_t limit, weft_bytes *out);

bool weft_zstandard_decompress(const void *compressed, size_t size, size_t limit, weft_bytes *out);

#endif
