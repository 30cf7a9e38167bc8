/* Outlines and soft shadows are made from a glyph's pixels, so every kind of font has them. */
#include "coverage.h"

#include "engine/base/failure.h"

#include <math.h>
#include <string.h>

enum {
    CLOSE_BY = 2 /* pixels */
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

/* A frame of one pixel lies around these rows, so that every pixel has neighbours. */
static weft_reach *reach_row(const weft_coverage *coverage, int y)
{
    return coverage->reaches.items + (size_t)(y + 1) * (size_t)(coverage->width + 2) + 1;
}

static float depth_of(uint8_t level, int across, int down)
{
    return (float)level / 255 - sqrtf((float)(across * across + down * down));
}

/* Gives the pixel at (x, y) its neighbour's source, if that comes nearer than its own. */
static inline void borrow(weft_reach *own, const weft_reach *neighbour, int x, int y)
{
    if (!neighbour->level || (neighbour->x == own->x && neighbour->y == own->y))
        return;
    float depth = depth_of(neighbour->level, x - neighbour->x, y - neighbour->y);
    if (depth > own->depth)
        *own = (weft_reach){depth, neighbour->x, neighbour->y, neighbour->level};
}

/* Carries sources through the rows, downwards or upwards, and both ways along each. */
static void sweep(const weft_coverage *coverage, int way)
{
    int width = coverage->width, height = coverage->height;
    for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way) {
        const uint8_t *ink = weft_coverage_row(coverage, y);
        weft_reach *row = reach_row(coverage, y);
        const weft_reach *last = reach_row(coverage, y - way);
        for (int x = 0; x < width; x++) {
            if (ink[x])
                continue;
            borrow(&row[x], &last[x], x, y);
            borrow(&row[x], &last[x - 1], x, y);
            borrow(&row[x], &last[x + 1], x, y);
            borrow(&row[x], &row[x - 1], x, y);
        }
        for (int x = width - 1; x >= 0; x--) {
            if (!ink[x])
                borrow(&row[x], &row[x + 1], x, y);
        }
    }
}

/* A source can be hidden from the sweeps by its neighbours, which is an error of a tenth of a
 * pixel. That shows only on the outline's edge, so there the sources close by are tried too. */
static float refine(const weft_coverage *coverage, weft_reach reach, int x, int y)
{
    int left = reach.x < CLOSE_BY ? 0 : reach.x - CLOSE_BY;
    int top = reach.y < CLOSE_BY ? 0 : reach.y - CLOSE_BY;
    for (int row = top; row <= reach.y + CLOSE_BY && row < coverage->height; row++) {
        const uint8_t *ink = coverage->spare.items + (size_t)row * (size_t)coverage->width;
        for (int i = left; i <= reach.x + CLOSE_BY && i < coverage->width; i++) {
            float depth = ink[i] ? depth_of(ink[i], x - i, y - row) : reach.depth;
            reach.depth = depth > reach.depth ? depth : reach.depth;
        }
    }
    return reach.depth;
}

/* A pixel's coverage tells how far the edge lies past its centre, so a disc around each inked
 * pixel, larger by that much, gives a smooth outline. Two sweeps find the disc that reaches
 * farthest past each pixel, in a time that does not depend on the radius. */
bool weft_coverage_thicken(weft_coverage *coverage, float radius)
{
    int margin = (int)ceilf(radius);
    if (!margin || !coverage->width || !coverage->height)
        return true;
    if (!pad(coverage, margin))
        return false;
    size_t count = (size_t)(coverage->width + 2) * (size_t)(coverage->height + 2);
    if (!weft_array_reserve(&coverage->reaches, count))
        return false;
    for (size_t i = 0; i < count; i++)
        coverage->reaches.items[i] = (weft_reach){-radius - 1, -1, -1, 0};
    for (int y = margin; y < coverage->height - margin; y++) {
        const uint8_t *ink = weft_coverage_row(coverage, y);
        for (int x = margin; x < coverage->width - margin; x++) {
            if (ink[x])
                reach_row(coverage, y)[x] =
                    (weft_reach){(float)ink[x] / 255, (int16_t)x, (int16_t)y, ink[x]};
        }
    }
    sweep(coverage, 1);
    sweep(coverage, -1);
    for (int y = 0; y < coverage->height; y++) {
        const weft_reach *row = reach_row(coverage, y);
        for (int x = 0; x < coverage->width; x++) {
            float amount = radius + row[x].depth;
            if (amount > -0.5f && amount < 1)
                amount = radius + refine(coverage, row[x], x, y);
            weft_cover(weft_coverage_row(coverage, y) + x, amount);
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
    weft_array_free(&coverage->reaches);
}
