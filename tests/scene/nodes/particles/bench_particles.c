/* Benchmarks of 100,000 live particles that spawn, fade, shrink and die, and of many small
 * bursts. */
#include "tests/bench/scenes.h"

#include <weft/particles.h>

static weft_node emitter;

static const weft_particles_desc fountain = {.position = {640, 420},
                                             .prewarm = 3,
                                             .rate = 50500,
                                             .life = {2, 0.5f},
                                             .area = {400, 100},
                                             .size = {16, 4},
                                             .end_size = {8, 2},
                                             .color = {255, 160, 60, 255},
                                             .color_variance = {0, 60, 60, 0},
                                             .end_color = {60, 0, 255, 40},
                                             .angle = {-90, 40},
                                             .speed = {160, 60},
                                             .gravity = {0, 120}};

static bool build_from(weft_engine engine, const weft_particles_desc *desc)
{
    emitter = weft_particles_create(weft_scene_root(engine), desc);
    return emitter.id != 0;
}

static bool build_fountain(weft_engine engine)
{
    return build_from(engine, &fountain);
}

static bool build_swirl(weft_engine engine)
{
    weft_particles_desc swirl = fountain;
    swirl.spin = (weft_spread){0, 360};
    swirl.radial = (weft_spread){-60, 20};
    swirl.tangential = (weft_spread){40, 20};
    return build_from(engine, &swirl);
}

static bool step_full(weft_engine engine)
{
    return weft_director_step(engine, 1.0f / 60) && weft_particles_count(emitter) >= 100000;
}

static bool build_sparks(weft_engine engine)
{
    return build_from(engine,
                      &(weft_particles_desc){
                          .life = {0.4f, 0.1f}, .angle = {0, 180}, .speed = {200, 100}, .drag = 4});
}

/* 3,000 hits a second, of 12 sparks each. */
static bool step_bursts(weft_engine engine)
{
    static unsigned hits;
    bool ok = true;
    for (int i = 0; ok && i < 50; i++, hits++)
        ok = weft_particles_burst(emitter,
                                  &(weft_burst_desc){12, .position = {(float)(hits * 97 % 1280),
                                                                      (float)(hits * 61 % 720)}});
    return ok && weft_director_step(engine, 1.0f / 60);
}

static void print_particle_targets(const scoreboard *board)
{
    print_target("100,000 particles / floor of moving",
                 scene_result(board, "particles").mean_ms / floor_ms(board), 2);
}

static const bench_scene scenes[] = {
    {"particles", build_fountain, step_full, NULL},
    {"particles-swirl", build_swirl, step_full, NULL},
    {"bursts", build_sparks, step_bursts, NULL},
    {0},
};

const bench_feature bench_particles = {scenes, print_particle_targets};
