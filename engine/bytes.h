/* The one bounds-checked byte reader. A read past the end gives zeros and is remembered, so a
 * caller can check once for each record instead of once for each field. */
#ifndef WEFT_BYTES_H
#define WEFT_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct weft_cursor {
    const uint8_t *start, *next, *end;
    bool overran;
} weft_cursor;

static inline weft_cursor weft_cursor_make(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    return (weft_cursor){bytes, bytes, bytes + size, false};
}

static inline size_t weft_cursor_left(const weft_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->next);
}

static inline size_t weft_cursor_offset(const weft_cursor *cursor)
{
    return (size_t)(cursor->next - cursor->start);
}

/* The next `size` bytes, or NULL if there are not so many. */
static inline const uint8_t *weft_cursor_take(weft_cursor *cursor, size_t size)
{
    const uint8_t *bytes = cursor->next;
    if (size > weft_cursor_left(cursor)) {
        cursor->next = cursor->end;
        cursor->overran = true;
        return NULL;
    }
    cursor->next += size;
    return bytes;
}

static inline uint8_t weft_cursor_u8(weft_cursor *cursor)
{
    const uint8_t *b = weft_cursor_take(cursor, 1);
    return b ? b[0] : 0;
}

static inline uint16_t weft_cursor_u16_le(weft_cursor *cursor)
{
    const uint8_t *b = weft_cursor_take(cursor, 2);
    return (uint16_t)(b ? b[1] << 8 | b[0] : 0);
}

static inline uint16_t weft_cursor_u16_be(weft_cursor *cursor)
{
    const uint8_t *b = weft_cursor_take(cursor, 2);
    return (uint16_t)(b ? b[0] << 8 | b[1] : 0);
}

static inline uint32_t weft_cursor_u32_le(weft_cursor *cursor)
{
    const uint8_t *b = weft_cursor_take(cursor, 4);
    return b ? (uint32_t)b[3] << 24 | (uint32_t)b[2] << 16 | (uint32_t)b[1] << 8 | b[0] : 0;
}

static inline uint32_t weft_cursor_u32_be(weft_cursor *cursor)
{
    const uint8_t *b = weft_cursor_take(cursor, 4);
    return b ? (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3] : 0;
}

#endif
