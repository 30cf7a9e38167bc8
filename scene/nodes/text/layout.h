/* Layout turns text into lines of glyphs. It knows nothing of pixels, so a label measures the same
 * on every screen. Its arrays are kept from one text to the next. */
#ifndef SCENE_NODES_TEXT_LAYOUT_H
#define SCENE_NODES_TEXT_LAYOUT_H

#include "face.h"

#include <weft/label.h>

enum {
    WEFT_MAX_FACES = 16, /* in a chain of fallbacks, with the built-in one */
    WEFT_MAX_MISSING_WARNINGS = 8
};

typedef struct weft_sized_face {
    const weft_face *face;
    float scale; /* from its units to the label's */
} weft_sized_face;

typedef struct weft_character {
    uint32_t offset;  /* in bytes */
    uint32_t glyph;   /* before any shaping; 0 if it is invisible */
    float x, advance; /* from the left of its line */
    uint8_t face;
    bool is_mark;      /* belongs to the character before it */
    bool is_backwards; /* runs right to left */
    bool has_glyphs;   /* and is not drawn as a part of the one before it */
} weft_character;

typedef struct weft_set_glyph {
    uint32_t glyph; /* 0 if it is invisible */
    uint32_t character;
    float advance;
    weft_vec2 offset; /* from the pen */
    float x;          /* of the pen, from the left of its line */
} weft_set_glyph;

typedef struct weft_text_line {
    uint32_t first, end;             /* its characters, less any that ends the paragraph */
    uint32_t first_glyph, end_glyph; /* from left to right */
    float x, width;
    bool is_backwards;
} weft_text_line;

typedef struct weft_text_layout {
    /* Given. The first face sets the lines' height. */
    weft_sized_face faces[WEFT_MAX_FACES];
    uint32_t face_count;
    const weft_label_desc *style;

    weft_indices codes;                    /* for each character */
    WEFT_ARRAY(weft_character) characters; /* with one more, past the count, for the end */
    WEFT_ARRAY(weft_set_glyph) glyphs;
    WEFT_ARRAY(weft_text_line) lines;
    weft_vec2 size;
    weft_rect box; /* in the label's space */
    float line_height, line_pitch;

    WEFT_ARRAY(char) breaks; /* after each character of the paragraph being wrapped */
    struct weft_shaper *shaper;
    uint32_t missing[WEFT_MAX_MISSING_WARNINGS],
        missing_count; /* code points that were warned of */
} weft_text_layout;

/* layout.c */

void weft_layout_open(void);
bool weft_lay_out(weft_text_layout *layout, const char *text, size_t length);
void weft_layout_free(weft_text_layout *layout);

static inline weft_vec2 weft_line_origin(const weft_text_layout *layout, uint32_t line)
{
    return (weft_vec2){layout->box.x + layout->lines.items[line].x,
                       layout->box.y + (float)line * layout->line_pitch};
}

/* characters.c: decodes the text, and finds a face for each character. */

bool weft_read_characters(weft_text_layout *layout, const char *text, size_t length);

/* line.c */

/* Appends the glyphs of the line's characters, and spreads them. */
bool weft_set_line(weft_text_layout *layout, weft_text_line *line);

/* Places its glyphs and characters again, with `gap` added to each space, and sets its width. */
void weft_spread_line(weft_text_layout *layout, weft_text_line *line, float gap);

/* Appends a character's own glyph. */
bool weft_add_plain_glyph(weft_text_layout *layout, uint32_t character);

/* shaper.c, or no_truetype.c */

/* Whether Unicode counts it as a combining mark. */
bool weft_shaper_is_mark(uint32_t code);

/* Sets `is_backwards` for a paragraph and for its characters. */
bool weft_shaper_find_directions(weft_text_layout *layout, weft_text_line *paragraph);

/* Appends the glyphs of a line in which `face` is one that needs shaping. */
bool weft_shape(weft_text_layout *layout, const weft_text_line *line, const weft_face *face);

void weft_shaper_free(struct weft_shaper *shaper);

#endif
