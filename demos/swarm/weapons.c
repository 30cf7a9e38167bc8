/* The hero's weapons. They fire by themselves, and their ranks come from upgrades. */
#include "game.h"

enum {
    SIGHT = 700,
    BLADE_ORBIT = 125,
    BLADE_RADIUS = 34
};

/* The right stick or the held mouse, or else the boss, or else the nearest enemy. */
static weft_vec2 aim(swarm_game *game)
{
    weft_engine engine = game->engine;
    weft_vec2 from = game->hero.position;
    weft_vec2 stick = weft_input_vector(engine, "right_stick_left", "right_stick_right",
                                        "right_stick_up", "right_stick_down");
    uint64_t nearest;
    if (weft_vec2_length(stick) > 0.3f)
        return weft_vec2_normalize(stick);
    if (weft_input_held(engine, "mouse_left"))
        return weft_vec2_normalize(weft_vec2_subtract(
            weft_input_pointer(engine, 0), (weft_vec2){SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f}));
    if (game->boss.health > 0 && within(game->boss.position, from, SIGHT))
        return towards(from, game->boss.position);
    if (weft_colliders_nearest(game->enemies.colliders, from, SIGHT, 0, &nearest))
        return towards(from, game->enemies.all[nearest].position);
    return game->hero.facing;
}

typedef struct volley {
    const char *frame;
    int count, damage, steps;
    float speed;
    weft_vec2 middle;
    float gap; /* degrees from one shot to the next */
} volley;

static void fire(swarm_game *game, volley fired)
{
    weft_frame frame = weft_sheet_frame(game->art, fired.frame);
    float muzzle = (float)(24 + 2 * game->hero.level);
    int lance = game->hero.ranks[LANCE];
    for (int i = 0; i < fired.count; i++) {
        float degrees = fired.gap * ((float)i - (float)(fired.count - 1) / 2);
        weft_vec2 way = weft_vec2_rotate(fired.middle, degrees);
        swarm_fire(&game->shots, frame,
                   (swarm_shot){.position = moved(game->hero.position, way, muzzle),
                                .velocity = weft_vec2_scale(way, fired.speed),
                                .damage = fired.damage + fired.damage * lance / 5,
                                .steps_left = fired.steps,
                                .hits_left = 2 + lance * 3 / 4});
    }
}

static void fire_fan(swarm_game *game, int rank)
{
    if (game->step % (13 - rank) != 0)
        return;
    fire(game, (volley){"bolt", 3 + 2 * rank, 12, 55, 850, aim(game), 6});
    weft_sound_play(game->effects.shot, 0.13f, 0);
}

static void fire_spiral(swarm_game *game, int rank)
{
    if (game->step % 3 != 0)
        return;
    int arms = 3 * rank;
    weft_vec2 first = heading(1.8f * (float)game->step);
    fire(game, (volley){"mote", arms, 9, 170, 360, first, 360 / (float)arms});
}

static void fire_nova(swarm_game *game, int rank)
{
    if (game->step % (120 - 15 * rank) != 0)
        return;
    int stars = 10 + 26 * rank;
    fire(game, (volley){"star", stars, 22, 160, 420, {1, 0}, 360 / (float)stars});
    swarm_shockwave(game, game->hero.position, MINT, 200);
}

static weft_vec2 blade_offset(int blade, int blades, float seconds)
{
    return weft_vec2_scale(heading(200 * seconds + 360 * (float)blade / (float)blades),
                           BLADE_ORBIT);
}

static void swing_blades(swarm_game *game, int rank)
{
    for (int i = 0; game->step % 3 == 0 && i < 2 * rank; i++) {
        weft_vec2 offset = blade_offset(i, 2 * rank, (float)game->step * STEP);
        swarm_blast(game, weft_vec2_add(game->hero.position, offset), BLADE_RADIUS, 16);
    }
}

void swarm_step_weapons(swarm_game *game)
{
    const int *ranks = game->hero.ranks;
    if (game->end_step)
        return;
    fire_fan(game, ranks[FAN]);
    if (ranks[SPIRAL])
        fire_spiral(game, ranks[SPIRAL]);
    if (ranks[NOVA])
        fire_nova(game, ranks[NOVA]);
    swing_blades(game, ranks[BLADES]);
}

void swarm_show_weapons(swarm_game *game, float ago)
{
    swarm_hero *hero = &game->hero;
    int blades = 2 * hero->ranks[BLADES];
    for (int i = 0; i < blades; i++) {
        if (!hero->blades[i].id) {
            hero->blades[i] =
                weft_sprite_create(hero->node, &(weft_sprite_desc){.frame_name = "blade"});
            weft_node_run(hero->blades[i], weft_repeat(WEFT_FOREVER, weft_rotate_by(360, 0.4f)));
        }
        weft_node_set_position(hero->blades[i],
                               blade_offset(i, blades, (float)game->step * STEP - ago));
    }
}
