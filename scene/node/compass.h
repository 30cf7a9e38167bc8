/* Sines and cosines for the setters: the nearest of 256 directions, turned by the small angle that
 * is left. Like weft_direction() it is exact at right angles; elsewhere it is within 5e-7, in a
 * third of the time. */
#ifndef WEFT_COMPASS_H
#define WEFT_COMPASS_H

#include "plane.h"

enum {
    WEFT_COMPASS_POINTS = 256
};

#define WEFT_COMPASS_STEP (360.0f / WEFT_COMPASS_POINTS)

typedef struct weft_compass {
    weft_vec2 points[WEFT_COMPASS_POINTS];
} weft_compass;

static inline void weft_compass_set(weft_compass *compass)
{
    for (int i = 0; i < WEFT_COMPASS_POINTS; i++)
        compass->points[i] = weft_direction((float)i * WEFT_COMPASS_STEP);
}

/* (cosine, sine, cosine, sine) of a finite angle. */
static inline f32x4 weft_compass_read(const weft_compass *compass, float degrees)
{
    const float whole_numbers_only = 0x1.8p23f; /* a sum with this is rounded into its low bits */
    if (fabsf(degrees) > 1e5f)
        degrees = remainderf(degrees, 360);
    float rounded = degrees * (1 / WEFT_COMPASS_STEP) + whole_numbers_only;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    f32x4 rest = f32x4_splat(degrees - (rounded - whole_numbers_only) * WEFT_COMPASS_STEP);

    const float radians = WEFT_RADIANS_A_DEGREE;
    f32x4 point = f32x4_load_pair(&compass->points[bits % WEFT_COMPASS_POINTS]);
    f32x4 tangent =
        f32x4_mul(f32x4_shuffle(point, point, 1, 0, 3, 2), f32x4_pair(-radians, radians));
    f32x4 bend = f32x4_mul(f32x4_mul(point, f32x4_splat(radians * radians / 2)), rest);
    return f32x4_add(point, f32x4_mul(f32x4_sub(tangent, bend), rest));
}

#endif
