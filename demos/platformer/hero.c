/* How the hero moves and gets hurt. It runs at a fixed step and uses plain arithmetic alone, so the
 * same presses give the same game on every machine. */
#include "level.h"

#include <math.h>

static const weft_vec2 SIZE = {10, 15};
static const float RUN_SPEED = 115, JUMP_SPEED = 300, FALL_SPEED = 330;
static const float GROUND_GRIP = 1100, AIR_GRIP = 750;
static const float RISE_GRAVITY = 800, FALL_GRAVITY = 1100, LET_GO_GRAVITY = 2400;
static const float COYOTE_TIME = 0.09f, BUFFER_TIME = 0.12f, STUN_TIME = 0.3f, SHIELD_TIME = 1.5f;

static float approach(float value, float target, float step)
{
    return value < target ? fminf(value + step, target) : fmaxf(value - step, target);
}

static weft_rect box_at(weft_vec2 feet, weft_vec2 size)
{
    return (weft_rect){feet.x - size.x / 2, feet.y - size.y, size.x, size.y};
}

static void jump(wick_level *level)
{
    wick_hero *hero = &level->hero;
    hero->velocity.y = -JUMP_SPEED;
    hero->jumping = true;
    hero->coyote = hero->buffer = 0;
    wick_play(level->game, SOUND_JUMP);
    wick_raise_dust(level, hero->feet, 4);
    wick_squash_hero(level, (weft_vec2){0.75f, 1.25f});
}

static void steer(wick_level *level, float seconds)
{
    wick_hero *hero = &level->hero;
    weft_engine engine = level->game->engine;
    float run = level->over ? 0 : weft_input_axis(engine, "run_left", "run_right");
    float grip = hero->grounded ? GROUND_GRIP : AIR_GRIP;
    hero->velocity.x = approach(hero->velocity.x, run * RUN_SPEED, grip * seconds);

    if (hero->grounded)
        hero->coyote = COYOTE_TIME;
    if (!level->over && weft_input_pressed(engine, "jump"))
        hero->buffer = BUFFER_TIME;
    if (hero->coyote > 0 && hero->buffer > 0)
        jump(level);
}

static void fall(wick_level *level, float seconds)
{
    wick_hero *hero = &level->hero;
    float gravity = RISE_GRAVITY;
    if (hero->velocity.y >= 0)
        gravity = FALL_GRAVITY;
    else if (hero->jumping && !weft_input_held(level->game->engine, "jump"))
        gravity = LET_GO_GRAVITY;
    hero->velocity.y = approach(hero->velocity.y, FALL_SPEED, gravity * seconds);
}

static void move(wick_level *level, float seconds)
{
    wick_hero *hero = &level->hero;
    unsigned options = weft_input_held(level->game->engine, "drop") ? WEFT_MOVE_DROP_THROUGH : 0;
    weft_vec2 motion = weft_vec2_scale(hero->velocity, seconds);
    weft_tile_move moved =
        weft_tilemap_move_box(level->ground, box_at(hero->feet, SIZE), motion, options);

    float right = weft_tilemap_details(level->ground)->size.x - SIZE.x;
    hero->feet =
        (weft_vec2){fminf(fmaxf(moved.box.x, 0), right) + SIZE.x / 2, moved.box.y + SIZE.y};
    if (moved.floor && hero->velocity.y > FALL_SPEED / 2) {
        wick_raise_dust(level, hero->feet, 6);
        wick_squash_hero(level, (weft_vec2){1.3f, 0.7f});
    }
    if (moved.left || moved.right)
        hero->velocity.x = 0;
    if (moved.floor || moved.ceiling)
        hero->velocity.y = 0;
    hero->grounded = moved.floor;
}

static void lose_heart(wick_level *level)
{
    wick_hero *hero = &level->hero;
    hero->stun = STUN_TIME;
    hero->shield = SHIELD_TIME;
    wick_play(level->game, SOUND_HURT);
    wick_throw_sparks(level, hero->feet, 12, (weft_color){242, 80, 106, 255});
    weft_camera_shake(weft_scene_camera(level->game->engine), 3, 0.3f);
    if (--hero->hearts > 0)
        return;

    /* Tumbles off the screen, through whatever is in the way. */
    weft_node_set_fixed_update(hero->node, NULL);
    weft_node_run(hero->sprite, weft_jump_by((weft_vec2){0, SCREEN_HEIGHT}, 150, 1.2f));
    wick_lose_level(level);
}

static void meet_hazards(wick_level *level)
{
    wick_hero *hero = &level->hero;
    weft_cell cell =
        weft_tilemap_to_cell(level->ground, (weft_vec2){hero->feet.x, hero->feet.y - 9});
    weft_tile tile = weft_tilemap_tile(level->ground, cell);
    if (tile &&
        weft_property_bool(weft_tilemap_tile_properties(level->ground, tile), "hurts", false))
        wick_hurt_hero(level, weft_tilemap_cell_center(level->ground, cell).x);

    if (!level->over && hero->feet.y > weft_tilemap_details(level->ground)->size.y + SIZE.y) {
        lose_heart(level);
        if (!level->over) {
            hero->feet = hero->last_feet = hero->checkpoint;
            hero->velocity = (weft_vec2){0, 0};
        }
    }
}

static void step(weft_node node, float seconds, void *user_data)
{
    (void)node;
    wick_level *level = user_data;
    wick_hero *hero = &level->hero;
    hero->last_feet = hero->feet;
    hero->coyote = approach(hero->coyote, 0, seconds);
    hero->buffer = approach(hero->buffer, 0, seconds);
    hero->stun = approach(hero->stun, 0, seconds);
    hero->shield = approach(hero->shield, 0, seconds);

    if (hero->stun == 0)
        steer(level, seconds);
    fall(level, seconds);
    move(level, seconds);
    meet_hazards(level);
}

void wick_add_hero(wick_level *level, weft_vec2 feet)
{
    weft_node node = weft_node_create(
        level->things, &(weft_node_desc){.name = "hero", .position = feet, .user_data = level});
    level->hero = (wick_hero){.node = node,
                              .feet = feet,
                              .last_feet = feet,
                              .checkpoint = feet,
                              .hearts = MAX_HEARTS,
                              .grounded = true};
    weft_node_set_z(node, 1);
    weft_node_set_fixed_update(node, step);
    wick_dress_hero(level);

    weft_camera_follow(weft_scene_camera(level->game->engine),
                       &(weft_follow_desc){
                           .node = node, .offset = {36, -16}, .dead_zone = {20, 56}, .lag = 0.14f});
}

bool wick_hero_touches(const wick_level *level, weft_node thing, weft_vec2 size)
{
    return !level->over &&
           weft_hitbox_overlaps(weft_hitbox_rect(box_at(level->hero.feet, SIZE)),
                                weft_hitbox_rect(box_at(weft_node_position(thing), size)));
}

void wick_bounce_hero(wick_level *level, float speed)
{
    wick_hero *hero = &level->hero;
    hero->velocity.y = -speed;
    hero->grounded = hero->jumping = false;
    hero->coyote = 0;
    wick_squash_hero(level, (weft_vec2){0.75f, 1.25f});
}

void wick_hurt_hero(wick_level *level, float from_x)
{
    wick_hero *hero = &level->hero;
    if (hero->shield > 0 || level->over)
        return;
    hero->velocity.x = hero->feet.x < from_x ? -70 : 70;
    wick_bounce_hero(level, 170);
    lose_heart(level);
}
