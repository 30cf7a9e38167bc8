/* Decodes UTF-8, and gives each character the first face of the fallback chain that has it. */
#include "layout.h"

#include "engine/base/failure.h"

typedef struct code_range {
    uint32_t first, last;
} code_range;

/* Controls, joiners, direction marks and selectors. */
static const code_range invisibles[] = {
    {0, 0x1F},        {0x7F, 0x9F},     {0xAD, 0xAD},     {0x61C, 0x61C},   {0x200B, 0x200F},
    {0x2028, 0x202E}, {0x2060, 0x206F}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE0FFF}};

/* The characters that attach to the one before and are recognised even without the shaper. */
static const code_range combining[] = {{0x300, 0x36F},   {0x200C, 0x200D},   {0x3099, 0x309A},
                                       {0xFE00, 0xFE0F}, {0x1F3FB, 0x1F3FF}, {0xE0100, 0xE01EF}};

static const code_range spaces[] = {
    {0xA0, 0xA0}, {0x2000, 0x200A}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}};

#define IN_RANGES(code, ranges) in_ranges(code, ranges, WEFT_COUNT_OF(ranges))

static bool in_ranges(uint32_t code, const code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && ranges[i].first <= code; i++) {
        if (code <= ranges[i].last)
            return true;
    }
    return false;
}

/* As Unicode advises, each maximal run of bytes that could have begun a character becomes one
 * U+FFFD. The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
static uint32_t decode(const uint8_t *text, size_t length, size_t *offset)
{
    uint32_t code = text[(*offset)++];
    if (code < 0x80)
        return code;
    if (code < 0xC2 || code > 0xF4)
        return WEFT_REPLACEMENT_CHARACTER;
    int more = code < 0xE0 ? 1 : code < 0xF0 ? 2 : 3;
    uint8_t low = code == 0xE0 ? 0xA0 : code == 0xF0 ? 0x90 : 0x80;
    uint8_t high = code == 0xED ? 0x9F : code == 0xF4 ? 0x8F : 0xBF;
    for (code &= 0x3Fu >> more; more > 0; more--, low = 0x80, high = 0xBF) {
        if (*offset == length || text[*offset] < low || text[*offset] > high)
            return WEFT_REPLACEMENT_CHARACTER;
        code = code << 6 | (text[(*offset)++] & 0x3Fu);
    }
    return code;
}

static bool try_face(const weft_text_layout *layout, weft_character *character, uint32_t code,
                     uint32_t number)
{
    const weft_face *face = layout->faces[number].face;
    character->face = (uint8_t)number;
    character->glyph = face->class->find(face, code);
    if (!character->glyph && IN_RANGES(code, spaces))
        character->glyph = face->class->find(face, ' ');
    return character->glyph != 0;
}

static bool try_faces(const weft_text_layout *layout, weft_character *character, uint32_t code)
{
    for (uint32_t i = 0; i < layout->chain.count; i++) {
        if (try_face(layout, character, code, layout->chain.first + i))
            return true;
    }
    return false;
}

static void warn_of_missing(weft_text_layout *layout, uint32_t code)
{
    for (uint32_t i = 0; i < layout->missing_count; i++) {
        if (layout->missing[i] == code)
            return;
    }
    if (layout->missing_count == WEFT_MAX_MISSING_WARNINGS)
        return;
    layout->missing[layout->missing_count++] = code;
    weft_warn("the label's font has no glyph for U+%04X, so a stand-in shows; give it a fallback "
              "that has one%s",
              code,
              layout->missing_count < WEFT_MAX_MISSING_WARNINGS ? ""
                                                                : " (no more will be reported)");
}

/* A combining mark or joiner after a shaped character stays in that character's face, so that the
 * shaper can combine the two. */
static void choose_face(weft_text_layout *layout, weft_character *character, uint32_t code,
                        const weft_character *before)
{
    bool follows_shaped = before && weft_face_is_shaped(layout->faces[before->face].face);
    bool is_attached = follows_shaped && character->is_mark;
    if (IN_RANGES(code, invisibles)) {
        character->face = follows_shaped && code >= 0xAD
                              ? before->face
                              : (uint8_t)(layout->chain.first + layout->chain.count - 1);
    } else if (!(is_attached && try_face(layout, character, code, before->face)) &&
               !try_faces(layout, character, code)) {
        if (is_attached) {
            character->face = before->face;
        } else {
            warn_of_missing(layout, code);
            try_faces(layout, character, WEFT_MISSING_CHARACTER);
        }
    }
}

/* Unshaped faces have only precomposed accented letters, so this replaces the letter before a
 * combining mark by its precomposed form, if there is one. */
static bool compose(const weft_text_layout *layout, weft_character *mark, const uint32_t *code)
{
    weft_character base = mark[-1];
    if (weft_face_is_shaped(layout->faces[base.face].face))
        return false;
    uint32_t composed = weft_compose_accented(code[-1], *code);
    if (!composed || !try_faces(layout, &base, composed))
        return false;
    mark[-1] = base;
    mark->face = base.face;
    return true;
}

/* U+FE0F asks for the character before it as an emoji, even if an earlier face has it as text. */
static void prefer_colors(const weft_text_layout *layout, weft_character *character, uint32_t code)
{
    for (uint32_t i = layout->chain.first; i < layout->chain.first + layout->chain.count; i++) {
        const weft_face *face = layout->faces[i].face;
        if (face->class->has_colors && face->class->find(face, code)) {
            try_face(layout, character, code, i);
            return;
        }
    }
}

bool weft_decode_characters(weft_text_layout *layout, const char *text, size_t length)
{
    if (!weft_array_reserve(&layout->codes, length + 1) ||
        !weft_array_reserve(&layout->characters, length + 1))
        return false;
    uint32_t count = 0, *codes = layout->codes.items;
    weft_character *characters = layout->characters.items;
    for (size_t offset = 0; offset < length; count++) {
        weft_character *character = &characters[count];
        *character = (weft_character){.offset = (uint32_t)offset};
        layout->chain = layout->chains[layout->attributes ? layout->attributes[offset].style : 0];
        uint32_t code = codes[count] = decode((const uint8_t *)text, length, &offset);
        if (count && codes[count - 1] == '\r')
            character->is_mark = code == '\n';
        else if (count && code >= combining[0].first && codes[count - 1] != '\n')
            character->is_mark = IN_RANGES(code, combining) || weft_shaper_is_mark(code);
        if (code == 0xFE0F && count)
            prefer_colors(layout, character - 1, codes[count - 1]);
        if (!character->is_mark || !compose(layout, character, &codes[count]))
            choose_face(layout, character, code, count ? character - 1 : NULL);
    }
    codes[count] = 0;
    characters[count] = (weft_character){.offset = (uint32_t)length};
    layout->codes.count = layout->characters.count = count;
    return true;
}
