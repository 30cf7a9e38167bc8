/* The pages of a BMFont: finding each one's image, in a file or among the frames of a sheet, and
 * turning whatever its channels hold into a texture. */
#ifndef SCENE_NODES_TEXT_BMFONT_PAGES_H
#define SCENE_NODES_TEXT_BMFONT_PAGES_H

#include "bmfont.h"
#include "renderer/resources/textures.h"
#include "scene/nodes/sheet/sheet_data.h"

#include <weft/font.h>

enum {
    WEFT_ALL_CHANNELS = 4 /* the values below it choose one channel of a page: red is 0 */
};

/* A texture to draw with, and a copy from which effects are rasterised. */
typedef struct weft_font_page {
    uint32_t texture;
    int width, height;
    uint8_t *levels;    /* the coverage or distance of each texel */
    weft_color *colors; /* as the texture has them; NULL if the levels say it all */
} weft_font_page;

typedef struct weft_page_loader {
    weft_renderer *renderer;
    weft_bmfont *font; /* gets its distance range from the first page, if `desc` declares a field */
    const weft_font_desc *desc;
    weft_sheet_data atlas; /* read on first use; the caller frees it */
} weft_page_loader;

/* Loads one channel, or all, of the font's page `number`. The caller frees the page even if this
 * fails. */
bool weft_font_page_load(weft_font_page *page, weft_page_loader *loader, uint32_t number,
                         int channel);
void weft_font_page_free(weft_font_page *page, weft_renderer *renderer);

#endif
