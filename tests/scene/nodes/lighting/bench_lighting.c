/* Benchmarks of 500 lights among 2,000 occluders. */
#include "tests/bench/scenes.h"

enum {
    LIGHTS = 500,
    OCCLUDERS = 2000
};

static weft_node lights[LIGHTS];
static weft_vec2 homes[LIGHTS];

static weft_vec2 somewhere(weft_random *dice)
{
    const float x = weft_random_float(dice, 0, 1280);
    return (weft_vec2){x, weft_random_float(dice, 0, 720)};
}

static bool build(weft_engine engine)
{
    weft_random dice = {1};
    weft_node lighting = weft_lighting_create(weft_scene_root(engine), NULL);
    bool ok = weft_rect_create(lighting, &(weft_rect_desc){.size = {1280, 720}}).id;
    for (int i = 0; ok && i < OCCLUDERS; i++)
        ok = weft_occluder_create(
                 lighting, &(weft_occluder_desc){.position = somewhere(&dice), .size = {6, 6}})
                 .id;
    for (int i = 0; ok && i < LIGHTS; i++) {
        homes[i] = somewhere(&dice);
        lights[i] =
            weft_light_create(lighting, &(weft_light_desc){.position = homes[i], .radius = 60});
        ok = lights[i].id;
    }
    return ok;
}

static bool move(weft_engine engine)
{
    static float angle;
    const weft_vec2 offset = weft_vec2_rotate((weft_vec2){40, 0}, angle += 3);
    for (int i = 0; i < LIGHTS; i++)
        weft_node_set_position(lights[i], weft_vec2_add(homes[i], offset));
    return weft_director_step(engine, 1.0f / 60);
}

static void print_lighting_targets(const scoreboard *board)
{
    print_target("500 moving lights / floor of moving",
                 scene_result(board, "lights").mean_ms / floor_ms(board), 2);
    print_target("500 still lights: bytes uploaded",
                 scene_result(board, "lights-still").uploaded_bytes, 0);
}

static const bench_scene scenes[] = {
    {"lights", build, move, NULL},
    {"lights-still", build, NULL, NULL},
    {0},
};

const bench_feature bench_lighting = {scenes, print_lighting_targets};
