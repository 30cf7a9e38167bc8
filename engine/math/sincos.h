/* Deterministic sines and cosines. The C library's sinf() can differ in its last bit between
 * machines, so a recorded game would not replay the same everywhere. These functions use only IEEE
 * arithmetic, and their bits must never change, because recordings depend on them.
 *
 * weft_sincos() is the exact function, in that it evaluates a series in double precision and is
 * accurate to about the last bit of a float. That is too slow for setting the rotation of every
 * node in every frame, so there is also a table of 256 directions, which is filled from it. A
 * lookup takes the nearest entry and rotates it by the small angle that remains. It takes a third
 * of the time, and is within 5e-7. Both are exact at right angles, so a rotated sprite keeps its
 * texels on whole pixels. */
#ifndef ENGINE_MATH_SINCOS_H
#define ENGINE_MATH_SINCOS_H

#include "simd.h"

#include <weft/geometry.h>

#define WEFT_RADIANS_PER_DEGREE 0.017453292519943295f

/* Returns (cosine, sine) of a finite angle. */
weft_vec2 weft_sincos(float degrees);

enum {
    WEFT_SINCOS_ENTRIES = 256
};

#define WEFT_SINCOS_STEP (360.0f / WEFT_SINCOS_ENTRIES)

typedef struct weft_sincos_table {
    weft_vec2 points[WEFT_SINCOS_ENTRIES];
} weft_sincos_table;

void weft_sincos_table_fill(weft_sincos_table *table);

#define WEFT_SINCOS_RANGE 1e5f        /* degrees; larger angles must be reduced first */
#define WEFT_SINCOS_ROUNDER 0x1.8p23f /* adding this rounds to an integer, in the low bits */

/* Rotates two table entries, each by the small angle in its two lanes of `residual`, in degrees. It
 * uses a second-order Taylor expansion. */
static inline f32x4 weft_sincos_refine(f32x4 points, f32x4 residual)
{
    const float radians = WEFT_RADIANS_PER_DEGREE;
    f32x4 tangent =
        f32x4_mul(f32x4_shuffle(points, points, 1, 0, 3, 2), f32x4_pair(-radians, radians));
    f32x4 second_order = f32x4_mul(f32x4_mul(points, f32x4_splat(radians * radians / 2)), residual);
    return f32x4_add(points, f32x4_mul(f32x4_sub(tangent, second_order), residual));
}

/* Returns (cosine, sine, cosine, sine) of a finite angle. */
static inline f32x4 weft_sincos_lookup(const weft_sincos_table *table, float degrees)
{
    if (fabsf(degrees) > WEFT_SINCOS_RANGE)
        degrees = remainderf(degrees, 360);
    float rounded = degrees * (1 / WEFT_SINCOS_STEP) + WEFT_SINCOS_ROUNDER;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    f32x4 residual = f32x4_splat(degrees - (rounded - WEFT_SINCOS_ROUNDER) * WEFT_SINCOS_STEP);
    return weft_sincos_refine(f32x4_load_pair(&table->points[bits % WEFT_SINCOS_ENTRIES]),
                              residual);
}

/* Looks up four angles within WEFT_SINCOS_RANGE, with the same results. Each output vector holds
 * two (cosine, sine) pairs. */
WEFT_ALWAYS_INLINE void weft_sincos_lookup_four(const weft_sincos_table *table, f32x4 degrees,
                                                f32x4 out[2])
{
    const f32x4 rounder = f32x4_splat(WEFT_SINCOS_ROUNDER);
    f32x4 rounded = f32x4_add_product(rounder, degrees, f32x4_splat(1 / WEFT_SINCOS_STEP));
    f32x4 residual =
        f32x4_sub(degrees, f32x4_mul(f32x4_sub(rounded, rounder), f32x4_splat(WEFT_SINCOS_STEP)));
    uint32_t bits[4];
    f32x4_store(bits, rounded);
    const weft_vec2 *points = table->points;
    out[0] = weft_sincos_refine(f32x4_load_two(&points[bits[0] % WEFT_SINCOS_ENTRIES],
                                               &points[bits[1] % WEFT_SINCOS_ENTRIES]),
                                f32x4_shuffle(residual, residual, 0, 0, 1, 1));
    out[1] = weft_sincos_refine(f32x4_load_two(&points[bits[2] % WEFT_SINCOS_ENTRIES],
                                               &points[bits[3] % WEFT_SINCOS_ENTRIES]),
                                f32x4_shuffle(residual, residual, 2, 2, 3, 3));
}

#endif
