/* Vector arithmetic. Play uses only operations that IEEE 754 rounds exactly, so that a recording
 * replays alike everywhere: sqrtf() is one, and sinf() is not. */
#ifndef SWARM_VECTORS_H
#define SWARM_VECTORS_H

#include <weft/geometry.h>

#include <math.h>

static inline weft_vec2 plus(weft_vec2 a, weft_vec2 b)
{
    return (weft_vec2){a.x + b.x, a.y + b.y};
}

static inline weft_vec2 minus(weft_vec2 a, weft_vec2 b)
{
    return (weft_vec2){a.x - b.x, a.y - b.y};
}

static inline weft_vec2 times(weft_vec2 v, float factor)
{
    return (weft_vec2){v.x * factor, v.y * factor};
}

static inline weft_vec2 moved(weft_vec2 from, weft_vec2 along, float amount)
{
    return plus(from, times(along, amount));
}

static inline weft_vec2 eased(weft_vec2 from, weft_vec2 to, float share)
{
    return moved(from, minus(to, from), share);
}

static inline float dot(weft_vec2 a, weft_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float length(weft_vec2 v)
{
    return sqrtf(dot(v, v));
}

static inline bool within(weft_vec2 a, weft_vec2 b, float distance)
{
    return dot(minus(a, b), minus(a, b)) < distance * distance;
}

/* Zero has no direction, and gives rightwards. */
static inline weft_vec2 unit(weft_vec2 v)
{
    float size = length(v);
    return size > 0 ? times(v, 1 / size) : (weft_vec2){1, 0};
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
    return unit(turned(v, v));
}

/* For pictures only. */
static inline float degrees(weft_vec2 v)
{
    return atan2f(v.y, v.x) * 57.29578f;
}

#endif
