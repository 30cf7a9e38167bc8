/* A BMFont as a face. Its glyphs are drawn from its own pages, and rasterised only for effects. */
#include "bitmap_page.h"
#include "face.h"

#include "embedded.h"
#include "engine/base/failure.h"
#include "renderer/resources/textures.h"
#include "renderer/resources/shaders.h"
#include "scene/nodes/sheet/sheets.h"

extern const weft_embedded_file weft_text_shaders[];

enum {
    MAX_TEXELS = 1 << 28 /* in all of a font's pages */
};

typedef struct bitmap_face {
    weft_face face;
    weft_renderer *renderer;
    weft_bmfont font; /* once loaded, each glyph's `page` is an index into `pages` */
    WEFT_ARRAY(weft_bitmap_page) pages;
    uint32_t shader;
    weft_filter filter;
} bitmap_face;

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

static weft_glyph_picture picture(const weft_face *face, uint32_t number)
{
    const bitmap_face *bitmap = (const bitmap_face *)face;
    const weft_bmfont_glyph *glyph = glyph_of(face, number);
    if (is_blank(glyph))
        return (weft_glyph_picture){0};
    const weft_bitmap_page *page = &bitmap->pages.items[glyph->page];
    weft_rect source = glyph->source;
    float width = (float)page->width, height = (float)page->height;
    return (weft_glyph_picture){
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
    /* An enlarged edge is made one pixel wide again, as outlines expect. */
    float contrast = fmaxf(scale * fmaxf(bitmap->font.distance_range, 1), 1);
    for (int y = 0; y < coverage->height; y++) {
        for (int x = 0; x < coverage->width; x++) {
            weft_vec2 point = {source.x + ((float)(coverage->left + x) + 0.5f - area.x) / scale,
                               source.y + ((float)(coverage->top + y) + 0.5f - area.y) / scale};
            float level = weft_bitmap_page_level(&bitmap->pages.items[glyph->page], source, point);
            weft_cover(weft_coverage_row(coverage, y) + x, (level - 0.5f) * contrast + 0.5f);
        }
    }
    return true;
}

static void destroy(weft_face *face)
{
    bitmap_face *bitmap = (bitmap_face *)face;
    for (uint32_t i = 0; i < bitmap->pages.count; i++)
        weft_bitmap_page_free(&bitmap->pages.items[i], bitmap->renderer);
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

static bool add_page(bitmap_face *bitmap, const char *path, const weft_bmfont_glyph *glyph)
{
    const weft_bmfont *font = &bitmap->font;
    size_t texels = 0;
    for (uint32_t i = 0; i < bitmap->pages.count; i++)
        texels += (size_t)bitmap->pages.items[i].width * (size_t)bitmap->pages.items[i].height;
    if (texels >= MAX_TEXELS)
        return weft_fail(WEFT_ERROR_LIMIT, "a font's pages hold at most %d texels", MAX_TEXELS);
    bool is_only_page = glyph->page == 0 && !font->pages[1];
    char *image = weft_find_page_image(weft_renderer_mounts(bitmap->renderer), path,
                                       font->pages[glyph->page], is_only_page);
    bool ok = image && weft_array_push(&bitmap->pages, (weft_bitmap_page){0}) &&
              weft_bitmap_page_load(weft_array_last(&bitmap->pages), bitmap->renderer, font,
                                    (weft_texture_desc){image, .filter = bitmap->filter},
                                    channel_of(font, glyph));
    weft_free(image);
    return ok;
}

static bool check_source(const weft_bmfont_glyph *glyph, const weft_bitmap_page *page)
{
    weft_rect source = glyph->source;
    return (source.x >= 0 && source.y >= 0 && source.width > 0 && source.height > 0 &&
            source.x + source.width <= (float)page->width &&
            source.y + source.height <= (float)page->height) ||
           weft_fail(WEFT_ERROR_FORMAT,
                     "character %u lies outside its image of %d x %d; is that the right image?",
                     glyph->code, page->width, page->height);
}

static bool load_pages(bitmap_face *bitmap, const char *path)
{
    uint16_t loaded[WEFT_MAX_FONT_PAGES][WEFT_ALL_CHANNELS + 1] = {{0}}; /* an index plus one */
    for (uint32_t i = 0; i < bitmap->font.glyphs.count; i++) {
        weft_bmfont_glyph *glyph = &bitmap->font.glyphs.items[i];
        if (is_blank(glyph))
            continue;
        uint16_t *page = &loaded[glyph->page][channel_of(&bitmap->font, glyph)];
        if (!*page && !add_page(bitmap, path, glyph))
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
                                   weft_bytes bytes, weft_filter filter)
{
    static const weft_face_class class = {find, advance, kerning, rasterize, picture, destroy};
    bitmap_face *bitmap = weft_allocate(1, sizeof *bitmap);
    if (!bitmap) {
        weft_free(bytes.data);
        return NULL;
    }
    weft_bmfont *font = &bitmap->font;
    bitmap->renderer = renderer;
    bitmap->filter = filter;
    if (!weft_bmfont_read(font, file, bytes) || !load_pages(bitmap, file->file) ||
        (font->distance_range > 0 && !load_shader(bitmap))) {
        destroy(&bitmap->face);
        return NULL;
    }
    bitmap->face = (weft_face){&class, .em = font->size, .ascent = font->base,
                               .line_height = font->line_height};
    return &bitmap->face;
}
