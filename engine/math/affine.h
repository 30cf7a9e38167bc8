/* Inline 2D arithmetic for hot paths: scalar helpers, SIMD transforms and bounding boxes. An f32x4
 * holds two points, so a quad is transformed in two steps. A bounding box is one f32x4 as well,
 * laid out so that union and overlap tests need no shuffles. */
#ifndef ENGINE_MATH_AFFINE_H
#define ENGINE_MATH_AFFINE_H

#include "simd.h"
#include "sincos.h"

#include <weft/geometry.h>

#include <math.h>

#define WEFT_IDENTITY ((weft_affine){1, 0, 0, 1, 0, 0})

/* These are one instruction each, whereas fminf() and fmaxf() are calls. If either argument is NaN,
 * the result is `b`. */
static inline float weft_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float weft_max(float a, float b)
{
    return a > b ? a : b;
}

/* NaN becomes `low`. If `low` exceeds `high`, the result is `high`. */
static inline float weft_clamp(float value, float low, float high)
{
    return weft_min(high, weft_max(value, low));
}

/* Tests both floats at once. Adding 1 to an exponent carries into the sign bit only if the exponent
 * is all ones, as in an infinity or a NaN. */
static inline bool weft_vec2_is_finite(weft_vec2 value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return !(((bits & 0x7F8000007F800000u) + 0x0080000000800000u) & 0x8000000080000000u);
}

/* A transform laid out for two points at a time. `along` is the matrix's diagonal, and `across` its
 * off-diagonal. */
typedef struct weft_simd_affine {
    f32x4 along, across, offset;
} weft_simd_affine;

static inline weft_simd_affine weft_simd_affine_make(weft_affine m)
{
    return (weft_simd_affine){f32x4_make(m.a, m.d, m.a, m.d), f32x4_make(m.c, m.b, m.c, m.b),
                              f32x4_make(m.tx, m.ty, m.tx, m.ty)};
}

/* Transforms two vectors, ignoring the translation. */
static inline f32x4 weft_linear_pair(const weft_simd_affine *m, f32x4 points)
{
    f32x4 swapped = f32x4_shuffle(points, points, 1, 0, 3, 2);
    return f32x4_add(f32x4_mul(points, m->along), f32x4_mul(swapped, m->across));
}

static inline f32x4 weft_transform_pair(const weft_simd_affine *m, f32x4 points)
{
    return f32x4_add(weft_linear_pair(m, points), m->offset);
}

/* A box is stored as (left, top, -right, -bottom). With the far sides negated, a union is one
 * minimum and an overlap test is one comparison. A box that contains a NaN overlaps nothing. */
typedef f32x4 weft_box;

static inline weft_box weft_box_make(float left, float top, float right, float bottom)
{
    return f32x4_make(left, top, -right, -bottom);
}

#define WEFT_EMPTY_BOX f32x4_splat(INFINITY)
#define WEFT_INFINITE_BOX f32x4_splat(-INFINITY)

static inline weft_box weft_box_around(f32x4 pair, f32x4 other_pair)
{
    f32x4 low = f32x4_min(pair, other_pair);
    f32x4 high = f32x4_sub(f32x4_splat(0), f32x4_max(pair, other_pair));
    return f32x4_min(f32x4_shuffle(low, high, 0, 1, 0, 1), f32x4_shuffle(low, high, 2, 3, 2, 3));
}

static inline weft_box weft_box_union(weft_box box, weft_box other)
{
    return f32x4_min(other, box);
}

/* Converts a box to (right, bottom, -left, -top), the form that weft_box_overlaps() tests
 * against. */
static inline f32x4 weft_box_query(weft_box box)
{
    return f32x4_sub(f32x4_splat(0), f32x4_shuffle(box, box, 2, 3, 0, 1));
}

/* Boxes that only touch count as overlapping. */
static inline bool weft_box_overlaps(weft_box box, f32x4 query)
{
    return f32x4_all_at_most(box, query);
}

static inline bool weft_box_contains(weft_box outer, weft_box inner)
{
    return f32x4_all_at_most(outer, inner);
}

/* Grows a box by `margin`, plus the rounding error of floats at its distance from the origin. */
static inline weft_box weft_box_pad(weft_box box, float margin)
{
    f32x4 size = f32x4_max(box, f32x4_sub(f32x4_splat(0), box));
    size = f32x4_max(size, f32x4_shuffle(size, size, 2, 3, 0, 1));
    size = f32x4_max(size, f32x4_shuffle(size, size, 1, 0, 3, 2));
    return f32x4_sub(box, f32x4_add(f32x4_splat(margin), f32x4_mul(size, f32x4_splat(0x1p-20f))));
}

static inline weft_rect weft_box_rect(weft_box box)
{
    float sides[4];
    f32x4_store(sides, box);
    return (weft_rect){sides[0], sides[1], -sides[2] - sides[0], -sides[3] - sides[1]};
}

static inline float weft_box_area(weft_box box)
{
    weft_rect rect = weft_box_rect(box);
    return rect.width * rect.height;
}

/* The geometric mean of the transform's scale factors. */
static inline float weft_mean_scale(weft_affine m)
{
    return sqrtf(fabsf(m.a * m.d - m.b * m.c));
}

/* Returns false, without reporting an error, if there is no inverse. */
bool weft_try_invert(weft_affine transform, weft_affine *inverse);

static inline bool weft_rect_contains(weft_rect rect, weft_vec2 point)
{
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width &&
           point.y < rect.y + rect.height;
}

/* The bounding box of `rect` after it is transformed. */
weft_box weft_box_of_rect(weft_affine transform, weft_rect rect);

/* How far the rasteriser's subpixel snapping can move an edge, in the units that `view` maps to
 * pixels. */
float weft_snap_margin(weft_affine view);

static inline weft_rect weft_rect_of_size(weft_vec2 size)
{
    return (weft_rect){0, 0, size.x, size.y};
}

static inline weft_rect weft_rect_divide(weft_rect rect, float by)
{
    return (weft_rect){rect.x / by, rect.y / by, rect.width / by, rect.height / by};
}

static inline bool weft_rect_is_zero(weft_rect rect)
{
    return rect.x == 0 && rect.y == 0 && rect.width == 0 && rect.height == 0;
}

/* Fails unless the value is finite. `what` names it in the message. */
bool weft_check_vec2(weft_vec2 value, const char *what);

/* Fails unless the rectangle is finite and its size is not negative. */
bool weft_check_rect(weft_rect rect, const char *what);

/* Checks that a descriptor's transform is finite, and replaces all zeros with the identity. */
bool weft_resolve_affine(weft_affine *transform);

#endif
