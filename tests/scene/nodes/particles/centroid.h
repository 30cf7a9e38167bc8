/* Helpers that step the scene, and find particles in the rendered image. */
#ifndef TESTS_SCENE_NODES_PARTICLES_CENTROID_H
#define TESTS_SCENE_NODES_PARTICLES_CENTROID_H

#include "support.h"

#include <weft/particles.h>

static inline void run_for(float seconds, int steps)
{
    for (int i = 0; i < steps; i++)
        assert_true(weft_director_step(engine, seconds / (float)steps));
}

/* Returns the centroid of the last frame, weighted by brightness. */
static inline weft_vec2 find_centroid(void)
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

#define assert_centroid(at_x, at_y)                                                                \
    do {                                                                                           \
        weft_vec2 centroid = find_centroid();                                                      \
        assert_float_equal(centroid.x, at_x, 0.2f);                                                \
        assert_float_equal(centroid.y, at_y, 0.2f);                                                \
    } while (0)

/* Returns a copy of the last frame, which the caller destroys. */
static inline weft_image copy_frame(void)
{
    return weft_renderer_read_pixels(engine);
}

#endif
