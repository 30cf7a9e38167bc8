/* The picture of one glyph on its way to the atlas, and the effects that are made from it. */
#ifndef SCENE_NODES_TEXT_COVERAGE_H
#define SCENE_NODES_TEXT_COVERAGE_H

#include "engine/base/array.h"

#include <weft/geometry.h>

enum {
    WEFT_MAX_GLYPH_SIDE = 2040 /* pixels, so that a glyph and its border fit a page of the atlas */
};

/* The inked pixel whose ink comes nearest to some other pixel. */
typedef struct weft_reach {
    float depth; /* its coverage, less its distance */
    int16_t x, y;
    uint8_t level; /* 0 if none is near */
} weft_reach;

/* Rows from the top. Its memory is kept from glyph to glyph. */
typedef struct weft_coverage {
    int left, top; /* of its first pixel, from the pen on the baseline */
    int width, height;
    WEFT_ARRAY(uint8_t) pixels, spare;
    WEFT_ARRAY(weft_reach) reaches;
} weft_coverage;

/* Makes it blank, and large enough to hold `area`. */
bool weft_coverage_reset(weft_coverage *coverage, weft_rect area);

static inline uint8_t *weft_coverage_row(const weft_coverage *coverage, int y)
{
    return coverage->pixels.items + (size_t)y * (size_t)coverage->width;
}

/* Raises a pixel to `amount`, which is clamped to 0..1. */
static inline void weft_cover(uint8_t *pixel, float amount)
{
    uint8_t level = (uint8_t)(amount >= 1 ? 255 : amount > 0 ? amount * 255 + 0.5f : 0);
    *pixel = level > *pixel ? level : *pixel;
}

/* Both enlarge it by `radius` pixels on every side. */
bool weft_coverage_thicken(weft_coverage *coverage, float radius);
bool weft_coverage_blur(weft_coverage *coverage, float radius);

void weft_coverage_free(weft_coverage *coverage);

#endif
