/* More vector arithmetic. Play uses only operations that IEEE 754 rounds exactly, so that a
 * recording replays alike everywhere: sqrtf() is one, and sinf() is not. */
#ifndef SWARM_VECTORS_H
#define SWARM_VECTORS_H

#include <weft/geometry.h>

#include <math.h>

static inline weft_vec2 moved(weft_vec2 from, weft_vec2 along, float amount)
{
    return weft_vec2_add(from, weft_vec2_scale(along, amount));
}

/* The unit vector from one point to another. */
static inline weft_vec2 towards(weft_vec2 from, weft_vec2 to)
{
    return weft_vec2_normalize(weft_vec2_subtract(to, from));
}

static inline bool within(weft_vec2 a, weft_vec2 b, float distance)
{
    weft_vec2 gap = weft_vec2_subtract(a, b);
    return weft_vec2_dot(gap, gap) < distance * distance;
}

/* Turns `v` by the angle of the unit vector `by`. */
static inline weft_vec2 turned(weft_vec2 v, weft_vec2 by)
{
    return (weft_vec2){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

/* The unit vector so many turns clockwise from rightwards: a series for a quarter of the angle,
 * doubled twice. */
static inline weft_vec2 heading(float turns)
{
    float a = (turns - floorf(turns + 0.5f)) * 1.5707964f, square = a * a;
    weft_vec2 v = {1 - square / 2 * (1 - square / 12), a * (1 - square / 6 * (1 - square / 20))};
    v = turned(v, v);
    return weft_vec2_normalize(turned(v, v));
}

#endif
