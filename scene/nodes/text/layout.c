/* Splits text into paragraphs, wraps them where Unicode allows a break, positions the glyphs of
 * each line, and aligns the lines. */
#include "layout.h"

#include "engine/math/affine.h"

#include <linebreak.h>

#include <math.h>

enum {
    TAB_EMS = 2, /* the distance between tab stops */
    ANY_IDEOGRAPH = 0x4E00,
    MAX_HANGING = 2 /* punctuation marks that may overflow a line rather than begin one */
};

void weft_layout_init(void)
{
    init_linebreak();
}

bool weft_add_unshaped_glyph(weft_text_layout *layout, uint32_t number)
{
    const weft_character *character = &layout->characters.items[number];
    weft_sized_face sized = layout->faces[character->face];
    weft_positioned_glyph glyph = {.glyph = character->glyph, .character = number};
    if (glyph.glyph)
        glyph.advance = sized.face->class->advance(sized.face, glyph.glyph) * sized.scale;
    return weft_array_push(&layout->glyphs, glyph);
}

static void kern(weft_text_layout *layout, const weft_text_line *line)
{
    const weft_character *characters = layout->characters.items;
    for (uint32_t i = line->first_glyph; i + 1 < line->end_glyph; i++) {
        weft_positioned_glyph *glyph = &layout->glyphs.items[i], *next = glyph + 1;
        uint8_t face = characters[glyph->character].face;
        weft_sized_face sized = layout->faces[face];
        if (glyph->glyph && next->glyph && face == characters[next->character].face &&
            !weft_face_is_shaped(sized.face))
            glyph->advance +=
                sized.face->class->kerning(sized.face, glyph->glyph, next->glyph) * sized.scale;
    }
}

/* The letters of a ligature share its advance, so that a caret can stand between them. */
static void divide_ligature(weft_character *first, const weft_character *end)
{
    float left = first->x, whole = first->advance, letters = 1, done = 0;
    for (const weft_character *other = first + 1; other < end; other++)
        letters += other->is_mark ? 0 : 1;
    float each = whole / letters;
    for (weft_character *character = first; character < end; character++) {
        character->advance = character == first || !character->is_mark ? each : 0;
        character->x =
            weft_character_is_rtl(first) ? left + whole - done - character->advance : left + done;
        done += character->advance;
    }
}

static void divide_ligatures(weft_character *next, const weft_character *end)
{
    while (next < end) {
        weft_character *first = next++;
        while (next < end && !next->has_glyphs)
            next++;
        if (next - first > 1)
            divide_ligature(first, next);
    }
}

/* Positions a line's glyphs and characters, with `gap` added to each space, and sets its width. */
static void position_line(weft_text_layout *layout, weft_text_line *line, float gap)
{
    weft_character *characters = layout->characters.items;
    for (uint32_t i = line->first; i < line->end; i++)
        characters[i].has_glyphs = false;
    float x = 0, spacing = 0;
    for (uint32_t i = line->first_glyph; i < line->end_glyph; i++) {
        weft_positioned_glyph *glyph = &layout->glyphs.items[i];
        weft_character *character = &characters[glyph->character];
        uint32_t code = layout->codes.items[glyph->character];
        if (!character->has_glyphs)
            character->x = x;
        character->has_glyphs = true;
        glyph->x = x;
        x += glyph->advance + (code == ' ' ? gap : 0);
        if (code == '\t') {
            float tab = TAB_EMS * layout->faces[0].face->em * layout->faces[0].scale;
            x = (floorf(x / tab) + 1) * tab;
        }
        bool is_last = i + 1 == line->end_glyph || glyph[1].character != glyph->character;
        if (is_last && x != character->x)
            x += spacing = layout->style->letter_spacing;
        character->advance = x - character->x;
    }
    line->width = fmaxf(x - spacing, 0);
    divide_ligatures(characters + line->first, characters + line->end);
}

static bool add_glyphs(weft_text_layout *layout, const weft_text_line *line)
{
    for (uint32_t i = line->first; layout->face_count > 1 && i < line->end; i++) {
        const weft_face *face = layout->faces[layout->characters.items[i].face].face;
        if (line->is_bidi || weft_face_is_shaped(face))
            return weft_shape(layout, line);
    }
    for (uint32_t i = line->first; i < line->end; i++) {
        if (!weft_add_unshaped_glyph(layout, i))
            return false;
    }
    return true;
}

/* Appends the glyphs of the line's characters, from left to right, and positions them. */
static bool build_line(weft_text_layout *layout, weft_text_line *line)
{
    layout->glyphs.count = line->first_glyph;
    if (!add_glyphs(layout, line))
        return false;
    line->end_glyph = layout->glyphs.count;
    kern(layout, line);
    position_line(layout, line, 0);
    return true;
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

/* There is some tolerance, so that text fits the width that it was measured to have. */
static bool fits(const weft_text_layout *layout, float width)
{
    return width <= layout->style->width * (1 + 0x1p-16f);
}

/* Whether a character must stay on the line of the one before it. Unicode leaves it open whether
 * small kana and the prolonged sound mark may begin a line, and libunibreak lets them. Japanese
 * typesetting does not. */
static bool prohibits_break_before(const weft_text_layout *layout, uint32_t character)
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
    return !prohibits_break_before(layout, character) &&
           is_line_breakable(ANY_IDEOGRAPH, layout->codes.items[character], NULL) ==
               LINEBREAK_ALLOWBREAK;
}

static uint32_t skip_marks(const weft_text_layout *layout, uint32_t next, uint32_t end)
{
    while (next < end && layout->characters.items[next].is_mark)
        next++;
    return next;
}

/* Where to split a word that overflows at `excess`. A line keeps at least one character. */
static uint32_t force_break(const weft_text_layout *layout, uint32_t first, uint32_t excess,
                            uint32_t end)
{
    for (uint32_t i = excess; i > first; i--) {
        if (can_begin_line(layout, i))
            return i;
    }
    const uint32_t *codes = layout->codes.items;
    uint32_t stop = skip_marks(layout, excess > first ? excess : first + 1, end), past = stop;
    while (past < end && past <= stop + MAX_HANGING && !is_blank(codes[past]) &&
           !can_begin_line(layout, past))
        past++;
    stop = past <= stop + MAX_HANGING ? skip_marks(layout, past, end) : stop;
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
        if (i > first && layout->breaks.items[i - 1] == LINEBREAK_ALLOWBREAK &&
            !prohibits_break_before(layout, i))
            allowed = i;
        width += layout->characters.items[i].advance;
        if (!is_blank(layout->codes.items[i]) && (i >= bound || !fits(layout, width)))
            return allowed ? allowed : force_break(layout, first, i, end);
    }
    return end;
}

/* Kerning and joining change at a line's ends, so a line that seemed to fit may have to be broken
 * again. On return the line's `end` is before its trailing blanks, and `stop` is after them. */
static bool fill_line(weft_text_layout *layout, weft_text_line *line, uint32_t end, uint32_t *stop)
{
    for (uint32_t next = find_break(layout, line->first, end, end);;) {
        *stop = line->end = next;
        while (line->end > line->first && is_blank(layout->codes.items[line->end - 1]))
            line->end--;
        if (!build_line(layout, line))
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
        position_line(layout, line, (layout->style->width - line->width) / spaces);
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
            layout->characters.items[line.end].x = line.is_rtl ? 0 : line.width;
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
    if (!weft_shaper_find_directions(layout, &whole) || !build_line(layout, &whole))
        return false;
    return layout->style->width > 0 && !fits(layout, whole.width)
               ? wrap(layout, whole)
               : weft_array_push(&layout->lines, whole);
}

/* The fraction of the spare width that goes on the line's left. */
static float alignment_of(weft_text_align align, const weft_text_line *line)
{
    if (align == WEFT_TEXT_START || align == WEFT_TEXT_JUSTIFY)
        return line->is_rtl ? 1 : 0;
    return align == WEFT_TEXT_RIGHT ? 1 : align == WEFT_TEXT_CENTER ? 0.5f : 0;
}

bool weft_line_begins_paragraph(const weft_text_layout *layout, const weft_text_line *line)
{
    return !line->first || ends_paragraph(layout->codes.items[line->first - 1]);
}

/* Makes room in each line for its tallest span, and returns how much that adds in all. */
static float fit_spans(weft_text_layout *layout)
{
    const weft_sized_face own = layout->faces[0];
    const float ascent = own.face->ascent * own.scale, descent = layout->line_height - ascent;
    float shift = 0;
    for (weft_text_line *line = layout->lines.items;
         line < layout->lines.items + layout->lines.count; line++) {
        line->above = line->below = 0;
        for (uint32_t i = line->first; i < line->end; i++) {
            const weft_character *character = &layout->characters.items[i];
            const weft_sized_face span =
                layout->faces[layout->chains[layout->attributes[character->offset].style].first];
            line->above = weft_max(line->above, span.face->ascent * span.scale - ascent);
            line->below = weft_max(
                line->below, (span.face->line_height - span.face->ascent) * span.scale - descent);
        }
        line->shift = shift + line->above;
        shift += line->above + line->below;
    }
    return shift;
}

void weft_layout_place(weft_text_layout *layout, uint32_t first_line, uint32_t line_count,
                       float widest)
{
    const weft_label_desc *style = layout->style;
    layout->line_height = layout->faces[0].face->line_height * layout->faces[0].scale;
    layout->line_pitch = layout->line_height * (style->line_spacing > 0 ? style->line_spacing : 1);
    layout->first_line = first_line;
    weft_vec2 size = {widest, (float)(line_count - 1) * layout->line_pitch + layout->line_height};
    size.y += layout->attributes ? fit_spans(layout) : 0;
    float width = style->width > 0 ? style->width : size.x;
    for (uint32_t i = 0; i < layout->lines.count; i++) {
        weft_text_line *line = &layout->lines.items[i];
        line->x = (width - line->width) * alignment_of(style->align, line);
    }
    layout->size = size;
    layout->box = (weft_rect){-style->anchor.x * width, -style->anchor.y * size.y, width, size.y};
}

bool weft_layout_text(weft_text_layout *layout, const char *text, size_t length)
{
    layout->glyphs.count = layout->lines.count = 0;
    if (!weft_decode_characters(layout, text, length))
        return false;
    const uint32_t *codes = layout->codes.items, count = layout->codes.count;
    for (uint32_t first = 0, end = 0; first <= count; first = ++end) {
        while (end < count && !ends_paragraph(codes[end]))
            end++;
        if (!add_paragraph(layout, first, end))
            return false;
        end += codes[end] == '\r' && codes[end + 1] == '\n';
    }
    float widest = 0;
    for (uint32_t i = 0; i < layout->lines.count; i++)
        widest = weft_max(widest, layout->lines.items[i].width);
    weft_layout_place(layout, 0, layout->lines.count, widest);
    return true;
}

void weft_layout_free(weft_text_layout *layout)
{
    weft_array_free(&layout->codes);
    weft_array_free(&layout->characters);
    weft_array_free(&layout->glyphs);
    weft_array_free(&layout->lines);
    weft_array_free(&layout->breaks);
    weft_array_free(&layout->icons);
    weft_shaper_free(layout->shaper);
}
