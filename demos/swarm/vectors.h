/* More vector arithmetic. Play uses only what gives the same bits on every machine, so that a
 * recording replays alike everywhere: sqrtf() and weft_vec2_rotate() do, and sinf() does not. */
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

/* The unit vector so many degrees clockwise from rightwards. */
static inline weft_vec2 heading(float degrees)
{
    return weft_vec2_rotate((weft_vec2){1, 0}, degrees);
}

#endif
