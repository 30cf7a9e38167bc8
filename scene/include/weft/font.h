/* Fonts for labels: BMFont, TrueType and OpenType files, and a built-in font. See docs/text.md. */
#ifndef WEFT_FONT_H
#define WEFT_FONT_H

#include <weft/texture.h>

typedef struct weft_font {
    uint64_t id;
} weft_font;

typedef enum weft_distance_field {
    WEFT_FIELD_FROM_FILE, /* whatever the font's "distanceField" entry says, or none */
    WEFT_FIELD_SDF,       /* one channel: SDF or PSDF */
    WEFT_FIELD_MSDF       /* three channels: MSDF or MTSDF */
} weft_distance_field;

typedef struct weft_font_desc {
    /* The format is detected from the file's contents. Fonts are cached, so the same descriptor
     * gives the same font. */
    const char *path;
    int face_index; /* which font of a collection (.ttc) */

    /* The weight of the built-in font, which is used when there is no path. It runs from 100 (thin)
     * to 900 (black), and the default is 400. */
    int weight;

    /* Supplies the characters that this font lacks, and may have a fallback of its own: a chain
     * holds up to 15 fonts. The built-in font ends every chain. */
    weft_font fallback;

    weft_filter filter; /* of a BMFont's images, for labels that set none; default linear */

    /* For a BMFont whose pages have been packed: a sheet with a frame named after each page. */
    const char *atlas;

    /* For a BMFont whose pages are distance fields, though the file does not say so. The range of
     * the distances is measured from the first page. */
    weft_distance_field distance_field;
} weft_font_desc;

WEFT_API weft_font weft_font_create(weft_engine engine, const weft_font_desc *desc);

/* Labels that use the font keep it until they go. It is dropped from the cache at once, so the next
 * request reads the file again. */
WEFT_API bool weft_font_destroy(weft_font font);

/* Whether the font itself, without its fallbacks, has a glyph for a Unicode code point. */
WEFT_API bool weft_font_has_character(weft_font font, uint32_t code_point);

#endif
