/* Internal vector arithmetic, in floats and in doubles, that adds to weft/geometry.h. */
#ifndef ENGINE_MATH_VEC2_H
#define ENGINE_MATH_VEC2_H

#include "affine.h"

/* from + direction * distance. */
static inline weft_vec2 vec2_mul_add(weft_vec2 from, weft_vec2 direction, float distance)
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
static inline weft_vec2 vec2_left_perp(weft_vec2 a)
{
    return (weft_vec2){a.y, -a.x};
}

/* `rotation` holds the cosine and the sine of the angle. */
static inline weft_vec2 vec2_rotate_by(weft_vec2 a, weft_vec2 rotation)
{
    return (weft_vec2){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

static inline bool vec2_equal(weft_vec2 a, weft_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* A point in double precision, for geometric predicates that must be consistent with each other. */
typedef struct weft_dvec2 {
    double x, y;
} weft_dvec2;

static inline weft_dvec2 dvec2_from_vec2(weft_vec2 a)
{
    return (weft_dvec2){a.x, a.y};
}

static inline weft_vec2 dvec2_to_vec2(weft_dvec2 a)
{
    return (weft_vec2){(float)a.x, (float)a.y};
}

static inline weft_vec2 dvec2_delta(weft_dvec2 from, weft_dvec2 to)
{
    return dvec2_to_vec2((weft_dvec2){to.x - from.x, to.y - from.y});
}

static inline weft_dvec2 dvec2_lerp(weft_dvec2 from, weft_dvec2 to, double fraction)
{
    return (weft_dvec2){from.x + (to.x - from.x) * fraction, from.y + (to.y - from.y) * fraction};
}

static inline bool dvec2_equal(weft_dvec2 a, weft_dvec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* The orientation test: twice the signed area, which is positive if a, b and c run clockwise. */
static inline double dvec2_orientation(weft_dvec2 a, weft_dvec2 b, weft_dvec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Whether the point is inside the clockwise triangle, or on its boundary. */
static inline bool dvec2_in_triangle(weft_dvec2 point, weft_dvec2 a, weft_dvec2 b, weft_dvec2 c)
{
    return dvec2_orientation(a, b, point) >= 0 && dvec2_orientation(b, c, point) >= 0 &&
           dvec2_orientation(c, a, point) >= 0;
}

static inline double vec2_orientation(weft_vec2 a, weft_vec2 b, weft_vec2 c)
{
    return dvec2_orientation(dvec2_from_vec2(a), dvec2_from_vec2(b), dvec2_from_vec2(c));
}

static inline weft_box vec2_box(weft_vec2 a)
{
    return weft_box_make(a.x, a.y, a.x, a.y);
}

#endif
