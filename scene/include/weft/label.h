/* Labels: nodes that show text.
 *
 * Text is UTF-8 of up to 1 MiB, and places in it are byte offsets. Bad bytes show as U+FFFD, and a
 * character that no font has as a box. Lengths are in the label's own space. A setter that fails
 * leaves the label as it was.
 *
 * The node's colour is the text's. Spans, the outline and the shadow have colours of their own,
 * which take only its alpha. The ancestors' colours multiply all of them. */
#ifndef WEFT_LABEL_H
#define WEFT_LABEL_H

#include <weft/font.h>
#include <weft/node.h>

typedef enum weft_text_align {
    WEFT_TEXT_START, /* left, or right for a paragraph that runs right to left */
    WEFT_TEXT_LEFT,
    WEFT_TEXT_CENTER,
    WEFT_TEXT_RIGHT,
    WEFT_TEXT_JUSTIFY /* widens the spaces of wrapped lines */
} weft_text_align;

typedef struct weft_label_desc {
    const char *name;
    weft_vec2 position;
    const char *text;

    /* A font file, or a font. With neither it is the built-in font. */
    const char *font_file;
    weft_font font;
    float font_size;  /* of an em; default 16, or the size that a BMFont states */
    weft_color color; /* default white */

    /* The label's box is as wide as this, and lines wrap to fit. By default lines never wrap, and
     * the box is as wide as the widest. */
    float width;
    weft_text_align align;
    weft_vec2 anchor;     /* the point of the box on the origin: (0, 0) top left, (1, 1) far end */
    float line_spacing;   /* times the font's line height; default 1 */
    float letter_spacing; /* added between characters */

    float outline;            /* its thickness, outside the glyphs */
    weft_color outline_color; /* default black */
    weft_vec2 shadow;         /* its offset */
    float shadow_blur;        /* how far its edge spreads */
    weft_color shadow_color;  /* default black at 60% */

    /* Glyphs are made for the screen's density times this; default 1. Give the largest scale or
     * zoom at which the label should still be sharp. */
    float resolution;
} weft_label_desc;

WEFT_API weft_node weft_label_create(weft_node parent, const weft_label_desc *desc);

/* Both replace the text and its spans, and are fit to call every frame: the text that the label has
 * already changes nothing. NULL is "". */
WEFT_API bool weft_label_set_text(weft_node label, const char *text);
WEFT_API WEFT_PRINTF(2) bool weft_label_printf(weft_node label, const char *format, ...);

/* Valid until it changes. */
WEFT_API const char *weft_label_text(weft_node label);

/* Adds a span of text in a colour. All zeros is the label's own colour. */
WEFT_API bool weft_label_append(weft_node label, const char *text, weft_color color);

/* Colours the bytes from `start` up to `end`, which may lie past the end of the text. All zeros
 * restores the label's own colour. Any other colour with no alpha hides them, outline and all. */
WEFT_API bool weft_label_set_range_color(weft_node label, size_t start, size_t end,
                                         weft_color color);

/* Zero and none mean what they do in the descriptor. */
WEFT_API bool weft_label_set_font(weft_node label, weft_font font);
WEFT_API bool weft_label_set_font_size(weft_node label, float font_size);
WEFT_API bool weft_label_set_width(weft_node label, float width);
WEFT_API bool weft_label_set_align(weft_node label, weft_text_align align);
WEFT_API bool weft_label_set_anchor(weft_node label, weft_vec2 anchor);
WEFT_API bool weft_label_set_spacing(weft_node label, float line_spacing, float letter_spacing);
WEFT_API bool weft_label_set_outline(weft_node label, float thickness, weft_color color);
WEFT_API bool weft_label_set_shadow(weft_node label, weft_vec2 offset, float blur,
                                    weft_color color);

/* The advance of its widest line, and the height of all of its lines. Empty text has one line. The
 * outline, the shadow and the screen's density play no part. */
WEFT_API weft_vec2 weft_label_size(weft_node label);
WEFT_API size_t weft_label_line_count(weft_node label);

/* What its lines are aligned in, once the anchor has moved it. Ink may reach outside. */
WEFT_API weft_rect weft_label_box(weft_node label);

/* The size that such a label would have. */
WEFT_API weft_vec2 weft_label_measure(weft_engine engine, const weft_label_desc *desc);

/* Where a caret before the byte at `offset` stands: of no width, and as tall as a line. An offset
 * past the end is the end. */
WEFT_API weft_rect weft_label_caret(weft_node label, size_t offset);

/* The offset of the caret that is nearest to `point`. */
WEFT_API size_t weft_label_nearest_offset(weft_node label, weft_vec2 point);

/* The offset `characters` later, or earlier if negative, stopping at the ends. A letter with its
 * accents counts as one. */
WEFT_API size_t weft_label_step(weft_node label, size_t offset, int characters);

#endif
