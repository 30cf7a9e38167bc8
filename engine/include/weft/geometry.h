/* Points, rectangles, transforms and colours. The origin is at the top left and y points down.
 * Lengths are in design units, and angles are in degrees, clockwise. */
#ifndef WEFT_GEOMETRY_H
#define WEFT_GEOMETRY_H

#include <weft/base.h>

#include <math.h>

typedef struct weft_vec2 {
    float x, y;
} weft_vec2;

typedef struct weft_rect {
    float x, y, width, height;
} weft_rect;

/* A column and a row of a tile map. Those of an infinite map may be negative. */
typedef struct weft_cell {
    int x, y;
} weft_cell;

/* Maps (x, y) to (a x + c y + tx, b x + d y + ty). In a descriptor, all zeros is the identity. */
typedef struct weft_affine {
    float a, b, c, d, tx, ty;
} weft_affine;

/* sRGB with straight alpha. */
typedef struct weft_color {
    uint8_t r, g, b, a;
} weft_color;

typedef struct weft_vertex {
    weft_vec2 position;
    weft_vec2 uv; /* (0, 0) is the texture's top left, (1, 1) its bottom right */
    weft_color color;
} weft_vertex;

WEFT_INLINE weft_color weft_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a)
{
    weft_color color = {r, g, b, a};
    return color;
}

/* An opaque colour. Use it in place of {r, g, b}, whose missing alpha is 0 and so invisible. */
WEFT_INLINE weft_color weft_rgb(uint8_t r, uint8_t g, uint8_t b)
{
    return weft_rgba(r, g, b, 255);
}

/* An opaque colour from 0xRRGGBB. Any higher bits are ignored. */
WEFT_INLINE weft_color weft_hex(uint32_t rgb)
{
    return weft_rgb(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
}

WEFT_INLINE weft_vec2 weft_vec2_add(weft_vec2 a, weft_vec2 b)
{
    weft_vec2 sum = {a.x + b.x, a.y + b.y};
    return sum;
}

WEFT_INLINE weft_vec2 weft_vec2_subtract(weft_vec2 a, weft_vec2 b)
{
    weft_vec2 difference = {a.x - b.x, a.y - b.y};
    return difference;
}

WEFT_INLINE weft_vec2 weft_vec2_scale(weft_vec2 v, float factor)
{
    weft_vec2 product = {v.x * factor, v.y * factor};
    return product;
}

/* Linear interpolation: returns `from` when `fraction` is 0, and `to` when it is 1. */
WEFT_INLINE weft_vec2 weft_vec2_lerp(weft_vec2 from, weft_vec2 to, float fraction)
{
    return weft_vec2_add(from, weft_vec2_scale(weft_vec2_subtract(to, from), fraction));
}

WEFT_INLINE float weft_vec2_dot(weft_vec2 a, weft_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

WEFT_INLINE float weft_vec2_length(weft_vec2 v)
{
    return sqrtf(weft_vec2_dot(v, v));
}

/* Returns `v` scaled to a length of 1. The zero vector stays zero. */
WEFT_INLINE weft_vec2 weft_vec2_normalize(weft_vec2 v)
{
    float length = weft_vec2_length(v);
    return length > 0 ? weft_vec2_scale(v, 1 / length) : v;
}

/* Rotates `v` clockwise, exactly so at right angles. Unlike sinf(), this gives the same bits on
 * every machine, so a game that uses it can be replayed anywhere. */
WEFT_API weft_vec2 weft_vec2_rotate(weft_vec2 v, float degrees);

/* Returns the angle of `v` in degrees, clockwise from the positive x axis, from -180 to 180. */
WEFT_API float weft_vec2_angle(weft_vec2 v);

WEFT_API weft_vec2 weft_affine_apply(weft_affine transform, weft_vec2 point);

/* Returns the transform that applies `inner` first and `outer` second. */
WEFT_API weft_affine weft_affine_multiply(weft_affine outer, weft_affine inner);

/* Fails if `transform` is singular, for example because it has a scale of zero. */
WEFT_API bool weft_affine_invert(weft_affine transform, weft_affine *inverse);

#endif
