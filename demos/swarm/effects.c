/* Sparks, shock waves, damage numbers and noise. Nothing here changes the play. */
#include "game.h"

enum {
    GREAT_DAMAGE = 45,
    POP_STEPS = 4 /* at least, between two sounds of death */
};

/* With seeds, a recording looks the same whatever was played before it. */
static void add_emitters(swarm_effects *effects)
{
    effects->flashes =
        weft_particles_create(effects->layer, &(weft_particles_desc){.frame_name = "glow",
                                                                     .seed = 1,
                                                                     .blend = WEFT_BLEND_ADD,
                                                                     .max_count = 160,
                                                                     .life = {0.22f, 0},
                                                                     .size = {100, 20},
                                                                     .end_size = {50, 0}});
    effects->sparks =
        weft_particles_create(effects->layer, &(weft_particles_desc){.frame_name = "spark",
                                                                     .seed = 2,
                                                                     .blend = WEFT_BLEND_ADD,
                                                                     .max_count = 2000,
                                                                     .life = {0.45f, 0.2f},
                                                                     .size = {17, 6},
                                                                     .angle = {0, 180},
                                                                     .speed = {230, 170},
                                                                     .drag = 4});
}

void swarm_add_effects(swarm_game *game, weft_node world)
{
    swarm_effects *effects = &game->effects;
    effects->layer = weft_node_create(world, &(weft_node_desc){.name = "effects"});
    add_emitters(effects);
    weft_node numbers = weft_node_create(world, &(weft_node_desc){.name = "numbers"});
    for (int i = 0; i < NUMBERS; i++)
        effects->numbers[i] = swarm_add_text(numbers, (weft_vec2){0, 0}, 30, INK, NULL);
    effects->pop = swarm_sound(game->engine, "swarm/pop.wav");
    effects->shot = swarm_sound(game->engine, "swarm/shot.wav");
    effects->pearl = swarm_sound(game->engine, "swarm/pearl.wav");
}

void swarm_burst(swarm_game *game, weft_vec2 position, weft_color color, int sparks)
{
    swarm_effects *effects = &game->effects;
    weft_burst_desc burst = {.position = position, .color = color};
    weft_particles_burst(effects->flashes, &burst);
    burst.count = sparks;
    weft_particles_burst(effects->sparks, &burst);
    if (game->step >= effects->pop_step + POP_STEPS) {
        effects->pop_step = game->step;
        weft_sound_play(effects->pop, weft_random_float(&effects->dice, 0.12f, 0.3f),
                        (position.x - game->hero.position.x) / 600);
    }
}

void swarm_shockwave(swarm_game *game, weft_vec2 position, weft_color color, float radius)
{
    weft_node ring = weft_sprite_create(game->effects.layer,
                                        &(weft_sprite_desc){.frame_name = "ring",
                                                            .position = position,
                                                            .size = {radius / 2, radius / 2},
                                                            .color = color,
                                                            .blend = WEFT_BLEND_ADD});
    float seconds = 0.25f + radius / 1200;
    weft_action grow = weft_ease(WEFT_EASE_OUT_CUBIC, weft_scale_to((weft_vec2){4, 4}, seconds));
    weft_node_run(
        ring, weft_sequence(weft_together(grow, weft_fade_to(0, seconds)), weft_destroy_self()));
}

/* More than one a step could not be read, so the rest go unshown unless they are great. */
void swarm_show_damage(swarm_game *game, weft_vec2 position, int damage)
{
    swarm_effects *effects = &game->effects;
    bool great = damage >= GREAT_DAMAGE;
    if (game->end_step || game->step < effects->number_step + (great ? 1 : 2))
        return;
    effects->number_step = game->step;
    weft_node label = effects->numbers[effects->next_number++ % NUMBERS];
    float size = (great ? 0.75f : 0.55f) / game->zoom;
    weft_vec2 rise = {weft_random_float(&effects->dice, -25, 25), -55};
    weft_label_printf(label, "%d", damage);
    weft_node_set_position(label, position);
    weft_node_set_scale(label, (weft_vec2){size, size});
    weft_node_set_color(label, great ? GOLD : INK);
    weft_node_set_opacity(label, 1);
    weft_node_run(label, weft_together(weft_ease(WEFT_EASE_OUT_CUBIC, weft_move_by(rise, 0.6f)),
                                       weft_ease(WEFT_EASE_IN_QUART, weft_fade_to(0, 0.6f))));
}

void swarm_quake(swarm_game *game, const char *sound, float strength)
{
    weft_camera_shake(weft_scene_camera(game->engine), strength, 0.2f + strength / 30);
    weft_sound_play(swarm_sound(game->engine, sound), 0.4f + strength / 40, 0);
}
