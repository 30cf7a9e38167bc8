/* Loads and rasterises TrueType and OpenType faces with FreeType. */
#include "truetype_face.h"

#include "engine/base/failure.h"

#include FT_ADVANCES_H
#include FT_OUTLINE_H

#include <math.h>

static bool check(FT_Error error, const char *what)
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
    FT_UInt index = FT_Get_Char_Index(((const weft_truetype_face *)face)->shaping, code);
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
    if (!check(FT_Set_Char_Size(drawing, 0, lroundf(size * 64), 72, 72), "scale the font") ||
        !check(FT_Load_Glyph(drawing, glyph - 1, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP),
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
    return check(FT_Outline_Get_Bitmap(truetype->library, outline, &bitmap), "draw a glyph");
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
    return check(FT_New_Memory_Face(truetype->library, (const FT_Byte *)truetype->bytes.data,
                                    (FT_Long)truetype->bytes.size, index, face),
                 "open the font");
}

static bool open_faces(weft_truetype_face *truetype, int index)
{
    FT_Face first; /* freed with the library */
    if (!check(FT_Init_FreeType(&truetype->library), "start") || !open_face(truetype, -1, &first))
        return false;
    if (index >= first->num_faces)
        return weft_fail(WEFT_ERROR_NOT_FOUND, "there is no face %d: the file has %ld, from 0",
                         index, first->num_faces);
    if (!open_face(truetype, index, &truetype->shaping) ||
        !open_face(truetype, index, &truetype->drawing))
        return false;
    if (!FT_IS_SCALABLE(truetype->shaping) || !truetype->shaping->units_per_EM)
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "the font has no outlines: it is cut short, or holds only bitmaps");
    return check(FT_Set_Char_Size(truetype->shaping, 0, WEFT_SHAPING_EM, 72, 72), "scale the font");
}

weft_face *weft_truetype_face_create(weft_bytes bytes, int face_index)
{
    static const weft_face_class class = {find, advance, NULL, rasterize, .destroy = destroy};
    weft_truetype_face *truetype = weft_allocate(1, sizeof *truetype);
    if (!truetype) {
        weft_free(bytes.data);
        return NULL;
    }
    truetype->bytes = bytes;
    if (!open_faces(truetype, face_index)) {
        destroy(&truetype->face);
        return NULL;
    }
    FT_Face shaping = truetype->shaping;
    truetype->harfbuzz = hb_ft_font_create(shaping, NULL);
    hb_ft_font_set_load_flags(truetype->harfbuzz, WEFT_SHAPING_FLAGS);

    /* Half of the gap between lines goes above the text. */
    float unit = WEFT_SHAPING_EM / (float)shaping->units_per_EM;
    float height = shaping->height > 0 ? (float)shaping->height : (float)shaping->units_per_EM;
    truetype->face =
        (weft_face){&class, .em = WEFT_SHAPING_EM,
                    .ascent = unit * (height + (float)(shaping->ascender + shaping->descender)) / 2,
                    .line_height = unit * height};
    return &truetype->face;
}
