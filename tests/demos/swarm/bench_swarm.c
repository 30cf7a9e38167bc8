/* The game Swarm in an endless run among 5,000 enemies, with every weapon firing. The hero swims
 * round an octagon, so that the camera moves. */
#include "tests/bench/scenes.h"

#include "demos.h"

extern const demo demo_swarm;

enum {
    ENEMIES = 5000,
    FRAMES_PER_SIDE = 90,
    SETTLING_FRAMES = 600 /* until the swarm has closed in, and bullets fill the screen */
};

static bool swim(weft_engine engine)
{
    static const char *const keys[] = {"d", "s", "a", "w"};
    int side = (int)(weft_director_time(engine) * 60) / FRAMES_PER_SIDE % 8;
    bool ok = true;
    for (int i = 0; ok && i < 4; i++)
        ok = weft_input_set(engine, keys[i], (side + 9 - 2 * i) % 8 < 3 ? 1.0f : 0.0f);
    return ok;
}

static bool build(weft_engine engine)
{
    bool ok = demo_start(&demo_swarm, engine, ENEMIES);
    for (int i = 0; ok && i < SETTLING_FRAMES; i++)
        ok = swim(engine) && weft_director_update(engine, 1.0f / 60);
    return ok;
}

static bool frame(weft_engine engine)
{
    return swim(engine) && weft_director_step(engine, 1.0f / 60);
}

static void print_swarm_targets(const scoreboard *board)
{
    print_target("swarm with 5,000 enemies, over the floor of moving",
                 scene_result(board, "swarm").mean_ms / floor_ms(board), 3);
}

const bench_feature bench_swarm = {
    (const bench_scene[]){{.name = "swarm", .build = build, .frame = frame}, {0}},
    print_swarm_targets};
