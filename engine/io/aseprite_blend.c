/* Aseprite's blend modes, on straight 8-bit values. They are the W3C's over an opaque backdrop, and
 * fade to the normal mode over a translucent one. */
#include "aseprite.h"

#include <math.h>
#include <stdlib.h>

enum {
    NORMAL,
    MULTIPLY,
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    COLOR_DODGE,
    COLOR_BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY,
    ADDITION,
    SUBTRACT,
    DIVIDE
};

static int divide(int a, int b)
{
    return a == 0 ? 0 : a >= b ? 255 : (255 * a + b / 2) / b;
}

static int screen(int b, int s)
{
    return b + s - weft_aseprite_multiply(b, s);
}

static int hard_light(int b, int s)
{
    return s < 128 ? weft_aseprite_multiply(b, 2 * s) : screen(b, 2 * s - 255);
}

static int soft_light(int backdrop, int source)
{
    double b = backdrop / 255.0, s = source / 255.0;
    double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    double result = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b);
    return (int)lround(result * 255);
}

static int blend_channel(int mode, int b, int s)
{
    switch (mode) {
    case MULTIPLY:
        return weft_aseprite_multiply(b, s);
    case SCREEN:
        return screen(b, s);
    case OVERLAY:
        return hard_light(s, b);
    case DARKEN:
        return b < s ? b : s;
    case LIGHTEN:
        return b > s ? b : s;
    case COLOR_DODGE:
        return divide(b, 255 - s);
    case COLOR_BURN:
        return 255 - divide(255 - b, s);
    case HARD_LIGHT:
        return hard_light(b, s);
    case SOFT_LIGHT:
        return soft_light(b, s);
    case DIFFERENCE:
        return abs(b - s);
    case EXCLUSION:
        return b + s - 2 * weft_aseprite_multiply(b, s);
    case ADDITION:
        return b + s < 255 ? b + s : 255;
    case SUBTRACT:
        return b > s ? b - s : 0;
    default:
        return divide(b, s);
    }
}

/* The modes that mix the channels work on values from 0 to 1. */
typedef struct rgb {
    double c[3];
} rgb;

static rgb rgb_of(weft_color color)
{
    return (rgb){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

static double lowest(rgb color)
{
    return fmin(color.c[0], fmin(color.c[1], color.c[2]));
}

static double highest(rgb color)
{
    return fmax(color.c[0], fmax(color.c[1], color.c[2]));
}

static double luminosity_of(rgb color)
{
    return 0.3 * color.c[0] + 0.59 * color.c[1] + 0.11 * color.c[2];
}

static rgb with_luminosity_of(rgb color, rgb model)
{
    double shift = luminosity_of(model) - luminosity_of(color);
    for (int i = 0; i < 3; i++)
        color.c[i] += shift;
    double grey = luminosity_of(color), low = lowest(color), high = highest(color);
    for (int i = 0; low < 0 && low < grey && i < 3; i++)
        color.c[i] = grey + (color.c[i] - grey) * grey / (grey - low);
    for (int i = 0; high > 1 && high > grey && i < 3; i++)
        color.c[i] = grey + (color.c[i] - grey) * (1 - grey) / (high - grey);
    return color;
}

static rgb with_saturation_of(rgb color, rgb model)
{
    double low = lowest(color), range = highest(color) - low;
    double saturation = highest(model) - lowest(model);
    for (int i = 0; i < 3; i++)
        color.c[i] = range > 0 ? (color.c[i] - low) * saturation / range : 0;
    return color;
}

static weft_color blend_colors(int mode, weft_color backdrop, weft_color source)
{
    if (mode < HUE || mode > LUMINOSITY)
        return (weft_color){(uint8_t)blend_channel(mode, backdrop.r, source.r),
                            (uint8_t)blend_channel(mode, backdrop.g, source.g),
                            (uint8_t)blend_channel(mode, backdrop.b, source.b), source.a};
    rgb b = rgb_of(backdrop), s = rgb_of(source);
    rgb result = mode == HUE          ? with_luminosity_of(with_saturation_of(s, b), b)
                 : mode == SATURATION ? with_luminosity_of(with_saturation_of(b, s), b)
                 : mode == COLOR      ? with_luminosity_of(s, b)
                                      : with_luminosity_of(b, s);
    return (weft_color){(uint8_t)(int)(255 * result.c[0]), (uint8_t)(int)(255 * result.c[1]),
                        (uint8_t)(int)(255 * result.c[2]), source.a};
}

/* `cover` is the source's alpha times its opacity. The backdrop is not clear. */
static weft_color over(weft_color b, weft_color s, int cover)
{
    int alpha = cover + b.a - weft_aseprite_multiply(b.a, cover);
    return (weft_color){(uint8_t)(b.r + (s.r - b.r) * cover / alpha),
                        (uint8_t)(b.g + (s.g - b.g) * cover / alpha),
                        (uint8_t)(b.b + (s.b - b.b) * cover / alpha), (uint8_t)alpha};
}

static weft_color mix(weft_color from, weft_color to, int amount)
{
    return (weft_color){(uint8_t)(from.r + weft_aseprite_multiply(to.r - from.r, amount)),
                        (uint8_t)(from.g + weft_aseprite_multiply(to.g - from.g, amount)),
                        (uint8_t)(from.b + weft_aseprite_multiply(to.b - from.b, amount)), from.a};
}

void weft_aseprite_blend(weft_color *backdrop, const weft_color *source, int count, int mode,
                         int opacity)
{
    for (int i = 0; i < count; i++) {
        weft_color b = backdrop[i], s = source[i];
        int cover = weft_aseprite_multiply(s.a, opacity);
        if (!cover)
            continue;
        if (!b.a || (mode == NORMAL && cover == 255)) {
            backdrop[i] = (weft_color){s.r, s.g, s.b, (uint8_t)cover};
        } else if (mode == NORMAL) {
            backdrop[i] = over(b, s, cover);
        } else {
            weft_color blended = over(b, blend_colors(mode, b, s), cover);
            backdrop[i] = mix(mix(over(b, s, cover), blended, b.a), blended,
                              weft_aseprite_multiply(b.a, cover));
        }
    }
}
