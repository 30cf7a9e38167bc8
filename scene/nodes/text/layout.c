/* Splits text into paragraphs, wraps those where Unicode allows a break, and aligns the lines. */
#include "layout.h"

#include <linebreak.h>

#include <math.h>

enum {
    ANY_IDEOGRAPH = 0x4E00,
    MOST_HANGING = 2 /* marks of punctuation that may overflow a line sooner than begin one */
};

void weft_layout_open(void)
{
    init_linebreak();
}

static bool ends_paragraph(uint32_t code)
{
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

/* At the end of a wrapped line these take no room. */
static bool is_blank(uint32_t code)
{
    return code == ' ' || code == '\t' || code == 0x3000;
}

/* With some slack, so that text fits the width that it was measured to have. */
static bool fits(const weft_text_layout *layout, float width)
{
    return width <= layout->style->width * (1 + 0x1p-16f);
}

/* Unicode leaves it open whether small kana and the long vowel's mark may begin a line, and
 * libunibreak lets them. Japanese typesetting does not. */
static bool clings(const weft_text_layout *layout, uint32_t character)
{
    static const uint_least32_t small_kana[] =
        U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶー";
    uint32_t code = layout->codes.items[character];
    for (const uint_least32_t *kana = small_kana; *kana && *kana <= code; kana++) {
        if (*kana == code)
            return true;
    }
    return layout->characters.items[character].is_mark;
}

static bool can_begin_line(const weft_text_layout *layout, uint32_t character)
{
    return !clings(layout, character) &&
           is_line_breakable(ANY_IDEOGRAPH, layout->codes.items[character], NULL) ==
               LINEBREAK_ALLOWBREAK;
}

static uint32_t skip_marks(const weft_text_layout *layout, uint32_t next, uint32_t end)
{
    while (next < end && layout->characters.items[next].is_mark)
        next++;
    return next;
}

/* Where to cut a word that overflows at `excess`. A line keeps at least one character. */
static uint32_t force_break(const weft_text_layout *layout, uint32_t first, uint32_t excess,
                            uint32_t end)
{
    for (uint32_t i = excess; i > first; i--) {
        if (can_begin_line(layout, i))
            return i;
    }
    const uint32_t *codes = layout->codes.items;
    uint32_t stop = skip_marks(layout, excess > first ? excess : first + 1, end), past = stop;
    while (past < end && past <= stop + MOST_HANGING && !is_blank(codes[past]) &&
           !can_begin_line(layout, past))
        past++;
    stop = past <= stop + MOST_HANGING ? skip_marks(layout, past, end) : stop;
    while (stop < end && is_blank(codes[stop]))
        stop++;
    return stop;
}

/* The end of the longest line from `first` that fits, and shows nothing from `bound` on. */
static uint32_t find_break(const weft_text_layout *layout, uint32_t first, uint32_t bound,
                           uint32_t end)
{
    float width = -layout->style->letter_spacing;
    for (uint32_t i = first, allowed = 0; i < end; i++) {
        if (i > first && layout->breaks.items[i - 1] == LINEBREAK_ALLOWBREAK && !clings(layout, i))
            allowed = i;
        width += layout->characters.items[i].advance;
        if (!is_blank(layout->codes.items[i]) && (i >= bound || !fits(layout, width)))
            return allowed ? allowed : force_break(layout, first, i, end);
    }
    return end;
}

/* Kerning and joining change at a line's ends, so a line that seemed to fit may need cutting again.
 * Its `end` is left before its last blanks, and `stop` after them. */
static bool fill_line(weft_text_layout *layout, weft_text_line *line, uint32_t end, uint32_t *stop)
{
    for (uint32_t next = find_break(layout, line->first, end, end);;) {
        *stop = line->end = next;
        while (line->end > line->first && is_blank(layout->codes.items[line->end - 1]))
            line->end--;
        if (!weft_set_line(layout, line))
            return false;
        if (fits(layout, line->width))
            return true;
        next = find_break(layout, line->first, line->end - 1, end);
        if (next >= *stop)
            return true;
    }
}

static void justify(weft_text_layout *layout, weft_text_line *line)
{
    float spaces = 0;
    for (uint32_t i = line->first; i < line->end; i++)
        spaces += layout->codes.items[i] == ' ' ? 1 : 0;
    if (spaces > 0 && line->width < layout->style->width)
        weft_spread_line(layout, line, (layout->style->width - line->width) / spaces);
}

static bool wrap(weft_text_layout *layout, weft_text_line paragraph)
{
    if (!weft_array_reserve(&layout->breaks, paragraph.end))
        return false;
    set_linebreaks_utf32(layout->codes.items + paragraph.first, paragraph.end - paragraph.first,
                         NULL, layout->breaks.items + paragraph.first);
    for (weft_text_line line = paragraph; line.first < paragraph.end;) {
        uint32_t stop;
        if (!fill_line(layout, &line, paragraph.end, &stop))
            return false;
        if (layout->style->align == WEFT_TEXT_JUSTIFY && stop < paragraph.end)
            justify(layout, &line);
        for (; line.end < stop; line.end++) {
            layout->characters.items[line.end].x = line.is_backwards ? 0 : line.width;
            layout->characters.items[line.end].advance = 0;
        }
        if (!weft_array_push(&layout->lines, line))
            return false;
        line.first = line.end;
        line.first_glyph = line.end_glyph;
    }
    return true;
}

static bool add_paragraph(weft_text_layout *layout, uint32_t first, uint32_t end)
{
    weft_text_line whole = {.first = first, .end = end, .first_glyph = layout->glyphs.count};
    if (!weft_shaper_find_directions(layout, &whole) || !weft_set_line(layout, &whole))
        return false;
    return layout->style->width > 0 && !fits(layout, whole.width)
               ? wrap(layout, whole)
               : weft_array_push(&layout->lines, whole);
}

/* The share of the spare room that goes on the line's left. */
static float alignment_of(weft_text_align align, const weft_text_line *line)
{
    if (align == WEFT_TEXT_START || align == WEFT_TEXT_JUSTIFY)
        return line->is_backwards ? 1 : 0;
    return align == WEFT_TEXT_RIGHT ? 1 : align == WEFT_TEXT_CENTER ? 0.5f : 0;
}

static void arrange(weft_text_layout *layout)
{
    const weft_label_desc *style = layout->style;
    layout->line_height = layout->faces[0].face->line_height * layout->faces[0].scale;
    layout->line_pitch = layout->line_height * (style->line_spacing > 0 ? style->line_spacing : 1);
    weft_vec2 size = {0,
                      (float)(layout->lines.count - 1) * layout->line_pitch + layout->line_height};
    for (uint32_t i = 0; i < layout->lines.count; i++)
        size.x = fmaxf(size.x, layout->lines.items[i].width);
    float width = style->width > 0 ? style->width : size.x;
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        weft_text_line *line = &layout->lines.items[i];
        line->x = (width - line->width) * alignment_of(style->align, line);
    }
    layout->size = size;
    layout->box = (weft_rect){-style->anchor.x * width, -style->anchor.y * size.y, width, size.y};
}

bool weft_lay_out(weft_text_layout *layout, const char *text, size_t length)
{
    layout->glyphs.count = layout->lines.count = 0;
    if (!weft_read_characters(layout, text, length))
        return false;
    const uint32_t *codes = layout->codes.items, count = layout->codes.count;
    for (uint32_t first = 0, end = 0; first <= count; first = ++end) {
        while (end < count && !ends_paragraph(codes[end]))
            end++;
        if (!add_paragraph(layout, first, end))
            return false;
        end += codes[end] == '\r' && codes[end + 1] == '\n';
    }
    arrange(layout);
    return true;
}

void weft_layout_free(weft_text_layout *layout)
{
    weft_array_free(&layout->codes);
    weft_array_free(&layout->characters);
    weft_array_free(&layout->glyphs);
    weft_array_free(&layout->lines);
    weft_array_free(&layout->breaks);
    weft_shaper_free(layout->shaper);
}
