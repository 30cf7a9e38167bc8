/* A benchmark of 10,000 sprites, each with its own outline and a flash that changes. */
#include "tests/bench/scenes.h"

#include <string.h>

enum {
    SPRITES = 10000
};

static weft_node sprites[SPRITES];

static bool build(weft_engine engine)
{
    weft_color white[16 * 16];
    memset(white, 255, sizeof white);
    weft_sprite_desc desc = {
        .texture = weft_texture_create(
            engine, &(weft_texture_desc){.width = 16, .height = 16, .pixels = white})};
    bool ok = true;
    for (uint32_t i = 0; ok && i < SPRITES; i++) {
        desc.position = (weft_vec2){(float)(i * 97 % 1280), (float)(i * 61 % 720)};
        sprites[i] = weft_sprite_create(weft_scene_root(engine), &desc);
        ok = weft_node_set_outline(sprites[i], (float)(1 + i % 3), weft_hex(i * 1677));
    }
    return ok;
}

static bool flash(weft_engine engine)
{
    static uint32_t frame;
    frame++;
    for (uint32_t i = 0; i < SPRITES; i++)
        weft_node_set_flash(sprites[i], weft_rgba(255, (uint8_t)i, 0, (uint8_t)(i + frame)));
    return weft_director_step(engine, 1.0f / 60);
}

static void print_effect_targets(const scoreboard *board)
{
    print_target("10,000 flashes and outlines: draws", scene_result(board, "effects").draws, 1);
}

static const bench_scene scenes[] = {{"effects", build, flash, NULL}, {0}};

const bench_feature bench_effects = {scenes, print_effect_targets};
