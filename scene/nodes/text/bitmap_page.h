/* One image of a BMFont: as a texture to draw with, and as levels to make outlines from. */
#ifndef SCENE_NODES_TEXT_BITMAP_PAGE_H
#define SCENE_NODES_TEXT_BITMAP_PAGE_H

#include "bmfont.h"

#include <weft/texture.h>

struct weft_renderer;

typedef struct weft_bitmap_page {
    uint32_t texture;
    int width, height;
    uint8_t *levels; /* of coverage or of distance, one for each texel */
} weft_bitmap_page;

enum {
    WEFT_ALL_CHANNELS = 4 /* in place of 0 to 3 for red, green, blue and alpha */
};

/* Free the page whatever happens. */
bool weft_bitmap_page_load(weft_bitmap_page *page, struct weft_renderer *renderer,
                           const weft_bmfont *font, weft_texture_desc desc, int channel);
void weft_bitmap_page_free(weft_bitmap_page *page, struct weft_renderer *renderer);

/* Interpolated, from 0 to 1. Texels outside `source` count as 0. */
float weft_bitmap_page_level(const weft_bitmap_page *page, weft_rect source, weft_vec2 point);

#endif
