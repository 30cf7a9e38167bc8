/* Decides whether a difference between two frames is one that conforming rasterisers may have.
 *
 * Rounding may change any pixel a little. Beyond that, each frame's pixel must lie within what the
 * other's tolerance map allows. An edge that passes close to a pixel's centre shows in both maps,
 * and one that has moved does not. Several small errors can also meet in one pixel, in a way that
 * only one map has sampled. That is accepted in a few pixels if it is small, and in a lone one if
 * the other map also shows an edge.
 */
#include "render_tests.h"

#include "engine/io/image.h"

enum {
    ROUNDING = 3, /* levels of a channel */
    SMALL_ERROR = 16,
    FEW = 4 /* of the 5 x 5 pixels around one: fewer than an edge has that crosses them */
};

typedef enum verdict {
    ACCEPTED,
    ACCEPTED_IF_FEW,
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

static bool is_inside(weft_image image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image.width && y < image.height;
}

/* Of the nine pixels around (x, y). Returns false if the one with this number is outside. */
static bool find_neighbor(weft_image image, int number, int *x, int *y)
{
    *x += number % 3 - 1;
    *y += number / 3 - 1;
    return number != 4 && is_inside(image, *x, *y);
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

/* What one frame's map says of the other frame's pixel. */
typedef struct opinion {
    bool allows;
    int reach; /* the most that it allows in any channel and direction */
} opinion;

static opinion consult_map(const comparison *c, int side, int x, int y)
{
    const weft_rendering *frame = c->frames[side];
    const weft_pixel_tolerance *tolerance =
        &frame->tolerance_map[(size_t)y * (size_t)frame->image.width + (size_t)x];
    int difference[4];
    weft_color_difference(color_at(frame, x, y), color_at(c->frames[1 - side], x, y), difference);
    opinion result = {.allows = true};
    for (int i = 0; i < 4; i++) {
        const int below = tolerance->below[i], above = tolerance->above[i];
        result.allows &=
            difference[i] >= -below - c->rounding && difference[i] <= above + c->rounding;
        result.reach = below > result.reach ? below : result.reach;
        result.reach = above > result.reach ? above : result.reach;
    }
    return result;
}

static verdict judge(const comparison *c, int x, int y)
{
    const int distance =
        weft_color_distance(color_at(c->frames[0], x, y), color_at(c->frames[1], x, y));
    if (distance <= c->rounding)
        return ACCEPTED;
    const bool has_map[] = {c->frames[0]->tolerance_map, c->frames[1]->tolerance_map};
    if (!has_map[0] && !has_map[1])
        return estimate(c, x, y, distance);
    /* A single map is heard twice. */
    const opinion a = consult_map(c, !has_map[0], x, y), b = consult_map(c, has_map[1], x, y);
    if (a.allows && b.allows)
        return ACCEPTED;
    const int most = a.reach > b.reach ? a.reach : b.reach, least = a.reach + b.reach - most;
    if (distance <= SMALL_ERROR)
        return distance <= c->rounding + most ? ACCEPTED_IF_FEW : REJECTED;
    return (a.allows || b.allows) && least > ROUNDING ? ACCEPTED_IF_ALONE : REJECTED;
}

/* In the square around (x, y), which is one of them. */
static int count_doubtful_pixels(const comparison *c, int x, int y, int radius)
{
    const weft_image image = c->frames[0]->image;
    int count = 0;
    for (int at_y = y - radius; at_y <= y + radius; at_y++) {
        for (int at_x = x - radius; at_x <= x + radius; at_x++)
            count += is_inside(image, at_x, at_y) && judge(c, at_x, at_y) != ACCEPTED;
    }
    return count;
}

bool weft_is_portable_difference(const weft_rendering *a, const weft_rendering *b, int x, int y,
                                 int channel_tolerance)
{
    const comparison c = {{a, b}, channel_tolerance > ROUNDING ? channel_tolerance : ROUNDING};
    const verdict own = judge(&c, x, y);
    return own == ACCEPTED ||
           (own == ACCEPTED_IF_FEW && count_doubtful_pixels(&c, x, y, 2) <= FEW) ||
           (own == ACCEPTED_IF_ALONE && count_doubtful_pixels(&c, x, y, 1) == 1);
}
