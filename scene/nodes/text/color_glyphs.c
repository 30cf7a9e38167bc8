/* Rasterises colour glyphs, such as emoji. FreeType composites those that are layers of outlines.
 * Those that are images are found by HarfBuzz, since FreeType would need libpng and does not scale
 * them. */
#include "truetype_face.h"

#include "engine/io/image.h"
#include "engine/math/affine.h"

#include <hb-ot.h>
#include <math.h>

bool weft_truetype_has_colors(const weft_face *face, uint32_t glyph)
{
    const weft_truetype_face *truetype = (const weft_truetype_face *)face;
    if (!truetype->has_images)
        return hb_ot_color_glyph_get_layers(hb_font_get_face(truetype->harfbuzz), glyph - 1, 0,
                                            NULL, NULL) > 0;
    hb_blob_t *file = hb_ot_color_glyph_reference_png(truetype->harfbuzz, glyph - 1);
    const bool has_file = hb_blob_get_length(file) > 0;
    hb_blob_destroy(file);
    return has_file;
}

static bool reset(weft_coverage *coverage, weft_rect area)
{
    return weft_coverage_reset(coverage, area) &&
           weft_array_reserve(&coverage->colors,
                              (size_t)coverage->width * (size_t)coverage->height + 1);
}

static void set_pixel(weft_coverage *coverage, int x, int y, weft_color premultiplied)
{
    coverage->colors.items[(size_t)y * (size_t)coverage->width + (size_t)x] = premultiplied;
    weft_coverage_row(coverage, y)[x] = premultiplied.a;
}

static bool paint_layers(FT_Face drawing, uint32_t glyph, float shift, weft_coverage *coverage)
{
    FT_Set_Transform(drawing, NULL, &(FT_Vector){lroundf(shift * 64), 0});
    const FT_Error error =
        FT_Load_Glyph(drawing, glyph - 1,
                      FT_LOAD_COLOR | FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    FT_Set_Transform(drawing, NULL, NULL);
    const FT_GlyphSlotRec *slot = drawing->glyph;
    const FT_Bitmap *bitmap = &slot->bitmap;
    if (!weft_check_freetype(error, "draw a colour glyph") ||
        !reset(coverage, (weft_rect){(float)slot->bitmap_left, (float)-slot->bitmap_top,
                                     (float)bitmap->width, (float)bitmap->rows}))
        return false;
    const bool is_bgra = bitmap->pixel_mode == FT_PIXEL_MODE_BGRA; /* grey if its layers are bad */
    for (int y = 0; y < coverage->height; y++) {
        const uint8_t *from = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (int x = 0; x < coverage->width; x++, from += is_bgra ? 4 : 1)
            set_pixel(coverage, x, y,
                      is_bgra ? (weft_color){from[2], from[1], from[0], from[3]}
                              : (weft_color){*from, *from, *from, *from});
    }
    return true;
}

static float overlap(int texel, float from, float to)
{
    return fminf(to, (float)texel + 1) - fmaxf(from, (float)texel);
}

/* The premultiplied mean over a box of the image, which is clear beyond its edges. A box of one
 * texel gives a bilinear sample. */
static weft_color average(weft_image image, weft_vec2 center, weft_vec2 box)
{
    const float left = center.x - box.x / 2, top = center.y - box.y / 2;
    float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    for (int y = (int)weft_clamp(top, 0, (float)image.height);
         y < image.height && (float)y < top + box.y; y++) {
        for (int x = (int)weft_clamp(left, 0, (float)image.width);
             x < image.width && (float)x < left + box.x; x++) {
            const weft_color texel = weft_color_premultiply(weft_row_of(image, y)[x]);
            const float weight =
                overlap(x, left, left + box.x) * overlap(y, top, top + box.y) / (box.x * box.y);
            for (int i = 0; i < 4; i++)
                sums[i] += weight * (float)((const uint8_t *)&texel)[i];
        }
    }
    return (weft_color){(uint8_t)fminf(sums[0], 255), (uint8_t)fminf(sums[1], 255),
                        (uint8_t)fminf(sums[2], 255), (uint8_t)fminf(sums[3], 255)};
}

static bool paint_image(hb_font_t *font, uint32_t glyph, float scale, float shift,
                        weft_coverage *coverage)
{
    hb_glyph_extents_t extents;
    if (!hb_font_get_glyph_extents(font, glyph - 1, &extents) || extents.width <= 0 ||
        extents.height >= 0)
        return reset(coverage, (weft_rect){0});
    const weft_rect area = {shift + (float)extents.x_bearing * scale,
                            -(float)extents.y_bearing * scale, (float)extents.width * scale,
                            -(float)extents.height * scale};
    hb_blob_t *file = hb_ot_color_glyph_reference_png(font, glyph - 1);
    const weft_image image =
        weft_image_decode(hb_blob_get_data(file, NULL), hb_blob_get_length(file));
    hb_blob_destroy(file);
    const bool ok = image.pixels && reset(coverage, area);
    const weft_vec2 step = {(float)image.width / area.width, (float)image.height / area.height};
    for (int y = 0; ok && y < coverage->height; y++) {
        for (int x = 0; x < coverage->width; x++) {
            const weft_vec2 center = {((float)(coverage->left + x) + 0.5f - area.x) * step.x,
                                      ((float)(coverage->top + y) + 0.5f - area.y) * step.y};
            set_pixel(coverage, x, y,
                      average(image, center, (weft_vec2){fmaxf(step.x, 1), fmaxf(step.y, 1)}));
        }
    }
    weft_image_destroy(image);
    return ok;
}

bool weft_truetype_paint(const weft_truetype_face *truetype, uint32_t glyph, float size,
                         float shift, weft_coverage *coverage)
{
    return truetype->has_images
               ? paint_image(truetype->harfbuzz, glyph, size / WEFT_SHAPING_EM, shift, coverage)
               : paint_layers(truetype->drawing, glyph, shift, coverage);
}
