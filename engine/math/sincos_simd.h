/* A polynomial sine of four angles at once, for particles.
 *
 * Particles do not use the table in sincos.h because it changes their pixels. The two differ by a
 * few millionths, which is enough to move a vertex to another subpixel: with the table, 6 pixels of
 * tests/scenes/particles.png are off by 1, and users' reference images would change likewise. Speed
 * is not the reason. A spinning emitter runs within 1% of the same number of instructions with
 * either (callgrind, GCC 12, -O2). */
#ifndef ENGINE_MATH_SINCOS_SIMD_H
#define ENGINE_MATH_SINCOS_SIMD_H

#include "simd.h"

/* A turn is 360 degrees. The error is within 4e-6, for up to a few million turns. */
static inline f32x4 weft_sine_of_turns(f32x4 turns)
{
    const f32x4 rounder = f32x4_splat(0x1.8p23f), half = f32x4_splat(0.5f);
    f32x4 t = f32x4_sub(turns, f32x4_sub(f32x4_add(turns, rounder), rounder));
    t = f32x4_min(t, f32x4_sub(half, t));
    t = f32x4_max(t, f32x4_sub(f32x4_splat(-0.5f), t));
    f32x4 square = f32x4_mul(t, t), sum = f32x4_splat(42.058694f);
    sum = f32x4_add_product(f32x4_splat(-76.705860f), sum, square);
    sum = f32x4_add_product(f32x4_splat(81.605249f), sum, square);
    sum = f32x4_add_product(f32x4_splat(-41.341702f), sum, square);
    return f32x4_mul(f32x4_add_product(f32x4_splat(6.2831853f), sum, square), t);
}

static inline f32x4 weft_cosine_of_turns(f32x4 turns)
{
    return weft_sine_of_turns(f32x4_add(turns, f32x4_splat(0.25f)));
}

#endif
