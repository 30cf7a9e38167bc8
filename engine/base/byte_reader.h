/* The bounds-checked byte reader. A read past the end returns zeros and sets `overran`, so a caller
 * can check once per record instead of once per field. */
#ifndef ENGINE_BASE_BYTE_READER_H
#define ENGINE_BASE_BYTE_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct weft_byte_reader {
    const uint8_t *start, *next, *end;
    bool overran;
} weft_byte_reader;

static inline weft_byte_reader weft_byte_reader_make(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    return (weft_byte_reader){bytes, bytes, bytes + size, false};
}

static inline size_t weft_bytes_left(const weft_byte_reader *reader)
{
    return (size_t)(reader->end - reader->next);
}

static inline size_t weft_byte_reader_offset(const weft_byte_reader *reader)
{
    return (size_t)(reader->next - reader->start);
}

/* Returns the next `size` bytes, or NULL if fewer remain. */
static inline const uint8_t *weft_read_bytes(weft_byte_reader *reader, size_t size)
{
    const uint8_t *bytes = reader->next;
    if (size > weft_bytes_left(reader)) {
        reader->next = reader->end;
        reader->overran = true;
        return NULL;
    }
    reader->next += size;
    return bytes;
}

static inline uint8_t weft_read_u8(weft_byte_reader *reader)
{
    const uint8_t *b = weft_read_bytes(reader, 1);
    return b ? b[0] : 0;
}

static inline uint16_t weft_read_u16_le(weft_byte_reader *reader)
{
    const uint8_t *b = weft_read_bytes(reader, 2);
    return (uint16_t)(b ? b[1] << 8 | b[0] : 0);
}

static inline uint16_t weft_read_u16_be(weft_byte_reader *reader)
{
    const uint8_t *b = weft_read_bytes(reader, 2);
    return (uint16_t)(b ? b[0] << 8 | b[1] : 0);
}

static inline uint32_t weft_read_u32_le(weft_byte_reader *reader)
{
    const uint8_t *b = weft_read_bytes(reader, 4);
    return b ? (uint32_t)b[3] << 24 | (uint32_t)b[2] << 16 | (uint32_t)b[1] << 8 | b[0] : 0;
}

static inline uint32_t weft_read_u32_be(weft_byte_reader *reader)
{
    const uint8_t *b = weft_read_bytes(reader, 4);
    return b ? (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3] : 0;
}

#endif
