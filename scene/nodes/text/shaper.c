/* Text shaping. FriBidi resolves the embedding level of each character once for a whole paragraph.
 * A line is then cut into runs of one level, face and script, which HarfBuzz shapes, and its glyphs
 * are reordered by those levels. Shaping allocates nothing, so a score can change in every frame.
 */
#include "layout.h"
#include "truetype_face.h"

#include "engine/base/failure.h"

#include <fribidi.h>

#define LANGUAGE "und" /* or the program's locale would choose among the font's forms */

enum {
    FIRST_RTL_CODE = 0x590,
    MAX_BIDI_PARAGRAPH = 8192 /* characters in a paragraph, as reordering takes quadratic time */
};

typedef struct weft_shaper {
    hb_buffer_t *buffer;
    WEFT_ARRAY(FriBidiCharType) types;
    WEFT_ARRAY(FriBidiBracketType) brackets;
    WEFT_ARRAY(FriBidiLevel) levels;
    uint32_t first; /* the character that those three arrays begin with */
} weft_shaper;

static bool check_memory(bool ok)
{
    return ok || weft_fail(WEFT_ERROR_MEMORY, "out of memory while shaping text");
}

static weft_shaper *need_shaper(weft_text_layout *layout)
{
    if (!layout->shaper && (layout->shaper = weft_allocate(1, sizeof *layout->shaper)))
        layout->shaper->buffer = hb_buffer_create();
    return layout->shaper;
}

void weft_shaper_free(weft_shaper *shaper)
{
    if (!shaper)
        return;
    hb_buffer_destroy(shaper->buffer);
    weft_array_free(&shaper->types);
    weft_array_free(&shaper->brackets);
    weft_array_free(&shaper->levels);
    weft_free(shaper);
}

bool weft_shaper_is_mark(uint32_t code)
{
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

static const weft_face *face_of(const weft_text_layout *layout, uint32_t character)
{
    return layout->faces[layout->characters.items[character].face].face;
}

static bool needs_bidi(const weft_text_layout *layout, const weft_text_line *paragraph)
{
    bool has_rtl = false, has_shaped = false;
    for (uint32_t i = paragraph->first; i < paragraph->end; i++) {
        uint32_t code = layout->codes.items[i];
        has_rtl |= code >= FIRST_RTL_CODE &&
                   fribidi_get_bidi_type(code) & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC);
        has_shaped |= weft_face_is_shaped(face_of(layout, i));
    }
    return has_rtl && has_shaped;
}

bool weft_shaper_find_directions(weft_text_layout *layout, weft_text_line *paragraph)
{
    if (layout->face_count == 1 || !needs_bidi(layout, paragraph))
        return true;
    int count = (int)(paragraph->end - paragraph->first);
    if (count > MAX_BIDI_PARAGRAPH)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a paragraph of %d characters with right-to-left text is past the limit "
                         "of %d; divide it with line feeds",
                         count, MAX_BIDI_PARAGRAPH);
    weft_shaper *shaper = need_shaper(layout);
    if (!shaper || !weft_array_reserve(&shaper->types, (size_t)count) ||
        !weft_array_reserve(&shaper->brackets, (size_t)count) ||
        !weft_array_reserve(&shaper->levels, (size_t)count))
        return false;
    const uint32_t *codes = layout->codes.items + paragraph->first;
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(codes, count, shaper->types.items);
    fribidi_get_bracket_types(codes, count, shaper->types.items, shaper->brackets.items);
    if (!check_memory(fribidi_get_par_embedding_levels_ex(
            shaper->types.items, shaper->brackets.items, count, &direction, shaper->levels.items)))
        return false;
    shaper->first = paragraph->first;
    paragraph->is_bidi = true;
    paragraph->is_rtl = FRIBIDI_IS_RTL(direction);
    weft_character *characters = layout->characters.items + paragraph->first;
    for (int i = 0; i < count; i++)
        characters[i].level = (uint8_t)shaper->levels.items[i];
    return true;
}

/* A line keeps its paragraph's levels, but for the white space at its end (rule L1 of UAX #9). */
static void set_line_levels(weft_text_layout *layout, const weft_text_line *line)
{
    const weft_shaper *shaper = layout->shaper;
    bool is_trailing = true;
    for (uint32_t i = line->end; i-- > line->first;) {
        is_trailing =
            is_trailing && FRIBIDI_IS_EXPLICIT_OR_BN_OR_WS(shaper->types.items[i - shaper->first]);
        layout->characters.items[i].level =
            is_trailing ? line->is_rtl : (uint8_t)shaper->levels.items[i - shaper->first];
    }
}

static bool add_glyph(weft_text_layout *layout, uint32_t character, uint32_t index, int advance,
                      int x, int y)
{
    float scale = layout->faces[layout->characters.items[character].face].scale;
    weft_positioned_glyph glyph = {index + 1, character, (float)advance * scale,
                                   .offset = {(float)x * scale, (float)-y * scale}};
    return weft_array_push(&layout->glyphs, glyph);
}

/* Appends the run's glyphs in logical order. The rest of the line is its context, so that letters
 * join across a change of face. */
static bool shape_run(weft_text_layout *layout, const weft_text_line *line, uint32_t first,
                      uint32_t end)
{
    hb_buffer_t *buffer = layout->shaper->buffer;
    bool is_rtl = weft_character_is_rtl(&layout->characters.items[first]);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, layout->codes.items + line->first,
                             (int)(line->end - line->first), first - line->first,
                             (int)(end - first));
    hb_buffer_set_direction(buffer, is_rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_BOT | HB_BUFFER_FLAG_EOT);
    hb_buffer_set_language(buffer, hb_language_from_string(LANGUAGE, -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(((const weft_truetype_face *)face_of(layout, first))->harfbuzz, buffer, NULL, 0);
    if (is_rtl)
        hb_buffer_reverse(buffer);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    bool ok = check_memory(hb_buffer_allocation_successful(buffer));
    for (unsigned i = 0; ok && i < count; i++)
        ok = add_glyph(layout, line->first + glyphs[i].cluster, glyphs[i].codepoint,
                       positions[i].x_advance, positions[i].x_offset, positions[i].y_offset);
    return ok;
}

/* HarfBuzz mirrors the brackets of right-to-left text in its own faces, and this in the others. */
static bool add_unshaped(weft_text_layout *layout, uint32_t character)
{
    if (!weft_add_unshaped_glyph(layout, character))
        return false;
    const weft_face *face = face_of(layout, character);
    FriBidiChar mirror;
    if (weft_character_is_rtl(&layout->characters.items[character]) &&
        fribidi_get_mirror_char(layout->codes.items[character], &mirror) &&
        face->class->find(face, mirror))
        weft_array_last(&layout->glyphs)->glyph = face->class->find(face, mirror);
    return true;
}

/* A run is of one level, face and script. Digits, punctuation and marks go with any script. */
static uint32_t end_of_run(const weft_text_layout *layout, uint32_t first, uint32_t end)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t run = HB_SCRIPT_COMMON;
    for (uint32_t i = first; i < end; i++) {
        hb_script_t script = hb_unicode_script(unicode, layout->codes.items[i]);
        bool is_neutral = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
        if (layout->characters.items[i].face != layout->characters.items[first].face ||
            layout->characters.items[i].level != layout->characters.items[first].level ||
            (!is_neutral && run != HB_SCRIPT_COMMON && script != run))
            return i;
        run = is_neutral ? run : script;
    }
    return end;
}

static uint8_t level_of(const weft_text_layout *layout, const weft_positioned_glyph *glyph)
{
    return layout->characters.items[glyph->character].level;
}

static void reverse(weft_positioned_glyph *first, weft_positioned_glyph *end)
{
    for (; end - first > 1; first++) {
        weft_positioned_glyph glyph = *--end;
        *end = *first;
        *first = glyph;
    }
}

/* From the highest level down, reverses each stretch of glyphs of that level or more (rule L2). */
static void reorder(weft_text_layout *layout, const weft_text_line *line)
{
    weft_positioned_glyph *glyphs = layout->glyphs.items;
    uint8_t level = 0;
    for (uint32_t i = line->first_glyph; i < layout->glyphs.count; i++)
        level = level_of(layout, &glyphs[i]) > level ? level_of(layout, &glyphs[i]) : level;
    for (; level > 0; level--) {
        for (uint32_t first = line->first_glyph, end = first; end < layout->glyphs.count;
             first = ++end) {
            while (end < layout->glyphs.count && level_of(layout, &glyphs[end]) >= level)
                end++;
            reverse(glyphs + first, glyphs + end);
        }
    }
}

bool weft_shape(weft_text_layout *layout, const weft_text_line *line)
{
    bool ok = need_shaper(layout);
    if (ok && line->is_bidi)
        set_line_levels(layout, line);
    for (uint32_t first = line->first, end; ok && first < line->end; first = end) {
        bool is_shaped = weft_face_is_shaped(face_of(layout, first));
        end = is_shaped ? end_of_run(layout, first, line->end) : first + 1;
        ok = is_shaped ? shape_run(layout, line, first, end) : add_unshaped(layout, first);
    }
    if (ok && line->is_bidi)
        reorder(layout, line);
    return ok;
}
