/* Dilates and blurs coverage bitmaps. Outlines and soft shadows are made from a glyph's pixels, so
 * they work with every kind of font. */
#include "coverage.h"

#include "engine/base/failure.h"

#include <math.h>
#include <string.h>

enum {
    REFINE_RADIUS = 2 /* pixels */
};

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

/* Adds a blank margin, and leaves a copy of the result in `scratch`. */
static bool pad(weft_coverage *coverage, int margin)
{
    size_t width = (size_t)coverage->width, height = (size_t)coverage->height;
    if (!weft_array_reserve(&coverage->scratch,
                            (width + 2 * (size_t)margin) * (height + 2 * (size_t)margin)))
        return false;
    memcpy(coverage->scratch.items, coverage->pixels.items, width * height);
    weft_rect area = {(float)(coverage->left - margin), (float)(coverage->top - margin),
                      (float)(coverage->width + 2 * margin),
                      (float)(coverage->height + 2 * margin)};
    if (!weft_coverage_reset(coverage, area))
        return false;
    for (size_t y = 0; y < height; y++)
        memcpy(weft_coverage_row(coverage, (int)y + margin) + margin,
               coverage->scratch.items + y * width, width);
    memcpy(coverage->scratch.items, coverage->pixels.items,
           (size_t)coverage->width * (size_t)coverage->height);
    return true;
}

/* The rows have a border of one pixel, so that every pixel has neighbours. */
static weft_nearest_ink *nearest_row(const weft_coverage *coverage, int y)
{
    return coverage->nearest_ink.items + (size_t)(y + 1) * (size_t)(coverage->width + 2) + 1;
}

static float depth_of(uint8_t level, int dx, int dy)
{
    return (float)level / 255 - sqrtf((float)(dx * dx + dy * dy));
}

/* Gives the pixel at (x, y) its neighbour's nearest ink, if that is nearer than its own. */
static inline void propagate(weft_nearest_ink *own, const weft_nearest_ink *neighbour, int x, int y)
{
    if (!neighbour->level || (neighbour->x == own->x && neighbour->y == own->y))
        return;
    float depth = depth_of(neighbour->level, x - neighbour->x, y - neighbour->y);
    if (depth > own->depth)
        *own = (weft_nearest_ink){depth, neighbour->x, neighbour->y, neighbour->level};
}

/* One pass of the distance transform: down or up the rows, and both ways along each. */
static void sweep(const weft_coverage *coverage, int direction)
{
    int width = coverage->width, height = coverage->height;
    for (int y = direction > 0 ? 0 : height - 1; y >= 0 && y < height; y += direction) {
        const uint8_t *ink = weft_coverage_row(coverage, y);
        weft_nearest_ink *row = nearest_row(coverage, y);
        const weft_nearest_ink *last = nearest_row(coverage, y - direction);
        for (int x = 0; x < width; x++) {
            if (ink[x])
                continue;
            propagate(&row[x], &last[x], x, y);
            propagate(&row[x], &last[x - 1], x, y);
            propagate(&row[x], &last[x + 1], x, y);
            propagate(&row[x], &row[x - 1], x, y);
        }
        for (int x = width - 1; x >= 0; x--) {
            if (!ink[x])
                propagate(&row[x], &row[x + 1], x, y);
        }
    }
}

/* The sweeps can miss the nearest ink where its neighbours hide it, which is an error of a tenth of
 * a pixel. That shows only on the outline's edge, so there the surrounding ink is searched too. */
static float refine(const weft_coverage *coverage, weft_nearest_ink nearest, int x, int y)
{
    int left = nearest.x < REFINE_RADIUS ? 0 : nearest.x - REFINE_RADIUS;
    int top = nearest.y < REFINE_RADIUS ? 0 : nearest.y - REFINE_RADIUS;
    for (int row = top; row <= nearest.y + REFINE_RADIUS && row < coverage->height; row++) {
        const uint8_t *ink = coverage->scratch.items + (size_t)row * (size_t)coverage->width;
        for (int i = left; i <= nearest.x + REFINE_RADIUS && i < coverage->width; i++) {
            float depth = ink[i] ? depth_of(ink[i], x - i, y - row) : nearest.depth;
            nearest.depth = depth > nearest.depth ? depth : nearest.depth;
        }
    }
    return nearest.depth;
}

/* A pixel's coverage tells how far the edge lies past its centre, so a disc around each inked
 * pixel, larger by that much, gives a smooth outline. Two sweeps find the disc that reaches
 * farthest past each pixel, in a time that does not depend on the radius. */
bool weft_coverage_dilate(weft_coverage *coverage, float radius)
{
    int margin = (int)ceilf(radius);
    if (!margin || !coverage->width || !coverage->height)
        return true;
    if (!pad(coverage, margin))
        return false;
    size_t count = (size_t)(coverage->width + 2) * (size_t)(coverage->height + 2);
    if (!weft_array_reserve(&coverage->nearest_ink, count))
        return false;
    for (size_t i = 0; i < count; i++)
        coverage->nearest_ink.items[i] = (weft_nearest_ink){-radius - 1, -1, -1, 0};
    for (int y = margin; y < coverage->height - margin; y++) {
        const uint8_t *ink = weft_coverage_row(coverage, y);
        for (int x = margin; x < coverage->width - margin; x++) {
            if (ink[x])
                nearest_row(coverage, y)[x] =
                    (weft_nearest_ink){(float)ink[x] / 255, (int16_t)x, (int16_t)y, ink[x]};
        }
    }
    sweep(coverage, 1);
    sweep(coverage, -1);
    for (int y = 0; y < coverage->height; y++) {
        const weft_nearest_ink *row = nearest_row(coverage, y);
        for (int x = 0; x < coverage->width; x++) {
            float amount = radius + row[x].depth;
            if (amount > -0.5f && amount < 1)
                amount = radius + refine(coverage, row[x], x, y);
            weft_coverage_raise(weft_coverage_row(coverage, y) + x, amount);
        }
    }
    return true;
}

/* Averages `count` pixels, `step` apart, over a window of `radius` each way. */
static void box_filter_line(const uint8_t *from, uint8_t *to, int count, ptrdiff_t step,
                            float radius)
{
    int whole = (int)radius, sum = 0;
    float fraction = radius - (float)whole, weight = 1 / (2 * radius + 1);
    for (int i = -whole; i < count; i++) {
        int before = i - whole - 1, after = i + whole + 1;
        int leaving = before >= 0 ? from[before * step] : 0;
        sum += (i + whole < count ? from[(i + whole) * step] : 0) - leaving;
        int fringe = leaving + (after < count ? from[after * step] : 0);
        if (i >= 0)
            to[i * step] = (uint8_t)(((float)sum + fraction * (float)fringe) * weight + 0.5f);
    }
}

/* Two box filters along each axis, which is close enough to a Gaussian. */
bool weft_coverage_blur(weft_coverage *coverage, float radius)
{
    if (radius <= 0 || !coverage->width || !coverage->height)
        return true;
    if (!pad(coverage, 2 * (int)ceilf(radius / 2)))
        return false;
    uint8_t *pixels = coverage->pixels.items, *scratch = coverage->scratch.items;
    ptrdiff_t width = coverage->width;
    for (int pass = 0; pass < 2; pass++) {
        for (int y = 0; y < coverage->height; y++)
            box_filter_line(pixels + y * width, scratch + y * width, coverage->width, 1,
                            radius / 2);
        for (int x = 0; x < coverage->width; x++)
            box_filter_line(scratch + x, pixels + x, coverage->height, width, radius / 2);
    }
    return true;
}

void weft_coverage_free(weft_coverage *coverage)
{
    weft_array_free(&coverage->pixels);
    weft_array_free(&coverage->scratch);
    weft_array_free(&coverage->colors);
    weft_array_free(&coverage->nearest_ink);
}
