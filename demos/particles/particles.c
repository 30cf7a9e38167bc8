/* A fountain, a whirl, and one emitter that serves every firework. */
#include "../demos.h"

#include <weft/particles.h>

static void set_off_fireworks(weft_node sparks, float seconds, void *user_data)
{
    (void)user_data;
    static const weft_color colors[] = {
        {255, 120, 90, 255}, {120, 255, 150, 255}, {150, 170, 255, 255}};
    weft_engine engine = weft_node_engine(sparks);
    if (weft_director_random(engine) > 5 * seconds)
        return;
    weft_burst_desc burst = {120, .color = colors[(int)(3 * weft_director_random(engine))]};
    burst.position.x = 40 + 560 * weft_director_random(engine);
    burst.position.y = 30 + 110 * weft_director_random(engine);
    weft_particles_burst(sparks, &burst);
}

static bool build(weft_engine engine, int count)
{
    weft_node root = weft_scene_root(engine);
    weft_particles_desc fountain = {"fountain",
                                    {180, 350},
                                    .prewarm = 2,
                                    .blend = WEFT_BLEND_ADD,
                                    .rate = (float)count / 1.6f,
                                    .life = {1.6f, 0.3f},
                                    .size = {7, 3},
                                    .end_size = {3, 0},
                                    .color = {255, 170, 60, 200},
                                    .end_color = {255, 30, 60, 0},
                                    .angle = {-90, 16},
                                    .speed = {270, 50},
                                    .gravity = {0, 300}};
    weft_particles_desc whirl = {"whirl",
                                 {470, 245},
                                 .prewarm = 3,
                                 .blend = WEFT_BLEND_ADD,
                                 .rate = 400,
                                 .life = {3, 0},
                                 .size = {3, 1},
                                 .end_size = {9, 3},
                                 .color = {60, 120, 255, 60},
                                 .end_color = {170, 240, 255, 200},
                                 .angle = {0, 20},
                                 .radius = {100, 12},
                                 .orbit = {220, 8}};
    weft_particles_desc sparks = {
        "sparks",          .blend = WEFT_BLEND_ADD, .life = {1.1f, 0.4f}, .size = {7, 2},
        .angle = {0, 180}, .speed = {130, 90},      .gravity = {0, 60},   .drag = 3};
    return weft_scene_set_background(engine, (weft_color){10, 10, 24, 255}) &&
           weft_particles_create(root, &fountain).id && weft_particles_create(root, &whirl).id &&
           weft_node_set_update(weft_particles_create(root, &sparks), set_off_fireworks);
}

const demo demo_particles = {"particles", "gravity and radius emitters, and bursts", 640, 360, 2000,
                             build};
