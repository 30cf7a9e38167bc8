/* A BMFont file as plain data, read from the text, XML or binary format. Lengths are in texels. */
#ifndef SCENE_NODES_TEXT_BMFONT_H
#define SCENE_NODES_TEXT_BMFONT_H

#include "engine/base/failure.h"
#include "engine/io/document.h"

#include <weft/geometry.h>

enum {
    WEFT_MAX_FONT_PAGES = 256
};

/* What the "common" entry says that a channel holds. */
enum {
    WEFT_CHANNEL_GLYPH_AND_OUTLINE = 2,
    WEFT_CHANNEL_ONE = 4
};

static inline bool weft_shares_outline_channel(uint32_t alpha, uint32_t red)
{
    return (alpha == WEFT_CHANNEL_ONE ? red : alpha) == WEFT_CHANNEL_GLYPH_AND_OUTLINE;
}

typedef struct weft_bmfont_glyph {
    uint32_t code;
    weft_rect source;
    weft_vec2 offset; /* from the pen, at the top of the line */
    float advance;
    uint32_t page;
    uint32_t channels; /* 1 blue, 2 green, 4 red, 8 alpha */
} weft_bmfont_glyph;

typedef struct weft_bmfont_kerning {
    uint32_t first, second;
    float amount;
} weft_bmfont_kerning;

typedef struct weft_bmfont {
    float size, line_height, base;
    float distance_range; /* 0 unless the pages are distance fields */
    bool is_multichannel; /* the distance fields are MSDF or MTSDF */
    bool is_packed;       /* each channel of a page has glyphs of its own */
    bool has_outline;     /* the generator drew one */
    /* One channel holds both the outline, from 0 to one half, and the glyph, from there to 1. That
     * applies only if there is an outline. */
    bool shares_outline_channel;
    bool has_code_page; /* its ids are bytes of a code page other than Latin's */
    char *pages[WEFT_MAX_FONT_PAGES];
    WEFT_ARRAY(weft_bmfont_glyph) glyphs;
    WEFT_ARRAY(weft_bmfont_kerning) kernings;
    weft_hash_map glyph_by_code, kerning_by_pair; /* to an index plus one */
} weft_bmfont;

/* Takes ownership of the bytes. The caller frees the font even if this fails. */
bool weft_bmfont_read(weft_bmfont *font, weft_error_context *file, weft_bytes bytes);
void weft_bmfont_free(weft_bmfont *font);

/* Returns the glyph's index plus one, or 0 if the font lacks it. */
uint32_t weft_bmfont_find(const weft_bmfont *font, uint32_t code);
float weft_bmfont_kerning_of(const weft_bmfont *font, uint32_t first, uint32_t second);

/* The readers of each format call these. A later entry replaces an earlier one. */
bool weft_bmfont_add_page(weft_bmfont *font, uint32_t page, const char *file);
bool weft_bmfont_add_glyph(weft_bmfont *font, weft_bmfont_glyph glyph);
bool weft_bmfont_add_kerning(weft_bmfont *font, weft_bmfont_kerning kerning);

/* bmfont_binary.c */
bool weft_is_binary_bmfont(const char *bytes, size_t size);
bool weft_bmfont_read_binary(weft_bmfont *font, const weft_bytes *bytes);

/* bmfont_tags.c: the text and XML formats. Reading tokenises the document's text in place. */
bool weft_is_tagged_bmfont(const weft_document *document);
bool weft_bmfont_read_tags(weft_bmfont *font, weft_error_context *file, weft_document *document);

#endif
