/* Compares two images, and describes how they differ. */
#include "render_tests.h"

#include "engine/io/image.h"
#include "engine/math/tint.h"

#include <stdlib.h>

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* Colours are compared premultiplied, because straight alpha magnifies a rounding error by 255 /
 * alpha. */
void weft_color_difference(weft_color from, weft_color to, int difference[4])
{
    const weft_color a = weft_color_premultiply(from), b = weft_color_premultiply(to);
    memcpy(difference, (const int[]){b.r - a.r, b.g - a.g, b.b - a.b, b.a - a.a}, sizeof(int[4]));
}

int weft_color_distance(weft_color a, weft_color b)
{
    if ((!a.a && !b.a) || (a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a))
        return 0;
    int difference[4], distance = 1;
    weft_color_difference(a, b, difference);
    for (int i = 0; i < 4; i++)
        distance = larger(distance, abs(difference[i]));
    return distance;
}

bool weft_check_tolerance(weft_tolerance tolerance)
{
    return (tolerance.channel >= 0 && tolerance.channel <= 255 && tolerance.pixels >= 0) ||
           weft_fail(WEFT_ERROR_ARGUMENT,
                     "a tolerance is 0 to 255 a channel, and 0 or more pixels; not %d and %d",
                     tolerance.channel, tolerance.pixels);
}

weft_tolerance weft_looser_tolerance(weft_tolerance a, weft_tolerance b)
{
    return (weft_tolerance){larger(a.channel, b.channel), larger(a.pixels, b.pixels),
                            a.portable || b.portable};
}

/* NULL outside the image. */
static const weft_color *pixel_at(weft_image image, int x, int y)
{
    return x < image.width && y < image.height ? &image.pixels[y * image.width + x] : NULL;
}

static weft_color faded(weft_color color)
{
    weft_color c = weft_color_premultiply(color);
    uint8_t grey = (uint8_t)(16 + (2 * c.r + 5 * c.g + c.b) / 24 + c.a / 16);
    return (weft_color){grey, grey, grey, 255};
}

static bool check_image(weft_image image)
{
    if (!image.pixels)
        return weft_fail(WEFT_ERROR_ARGUMENT, "comparing needs two images with pixels");
    return weft_check_image_size(image.width, image.height);
}

static weft_comparison compare(const weft_rendering *first, const weft_rendering *second,
                               weft_tolerance tolerance, weft_image *diff)
{
    const weft_image expected = first->image, actual = second->image;
    const weft_color yellow = {255, 200, 0, 255};
    const bool is_same_size = weft_is_same_size(expected, actual);
    weft_comparison result = {0};
    if (diff)
        *diff = (weft_image){0};
    if (!check_image(expected) || !check_image(actual) || !weft_check_tolerance(tolerance))
        return result;
    int width = larger(expected.width, actual.width),
        height = larger(expected.height, actual.height);
    weft_color *diff_pixels =
        diff ? weft_allocate((size_t)width * (size_t)height, sizeof *diff_pixels) : NULL;
    int greatest[2] = {0}; /* among the accepted pixels, and the wrong ones */
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const weft_color *a = pixel_at(expected, x, y), *b = pixel_at(actual, x, y);
            int distance = a && b ? weft_color_distance(*a, *b) : 255;
            bool wrong = !a || !b || distance > tolerance.channel;
            if (wrong && tolerance.portable && is_same_size)
                wrong = !weft_is_portable_difference(first, second, x, y, tolerance.channel);
            greatest[wrong] = larger(greatest[wrong], distance);
            if (wrong && !result.wrong_pixels++) {
                result.first_x = x;
                result.first_y = y;
            }
            if (diff_pixels)
                diff_pixels[y * width + x] = wrong      ? WEFT_WRONG_COLOR
                                             : distance ? yellow
                                                        : faded(*a);
        }
    }
    if (diff_pixels)
        *diff = (weft_image){width, height, diff_pixels};
    result.greatest = greatest[result.wrong_pixels > 0];
    result.matches = is_same_size && result.wrong_pixels <= tolerance.pixels;
    return result;
}

weft_comparison weft_image_compare(weft_image expected, weft_image actual, weft_tolerance tolerance,
                                   weft_image *diff)
{
    return compare(&(weft_rendering){.image = expected}, &(weft_rendering){.image = actual},
                   tolerance, diff);
}

weft_comparison weft_image_compare_files(const char *expected, const char *actual,
                                         weft_tolerance tolerance, weft_image *diff)
{
    weft_image_check images = {0};
    weft_comparison result = {0};
    if (diff)
        *diff = (weft_image){0};
    if (weft_rendering_load(&images.expected, expected) &&
        weft_rendering_load(&images.actual, actual))
        result = compare(&images.expected, &images.actual, tolerance, diff);
    weft_image_check_free(&images);
    return result;
}

bool weft_image_check_compare(weft_image_check *images, weft_tolerance tolerance)
{
    weft_image_destroy(images->diff);
    images->comparison = compare(&images->expected, &images->actual, tolerance, &images->diff);
    return images->diff.pixels != NULL;
}

void weft_image_check_describe(weft_string_builder *text, const weft_image_check *images,
                               weft_tolerance tolerance)
{
    weft_image expected = images->expected.image, actual = images->actual.image;
    if (expected.width != actual.width || expected.height != actual.height) {
        weft_string_printf(text, "the frame is %d x %d, not %d x %d", actual.width, actual.height,
                           expected.width, expected.height);
        return;
    }
    const weft_comparison *c = &images->comparison;
    int first = c->first_y * actual.width + c->first_x;
    weft_color actual_color = actual.pixels[first], expected_color = expected.pixels[first];
    weft_string_printf(text, "%d pixel%s wrong, by up to %d", c->wrong_pixels,
                       c->wrong_pixels == 1 ? " is" : "s are", c->greatest);
    if (tolerance.channel || tolerance.pixels)
        weft_string_printf(text, " (%d may be off by more than %d)", tolerance.pixels,
                           tolerance.channel);
    weft_string_printf(
        text, "; the first, at (%d, %d), is #%02x%02x%02x%02x, not #%02x%02x%02x%02x", c->first_x,
        c->first_y, actual_color.r, actual_color.g, actual_color.b, actual_color.a,
        expected_color.r, expected_color.g, expected_color.b, expected_color.a);
}

void weft_image_check_free(weft_image_check *images)
{
    weft_rendering_free(&images->expected);
    weft_rendering_free(&images->actual);
    weft_attribution_free(&images->attribution);
    weft_image_destroy(images->diff);
    *images = (weft_image_check){0};
}
