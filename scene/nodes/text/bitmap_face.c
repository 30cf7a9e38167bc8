/* A BMFont as a face. Its glyphs are drawn from the font's own pages, and are rasterised into the
 * atlas only for outlines, shadows and flattening. */
#include "face.h"

#include "bmfont_pages.h"
#include "embedded.h"
#include "engine/base/pool.h"
#include "engine/math/affine.h"
#include "renderer/resources/shaders.h"

#include <math.h>

extern const weft_embedded_file weft_text_shaders[];

enum {
    MAX_TEXELS = 1 << 28 /* in all of a font's pages */
};

typedef struct bitmap_face {
    weft_face face;
    weft_renderer *renderer;
    weft_bmfont font; /* once loaded, each glyph's `page` is an index into `pages` */
    WEFT_ARRAY(weft_font_page) pages;
    uint32_t shader;
} bitmap_face;

static float level_at(const weft_font_page *page, weft_rect source, float x, float y)
{
    bool is_inside = x >= source.x && y >= source.y && x < source.x + source.width &&
                     y < source.y + source.height;
    return is_inside ? (float)page->levels[(size_t)y * (size_t)page->width + (size_t)x] / 255 : 0;
}

/* A bilinear sample, from 0 to 1. Texels outside `source` count as 0. */
static float sample_page(const weft_font_page *page, weft_rect source, weft_vec2 point)
{
    float x = floorf(point.x - 0.5f), y = floorf(point.y - 0.5f);
    float fx = point.x - 0.5f - x, fy = point.y - 0.5f - y, level = 0;
    for (int row = 0; row < 2; row++)
        level += (row ? fy : 1 - fy) * ((1 - fx) * level_at(page, source, x, y + (float)row) +
                                        fx * level_at(page, source, x + 1, y + (float)row));
    return level;
}

static const weft_bmfont_glyph *glyph_of(const weft_face *face, uint32_t glyph)
{
    return &((const bitmap_face *)face)->font.glyphs.items[glyph - 1];
}

static bool is_blank(const weft_bmfont_glyph *glyph)
{
    return glyph->source.width == 0 || glyph->source.height == 0;
}

static uint32_t find(const weft_face *face, uint32_t code)
{
    return weft_bmfont_find(&((const bitmap_face *)face)->font, code);
}

static float advance(const weft_face *face, uint32_t glyph)
{
    return glyph_of(face, glyph)->advance;
}

static float kerning(const weft_face *face, uint32_t glyph, uint32_t next)
{
    return weft_bmfont_kerning_of(&((const bitmap_face *)face)->font, glyph_of(face, glyph)->code,
                                  glyph_of(face, next)->code);
}

static weft_glyph_image glyph_image(const weft_face *face, uint32_t number)
{
    const bitmap_face *bitmap = (const bitmap_face *)face;
    const weft_bmfont_glyph *glyph = glyph_of(face, number);
    if (is_blank(glyph))
        return (weft_glyph_image){0};
    const weft_font_page *page = &bitmap->pages.items[glyph->page];
    weft_rect source = glyph->source;
    float width = (float)page->width, height = (float)page->height;
    return (weft_glyph_image){
        page->texture,
        bitmap->shader,
        {glyph->offset.x, glyph->offset.y, source.width, source.height},
        {source.x / width, source.y / height, source.width / width, source.height / height}};
}

static bool rasterize(const weft_face *face, uint32_t number, float size, float shift,
                      weft_coverage *coverage)
{
    const bitmap_face *bitmap = (const bitmap_face *)face;
    const weft_bmfont_glyph *glyph = glyph_of(face, number);
    if (is_blank(glyph))
        return weft_coverage_reset(coverage, (weft_rect){0});
    float scale = size / face->em;
    weft_rect source = glyph->source;
    weft_rect area = {shift + glyph->offset.x * scale,
                      glyph->offset.y * scale - roundf(face->ascent * scale), source.width * scale,
                      source.height * scale};
    if (!weft_coverage_reset(coverage, area))
        return false;
    /* Sharpen a magnified edge to one pixel wide again, which dilation expects. */
    float contrast = fmaxf(scale * fmaxf(bitmap->font.distance_range, 1), 1);
    for (int y = 0; y < coverage->height; y++) {
        for (int x = 0; x < coverage->width; x++) {
            weft_vec2 point = {source.x + ((float)(coverage->left + x) + 0.5f - area.x) / scale,
                               source.y + ((float)(coverage->top + y) + 0.5f - area.y) / scale};
            float level = sample_page(&bitmap->pages.items[glyph->page], source, point);
            weft_coverage_raise(weft_coverage_row(coverage, y) + x,
                                (level - 0.5f) * contrast + 0.5f);
        }
    }
    return true;
}

/* The texel of `source` that is nearest to (x, y). */
static weft_color texel_at(const weft_font_page *page, weft_rect source, float x, float y)
{
    size_t i = (size_t)weft_clamp(y, source.y, source.y + source.height - 1) * (size_t)page->width +
               (size_t)weft_clamp(x, source.x, source.x + source.width - 1);
    uint8_t level = page->levels[i];
    return page->colors ? page->colors[i] : (weft_color){level, level, level, level};
}

/* Does what the GPU does with a page, and for a distance field what distance_field.frag does. */
static weft_tint sample(const weft_face *face, uint32_t number, weft_vec2 point, float size,
                        bool is_nearest)
{
    const bitmap_face *bitmap = (const bitmap_face *)face;
    const weft_bmfont_glyph *glyph = glyph_of(face, number);
    weft_rect source = glyph->source;
    weft_tint sum = {0};
    if (!(point.x >= 0 && point.y >= 0 && point.x < 1 && point.y < 1))
        return sum;
    float x = source.x + point.x * source.width - 0.5f,
          y = source.y + point.y * source.height - 0.5f;
    float left = floorf(is_nearest ? x + 0.5f : x), top = floorf(is_nearest ? y + 0.5f : y);
    float fx = is_nearest ? 0 : x - left, fy = is_nearest ? 0 : y - top;
    for (int i = 0; i < 4; i++) {
        weft_color texel = texel_at(&bitmap->pages.items[glyph->page], source,
                                    i % 2 ? left + 1 : left, i / 2 ? top + 1 : top);
        float weight = (i % 2 ? fx : 1 - fx) * (i / 2 ? fy : 1 - fy) / 255;
        sum = (weft_tint){sum.r + (float)texel.r * weight, sum.g + (float)texel.g * weight,
                          sum.b + (float)texel.b * weight, sum.a + (float)texel.a * weight};
    }
    if (!bitmap->shader)
        return sum;
    float inside = weft_clamp(sum.b, fminf(sum.r, sum.g), fmaxf(sum.r, sum.g)) - 0.5f;
    float cover =
        weft_clamp(inside * fmaxf(bitmap->font.distance_range * size / face->em, 1) + 0.5f, 0, 1);
    return (weft_tint){cover, cover, cover, cover};
}

static void destroy(weft_face *face)
{
    bitmap_face *bitmap = (bitmap_face *)face;
    for (uint32_t i = 0; i < bitmap->pages.count; i++)
        weft_font_page_free(&bitmap->pages.items[i], bitmap->renderer);
    if (bitmap->shader)
        weft_shader_disown(bitmap->renderer, bitmap->shader);
    weft_array_free(&bitmap->pages);
    weft_bmfont_free(&bitmap->font);
    weft_free(bitmap);
}

static int channel_of(const weft_bmfont *font, const weft_bmfont_glyph *glyph)
{
    static const uint32_t bits[WEFT_ALL_CHANNELS] = {4, 2, 1, 8};
    int channel = font->is_packed ? 0 : WEFT_ALL_CHANNELS;
    while (channel < WEFT_ALL_CHANNELS && glyph->channels != bits[channel])
        channel++;
    return channel;
}

static bool add_page(bitmap_face *bitmap, weft_page_loader *loader, const weft_bmfont_glyph *glyph)
{
    size_t texels = 0;
    for (uint32_t i = 0; i < bitmap->pages.count; i++)
        texels += (size_t)bitmap->pages.items[i].width * (size_t)bitmap->pages.items[i].height;
    if (texels >= MAX_TEXELS)
        return weft_fail(WEFT_ERROR_LIMIT, "a font's pages hold at most %d texels", MAX_TEXELS);
    return weft_array_push(&bitmap->pages, (weft_font_page){0}) &&
           weft_font_page_load(weft_array_last(&bitmap->pages), loader, glyph->page,
                               channel_of(&bitmap->font, glyph));
}

static bool check_source(const weft_bmfont_glyph *glyph, const weft_font_page *page)
{
    weft_rect source = glyph->source;
    return (source.x >= 0 && source.y >= 0 && source.width > 0 && source.height > 0 &&
            source.x + source.width <= (float)page->width &&
            source.y + source.height <= (float)page->height) ||
           weft_fail(WEFT_ERROR_FORMAT,
                     "character %u lies outside its image of %d x %d; is that the right image?",
                     glyph->code, page->width, page->height);
}

static bool load_pages(bitmap_face *bitmap, weft_page_loader *loader)
{
    uint16_t loaded[WEFT_MAX_FONT_PAGES][WEFT_ALL_CHANNELS + 1] = {{0}}; /* an index plus one */
    for (uint32_t i = 0; i < bitmap->font.glyphs.count; i++) {
        weft_bmfont_glyph *glyph = &bitmap->font.glyphs.items[i];
        if (is_blank(glyph))
            continue;
        uint16_t *page = &loaded[glyph->page][channel_of(&bitmap->font, glyph)];
        if (!*page && !add_page(bitmap, loader, glyph))
            return false;
        *page = *page ? *page : (uint16_t)bitmap->pages.count;
        glyph->page = *page - 1u;
        if (!check_source(glyph, &bitmap->pages.items[glyph->page]))
            return false;
    }
    return true;
}

static bool load_shader(bitmap_face *bitmap)
{
    weft_shader_desc desc = {.source =
                                 weft_embedded_text(weft_text_shaders, "distance_field.frag")};
    weft_shader shader = weft_shader_create(weft_renderer_engine(bitmap->renderer), &desc);
    bitmap->shader = weft_id_index(shader.id);
    return shader.id && weft_shader_set_uniform(shader, "range", &bitmap->font.distance_range, 1);
}

weft_face *weft_bitmap_face_create(weft_renderer *renderer, weft_error_context *file,
                                   weft_bytes bytes, const weft_font_desc *desc)
{
    static const weft_face_class class = {find,        advance, kerning,         rasterize,
                                          glyph_image, destroy, .sample = sample};
    bitmap_face *bitmap = weft_allocate(1, sizeof *bitmap);
    if (!bitmap) {
        weft_free(bytes.data);
        return NULL;
    }
    weft_bmfont *font = &bitmap->font;
    bitmap->renderer = renderer;
    weft_page_loader loader = {renderer, font, .desc = desc};
    bool ok = weft_bmfont_read(font, file, bytes);
    if (desc->distance_field)
        font->is_multichannel = desc->distance_field == WEFT_FIELD_MSDF;
    ok = ok && load_pages(bitmap, &loader) && (font->distance_range == 0 || load_shader(bitmap));
    weft_sheet_data_free(&loader.atlas);
    if (!ok) {
        destroy(&bitmap->face);
        return NULL;
    }
    bitmap->face = (weft_face){&class, .em = font->size, .ascent = font->base,
                               .line_height = font->line_height, .filter = desc->filter};
    return &bitmap->face;
}
