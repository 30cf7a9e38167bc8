/* Measures a binary property list before libplist, which copies an object for each reference to it,
 * so that a few hundred bytes can stand for more than memory holds. */
#include "parsers.h"

#include "engine/base/byte_reader.h"
#include "engine/base/failure.h"

enum {
    TRAILER_SIZE = 32,
    OBJECT_COST = 16, /* what an object counts for, beside its text or data */
    MAX_EXPANSION = 64
};

/* The high four bits of an object's first byte. Those below DATA have a fixed, small size. */
enum {
    DATA = 0x4,
    ASCII = 0x5,
    UTF16 = 0x6,
    ARRAY = 0xA,
    SET = 0xC,
    DICTIONARY = 0xD
};

typedef struct survey {
    const weft_bytes *bytes;
    uint64_t table; /* where the objects' offsets are */
    size_t offset_size, reference_size;
    uint64_t allowance;
} survey;

static uint64_t take_number(weft_byte_reader *cursor, size_t size)
{
    uint64_t number = 0;
    while (size-- && !cursor->overran)
        number = number << 8 | weft_read_u8(cursor);
    return number;
}

static weft_byte_reader cursor_at(const survey *s, uint64_t offset)
{
    weft_byte_reader cursor = weft_byte_reader_make(s->bytes->data, s->bytes->size);
    weft_read_bytes(&cursor, offset < SIZE_MAX ? (size_t)offset : SIZE_MAX);
    return cursor;
}

static bool is_malformed(void)
{
    return weft_fail(WEFT_ERROR_FORMAT, "not a valid property list: it is cut short or malformed");
}

static bool spend(survey *s, uint64_t cost)
{
    if (cost > s->allowance)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the property list expands past %d times its size; save it as XML",
                         MAX_EXPANSION);
    s->allowance -= cost;
    return true;
}

/* libplist aborts the program at a key that does. */
static bool holds_nul(weft_byte_reader text, uint64_t length, size_t unit)
{
    while (length--) {
        if (!take_number(&text, unit))
            return true;
    }
    return false;
}

static bool measure(survey *s, uint64_t reference, int depth)
{
    if (depth > WEFT_MAX_DOCUMENT_DEPTH)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "the property list holds itself, or nests past the limit of %d",
                         WEFT_MAX_DOCUMENT_DEPTH);
    weft_byte_reader entry = cursor_at(s, s->table + reference * s->offset_size);
    weft_byte_reader object = cursor_at(s, take_number(&entry, s->offset_size));
    uint8_t marker = weft_read_u8(&object), type = marker >> 4;
    uint64_t length = type < DATA ? 0 : marker & 0xFu;
    if (length == 0xF)
        length = take_number(&object, (size_t)1 << (weft_read_u8(&object) & 0xF));
    if (entry.overran || object.overran || length > weft_bytes_left(&object))
        return is_malformed();
    if ((type == ASCII || type == UTF16) && holds_nul(object, length, type == UTF16 ? 2 : 1))
        return is_malformed();
    if (type != ARRAY && type != SET && type != DICTIONARY)
        return spend(s, OBJECT_COST + length);

    bool ok = spend(s, OBJECT_COST);
    for (uint64_t left = type == DICTIONARY ? 2 * length : length; ok && left; left--)
        ok = measure(s, take_number(&object, s->reference_size), depth + 1);
    return ok;
}

bool weft_check_binary_plist(const weft_bytes *bytes)
{
    if (bytes->size < TRAILER_SIZE)
        return is_malformed();
    survey s = {.bytes = bytes, .allowance = (uint64_t)bytes->size * MAX_EXPANSION};
    weft_byte_reader trailer = cursor_at(&s, bytes->size - TRAILER_SIZE + 6);
    s.offset_size = weft_read_u8(&trailer);
    s.reference_size = weft_read_u8(&trailer);
    weft_read_bytes(&trailer, 8); /* the number of objects */
    uint64_t top = take_number(&trailer, 8);
    s.table = take_number(&trailer, 8);
    return s.offset_size <= 8 && s.reference_size <= 8 ? measure(&s, top, 1) : is_malformed();
}
