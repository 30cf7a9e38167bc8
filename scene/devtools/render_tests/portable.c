/* Decides whether a difference between two frames is one that conforming rasterisers may have.
 *
 * Rounding may change any pixel a little. Beyond that, a pixel may differ by what the tolerance
 * maps allow. An edge that passes close to a pixel's centre shows in the maps of both frames. If
 * only one shows it, then either the edge has moved, which also affects the pixels along it, or
 * several small errors have met in one pixel. So such a pixel is accepted only if it is alone. */
#include "render_tests.h"

#include "engine/io/image.h"

enum {
    ROUNDING = 3 /* levels of a channel */
};

typedef enum verdict {
    ACCEPTED,
    ACCEPTED_IF_ALONE,
    REJECTED
} verdict;

typedef struct comparison {
    const weft_rendering *frames[2];
    int rounding;
} comparison;

static weft_color color_at(const weft_rendering *frame, int x, int y)
{
    return weft_row_of(frame->image, y)[x];
}

/* Of the nine pixels around (x, y). Returns false if the one with this number is outside. */
static bool find_neighbor(weft_image image, int number, int *x, int *y)
{
    *x += number % 3 - 1;
    *y += number / 3 - 1;
    return number != 4 && *x >= 0 && *y >= 0 && *x < image.width && *y < image.height;
}

/* With no map at all, the images must tell where their edges are. A move of 1/16 pixel changes a
 * soft edge by as much of its slope, which is taken across the pixel, so that the peak of a thin
 * line has none. A hard edge gives a pixel the colour of its neighbour. */
static verdict estimate(const comparison *c, int x, int y, int distance)
{
    int slope = 0;
    bool is_beside[2] = {false, false};
    for (int i = 0; i < 2 * 9; i++) {
        const weft_rendering *frame = c->frames[i / 9], *other = c->frames[1 - i / 9];
        int at_x = x, at_y = y, opposite_x = x, opposite_y = y;
        if (!find_neighbor(frame->image, i % 9, &at_x, &at_y))
            continue;
        const weft_color neighbor = color_at(frame, at_x, at_y);
        is_beside[i / 9] |=
            weft_color_distance(neighbor, color_at(other, x, y)) <= c->rounding + distance / 8;
        if (i % 9 % 2 && find_neighbor(frame->image, 8 - i % 9, &opposite_x, &opposite_y)) {
            const int step = weft_color_distance(neighbor, color_at(frame, opposite_x, opposite_y));
            slope = step > slope ? step : slope;
        }
    }
    if (distance <= c->rounding + slope / 16)
        return ACCEPTED;
    return is_beside[0] && is_beside[1] ? ACCEPTED_IF_ALONE : REJECTED;
}

static verdict judge(const comparison *c, int x, int y)
{
    const int distance =
        weft_color_distance(color_at(c->frames[0], x, y), color_at(c->frames[1], x, y));
    if (distance <= c->rounding)
        return ACCEPTED;
    int maps = 0, allowing = 0;
    for (int i = 0; i < 2; i++) {
        const uint8_t *map = c->frames[i]->tolerance_map;
        /* The jitters are only a sample of the ways in which vertices can move. */
        const int measured =
            map ? map[(size_t)y * (size_t)c->frames[i]->image.width + (size_t)x] : 0;
        maps += map != NULL;
        allowing += distance <= c->rounding + measured + measured / 2;
    }
    return !maps              ? estimate(c, x, y, distance)
           : allowing == maps ? ACCEPTED
           : allowing         ? ACCEPTED_IF_ALONE
                              : REJECTED;
}

bool weft_is_portable_difference(const weft_rendering *a, const weft_rendering *b, int x, int y,
                                 int channel_tolerance)
{
    const comparison c = {{a, b}, channel_tolerance > ROUNDING ? channel_tolerance : ROUNDING};
    const verdict own = judge(&c, x, y);
    for (int i = 0; own == ACCEPTED_IF_ALONE && i < 9; i++) {
        int at_x = x, at_y = y;
        if (find_neighbor(a->image, i, &at_x, &at_y) && judge(&c, at_x, at_y) != ACCEPTED)
            return false;
    }
    return own != REJECTED;
}
