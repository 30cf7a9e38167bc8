/* Reads BMFont's binary format, version 3: little-endian blocks, each with a type and a size. */
#include "bmfont.h"

#include "engine/base/byte_reader.h"
#include "engine/base/failure.h"

#include <string.h>

enum {
    VERSION = 3,
    /* BMFont's manual numbers the bits from the top, and other exporters from the bottom. */
    PACKED_BITS = 0x81,
    UNICODE_BITS = 0x42,
    FIRST_CODE_PAGE = 77, /* of Windows' character sets, after ANSI, DEFAULT and SYMBOL */
    OUTLINE_BYTE = 13
};

static float read_unsigned(weft_byte_reader *block)
{
    return weft_read_u16_le(block);
}

static float read_signed(weft_byte_reader *block)
{
    return (int16_t)weft_read_u16_le(block);
}

static bool read_info(weft_bmfont *font, weft_byte_reader *block)
{
    const uint8_t *fields = block->next;
    if (weft_bytes_left(block) > OUTLINE_BYTE) {
        font->has_code_page = !(fields[2] & UNICODE_BITS) && fields[3] >= FIRST_CODE_PAGE;
        font->has_outline = fields[OUTLINE_BYTE] > 0;
    }
    font->size = read_signed(block);
    return true;
}

static bool read_common(weft_bmfont *font, weft_byte_reader *block)
{
    font->line_height = read_unsigned(block);
    font->base = read_signed(block);
    weft_read_bytes(block, 6); /* the size and number of the pages */
    font->is_packed = weft_read_u8(block) & PACKED_BITS;
    if (weft_bytes_left(block) >= 2)
        font->shares_outline_channel = weft_shares_outline_channel(block->next[0], block->next[1]);
    return true;
}

static bool read_pages(weft_bmfont *font, weft_byte_reader *block)
{
    for (uint32_t page = 0; weft_bytes_left(block); page++) {
        const char *file = (const char *)block->next;
        while (weft_read_u8(block))
            continue;
        if (!block->overran && !weft_bmfont_add_page(font, page, file))
            return false;
    }
    return true;
}

static bool read_glyphs(weft_bmfont *font, weft_byte_reader *block)
{
    while (weft_bytes_left(block)) {
        weft_bmfont_glyph glyph = {.code = weft_read_u32_le(block)};
        glyph.source.x = read_unsigned(block);
        glyph.source.y = read_unsigned(block);
        glyph.source.width = read_unsigned(block);
        glyph.source.height = read_unsigned(block);
        glyph.offset.x = read_signed(block);
        glyph.offset.y = read_signed(block);
        glyph.advance = read_signed(block);
        glyph.page = weft_read_u8(block);
        glyph.channels = weft_read_u8(block);
        if (!weft_bmfont_add_glyph(font, glyph))
            return false;
    }
    return true;
}

static bool read_kernings(weft_bmfont *font, weft_byte_reader *block)
{
    while (weft_bytes_left(block)) {
        weft_bmfont_kerning kerning = {.first = weft_read_u32_le(block)};
        kerning.second = weft_read_u32_le(block);
        kerning.amount = read_signed(block);
        if (!weft_bmfont_add_kerning(font, kerning))
            return false;
    }
    return true;
}

bool weft_is_binary_bmfont(const char *bytes, size_t size)
{
    return size >= 4 && memcmp(bytes, "BMF", 3) == 0 && (uint8_t)bytes[3] < ' ';
}

bool weft_bmfont_read_binary(weft_bmfont *font, const weft_bytes *bytes)
{
    static bool (*const readers[])(weft_bmfont *, weft_byte_reader *) = {
        NULL, read_info, read_common, read_pages, read_glyphs, read_kernings};
    weft_byte_reader file = weft_byte_reader_make(bytes->data, bytes->size);
    uint32_t version = weft_read_u32_be(&file) & 0xFF;
    if (version != VERSION)
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "this binary BMFont is of version %u, and Weft reads %d; export it again",
                         version, VERSION);
    while (weft_bytes_left(&file)) {
        size_t offset = weft_byte_reader_offset(&file);
        uint8_t type = weft_read_u8(&file);
        uint32_t size = weft_read_u32_le(&file);
        const uint8_t *start = weft_read_bytes(&file, size);
        weft_byte_reader block = file.overran ? file : weft_byte_reader_make(start, size);
        if (type && type < WEFT_COUNT_OF(readers) && !readers[type](font, &block))
            return false;
        if (block.overran)
            return weft_fail(WEFT_ERROR_FORMAT, "byte %zu: the block of type %u is cut short",
                             offset, type);
    }
    return true;
}
