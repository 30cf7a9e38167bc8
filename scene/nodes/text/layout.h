/* Layout turns text into lines of positioned glyphs. It knows nothing of pixels, so a label
 * measures the same on every screen. Its arrays are reused from one text to the next. */
#ifndef SCENE_NODES_TEXT_LAYOUT_H
#define SCENE_NODES_TEXT_LAYOUT_H

#include "face.h"
#include "scene/graph/node_image.h"

#include <weft/label.h>

enum {
    WEFT_MAX_FACES = 16,       /* in a chain of fallbacks, with the built-in one */
    WEFT_MAX_SPAN_FACES = 256, /* in the chains of a label and of all its spans */
    WEFT_MAX_MISSING_WARNINGS = 8,
    WEFT_ICON_CHARACTER = 0xFFFC
};

typedef struct weft_sized_face {
    const weft_face *face;
    float scale; /* from its units to the label's */
} weft_sized_face;

/* What the spans of one byte of text give it. */
typedef struct weft_text_attributes {
    /* The range's colour covers the span's, and that covers the label's own. All zeros is none. */
    weft_color span, range;
    uint32_t style; /* an index into the label's span styles plus one, or 0 */
} weft_text_attributes;

/* The faces of one span style, or of the label itself. */
typedef struct weft_face_chain {
    uint32_t first, count;
} weft_face_chain;

/* The face of a span that is an icon. Its one glyph is a frame, centred on the label's line. */
typedef struct weft_icon_face {
    weft_face face;
    weft_frame_entry frame;
} weft_icon_face;

extern const weft_face_class weft_icon_face_class;

typedef struct weft_character {
    uint32_t offset;  /* in bytes */
    uint32_t glyph;   /* before any shaping; 0 if it is invisible */
    float x, advance; /* from the left of its line */
    uint8_t face;
    bool is_mark;    /* a combining mark, or the like, on the character before it */
    uint8_t level;   /* its bidirectional embedding level */
    bool has_glyphs; /* false if it is drawn as part of a ligature or cluster */
} weft_character;

static inline bool weft_character_is_rtl(const weft_character *character)
{
    return character->level % 2;
}

typedef struct weft_positioned_glyph {
    uint32_t glyph; /* 0 if it is invisible */
    uint32_t character;
    float advance;
    weft_vec2 offset; /* from the pen */
    float x;          /* of the pen, from the left of its line */
} weft_positioned_glyph;

typedef struct weft_text_line {
    uint32_t first, end;             /* its characters, without the paragraph separator */
    uint32_t first_glyph, end_glyph; /* from left to right */
    float x, width;
    /* For spans that are taller than the label's font: how far those of earlier lines have moved it
     * down, and how far its own reach above and below a line of that font. */
    float shift, above, below;
    bool is_bidi, is_rtl; /* its paragraph has right-to-left text, and runs that way itself */
} weft_text_line;

typedef struct weft_text_layout {
    /* The caller sets these. The first face determines the line height. */
    weft_sized_face faces[WEFT_MAX_SPAN_FACES];
    uint32_t face_count;
    weft_face_chain chains[WEFT_MAX_SPAN_FACES]; /* by the style of an attribute */
    const weft_text_attributes *attributes;      /* of each byte, or NULL if there are no styles */
    const weft_label_desc *style;
    size_t revealed; /* the bytes after so many are laid out, but not drawn */

    weft_face_chain chain; /* of the character that is being decoded */
    WEFT_ARRAY(weft_icon_face) icons;

    weft_indices codes;                    /* the code point of each character */
    WEFT_ARRAY(weft_character) characters; /* a sentinel for the end follows the last */
    WEFT_ARRAY(weft_positioned_glyph) glyphs;
    WEFT_ARRAY(weft_text_line) lines;
    weft_vec2 size;
    weft_rect box; /* in the label's space */
    float line_height, line_pitch;
    uint32_t first_line; /* of the label, if this is only a part of it */

    WEFT_ARRAY(char) breaks; /* break opportunities, after each character being wrapped */
    struct weft_shaper *shaper;
    uint32_t missing[WEFT_MAX_MISSING_WARNINGS]; /* code points that have been warned of */
    uint32_t missing_count;
} weft_text_layout;

/* layout.c */

void weft_layout_init(void);
bool weft_layout_text(weft_text_layout *layout, const char *text, size_t length);

/* Makes it the part, from `first_line` on, of a text of so many lines, whose widest has this width.
 */
void weft_layout_place(weft_text_layout *layout, uint32_t first_line, uint32_t line_count,
                       float widest);

bool weft_line_begins_paragraph(const weft_text_layout *layout, const weft_text_line *line);
void weft_layout_free(weft_text_layout *layout);

/* Appends a character's glyph without shaping it. */
bool weft_add_unshaped_glyph(weft_text_layout *layout, uint32_t character);

static inline weft_vec2 weft_line_origin(const weft_text_layout *layout, uint32_t line)
{
    return (weft_vec2){layout->box.x + layout->lines.items[line].x,
                       layout->box.y + (float)(layout->first_line + line) * layout->line_pitch +
                           layout->lines.items[line].shift};
}

/* characters.c: decodes the text, and finds a face for each character. */

bool weft_decode_characters(weft_text_layout *layout, const char *text, size_t length);

/* shaper.c, or no_truetype.c */

/* Whether Unicode counts it as a combining mark. */
bool weft_shaper_is_mark(uint32_t code);

/* Runs the bidirectional algorithm, and sets a paragraph's direction and its characters' levels. */
bool weft_shaper_find_directions(weft_text_layout *layout, weft_text_line *paragraph);

/* Shapes a line of the last such paragraph, and appends its glyphs from left to right. */
bool weft_shape(weft_text_layout *layout, const weft_text_line *line);

void weft_shaper_free(struct weft_shaper *shaper);

#endif
