/* Base64, zlib, gzip and Zstandard. */
#include "compression.h"

#include "engine/base/failure.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

bool weft_base64_decode(const char *text, weft_bytes *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* one more than each digit's */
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
    OUT_OF_ROOM,
    FINISHED
} progress;

typedef struct expansion {
    z_stream deflate;
    ZSTD_DStream *zstd; /* NULL for deflate */
    ZSTD_inBuffer input;
} expansion;

static progress expand_more(expansion *e, weft_bytes *out, size_t room)
{
    bool finished;
    if (e->zstd) {
        ZSTD_outBuffer buffer = {out->data, room, out->size};
        size_t status = ZSTD_decompressStream(e->zstd, &buffer, &e->input);
        out->size = buffer.pos;
        if (ZSTD_isError(status))
            return DAMAGED;
        finished = status == 0;
    } else {
        e->deflate.next_out = (Bytef *)out->data + out->size;
        e->deflate.avail_out = (uInt)(room - out->size);
        finished = inflate(&e->deflate, Z_NO_FLUSH) == Z_STREAM_END;
        out->size = room - e->deflate.avail_out;
    }
    return finished ? FINISHED : out->size == room ? OUT_OF_ROOM : DAMAGED;
}

static bool expand_all(expansion *e, size_t limit, weft_bytes *out)
{
    for (size_t room = 4 * e->input.size + 4096;; room *= 4) {
        room = room > limit ? limit + 1 : room;
        char *grown = weft_reallocate(out->data, room + 1);
        if (!grown)
            return false;
        out->data = grown;
        progress made = expand_more(e, out, room);
        grown[out->size] = '\0';
        if (out->size > limit)
            return weft_fail(WEFT_ERROR_LIMIT, "the compressed data expands past %zu bytes", limit);
        if (made != OUT_OF_ROOM)
            return made == FINISHED ||
                   weft_fail(WEFT_ERROR_FORMAT, "the compressed data is damaged or cut off");
    }
}

bool weft_decompress(weft_compression compression, weft_bytes packed, size_t limit, weft_bytes *out)
{
    const int either_wrapper = MAX_WBITS + 32;
    expansion e = {.deflate = {.next_in = (Bytef *)packed.data, .avail_in = (uInt)packed.size},
                   .input = {packed.data, packed.size, 0}};
    *out = (weft_bytes){0};
    if (compression == WEFT_COMPRESSION_ZSTD)
        e.zstd = ZSTD_createDStream();
    if (compression == WEFT_COMPRESSION_ZSTD ? !e.zstd
                                             : inflateInit2(&e.deflate, either_wrapper) != Z_OK)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory to expand the data");
    bool ok = expand_all(&e, limit, out);
    if (e.zstd)
        ZSTD_freeDStream(e.zstd);
    else
        inflateEnd(&e.deflate);
    if (!ok) {
        weft_free(out->data);
        *out = (weft_bytes){0};
    }
    return ok;
}
