/* How the hero looks. This runs once a frame, and has no effect on play. */
#include "level.h"

#include <math.h>
#include <string.h>

static const char *choose_animation(const wick_level *level)
{
    const wick_hero *hero = &level->hero;
    if (hero->stun > 0)
        return "hero_hurt";
    if (!hero->grounded)
        return hero->velocity.y < 0 ? "hero_jump" : "hero_fall";
    if (level->over)
        return "hero_cheer";
    return fabsf(hero->velocity.x) > 10 ? "hero_run" : "hero_idle";
}

static void show(weft_node node, float seconds, void *user_data)
{
    (void)seconds;
    wick_level *level = user_data;
    wick_hero *hero = &level->hero;

    /* Between the last two fixed steps, so that it is smooth at any frame rate. */
    float fraction = level->over ? 1 : weft_director_fixed_fraction(level->game->engine);
    weft_node_set_position(node, weft_vec2_lerp(hero->last_feet, hero->feet, fraction));
    if (hero->velocity.x != 0 && hero->stun == 0)
        weft_node_set_scale(node, (weft_vec2){hero->velocity.x < 0 ? -1 : 1, 1});

    bool blink = !level->over && (int)(hero->shield * 14) % 2;
    weft_node_set_opacity(hero->sprite, blink ? 0.35f : 1);

    const char *animation = choose_animation(level);
    if (strcmp(animation, hero->animation) != 0) {
        hero->animation = animation;
        wick_animate(level->game, hero->sprite, animation);
    }
}

static void kick_up_dust(weft_node node, void *context)
{
    (void)node;
    const wick_level *level = context;
    if (strcmp(level->hero.animation, "hero_run") == 0)
        wick_raise_dust(level, level->hero.feet, 1);
}

void wick_dress_hero(wick_level *level)
{
    wick_hero *hero = &level->hero;
    hero->animation = "hero_idle";
    hero->sprite = wick_add_sprite(level->game, hero->node, hero->animation, (weft_vec2){0, 0});

    /* The tip of the tail is a flame. */
    weft_vec2 tail = {-11, -9};
    wick_add_glow(hero->sprite, tail, 20, (weft_color){255, 150, 60, 110});
    weft_particles_create(hero->sprite, &(weft_particles_desc){.frame_name = "mote",
                                                               .seed = 4,
                                                               .position = tail,
                                                               .area = {2, 2},
                                                               .rate = 14,
                                                               .life = {0.5f, 0.2f},
                                                               .size = {2, 0},
                                                               .end_size = {1, 0},
                                                               .color = GOLD,
                                                               .end_color = {242, 80, 60, 120},
                                                               .angle = {270, 25},
                                                               .speed = {22, 8}});
    weft_node_set_update(hero->node, show);
    weft_node_every(hero->node, 0.15f, kick_up_dust, level);
}

void wick_squash_hero(const wick_level *level, weft_vec2 scale)
{
    weft_node sprite = level->hero.sprite;
    weft_node_cancel_runs(sprite);
    weft_node_set_scale(sprite, scale);
    weft_node_run(sprite, weft_ease(WEFT_EASE_OUT_QUAD, weft_scale_to((weft_vec2){1, 1}, 0.18f)));
}
