/* The 8-bit coverage bitmap of one glyph before it goes into the atlas, and the filters that make
 * outlines and shadows from it. */
#ifndef SCENE_NODES_TEXT_COVERAGE_H
#define SCENE_NODES_TEXT_COVERAGE_H

#include "engine/base/array.h"

#include <weft/geometry.h>

enum {
    WEFT_MAX_GLYPH_SIDE = 2040 /* pixels, so that a glyph and its border fit a page of the atlas */
};

/* One pixel of the distance transform: the inked pixel whose ink comes nearest to it. */
typedef struct weft_nearest_ink {
    float depth; /* that pixel's coverage minus its distance */
    int16_t x, y;
    uint8_t level; /* its coverage, or 0 if no ink is near */
} weft_nearest_ink;

/* Rows run from the top. The memory is reused from glyph to glyph. */
typedef struct weft_coverage {
    int left, top; /* of its first pixel, from the pen on the baseline */
    int width, height;
    WEFT_ARRAY(uint8_t) pixels, scratch;
    WEFT_ARRAY(weft_color) colors; /* premultiplied; set only by a glyph that has colours */
    WEFT_ARRAY(weft_nearest_ink) nearest_ink;
} weft_coverage;

/* Clears the bitmap, and sizes it to hold `area`. */
bool weft_coverage_reset(weft_coverage *coverage, weft_rect area);

static inline uint8_t *weft_coverage_row(const weft_coverage *coverage, int y)
{
    return coverage->pixels.items + (size_t)y * (size_t)coverage->width;
}

/* Raises a pixel to `amount`, which is clamped to 0..1. */
static inline void weft_coverage_raise(uint8_t *pixel, float amount)
{
    uint8_t level = (uint8_t)(amount >= 1 ? 255 : amount > 0 ? amount * 255 + 0.5f : 0);
    *pixel = level > *pixel ? level : *pixel;
}

/* Both grow the bitmap by about `radius` pixels on every side. */
bool weft_coverage_dilate(weft_coverage *coverage, float radius);
bool weft_coverage_blur(weft_coverage *coverage, float radius);

void weft_coverage_free(weft_coverage *coverage);

#endif
