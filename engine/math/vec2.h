/* Internal vector arithmetic, in floats and in doubles, that adds to weft/geometry.h. */
#ifndef ENGINE_MATH_VEC2_H
#define ENGINE_MATH_VEC2_H

#include "affine.h"

/* from + direction * distance. */
static inline weft_vec2 vec2_along(weft_vec2 from, weft_vec2 direction, float distance)
{
    return weft_vec2_add(from, weft_vec2_scale(direction, distance));
}

/* Positive if `b` points clockwise of `a`. */
static inline float vec2_cross(weft_vec2 a, weft_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Normalises a vector, and leaves zero as zero. Unlike weft_vec2_normalize() it divides by the
 * length, so an axis-aligned vector comes out exact. */
static inline weft_vec2 vec2_unit(weft_vec2 a)
{
    float length = weft_vec2_length(a);
    return length > 0 ? (weft_vec2){a.x / length, a.y / length} : (weft_vec2){0};
}

/* Rotates by 90 degrees anticlockwise, which gives the outward normal of a clockwise outline. */
static inline weft_vec2 vec2_left(weft_vec2 a)
{
    return (weft_vec2){a.y, -a.x};
}

/* `rotation` holds the cosine and the sine of the angle. */
static inline weft_vec2 vec2_turn(weft_vec2 a, weft_vec2 rotation)
{
    return (weft_vec2){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

static inline bool vec2_equal(weft_vec2 a, weft_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* A point in double precision, for geometric predicates that must be consistent with each other. */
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

static inline weft_fine fine_mix(weft_fine from, weft_fine to, double fraction)
{
    return (weft_fine){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}

static inline bool fine_equal(weft_fine a, weft_fine b)
{
    return a.x == b.x && a.y == b.y;
}

/* The orientation test: twice the signed area, which is positive if a, b and c run clockwise. */
static inline double fine_bend(weft_fine a, weft_fine b, weft_fine c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Whether the point is inside the clockwise triangle, or on its boundary. */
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
