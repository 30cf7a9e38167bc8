/* Sines and cosines for the setters: the nearest of 256 directions, turned by the small angle that
 * is left. Like weft_sincos() it is exact at right angles; elsewhere it is within 5e-7, in a
 * third of the time. */
#ifndef ENGINE_MATH_SINCOS_H
#define ENGINE_MATH_SINCOS_H

#include "affine.h"

enum {
    WEFT_SINCOS_ENTRIES = 256
};

#define WEFT_SINCOS_STEP (360.0f / WEFT_SINCOS_ENTRIES)

typedef struct weft_sincos_table {
    weft_vec2 points[WEFT_SINCOS_ENTRIES];
} weft_sincos_table;

static inline void weft_sincos_table_fill(weft_sincos_table *compass)
{
    for (int i = 0; i < WEFT_SINCOS_ENTRIES; i++)
        compass->points[i] = weft_sincos((float)i * WEFT_SINCOS_STEP);
}

#define WEFT_SINCOS_RANGE 1e5f        /* degrees; past it, whole turns must be taken off first */
#define WEFT_SINCOS_ROUNDER 0x1.8p23f /* a sum with this is rounded into its low bits */

/* Turns two of its points, each by the few degrees in its two lanes of `rest`. */
static inline f32x4 weft_sincos_refine(f32x4 points, f32x4 rest)
{
    const float radians = WEFT_RADIANS_PER_DEGREE;
    f32x4 tangent =
        f32x4_mul(f32x4_shuffle(points, points, 1, 0, 3, 2), f32x4_pair(-radians, radians));
    f32x4 bend = f32x4_mul(f32x4_mul(points, f32x4_splat(radians * radians / 2)), rest);
    return f32x4_add(points, f32x4_mul(f32x4_sub(tangent, bend), rest));
}

/* (cosine, sine, cosine, sine) of a finite angle. */
static inline f32x4 weft_sincos_lookup(const weft_sincos_table *compass, float degrees)
{
    if (fabsf(degrees) > WEFT_SINCOS_RANGE)
        degrees = remainderf(degrees, 360);
    float rounded = degrees * (1 / WEFT_SINCOS_STEP) + WEFT_SINCOS_ROUNDER;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    f32x4 rest = f32x4_splat(degrees - (rounded - WEFT_SINCOS_ROUNDER) * WEFT_SINCOS_STEP);
    return weft_sincos_refine(f32x4_load_pair(&compass->points[bits % WEFT_SINCOS_ENTRIES]), rest);
}

/* The same cosines and sines of four angles within the range, two to a vector. */
WEFT_ALWAYS_INLINE void weft_sincos_lookup_four(const weft_sincos_table *compass, f32x4 degrees,
                                                f32x4 out[2])
{
    const f32x4 rounder = f32x4_splat(WEFT_SINCOS_ROUNDER);
    f32x4 rounded = f32x4_add_product(rounder, degrees, f32x4_splat(1 / WEFT_SINCOS_STEP));
    f32x4 rest =
        f32x4_sub(degrees, f32x4_mul(f32x4_sub(rounded, rounder), f32x4_splat(WEFT_SINCOS_STEP)));
    uint32_t bits[4];
    f32x4_store(bits, rounded);
    const weft_vec2 *points = compass->points;
    out[0] = weft_sincos_refine(f32x4_load_two(&points[bits[0] % WEFT_SINCOS_ENTRIES],
                                               &points[bits[1] % WEFT_SINCOS_ENTRIES]),
                                f32x4_shuffle(rest, rest, 0, 0, 1, 1));
    out[1] = weft_sincos_refine(f32x4_load_two(&points[bits[2] % WEFT_SINCOS_ENTRIES],
                                               &points[bits[3] % WEFT_SINCOS_ENTRIES]),
                                f32x4_shuffle(rest, rest, 2, 2, 3, 3));
}

#endif
