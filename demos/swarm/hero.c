/* The hero: swimming, dashing and getting hurt. */
#include "game.h"

enum {
    RADIUS = 16,
    HEALTH = 100,
    BITE = 12,
    SPEED = 235, /* units a second */
    SPEED_PER_HEART = 14,
    DASH_SPEED = 950,
    DASH_STEPS = 13,
    MERCY_STEPS = 45
};

void swarm_add_hero(swarm_game *game, weft_node world)
{
    swarm_hero *hero = &game->hero;
    *hero = (swarm_hero){.facing = {0, -1}, .health = HEALTH, .max_health = HEALTH, .level = 1};
    hero->node = weft_node_create(world, &(weft_node_desc){.name = "hero"});
    weft_sprite_create(hero->node, &(weft_sprite_desc){.frame_name = "glow",
                                                       .size = {420, 420},
                                                       .color = {30, 110, 220, 110},
                                                       .blend = WEFT_BLEND_ADD});
    weft_trail_create(hero->node, &(weft_trail_desc){.width = 22,
                                                     .life = 0.45f,
                                                     .spacing = 8,
                                                     .color = {60, 200, 255, 130},
                                                     .blend = WEFT_BLEND_ADD});
    hero->body = weft_sprite_create(hero->node,
                                    &(weft_sprite_desc){.sheet = game->art, .animation = "hero"});
    weft_camera_follow(weft_scene_camera(game->engine),
                       &(weft_follow_desc){.node = hero->node, .lag = 0.15f});
}

static void start_dash(swarm_game *game)
{
    swarm_hero *hero = &game->hero;
    hero->dash_until = game->step + DASH_STEPS;
    hero->next_dash = game->step + DASH_PERIOD;
    swarm_shockwave(game, hero->position, CYAN, 110);
    weft_sound_play(swarm_sound(game->engine, "swarm/dash.ogg"), 0.6f, 0);
}

static void swim(swarm_game *game)
{
    swarm_hero *hero = &game->hero;
    weft_vec2 wish = weft_input_vector(game->engine, "left", "right", "up", "down");
    if (weft_vec2_length(wish) > 0)
        hero->facing = weft_vec2_normalize(wish);
    if (weft_input_pressed(game->engine, "dash") && game->step >= hero->next_dash)
        start_dash(game);
    float speed = (float)(SPEED + SPEED_PER_HEART * hero->ranks[HEART]);
    hero->velocity = game->step < hero->dash_until
                         ? weft_vec2_scale(hero->facing, DASH_SPEED)
                         : weft_vec2_lerp(hero->velocity, weft_vec2_scale(wish, speed), 0.2f);
    hero->position = moved(hero->position, hero->velocity, STEP);
    if (weft_vec2_length(hero->position) > ARENA_RADIUS)
        hero->position = weft_vec2_scale(weft_vec2_normalize(hero->position), ARENA_RADIUS);
}

void swarm_step_hero(swarm_game *game)
{
    swarm_hero *hero = &game->hero;
    if (hero->health <= 0)
        return;
    swim(game);
    uint64_t biter;
    if (game->step < hero->dash_until)
        swarm_blast(game, hero->position, 60, 20);
    else if (weft_colliders_overlapping(game->enemies.colliders,
                                        weft_hitbox_circle(hero->position, RADIUS), 0, &biter, 1))
        swarm_hurt_hero(game, BITE);
}

/* A hurt also throws the swarm back, so that one mistake is not the end. */
void swarm_hurt_hero(swarm_game *game, int damage)
{
    swarm_hero *hero = &game->hero;
    if (game->step < hero->safe_until || game->step < hero->dash_until || game->end_step)
        return;
    hero->safe_until = game->step + MERCY_STEPS;
    hero->health -= game->held ? 0 : damage;
    swarm_blast(game, hero->position, 130, 15);
    swarm_shockwave(game, hero->position, (weft_color){255, 70, 70, 255}, 150);
    swarm_quake(game, "swarm/hurt.ogg", 10);
    if (hero->health > 0)
        return;
    hero->velocity = (weft_vec2){0, 0};
    weft_node_set_visible(hero->node, false);
    swarm_burst(game, hero->position, CYAN, 150);
    swarm_shockwave(game, hero->position, CYAN, 420);
    swarm_quake(game, "swarm/boom.ogg", 24);
}

void swarm_show_hero(swarm_game *game, float ago)
{
    const swarm_hero *hero = &game->hero;
    float size = 0.8f + 0.03f * (float)hero->level;
    bool blinks = game->step < hero->safe_until && game->step % 8 < 4;
    weft_node_set_position(hero->node, moved(hero->position, hero->velocity, -ago));
    weft_node_set_rotation(hero->body, weft_vec2_angle(moved(hero->velocity, hero->facing, 20)));
    weft_node_set_scale(hero->body, (weft_vec2){size, size});
    weft_node_set_color(hero->body, blinks ? PINK : (weft_color){255, 255, 255, 255});
}
