/* Hundreds of outlined numbers rise, fade and change their text every frame, in one draw. */
#include "demos.h"

#include <math.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
    RISE = 60 /* pixels in a number's life of one second */
};

static void rise(weft_node label, float seconds, void *user_data)
{
    (void)user_data;
    weft_engine engine = weft_node_engine(label);
    weft_vec2 position = weft_node_position(label);
    float life = weft_node_opacity(label) - seconds;
    position.y -= RISE * seconds;
    if (life <= 0) {
        life = 1 - weft_director_random(engine) / 2;
        position.x = WIDTH * weft_director_random(engine);
        position.y = (HEIGHT + RISE) * weft_director_random(engine);
    }
    weft_node_set_position(label, position);
    weft_node_set_opacity(label, life);
    weft_label_printf(label, "-%d", (int)ceilf(position.x * (1.1f - life)));
}

static bool build(weft_engine engine, int count)
{
    static const weft_color colors[] = {
        {255, 255, 255, 255}, {255, 208, 80, 255}, {255, 110, 96, 255}};
    weft_label_desc desc = {.font = weft_font_create(engine, &(weft_font_desc){.weight = 700}),
                            .anchor = {0.5f, 0.5f},
                            .outline = 2};
    for (int i = 0; i < count; i++) {
        desc.color = colors[i % 3];
        desc.font_size = 18 + 6 * (float)(i % 3);
        weft_node label = weft_label_create(weft_scene_root(engine), &desc);
        if (!label.id || !weft_node_set_update(label, rise))
            return false;
        rise(label, 1, NULL);
    }
    return weft_scene_set_background(engine, (weft_color){52, 78, 70, 255});
}

const demo demo_damage = {"damage", "labels that change every frame", WIDTH, HEIGHT, 300, build};
