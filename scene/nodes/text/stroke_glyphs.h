/* The drawing of the built-in font: the centre lines that a round pen follows, in hundredths of an
 * em with y up. A path is a list of these steps, each followed by its points:
 *
 *     M  move    L  line    C  cubic curve    D  dot
 *     H  a quarter of an oval that sets out horizontally    V  one that sets out vertically */
#ifndef SCENE_NODES_TEXT_STROKE_GLYPHS_H
#define SCENE_NODES_TEXT_STROKE_GLYPHS_H

#include <stddef.h>
#include <stdint.h>

enum {
    WEFT_STROKE_X_HEIGHT = 44,
    WEFT_STROKE_CAP_HEIGHT = 62
};

typedef struct weft_stroke_glyph {
    uint32_t code;
    int8_t left, width, right; /* the bearings are measured from the ink */
    const char *path;
} weft_stroke_glyph;

/* In order of code, and beginning with all of printable ASCII. */
extern const weft_stroke_glyph weft_stroke_glyphs[];
extern const size_t weft_stroke_glyph_count;

/* Drawn around x = 0, upwards from y = 0 unless it hangs below the letter. */
typedef struct weft_stroke_accent {
    char name;
    uint32_t mark; /* its code point as a combining mark */
    const char *path;
} weft_stroke_accent;

/* The last entry has a name of 0. */
extern const weft_stroke_accent weft_stroke_accents[];

enum {
    WEFT_FIRST_ACCENTED = 0xC0,
    WEFT_LAST_ACCENTED = 0x17E
};

/* For each code between those, a letter and the name of an accent, or two spaces. */
extern const char weft_stroke_accented[];

typedef struct weft_stroke_kerning {
    const char *firsts, *seconds;
    int amount;
} weft_stroke_kerning;

/* The last entry has null strings. */
extern const weft_stroke_kerning weft_stroke_kernings[];

#endif
