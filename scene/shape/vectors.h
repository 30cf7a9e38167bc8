/* Arithmetic on single points. */
#ifndef WEFT_SHAPE_VECTORS_H
#define WEFT_SHAPE_VECTORS_H

#include "plane.h"

static inline weft_vec2 vec2_add(weft_vec2 a, weft_vec2 b)
{
    return (weft_vec2){a.x + b.x, a.y + b.y};
}

static inline weft_vec2 vec2_sub(weft_vec2 a, weft_vec2 b)
{
    return (weft_vec2){a.x - b.x, a.y - b.y};
}

static inline weft_vec2 vec2_scale(weft_vec2 a, float factor)
{
    return (weft_vec2){a.x * factor, a.y * factor};
}

/* `distance` times `direction` away from `from`. */
static inline weft_vec2 vec2_along(weft_vec2 from, weft_vec2 direction, float distance)
{
    return vec2_add(from, vec2_scale(direction, distance));
}

static inline weft_vec2 vec2_mix(weft_vec2 from, weft_vec2 to, float share)
{
    return vec2_along(from, vec2_sub(to, from), share);
}

static inline float vec2_dot(weft_vec2 a, weft_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` points clockwise of `a`. */
static inline float vec2_cross(weft_vec2 a, weft_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(weft_vec2 a)
{
    return sqrtf(vec2_dot(a, a));
}

/* Zero stays zero. */
static inline weft_vec2 vec2_unit(weft_vec2 a)
{
    float length = vec2_length(a);
    return length > 0 ? (weft_vec2){a.x / length, a.y / length} : (weft_vec2){0};
}

/* A quarter turn anticlockwise: outwards, for an outline that runs clockwise. */
static inline weft_vec2 vec2_left(weft_vec2 a)
{
    return (weft_vec2){a.y, -a.x};
}

/* `turn` is a cosine and a sine. */
static inline weft_vec2 vec2_turn(weft_vec2 a, weft_vec2 turn)
{
    return (weft_vec2){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

static inline bool vec2_equal(weft_vec2 a, weft_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Positive if a, b and c run clockwise. In doubles, so that its sign can be trusted. */
static inline double vec2_bend(weft_vec2 a, weft_vec2 b, weft_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static inline weft_box vec2_box(weft_vec2 a)
{
    return weft_box_make(a.x, a.y, a.x, a.y);
}

#endif
