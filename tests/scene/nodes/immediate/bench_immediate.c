/* A benchmark of 100,000 sprites that move as those of `moving` do, and have no nodes. */
#include "tests/bench/scenes.h"

#include <string.h>

enum {
    SPRITES = 100000
};

static weft_texture texture;
static weft_vec2 places[SPRITES], speeds[SPRITES];

static bool build(weft_engine engine)
{
    weft_color white[16 * 16];
    weft_random dice = {1};
    memset(white, 255, sizeof white);
    texture = weft_texture_create(engine,
                                  &(weft_texture_desc){.width = 16, .height = 16, .pixels = white});
    for (int i = 0; i < SPRITES; i++) {
        places[i].x = weft_random_float(&dice, 0, 1280);
        places[i].y = weft_random_float(&dice, 0, 720);
        speeds[i] = weft_vec2_rotate((weft_vec2){2, 0}, (float)i);
    }
    return texture.id;
}

static bool paint(weft_engine engine)
{
    const weft_node root = weft_scene_root(engine);
    bool ok = true;
    for (int i = 0; ok && i < SPRITES; i++) {
        places[i] = weft_vec2_add(places[i], speeds[i]);
        if (places[i].x < 0 || places[i].x > 1280)
            speeds[i].x = -speeds[i].x;
        if (places[i].y < 0 || places[i].y > 720)
            speeds[i].y = -speeds[i].y;
        ok = weft_immediate_sprite(root, 0,
                                   &(weft_immediate_sprite_desc){places[i], .texture = texture});
    }
    return ok && weft_director_step(engine, 1.0f / 60);
}

static void print_immediate_targets(const scoreboard *board)
{
    print_target(
        "immediate / SDL_RenderGeometry on moving",
        scene_result(board, "immediate").mean_ms / engine_ms(board, "moving", "sdl_geometry"), 1);
}

static const bench_scene scenes[] = {{"immediate", build, paint, NULL}, {0}};

const bench_feature bench_immediate = {scenes, print_immediate_targets};
