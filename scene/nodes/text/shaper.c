/* Text shaping. Raqm reorders and shapes a line that has right-to-left text, but allocates all of
 * its state anew each time. Any other line needs no reordering, so its runs go straight to
 * HarfBuzz. That allocates nothing, so a score can change in every frame. */
#include "layout.h"
#include "truetype_face.h"

#include "engine/base/failure.h"

#include <fribidi.h>
#include <raqm.h>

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
    paragraph->is_rtl = FRIBIDI_IS_RTL(direction);
    weft_character *characters = layout->characters.items + paragraph->first;
    for (int i = 0; i < count; i++)
        characters[i].is_rtl = FRIBIDI_LEVEL_IS_RTL(shaper->levels.items[i]);
    return true;
}

static bool add_glyph(weft_text_layout *layout, uint32_t character, uint32_t index, int advance,
                      int x, int y)
{
    float scale = layout->faces[layout->characters.items[character].face].scale;
    weft_positioned_glyph glyph = {index + 1, character, (float)advance * scale,
                                   .offset = {(float)x * scale, (float)-y * scale}};
    return weft_array_push(&layout->glyphs, glyph);
}

static bool shape_run(weft_text_layout *layout, uint32_t first, uint32_t end)
{
    hb_buffer_t *buffer = layout->shaper->buffer;
    int length = (int)(end - first);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, layout->codes.items + first, length, 0, length);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_BOT | HB_BUFFER_FLAG_EOT);
    hb_buffer_set_language(buffer, hb_language_from_string(LANGUAGE, -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(((const weft_truetype_face *)face_of(layout, first))->harfbuzz, buffer, NULL, 0);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    bool ok = check_memory(hb_buffer_allocation_successful(buffer));
    for (unsigned i = 0; ok && i < count; i++)
        ok = add_glyph(layout, first + glyphs[i].cluster, glyphs[i].codepoint,
                       positions[i].x_advance, positions[i].x_offset, positions[i].y_offset);
    return ok;
}

/* Raqm needs a FreeType face for every character, so those of other faces borrow one. */
static bool assign_faces(raqm_t *raqm, const weft_text_layout *layout, const weft_text_line *line,
                         const weft_face *face)
{
    for (uint32_t i = line->first; i < line->end; i++) {
        face = weft_face_is_shaped(face_of(layout, i)) ? face_of(layout, i) : face;
        if (!raqm_set_freetype_face_range(raqm, ((const weft_truetype_face *)face)->shaping,
                                          i - line->first, 1))
            return false;
    }
    return true;
}

/* Appends Raqm's glyphs. A character that only borrowed a face keeps its place in the order, but
 * takes its own glyph, as do any characters that the borrowed face merged into its cluster. */
static bool add_raqm_glyphs(weft_text_layout *layout, const weft_text_line *line,
                            const raqm_glyph_t *glyphs, size_t count)
{
    weft_character *characters = layout->characters.items;
    for (uint32_t i = line->first; i < line->end; i++)
        characters[i].has_glyphs = false;
    for (size_t i = 0; i < count; i++)
        characters[line->first + glyphs[i].cluster].has_glyphs = true;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t character = line->first + glyphs[i].cluster;
        if (weft_face_is_shaped(face_of(layout, character))) {
            ok = add_glyph(layout, character, glyphs[i].index, glyphs[i].x_advance,
                           glyphs[i].x_offset, glyphs[i].y_offset);
        } else if (!i || glyphs[i].cluster != glyphs[i - 1].cluster) {
            do
                ok = weft_add_unshaped_glyph(layout, character++);
            while (ok && character < line->end && !characters[character].has_glyphs);
        }
    }
    return ok;
}

static bool shape_with_raqm(weft_text_layout *layout, const weft_text_line *line,
                            const weft_face *face)
{
    size_t length = line->end - line->first, count = 0;
    raqm_t *raqm = raqm_create();
    bool ok =
        raqm && raqm_set_text(raqm, layout->codes.items + line->first, length) &&
        raqm_set_par_direction(raqm, line->is_rtl ? RAQM_DIRECTION_RTL : RAQM_DIRECTION_LTR) &&
        raqm_set_language(raqm, LANGUAGE, 0, length) && assign_faces(raqm, layout, line, face) &&
        raqm_set_freetype_load_flags(raqm, WEFT_SHAPING_FLAGS) && raqm_layout(raqm);
    const raqm_glyph_t *glyphs = ok ? raqm_get_glyphs(raqm, &count) : NULL;
    ok = check_memory(ok) && (!glyphs || add_raqm_glyphs(layout, line, glyphs, count));
    raqm_destroy(raqm);
    return ok;
}

static bool needs_reordering(const weft_text_layout *layout, const weft_text_line *line)
{
    bool found = line->is_rtl;
    for (uint32_t i = line->first; i < line->end; i++)
        found |= layout->characters.items[i].is_rtl;
    return found;
}

/* A run is of one face and one script. Digits, punctuation and marks go with any script. */
static uint32_t end_of_run(const weft_text_layout *layout, uint32_t first, uint32_t end)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t run = HB_SCRIPT_COMMON;
    for (uint32_t i = first; i < end; i++) {
        hb_script_t script = hb_unicode_script(unicode, layout->codes.items[i]);
        bool is_neutral = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
        if (face_of(layout, i) != face_of(layout, first) ||
            (!is_neutral && run != HB_SCRIPT_COMMON && script != run))
            return i;
        run = is_neutral ? run : script;
    }
    return end;
}

bool weft_shape(weft_text_layout *layout, const weft_text_line *line, const weft_face *face)
{
    if (needs_reordering(layout, line))
        return shape_with_raqm(layout, line, face);
    bool ok = need_shaper(layout);
    for (uint32_t first = line->first, end; ok && first < line->end; first = end) {
        bool is_shaped = weft_face_is_shaped(face_of(layout, first));
        end = is_shaped ? end_of_run(layout, first, line->end) : first + 1;
        ok = is_shaped ? shape_run(layout, first, end) : weft_add_unshaped_glyph(layout, first);
    }
    return ok;
}
