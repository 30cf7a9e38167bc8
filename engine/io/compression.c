/* Decodes base64, decompresses zlib and gzip, and compresses zlib. */
#include "compression.h"

#include "decompressor.h"
#include "engine/base/failure.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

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

bool weft_decompress_all(weft_decompress_fn more, void *stream, size_t compressed_size,
                         size_t limit, weft_bytes *out)
{
    for (size_t capacity = 4 * compressed_size + 4096;; capacity *= 4) {
        capacity = capacity > limit ? limit + 1 : capacity;
        char *grown = weft_reallocate(out->data, capacity + 1);
        if (!grown)
            return false;
        out->data = grown;
        bool finished = more(stream, out, capacity);
        grown[out->size] = '\0';
        if (out->size > limit)
            return weft_fail(WEFT_ERROR_LIMIT, "the compressed data expands past %zu bytes", limit);
        if (finished || out->size < capacity)
            return finished ||
                   weft_fail(WEFT_ERROR_FORMAT, "the compressed data is damaged or cut off");
    }
}

static bool inflate_more(void *context, weft_bytes *out, size_t capacity)
{
    z_stream *stream = context;
    stream->next_out = (Bytef *)out->data + out->size;
    stream->avail_out = (uInt)(capacity - out->size);
    bool finished = inflate(stream, Z_NO_FLUSH) == Z_STREAM_END;
    out->size = capacity - stream->avail_out;
    return finished;
}

static bool inflate_all(const void *compressed, size_t size, size_t limit, weft_bytes *out)
{
    const int either_wrapper = MAX_WBITS + 32;
    z_stream stream = {.next_in = compressed, .avail_in = (uInt)size};
    if (inflateInit2(&stream, either_wrapper) != Z_OK)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory to expand the data");
    bool ok = weft_decompress_all(inflate_more, &stream, size, limit, out);
    inflateEnd(&stream);
    return ok;
}

static bool keep_if(bool ok, weft_bytes *out)
{
    if (!ok) {
        weft_free(out->data);
        *out = (weft_bytes){0};
    }
    return ok;
}

bool weft_decompress_deflate(const void *compressed, size_t size, size_t limit, weft_bytes *out)
{
    *out = (weft_bytes){0};
    return keep_if(inflate_all(compressed, size, limit, out), out);
}

bool weft_decompress_zstd(const void *compressed, size_t size, size_t limit, weft_bytes *out)
{
    *out = (weft_bytes){0};
    return keep_if(weft_zstandard_decompress(compressed, size, limit, out), out);
}

bool weft_compress_deflate(const void *data, size_t size, weft_bytes *out)
{
    uLongf length = compressBound((uLong)size);
    out->data = weft_allocate(length, 1);
    bool ok = out->data && (compress((Bytef *)out->data, &length, data, (uLong)size) == Z_OK ||
                            weft_fail(WEFT_ERROR_MEMORY, "out of memory to compress the data"));
    out->size = length;
    return keep_if(ok, out);
}
