/* Dust, sparks, fire and rising numbers. Each of the game's emitters has a seed, so that a
 * recording looks the same whatever was played before it. */
#include "level.h"

static const weft_particles_desc dust = {
    .frame_name = "puff",
    .seed = 1,
    .life = {0.35f, 0.1f},
    .area = {4, 0},
    .size = {5, 1},
    .end_size = {1, 0},
    .color = {255, 246, 224, 255},
    .end_color = {255, 246, 224, 120},
    .angle = {270, 85},
    .speed = {32, 14},
    .drag = 4,
};

static const weft_particles_desc sparks = {
    .frame_name = "star",
    .seed = 2,
    .position = {0, -6},
    .life = {0.5f, 0.2f},
    .size = {6, 1},
    .end_size = {2, 0},
    .end_color = {255, 255, 255, 160},
    .angle = {0, 180},
    .speed = {80, 40},
    .gravity = {0, 90},
    .drag = 3,
};

static const weft_particles_desc embers = {
    .frame_name = "mote",
    .seed = 3,
    .position = {0, -44},
    .area = {7, 4},
    .rate = 30,
    .life = {1.2f, 0.5f},
    .size = {2.5f, 0},
    .end_size = {1, 0},
    .color = {255, 217, 90, 255},
    .end_color = {242, 80, 60, 100},
    .angle = {270, 25},
    .speed = {42, 16},
};

void wick_add_emitters(wick_level *level)
{
    level->dust = weft_particles_create(level->things, &dust);
    level->sparks = weft_particles_create(level->things, &sparks);
    weft_node_set_z(level->sparks, 2);
}

void wick_raise_dust(const wick_level *level, weft_vec2 position, int count)
{
    weft_particles_burst(level->dust, &(weft_burst_desc){.position = position, .count = count});
}

void wick_throw_sparks(const wick_level *level, weft_vec2 position, int count, weft_color color)
{
    weft_particles_burst(level->sparks,
                         &(weft_burst_desc){.position = position, .count = count, .color = color});
}

void wick_award(wick_level *level, int points, weft_vec2 position)
{
    level->game->score += points;
    weft_node label = wick_add_text(level->game, level->things, "", position, GOLD);
    weft_label_printf(label, "+%d", points);
    weft_node_set_z(label, 3);
    weft_action rise = weft_ease(WEFT_EASE_OUT_CUBIC, weft_move_by((weft_vec2){0, -26}, 0.7f));
    weft_node_run(label, weft_sequence(rise, weft_fade_to(0, 0.2f), weft_destroy_self()));
}

void wick_light_beacon(const wick_game *game, weft_node beacon)
{
    wick_animate(game, beacon, "beacon_lit");
    wick_add_glow(beacon, embers.position, 52, (weft_color){255, 150, 60, 220});
    weft_particles_create(beacon, &embers);
}
