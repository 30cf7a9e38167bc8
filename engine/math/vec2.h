/* Arithmetic on single points, beyond that of weft/geometry.h. */
#ifndef ENGINE_MATH_VEC2_H
#define ENGINE_MATH_VEC2_H

#include "affine.h"

/* `distance` times `direction` away from `from`. */
static inline weft_vec2 vec2_along(weft_vec2 from, weft_vec2 direction, float distance)
{
    return weft_vec2_add(from, weft_vec2_scale(direction, distance));
}

/* Positive if `b` points clockwise of `a`. */
static inline float vec2_cross(weft_vec2 a, weft_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Zero stays zero. Unlike weft_vec2_normalize() it divides, so an axis comes out exact. */
static inline weft_vec2 vec2_unit(weft_vec2 a)
{
    float length = weft_vec2_length(a);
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

/* A point in doubles, for decisions that must agree with each other. */
typedef struct weft_fine {
    double x, y;
} weft_fine;

static inline weft_fine fine_of(weft_vec2 a)
{
    return (weft_fine){a.x, a.y};
}

static inline weft_vec2 fine_round(weft_fine a)
{
    return (weft_vec2){(float)a.x, (float)a.y};
}

static inline weft_vec2 fine_step(weft_fine from, weft_fine to)
{
    return fine_round((weft_fine){to.x - from.x, to.y - from.y});
}

static inline weft_fine fine_mix(weft_fine from, weft_fine to, double share)
{
    return (weft_fine){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline bool fine_equal(weft_fine a, weft_fine b)
{
    return a.x == b.x && a.y == b.y;
}

/* Positive if a, b and c run clockwise. */
static inline double fine_bend(weft_fine a, weft_fine b, weft_fine c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Of a triangle that runs clockwise, with its edges. */
static inline bool fine_is_within(weft_fine point, weft_fine a, weft_fine b, weft_fine c)
{
    return fine_bend(a, b, point) >= 0 && fine_bend(b, c, point) >= 0 &&
           fine_bend(c, a, point) >= 0;
}

static inline double vec2_bend(weft_vec2 a, weft_vec2 b, weft_vec2 c)
{
    return fine_bend(fine_of(a), fine_of(b), fine_of(c));
}

static inline weft_box vec2_box(weft_vec2 a)
{
    return weft_box_make(a.x, a.y, a.x, a.y);
}

#endif
