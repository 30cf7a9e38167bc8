/* Comets, each a shape with a trail as its child. */
#include "../demos.h"

#include <weft/particles.h>
#include <weft/shape.h>

#include <math.h>

/* Each comet has a z of its own, and a Lissajous figure to go with it. */
static void fly(weft_node comet, float seconds, void *user_data)
{
    (void)seconds;
    (void)user_data;
    float number = (float)weft_node_z(comet),
          time = (float)weft_director_time(weft_node_engine(comet));
    weft_node_set_position(
        comet,
        (weft_vec2){320 + 280 * sinf(time * (1.1f + fmodf(0.37f * number, 1)) + number),
                    180 + 150 * sinf(time * (1.7f + fmodf(0.61f * number, 1)) + 2 * number)});
}

static bool build(weft_engine engine, int count)
{
    weft_random dice = {5};
    bool ok = weft_scene_set_background(engine, (weft_color){10, 10, 24, 255});
    for (int i = 0; ok && i < count; i++) {
        weft_trail_desc trail = {
            .life = 0.9f, .width = 12, .color = {255, 90, 255, 220}, .blend = WEFT_BLEND_ADD};
        trail.color.r = (uint8_t)weft_random_float(&dice, 30, 255);
        trail.color.g = (uint8_t)weft_random_float(&dice, 60, 200);
        weft_node comet = weft_shape_create(
            weft_scene_root(engine), &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE, .radius = 6});
        ok = weft_node_set_z(comet, i) && weft_node_set_update(comet, fly) &&
             weft_trail_create(comet, &trail).id;
        fly(comet, 0, NULL);
    }
    return ok;
}

const demo demo_trails = {"trails", "ribbons that follow their parents", 640, 360, 8, build};
