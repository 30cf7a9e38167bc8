/* Outlines and soft shadows are made from a glyph's pixels, so every kind of font has them. */
#include "coverage.h"

#include "failure.h"

#include <math.h>
#include <string.h>

bool weft_coverage_reset(weft_coverage *coverage, weft_rect area)
{
    const float far = 1 << 20;
    float left = floorf(area.x), top = floorf(area.y);
    float width = ceilf(area.x + area.width) - left, height = ceilf(area.y + area.height) - top;
    if (!(width <= WEFT_MAX_GLYPH_SIDE && height <= WEFT_MAX_GLYPH_SIDE && fabsf(left) < far &&
          fabsf(top) < far))
        return weft_fail(WEFT_ERROR_LIMIT,
                         "a glyph of %g x %g pixels is past the limit of %d a side; is the font "
                         "damaged?",
                         (double)width, (double)height, WEFT_MAX_GLYPH_SIDE);
    size_t size = (size_t)width * (size_t)height;
    if (!weft_array_reserve(&coverage->pixels, size + 1))
        return false;
    memset(coverage->pixels.items, 0, size);
    coverage->left = (int)left;
    coverage->top = (int)top;
    coverage->width = (int)width;
    coverage->height = (int)height;
    return true;
}

/* Adds a blank margin, and leaves a copy of the result in the spare pixels. */
static bool pad(weft_coverage *coverage, int margin)
{
    size_t width = (size_t)coverage->width, height = (size_t)coverage->height;
    if (!weft_array_reserve(&coverage->spare,
                            (width + 2 * (size_t)margin) * (height + 2 * (size_t)margin)))
        return false;
    memcpy(coverage->spare.items, coverage->pixels.items, width * height);
    weft_rect area = {(float)(coverage->left - margin), (float)(coverage->top - margin),
                      (float)(coverage->width + 2 * margin),
                      (float)(coverage->height + 2 * margin)};
    if (!weft_coverage_reset(coverage, area))
        return false;
    for (size_t y = 0; y < height; y++)
        memcpy(weft_coverage_row(coverage, (int)y + margin) + margin,
               coverage->spare.items + y * width, width);
    memcpy(coverage->spare.items, coverage->pixels.items,
           (size_t)coverage->width * (size_t)coverage->height);
    return true;
}

static void stamp_disc(weft_coverage *coverage, int x, int y, int margin, float radius)
{
    for (int dy = -margin; dy <= margin; dy++) {
        uint8_t *row = weft_coverage_row(coverage, y + dy) + x;
        for (int dx = -margin; dx <= margin; dx++) {
            if (row[dx] < 255)
                weft_cover(row + dx, radius - sqrtf((float)(dx * dx + dy * dy)));
        }
    }
}

/* A pixel's coverage tells how far the edge lies past its centre, so a disc around each pixel of
 * the edge, larger by that much, gives a smooth outline. */
bool weft_coverage_thicken(weft_coverage *coverage, float radius)
{
    int margin = (int)ceilf(radius);
    if (!margin || !coverage->width || !coverage->height)
        return true;
    if (!pad(coverage, margin))
        return false;
    int width = coverage->width;
    for (int y = margin; y < coverage->height - margin; y++) {
        const uint8_t *from = coverage->spare.items + (size_t)y * (size_t)width;
        for (int x = margin; x < width - margin; x++) {
            bool is_inside =
                (from[x] & from[x - 1] & from[x + 1] & from[x - width] & from[x + width]) == 255;
            if (from[x] && !is_inside)
                stamp_disc(coverage, x, y, margin, radius + (float)from[x] / 255);
        }
    }
    return true;
}

/* Averages `count` pixels, `step` apart, over a window of `radius` each way. */
static void box_line(const uint8_t *from, uint8_t *to, int count, ptrdiff_t step, float radius)
{
    int whole = (int)radius, sum = 0;
    float part = radius - (float)whole, weight = 1 / (2 * radius + 1);
    for (int i = -whole; i < count; i++) {
        int before = i - whole - 1, after = i + whole + 1;
        int leaving = before >= 0 ? from[before * step] : 0;
        sum += (i + whole < count ? from[(i + whole) * step] : 0) - leaving;
        int fringe = leaving + (after < count ? from[after * step] : 0);
        if (i >= 0)
            to[i * step] = (uint8_t)(((float)sum + part * (float)fringe) * weight + 0.5f);
    }
}

/* Two boxes each way, which is close enough to a Gaussian. */
bool weft_coverage_blur(weft_coverage *coverage, float radius)
{
    if (radius <= 0 || !coverage->width || !coverage->height)
        return true;
    if (!pad(coverage, 2 * (int)ceilf(radius / 2)))
        return false;
    uint8_t *pixels = coverage->pixels.items, *spare = coverage->spare.items;
    ptrdiff_t width = coverage->width;
    for (int pass = 0; pass < 2; pass++) {
        for (int y = 0; y < coverage->height; y++)
            box_line(pixels + y * width, spare + y * width, coverage->width, 1, radius / 2);
        for (int x = 0; x < coverage->width; x++)
            box_line(spare + x, pixels + x, coverage->height, width, radius / 2);
    }
    return true;
}

void weft_coverage_free(weft_coverage *coverage)
{
    weft_array_free(&coverage->pixels);
    weft_array_free(&coverage->spare);
}
