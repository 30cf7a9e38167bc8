/* Loads the pages of a BMFont. */
#include "bmfont_pages.h"

#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/math/tint.h"
#include "scene/nodes/sheet/readers.h"
#include "scene/nodes/sheet/sheets.h"

#include <math.h>

enum {
    RED,
    ALPHA = 3,
    HALF = 128
};

/* Whether the image is white on black with no alpha, as an 8-bit export is. */
static bool is_grey_mask(weft_image image)
{
    bool has_black = false, has_light = false;
    for (size_t i = 0; i < weft_image_area(image); i++) {
        weft_color texel = image.pixels[i];
        if (texel.a != 255 || texel.r != texel.g || texel.r != texel.b)
            return false;
        has_black |= texel.r == 0;
        has_light |= texel.r != 0;
    }
    return has_black && has_light;
}

static uint8_t median(weft_color texel)
{
    uint8_t low = texel.r < texel.g ? texel.r : texel.g, high = texel.r ^ texel.g ^ low;
    return texel.b < low ? low : texel.b > high ? high : texel.b;
}

static bool is_white(weft_image image)
{
    for (size_t i = 0; i < weft_image_area(image); i++) {
        weft_color texel = image.pixels[i];
        if (texel.a && (texel.r & texel.g & texel.b) != 255)
            return false;
    }
    return true;
}

static bool keep_colors(weft_font_page *page, weft_image image, bool is_field)
{
    page->colors = weft_allocate(weft_image_area(image), sizeof *page->colors);
    for (size_t i = 0; page->colors && i < weft_image_area(image); i++)
        page->colors[i] = is_field ? image.pixels[i] : weft_color_premultiply(image.pixels[i]);
    return page->colors != NULL;
}

/* Splits a channel that holds both outline and glyph into alpha and brightness. Where the page has
 * colours of its own, they are the glyph's. */
static void decode_outlines(weft_image image, int channel)
{
    const bool keeps_colors = channel == WEFT_ALL_CHANNELS && !is_white(image);
    for (weft_color *texel = image.pixels; texel < image.pixels + weft_image_area(image); texel++) {
        const int level = ((const uint8_t *)texel)[channel == WEFT_ALL_CHANNELS ? ALPHA : channel];
        const uint8_t glyph = (uint8_t)(level < HALF ? 0 : (level - HALF) * 255 / (HALF - 1));
        if (!keeps_colors)
            *texel = (weft_color){glyph, glyph, glyph, 0};
        texel->a = (uint8_t)(level < HALF ? level * 255 / (HALF - 1) : 255);
    }
}

/* A distance changes by one for each texel, so a field's slope at the glyphs' edges gives the
 * texels that its levels span. */
static float measure_range(const weft_font_page *page)
{
    double slopes = 0, count = 0;
    for (int y = 1; y < page->height; y++) {
        const uint8_t *row = page->levels + (size_t)y * (size_t)page->width,
                      *above = row - page->width;
        for (int x = 1; x < page->width; x++) {
            const int a = above[x - 1], b = above[x], c = row[x - 1], d = row[x];
            const int inside = a / HALF + b / HALF + c / HALF + d / HALF;
            if (inside == 0 || inside == 4)
                continue;
            slopes += hypot(b - a + d - c, c - a + d - b) / 2;
            count++;
        }
    }
    return slopes > 0 ? (float)(255 * count / slopes) : 1;
}

/* Most pages are drawn as they are, and share the texture of their file, if `path` gives one. One
 * that keeps its glyphs in a single channel becomes an alpha texture. */
static bool make_page(weft_font_page *page, const weft_page_loader *loader, weft_image image,
                      const char *path, int channel)
{
    weft_bmfont *font = loader->font;
    const bool is_field = font->distance_range > 0 || loader->desc->distance_field;
    const bool has_median = is_field && font->is_multichannel;
    if (channel == WEFT_ALL_CHANNELS && !has_median)
        channel = is_grey_mask(image) ? RED : is_field ? ALPHA : channel;
    if (font->has_outline && font->shares_outline_channel && !is_field &&
        (channel != WEFT_ALL_CHANNELS || !font->is_packed)) {
        decode_outlines(image, channel);
        channel = WEFT_ALL_CHANNELS;
        path = NULL;
    }
    *page = (weft_font_page){0, image.width, image.height,
                             .levels = weft_allocate(weft_image_area(image), 1)};
    const bool has_colors = has_median || (channel == WEFT_ALL_CHANNELS && !is_white(image));
    if (!page->levels || (has_colors && !keep_colors(page, image, is_field)))
        return false;
    for (size_t i = 0; i < weft_image_area(image); i++) {
        const uint8_t *texel = (const uint8_t *)&image.pixels[i];
        page->levels[i] = has_median ? median(image.pixels[i])
                                     : texel[channel == WEFT_ALL_CHANNELS ? ALPHA : channel];
    }
    if (is_field && font->distance_range == 0)
        font->distance_range = measure_range(page);

    const bool is_mask = !has_median && channel != WEFT_ALL_CHANNELS;
    weft_texture_desc desc = {NULL, image.width, image.height,
                              is_mask ? (void *)page->levels : image.pixels,
                              .filter = loader->desc->filter};
    if (path && !is_mask)
        desc = (weft_texture_desc){path, .filter = desc.filter};
    if (is_mask || has_median) /* whose distances must not be multiplied by whatever is in alpha */
        desc.format = is_mask ? WEFT_PIXELS_ALPHA : WEFT_PIXELS_RGBA_PREMULTIPLIED;
    page->texture = weft_texture_acquire(loader->renderer, &desc);
    return weft_texture_label(loader->renderer, page->texture, "a page", loader->desc->path);
}

static bool is_only_page(const weft_bmfont *font, uint32_t number)
{
    return number == 0 && !font->pages[1];
}

static bool load_from_file(weft_font_page *page, const weft_page_loader *loader, uint32_t number,
                           int channel)
{
    const weft_mounts *mounts = weft_renderer_mounts(loader->renderer);
    char *path = weft_find_page_image(mounts, loader->desc->path, loader->font->pages[number],
                                      is_only_page(loader->font, number));
    weft_image image = {0};
    if (path && weft_file_exists(mounts, path))
        image = weft_image_read(mounts, path);
    else if (path)
        weft_report(WEFT_ERROR_NOT_FOUND,
                    "%s: no such file; if the page has been packed into a sheet, give the sheet as "
                    "the font's \"atlas\"",
                    path);
    const bool ok = image.pixels && make_page(page, loader, image, path, channel);
    weft_image_destroy(image);
    weft_free(path);
    return ok;
}

/* Pages in a sheet */

/* Packers keep or drop a file's extension. False only if memory runs out. */
static bool find_frame(const weft_sheet_data *atlas, const char *file, uint32_t *frame)
{
    char *stem = weft_path_with_extension(file, "");
    const char *names[] = {file, stem, weft_path_name(file), stem ? weft_path_name(stem) : NULL};
    for (size_t i = 0; stem && *frame == WEFT_NOT_FOUND && i < WEFT_COUNT_OF(names); i++)
        *frame = weft_sheet_lookup(atlas, &atlas->frame_names, names[i]);
    weft_free(stem);
    return stem != NULL;
}

/* The frame as it was before it was trimmed and turned. */
static weft_image unpack_frame(const weft_sheet_frame_data *frame, weft_image sheet)
{
    const int width = (int)frame->trimmed.width, height = (int)frame->trimmed.height;
    weft_image image = weft_image_allocate((int)frame->size.x, (int)frame->size.y);
    for (int y = 0; image.pixels && y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const int u = x - (int)frame->trimmed.x, v = y - (int)frame->trimmed.y;
            const int turned[][2] = {[WEFT_PACKED_UPRIGHT] = {u, v},
                                     [WEFT_PACKED_CLOCKWISE] = {height - 1 - v, u},
                                     [WEFT_PACKED_ANTICLOCKWISE] = {v, width - 1 - u}};
            const int column = (int)frame->corner.x + turned[frame->rotation][0];
            const int row = (int)frame->corner.y + turned[frame->rotation][1];
            if (u >= 0 && v >= 0 && u < width && v < height && column >= 0 && row >= 0 &&
                column < sheet.width && row < sheet.height)
                weft_row_of(image, y)[x] = weft_row_of(sheet, row)[column];
        }
    }
    return image;
}

static weft_image read_frame(const weft_sheet_data *atlas, const weft_sheet_frame_data *frame)
{
    const weft_sheet_page *page = &atlas->pages.items[frame->page];
    if (page->pixels.pixels)
        return unpack_frame(frame, page->pixels);
    char *path = weft_sheet_page_path(atlas, frame->page);
    weft_image_options options = {.is_premultiplied =
                                      page->sampling.format == WEFT_PIXELS_RGBA_PREMULTIPLIED};
    weft_image sheet = path ? weft_image_read_with(atlas->mounts, path, options) : (weft_image){0};
    weft_image image = sheet.pixels ? unpack_frame(frame, sheet) : sheet;
    weft_image_destroy(sheet);
    weft_free(path);
    return image;
}

static bool load_from_atlas(weft_font_page *page, weft_page_loader *loader, uint32_t number,
                            int channel)
{
    weft_sheet_data *atlas = &loader->atlas;
    const char *name = loader->font->pages[number];
    uint32_t frame = WEFT_NOT_FOUND;
    if ((!atlas->files.count && !weft_sheet_read(atlas, weft_renderer_mounts(loader->renderer),
                                                 loader->desc->atlas, NULL)) ||
        !find_frame(atlas, name, &frame) ||
        (is_only_page(loader->font, number) && !find_frame(atlas, loader->desc->path, &frame)))
        return false;
    if (frame == WEFT_NOT_FOUND)
        return weft_fail(WEFT_ERROR_NOT_FOUND, "%s has no frame named after the page \"%s\"",
                         loader->desc->atlas, name);
    weft_image image = read_frame(atlas, &atlas->frames.items[frame]);
    const bool ok = image.pixels && make_page(page, loader, image, NULL, channel);
    weft_image_destroy(image);
    return ok;
}

bool weft_font_page_load(weft_font_page *page, weft_page_loader *loader, uint32_t number,
                         int channel)
{
    return loader->desc->atlas ? load_from_atlas(page, loader, number, channel)
                               : load_from_file(page, loader, number, channel);
}

void weft_font_page_free(weft_font_page *page, weft_renderer *renderer)
{
    if (page->texture)
        weft_texture_release(renderer, page->texture);
    weft_free(page->levels);
    weft_free(page->colors);
}
