/* Loads and rasterises TrueType and OpenType faces with FreeType. */
#include "truetype_face.h"

#include "engine/base/failure.h"

#include FT_ADVANCES_H
#include FT_OUTLINE_H

#include <hb-ot.h>
#include <math.h>

enum {
    SYMBOL_BASE = 0xF000 /* where a symbol font keeps the characters that are typed as Latin-1 */
};

bool weft_check_freetype(FT_Error error, const char *what)
{
    if (error == FT_Err_Out_Of_Memory)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    return !error ||
           weft_fail(WEFT_ERROR_FORMAT,
                     "FreeType cannot %s (error 0x%02X); is the font damaged or cut short?", what,
                     (unsigned)error);
}

static uint32_t find(const weft_face *face, uint32_t code)
{
    FT_Face shaping = ((const weft_truetype_face *)face)->shaping;
    FT_UInt index = FT_Get_Char_Index(shaping, code);
    if (!index && code <= 0xFF && shaping->charmap &&
        shaping->charmap->encoding == FT_ENCODING_MS_SYMBOL)
        index = FT_Get_Char_Index(shaping, SYMBOL_BASE + code);
    return index ? index + 1 : 0;
}

static float advance(const weft_face *face, uint32_t glyph)
{
    return (float)hb_font_get_glyph_h_advance(((const weft_truetype_face *)face)->harfbuzz,
                                              glyph - 1);
}

/* Light hinting moves points only up and down, so the shaper's advances stay true. */
static bool rasterize(const weft_face *face, uint32_t glyph, float size, float shift,
                      weft_coverage *coverage)
{
    const weft_truetype_face *truetype = (const weft_truetype_face *)face;
    FT_Face drawing = truetype->drawing;
    if (FT_IS_SCALABLE(drawing) &&
        !weft_check_freetype(FT_Set_Char_Size(drawing, 0, lroundf(size * 64), 72, 72),
                             "scale the font"))
        return false;
    if (weft_truetype_has_colors(face, glyph))
        return weft_truetype_paint(truetype, glyph, size, shift, coverage);
    if (!FT_IS_SCALABLE(drawing))
        return weft_coverage_reset(coverage, (weft_rect){0});
    if (!weft_check_freetype(
            FT_Load_Glyph(drawing, glyph - 1, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP),
            "load a glyph"))
        return false;
    FT_Outline *outline = &drawing->glyph->outline;
    FT_BBox box;
    FT_Outline_Translate(outline, lroundf(shift * 64), 0);
    FT_Outline_Get_CBox(outline, &box);
    if (!weft_coverage_reset(coverage, (weft_rect){(float)box.xMin / 64, (float)-box.yMax / 64,
                                                   (float)(box.xMax - box.xMin) / 64,
                                                   (float)(box.yMax - box.yMin) / 64}))
        return false;
    FT_Bitmap bitmap = {.rows = (unsigned)coverage->height,
                        .width = (unsigned)coverage->width,
                        .pitch = coverage->width,
                        .buffer = coverage->pixels.items,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(outline, -64L * coverage->left, 64L * (coverage->top + coverage->height));
    return weft_check_freetype(FT_Outline_Get_Bitmap(truetype->library, outline, &bitmap),
                               "draw a glyph");
}

static void destroy(weft_face *face)
{
    weft_truetype_face *truetype = (weft_truetype_face *)face;
    hb_font_destroy(truetype->harfbuzz);
    FT_Done_FreeType(truetype->library);
    weft_free(truetype->bytes.data);
    weft_free(truetype);
}

static bool open_face(const weft_truetype_face *truetype, int index, FT_Face *face)
{
    return weft_check_freetype(FT_New_Memory_Face(truetype->library,
                                                  (const FT_Byte *)truetype->bytes.data,
                                                  (FT_Long)truetype->bytes.size, index, face),
                               "open the font");
}

static bool open_faces(weft_truetype_face *truetype, int index)
{
    FT_Face first; /* freed with the library */
    if (!weft_check_freetype(FT_Init_FreeType(&truetype->library), "start") ||
        !open_face(truetype, -1, &first))
        return false;
    if (index >= first->num_faces)
        return weft_fail(WEFT_ERROR_NOT_FOUND, "there is no face %d: the file has %ld, from 0",
                         index, first->num_faces);
    return open_face(truetype, index, &truetype->shaping) &&
           open_face(truetype, index, &truetype->drawing);
}

/* FreeType cannot scale a font of images, so HarfBuzz reads the metrics of those itself. */
static bool start_shaping(weft_truetype_face *truetype)
{
    FT_Face shaping = truetype->shaping;
    if (!shaping->charmap)
        (void)FT_Select_Charmap(shaping, FT_ENCODING_MS_SYMBOL);
    hb_face_t *tables = hb_ft_face_create(shaping, NULL);
    truetype->has_images = hb_ot_color_has_png(tables);
    if (truetype->has_images) {
        truetype->harfbuzz = hb_font_create(tables);
        hb_font_set_scale(truetype->harfbuzz, WEFT_SHAPING_EM, WEFT_SHAPING_EM);
    } else if (FT_HAS_COLOR(shaping) && !hb_ot_color_has_layers(tables)) {
        weft_warn("the font's colours are in COLR version 1 or SVG, which Weft does not draw; use "
                  "its CBDT, sbix or COLR version 0 edition");
    }
    hb_face_destroy(tables);
    if (truetype->has_images)
        return true;
    if (!FT_IS_SCALABLE(shaping) || !shaping->units_per_EM)
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "the font has no outlines: it is cut short, or holds only bitmaps");
    if (!weft_check_freetype(FT_Set_Char_Size(shaping, 0, WEFT_SHAPING_EM, 72, 72),
                             "scale the font"))
        return false;
    truetype->harfbuzz = hb_ft_font_create(shaping, NULL);
    hb_ft_font_set_load_flags(truetype->harfbuzz, WEFT_SHAPING_FLAGS);
    return true;
}

/* Half of the gap between lines goes above the text. */
static void set_metrics(weft_truetype_face *truetype)
{
    FT_Face shaping = truetype->shaping;
    hb_font_extents_t line = {shaping->ascender, shaping->descender,
                              .line_gap = shaping->height - shaping->ascender + shaping->descender};
    const float em = truetype->has_images ? WEFT_SHAPING_EM : (float)shaping->units_per_EM;
    if (truetype->has_images)
        hb_font_get_extents_for_direction(truetype->harfbuzz, HB_DIRECTION_LTR, &line);
    const float stated = (float)line.ascender - (float)line.descender + (float)line.line_gap;
    const float unit = WEFT_SHAPING_EM / em, height = stated > 0 ? stated : em;
    truetype->face.em = WEFT_SHAPING_EM;
    truetype->face.ascent = unit * (height + (float)line.ascender + (float)line.descender) / 2;
    truetype->face.line_height = unit * height;
}

weft_face *weft_truetype_face_create(weft_bytes bytes, int face_index)
{
    static const weft_face_class plain = {find, advance, NULL, rasterize, .destroy = destroy},
                                 colored = {find,
                                            advance,
                                            NULL,
                                            rasterize,
                                            .destroy = destroy,
                                            .has_colors = weft_truetype_has_colors};
    weft_truetype_face *truetype = weft_allocate(1, sizeof *truetype);
    if (!truetype) {
        weft_free(bytes.data);
        return NULL;
    }
    truetype->bytes = bytes;
    if (!open_faces(truetype, face_index) || !start_shaping(truetype)) {
        destroy(&truetype->face);
        return NULL;
    }
    truetype->face.class =
        truetype->has_images || FT_HAS_COLOR(truetype->shaping) ? &colored : &plain;
    set_metrics(truetype);
    return &truetype->face;
}
