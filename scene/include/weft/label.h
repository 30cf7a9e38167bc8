/* Labels: nodes that show text.
 *
 * Text is UTF-8 of up to 1 MiB, and positions in it are byte offsets. Invalid bytes are drawn as
 * U+FFFD, and a character that no font has is drawn as a box. Lengths are in the label's own space.
 * A setter that fails leaves the label as it was.
 *
 * The text is drawn in the node's colour. Spans, the outline and the shadow have colours of their
 * own, and take only the node's alpha. The ancestors' colours multiply all of them. Translucent
 * text looks like one flat picture, with nothing showing through its glyphs. */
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
    /* The point of the box that lies on the node's origin, from (0, 0) at the top left to (1, 1) at
     * the bottom right. */
    weft_vec2 anchor;
    float line_spacing;   /* times the font's line height; default 1 */
    float letter_spacing; /* added between characters */

    float outline;            /* its thickness, outside the glyphs */
    weft_color outline_color; /* default black */
    weft_vec2 shadow;         /* its offset */
    float shadow_blur;        /* how far its edge spreads */
    weft_color shadow_color;  /* default black at 60% */

    /* By default glyphs are rasterised at the size at which they are drawn, under any zoom and
     * scale. This fixes that size, as a multiple of the size with no zoom. */
    float resolution;
} weft_label_desc;

WEFT_API weft_node weft_label_create(weft_node parent, const weft_label_desc *desc);

/* Both replace the text and its spans. They can be called in every frame, since setting the text
 * that the label already has does nothing. NULL is the same as "". */
WEFT_API bool weft_label_set_text(weft_node label, const char *text);
WEFT_API WEFT_PRINTF(2) bool weft_label_printf(weft_node label, const char *format, ...);

/* The label's text, which is valid until it changes. */
WEFT_API const char *weft_label_text(weft_node label);

/* Appends a span of text in a colour. A colour of all zeros means the label's own colour. */
WEFT_API bool weft_label_append(weft_node label, const char *text, weft_color color);

/* These replace the text, or append to it, with markup. No other function reads any, so use
 * weft_label_append() for what a player has typed.
 *
 *     [color=#ffd040]gold[/color]    [size=24]large[/size]    [weight=700]built-in bold[/weight]
 *     [font=runes.ttf]other[/font]   [icon=coin.png]          [[ is a bracket
 *
 * An icon is a frame of a loaded sheet, or else an image file. It has its own size, or within a
 * `size` that height. The label's text has U+FFFC for it, and no tags. */
WEFT_API bool weft_label_set_markup(weft_node label, const char *markup);
WEFT_API bool weft_label_append_markup(weft_node label, const char *markup);

/* Shows only the first so many characters, where they will be once all are shown, as a typewriter
 * does. A letter with its accents, an emoji sequence and an icon each count as one. Other text is
 * shown whole; appended text waits if any does. */
WEFT_API bool weft_label_set_revealed(weft_node label, size_t characters);
WEFT_API size_t weft_label_revealed(weft_node label);
WEFT_API size_t weft_label_character_count(weft_node label);

/* Colours the bytes from `start` up to `end`, which may lie past the end of the text. All zeros
 * restores the colour that they were given with: their span's, or else the label's own. Any other
 * colour with an alpha of 0 hides them, along with their outline and shadow. */
WEFT_API bool weft_label_set_range_color(weft_node label, size_t start, size_t end,
                                         weft_color color);

/* In these setters, zero and a null handle mean the same defaults as in the descriptor. */
WEFT_API bool weft_label_set_font(weft_node label, weft_font font);
WEFT_API bool weft_label_set_font_size(weft_node label, float font_size);
WEFT_API bool weft_label_set_width(weft_node label, float width);
WEFT_API bool weft_label_set_align(weft_node label, weft_text_align align);
WEFT_API bool weft_label_set_anchor(weft_node label, weft_vec2 anchor);
WEFT_API bool weft_label_set_spacing(weft_node label, float line_spacing, float letter_spacing);
WEFT_API bool weft_label_set_outline(weft_node label, float thickness, weft_color color);
WEFT_API bool weft_label_set_shadow(weft_node label, weft_vec2 offset, float blur,
                                    weft_color color);

/* The font size in use, which is the font's default if none was set. */
WEFT_API float weft_label_font_size(weft_node label);

/* The width at which lines wrap, or 0 if they do not. weft_label_size() measures the text. */
WEFT_API float weft_label_width(weft_node label);
WEFT_API weft_text_align weft_label_align(weft_node label);
WEFT_API weft_vec2 weft_label_anchor(weft_node label);

/* The size of the text: the advance of its widest line, and the height of all of its lines. Empty
 * text has one line. The outline, the shadow and the screen's density do not affect it. */
WEFT_API weft_vec2 weft_label_size(weft_node label);
WEFT_API size_t weft_label_line_count(weft_node label);

/* The box in which the lines are aligned, offset by the anchor. Glyphs may extend outside it. */
WEFT_API weft_rect weft_label_box(weft_node label);

/* The size that a label made from this descriptor would have. */
WEFT_API weft_vec2 weft_label_measure(weft_engine engine, const weft_label_desc *desc);

/* The rectangle of the caret before the byte at `offset`. It has no width, and is as tall as a
 * line. An offset past the end of the text means the end. */
WEFT_API weft_rect weft_label_caret(weft_node label, size_t offset);

/* The offset of the caret that is nearest to `point`. */
WEFT_API size_t weft_label_nearest_offset(weft_node label, weft_vec2 point);

/* The offset `characters` later, or earlier if negative, stopping at the ends. A letter with its
 * accents counts as one. */
WEFT_API size_t weft_label_step(weft_node label, size_t offset, int characters);

#endif
