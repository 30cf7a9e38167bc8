/* Finding particles in a picture. */
#ifndef WEFT_TEST_SPOTS_H
#define WEFT_TEST_SPOTS_H

#include "support.h"

#include <weft/particles.h>

static inline void pass(float seconds, int steps)
{
    for (int i = 0; i < steps; i++)
        assert_true(weft_director_step(engine, seconds / (float)steps));
}

/* The centre of the last frame's light. */
static inline weft_vec2 find_spot(void)
{
    weft_image image = picture();
    float x = 0, y = 0, sum = 0;
    for (int row = 0; row < image.height; row++) {
        for (int column = 0; column < image.width; column++) {
            weft_color pixel = image.pixels[row * image.width + column];
            float light = (float)(pixel.a * (pixel.r + pixel.g + pixel.b));
            x += light * ((float)column + 0.5f);
            y += light * ((float)row + 0.5f);
            sum += light;
        }
    }
    assert_true(sum > 0);
    return (weft_vec2){x / sum, y / sum};
}

#define assert_spot(at_x, at_y)                                                                    \
    do {                                                                                           \
        weft_vec2 spot = find_spot();                                                              \
        assert_float_equal(spot.x, at_x, 0.2f);                                                    \
        assert_float_equal(spot.y, at_y, 0.2f);                                                    \
    } while (0)

/* The caller destroys it. */
static inline weft_image keep_picture(void)
{
    return weft_renderer_read_pixels(engine);
}

#endif
