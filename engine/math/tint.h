/* Colour conversions between the API, where alpha is straight, and vertices, where it is
 * premultiplied. */
#ifndef ENGINE_MATH_TINT_H
#define ENGINE_MATH_TINT_H

#include <weft/geometry.h>

#define WEFT_WHITE ((weft_color){255, 255, 255, 255})
#define WEFT_NO_TINT ((weft_tint){1, 1, 1, 1})

/* A colour with straight alpha, from 0 to 1. Tints are multiplied down the scene graph as floats,
 * so that they are rounded only once. */
typedef struct weft_tint {
    float r, g, b, a;
} weft_tint;

static inline weft_tint weft_tint_multiply(weft_tint tint, weft_color color, float opacity)
{
    return (weft_tint){tint.r * ((float)color.r / 255), tint.g * ((float)color.g / 255),
                       tint.b * ((float)color.b / 255), tint.a * ((float)color.a / 255) * opacity};
}

static inline weft_color weft_tint_premultiply(weft_tint tint)
{
    float alpha = tint.a * 255;
    return (weft_color){(uint8_t)(tint.r * alpha + 0.5f), (uint8_t)(tint.g * alpha + 0.5f),
                        (uint8_t)(tint.b * alpha + 0.5f), (uint8_t)(alpha + 0.5f)};
}

static inline weft_color weft_color_premultiply(weft_color color)
{
    return (weft_color){(uint8_t)((color.r * color.a + 127) / 255),
                        (uint8_t)((color.g * color.a + 127) / 255),
                        (uint8_t)((color.b * color.a + 127) / 255), color.a};
}

/* Additive blending can leave a channel above alpha, so alpha is first raised to the largest
 * channel. */
static inline weft_color weft_color_unpremultiply(weft_color color)
{
    int alpha = color.a;
    alpha = color.r > alpha ? color.r : alpha;
    alpha = color.g > alpha ? color.g : alpha;
    alpha = color.b > alpha ? color.b : alpha;
    if (alpha == 0 || alpha == 255)
        return (weft_color){color.r, color.g, color.b, (uint8_t)alpha};
    return (weft_color){(uint8_t)((color.r * 255 + alpha / 2) / alpha),
                        (uint8_t)((color.g * 255 + alpha / 2) / alpha),
                        (uint8_t)((color.b * 255 + alpha / 2) / alpha), (uint8_t)alpha};
}

/* In a descriptor, a colour of all zeros means white. */
static inline weft_color weft_color_or_white(weft_color color)
{
    return color.r || color.g || color.b || color.a ? color : WEFT_WHITE;
}

#endif
