/* Detects a BMFont's format, and stores and validates what its reader finds. The counts that a file
 * states are often wrong, so they are ignored. */
#include "bmfont.h"

#include "engine/base/failure.h"
#include "face.h"

#include <math.h>
#include <string.h>

uint32_t weft_bmfont_find(const weft_bmfont *font, uint32_t code)
{
    weft_hash_map_search search = weft_hash_map_find(&font->glyph_by_code, weft_hash_pair(0, code));
    uint32_t found = weft_hash_map_next(&search);
    while (found && font->glyphs.items[found - 1].code != code)
        found = weft_hash_map_next(&search);
    return found;
}

static weft_bmfont_kerning *find_kerning(const weft_bmfont *font, uint32_t first, uint32_t second)
{
    weft_hash_map_search search =
        weft_hash_map_find(&font->kerning_by_pair, weft_hash_pair(first, second));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        weft_bmfont_kerning *kerning = &font->kernings.items[found - 1];
        if (kerning->first == first && kerning->second == second)
            return kerning;
    }
    return NULL;
}

float weft_bmfont_kerning_of(const weft_bmfont *font, uint32_t first, uint32_t second)
{
    const weft_bmfont_kerning *kerning = find_kerning(font, first, second);
    return kerning ? kerning->amount : 0;
}

bool weft_bmfont_add_page(weft_bmfont *font, uint32_t page, const char *file)
{
    if (page >= WEFT_MAX_FONT_PAGES)
        return weft_fail(WEFT_ERROR_LIMIT, "a font has at most %d pages, numbered from 0",
                         WEFT_MAX_FONT_PAGES);
    weft_free(font->pages[page]);
    font->pages[page] = weft_copy_text(file);
    return font->pages[page] != NULL;
}

bool weft_bmfont_add_glyph(weft_bmfont *font, weft_bmfont_glyph glyph)
{
    /* The id -1 is the font's own missing-character glyph. */
    glyph.code = glyph.code < WEFT_MISSING_CHARACTER ? glyph.code : WEFT_MISSING_CHARACTER;
    uint32_t found = weft_bmfont_find(font, glyph.code);
    if (found)
        font->glyphs.items[found - 1] = glyph;
    return found || (weft_array_push(&font->glyphs, glyph) &&
                     weft_hash_map_insert(&font->glyph_by_code, weft_hash_pair(0, glyph.code),
                                          font->glyphs.count));
}

bool weft_bmfont_add_kerning(weft_bmfont *font, weft_bmfont_kerning kerning)
{
    weft_bmfont_kerning *found = find_kerning(font, kerning.first, kerning.second);
    if (found)
        *found = kerning;
    return found || (weft_array_push(&font->kernings, kerning) &&
                     weft_hash_map_insert(&font->kerning_by_pair,
                                          weft_hash_pair(kerning.first, kerning.second),
                                          font->kernings.count));
}

static void warn_of_code_page(const weft_bmfont *font)
{
    bool is_ascii = true;
    for (uint32_t i = 0; i < font->glyphs.count; i++)
        is_ascii &= font->glyphs.items[i].code < 0x80 || font->glyphs.items[i].code > 0xFF;
    if (font->has_code_page && !is_ascii)
        weft_warn("the font has unicode=0, so its ids above 127 are those of a code page, and show "
                  "as the wrong characters; export it again with Unicode as its charset");
}

static bool check(weft_bmfont *font)
{
    if (font->line_height < 1)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "the font needs a \"common\" entry with a lineHeight of 1 or more");
    if (!font->glyphs.count)
        return weft_fail(WEFT_ERROR_FORMAT, "the font has no characters; is the file cut short?");
    /* A negative size only says how the generator measured it. */
    font->size = fabsf(font->size) >= 1 ? fabsf(font->size) : font->line_height;
    for (uint32_t i = 0; i < font->glyphs.count; i++) {
        const weft_bmfont_glyph *glyph = &font->glyphs.items[i];
        if (glyph->source.width != 0 && glyph->source.height != 0 &&
            (glyph->page >= WEFT_MAX_FONT_PAGES || !font->pages[glyph->page]))
            return weft_fail(WEFT_ERROR_FORMAT,
                             "character %u is on page %u, for which the font names no image",
                             glyph->code, glyph->page);
    }
    warn_of_code_page(font);
    return true;
}

static bool not_a_font(void)
{
    return weft_fail(WEFT_ERROR_UNSUPPORTED, "this is not a font that Weft reads: those are BMFont "
                                             "(text, XML or binary), TrueType and OpenType");
}

static bool read_document(weft_bmfont *font, weft_error_context *file, weft_bytes bytes)
{
    weft_document document;
    bool ok = weft_document_parse(&document, bytes) &&
              (weft_is_tagged_bmfont(&document) || not_a_font()) &&
              weft_bmfont_read_tags(font, file, &document);
    weft_document_free(&document);
    return ok;
}

bool weft_bmfont_read(weft_bmfont *font, weft_error_context *file, weft_bytes bytes)
{
    bool is_binary = weft_is_binary_bmfont(bytes.data, bytes.size);
    bool is_text = strlen(bytes.data) == bytes.size || (uint8_t)*bytes.data >= 0xFE; /* or UTF-16 */
    if (!is_binary && is_text)
        return read_document(font, file, bytes) && check(font);
    bool ok = is_binary ? weft_bmfont_read_binary(font, &bytes) : not_a_font();
    weft_free(bytes.data);
    return ok && check(font);
}

void weft_bmfont_free(weft_bmfont *font)
{
    for (size_t i = 0; i < WEFT_MAX_FONT_PAGES; i++)
        weft_free(font->pages[i]);
    weft_array_free(&font->glyphs);
    weft_array_free(&font->kernings);
    weft_hash_map_free(&font->glyph_by_code);
    weft_hash_map_free(&font->kerning_by_pair);
}
