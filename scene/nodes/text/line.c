/* Sets one line: its glyphs from left to right, and the stretch that each character takes. */
#include "layout.h"

#include <math.h>

#define TAB_EMS 2

bool weft_add_plain_glyph(weft_text_layout *layout, uint32_t number)
{
    const weft_character *character = &layout->characters.items[number];
    weft_sized_face sized = layout->faces[character->face];
    weft_set_glyph glyph = {.glyph = character->glyph, .character = number};
    if (glyph.glyph)
        glyph.advance = sized.face->class->advance(sized.face, glyph.glyph) * sized.scale;
    return weft_array_push(&layout->glyphs, glyph);
}

static void kern(weft_text_layout *layout, const weft_text_line *line)
{
    const weft_character *characters = layout->characters.items;
    for (uint32_t i = line->first_glyph; i + 1 < line->end_glyph; i++) {
        weft_set_glyph *glyph = &layout->glyphs.items[i], *next = glyph + 1;
        uint8_t face = characters[glyph->character].face;
        weft_sized_face sized = layout->faces[face];
        if (glyph->glyph && next->glyph && face == characters[next->character].face &&
            !weft_face_is_shaped(sized.face))
            glyph->advance +=
                sized.face->class->kerning(sized.face, glyph->glyph, next->glyph) * sized.scale;
    }
}

/* The letters of a ligature share its advance, so that a caret can stand between them. */
static void share_advance(weft_character *first, const weft_character *end)
{
    float left = first->x, whole = first->advance, letters = 1, done = 0;
    for (const weft_character *other = first + 1; other < end; other++)
        letters += other->is_mark ? 0 : 1;
    float each = whole / letters;
    for (weft_character *character = first; character < end; character++) {
        character->advance = character == first || !character->is_mark ? each : 0;
        character->x = first->is_backwards ? left + whole - done - character->advance : left + done;
        done += character->advance;
    }
}

static void share_advances(weft_character *next, const weft_character *end)
{
    while (next < end) {
        weft_character *first = next++;
        while (next < end && !next->has_glyphs)
            next++;
        if (next - first > 1)
            share_advance(first, next);
    }
}

void weft_spread_line(weft_text_layout *layout, weft_text_line *line, float gap)
{
    weft_character *characters = layout->characters.items;
    for (uint32_t i = line->first; i < line->end; i++)
        characters[i].has_glyphs = false;
    float x = 0, spacing = 0;
    for (uint32_t i = line->first_glyph; i < line->end_glyph; i++) {
        weft_set_glyph *glyph = &layout->glyphs.items[i];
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
    share_advances(characters + line->first, characters + line->end);
}

static bool add_glyphs(weft_text_layout *layout, const weft_text_line *line)
{
    for (uint32_t i = line->first; layout->face_count > 1 && i < line->end; i++) {
        const weft_face *face = layout->faces[layout->characters.items[i].face].face;
        if (weft_face_is_shaped(face))
            return weft_shape(layout, line, face);
    }
    for (uint32_t i = line->first; i < line->end; i++) {
        layout->characters.items[i].is_backwards = false;
        if (!weft_add_plain_glyph(layout, i))
            return false;
    }
    return true;
}

bool weft_set_line(weft_text_layout *layout, weft_text_line *line)
{
    layout->glyphs.count = line->first_glyph;
    if (!add_glyphs(layout, line))
        return false;
    line->end_glyph = layout->glyphs.count;
    kern(layout, line);
    weft_spread_line(layout, line, 0);
    return true;
}
