/* Decompresses Zstandard. */
#include "decompressor.h"

#include "engine/base/failure.h"

#include <zstd.h>

typedef struct decoder {
    ZSTD_DStream *stream;
    ZSTD_inBuffer input;
} decoder;

static bool decode_more(void *context, weft_bytes *out, size_t capacity)
{
    decoder *zstd = context;
    ZSTD_outBuffer buffer = {out->data, capacity, out->size};
    size_t status = ZSTD_decompressStream(zstd->stream, &buffer, &zstd->input);
    if (!ZSTD_isError(status))
        out->size = buffer.pos;
    return status == 0;
}

bool weft_zstandard_decompress(const void *compressed, size_t size, size_t limit, weft_bytes *out)
{
    decoder zstd = {ZSTD_createDStream(), {compressed, size, 0}};
    if (!zstd.stream)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory to expand the data");
    bool ok = weft_decompress_all(decode_more, &zstd, size, limit, out);
    ZSTD_freeDStream(zstd.stream);
    return ok;
}
