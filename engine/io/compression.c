/* Decodes base64, and decompresses zlib, gzip and Zstandard. */
#include "compression.h"

#include "engine/base/failure.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

bool weft_base64_decode(const char *text, weft_bytes *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* each digit's value plus one; 0 is invalid */
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    *out = (weft_bytes){weft_allocate(strlen(text) / 4 * 3 + 3, 1), 0};
    uint32_t bits = 0, bit_count = 0;
    for (const char *c = text; out->data && *c; c++) {
        if (values[(uint8_t)*c]) {
            bits = bits << 6 | (values[(uint8_t)*c] - 1u);
            bit_count += 6;
        } else if (!strchr("= \t\r\n", *c)) {
            weft_free(out->data);
            *out = (weft_bytes){0};
            return weft_fail(WEFT_ERROR_FORMAT, "character %td of the data is not base64",
                             c - text);
        }
        if (bit_count >= 8)
            out->data[out->size++] = (char)(bits >> (bit_count -= 8));
    }
    return out->data != NULL;
}

typedef enum progress {
    DAMAGED,
    OUTPUT_FULL,
    FINISHED
} progress;

typedef struct decompressor {
    z_stream deflate;
    ZSTD_DStream *zstd; /* NULL for deflate */
    ZSTD_inBuffer input;
} decompressor;

static progress decompress_more(decompressor *stream, weft_bytes *out, size_t capacity)
{
    bool finished;
    if (stream->zstd) {
        ZSTD_outBuffer buffer = {out->data, capacity, out->size};
        size_t status = ZSTD_decompressStream(stream->zstd, &buffer, &stream->input);
        out->size = buffer.pos;
        if (ZSTD_isError(status))
            return DAMAGED;
        finished = status == 0;
    } else {
        stream->deflate.next_out = (Bytef *)out->data + out->size;
        stream->deflate.avail_out = (uInt)(capacity - out->size);
        finished = inflate(&stream->deflate, Z_NO_FLUSH) == Z_STREAM_END;
        out->size = capacity - stream->deflate.avail_out;
    }
    return finished ? FINISHED : out->size == capacity ? OUTPUT_FULL : DAMAGED;
}

static bool decompress_all(decompressor *stream, size_t limit, weft_bytes *out)
{
    for (size_t capacity = 4 * stream->input.size + 4096;; capacity *= 4) {
        capacity = capacity > limit ? limit + 1 : capacity;
        char *grown = weft_reallocate(out->data, capacity + 1);
        if (!grown)
            return false;
        out->data = grown;
        progress result = decompress_more(stream, out, capacity);
        grown[out->size] = '\0';
        if (out->size > limit)
            return weft_fail(WEFT_ERROR_LIMIT, "the compressed data expands past %zu bytes", limit);
        if (result != OUTPUT_FULL)
            return result == FINISHED ||
                   weft_fail(WEFT_ERROR_FORMAT, "the compressed data is damaged or cut off");
    }
}

bool weft_decompress(weft_compression compression, weft_bytes compressed, size_t limit,
                     weft_bytes *out)
{
    const int either_wrapper = MAX_WBITS + 32;
    decompressor stream = {
        .deflate = {.next_in = (Bytef *)compressed.data, .avail_in = (uInt)compressed.size},
        .input = {compressed.data, compressed.size, 0}};
    *out = (weft_bytes){0};
    if (compression == WEFT_COMPRESSION_ZSTD)
        stream.zstd = ZSTD_createDStream();
    if (compression == WEFT_COMPRESSION_ZSTD
            ? !stream.zstd
            : inflateInit2(&stream.deflate, either_wrapper) != Z_OK)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory to expand the data");
    bool ok = decompress_all(&stream, limit, out);
    if (stream.zstd)
        ZSTD_freeDStream(stream.zstd);
    else
        inflateEnd(&stream.deflate);
    if (!ok) {
        weft_free(out->data);
        *out = (weft_bytes){0};
    }
    return ok;
}
