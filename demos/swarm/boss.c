/* The kraken: a skeleton that stalks the hero and spits orbs. Its animations follow the play, and
 * never decide it. */
#include "game.h"

enum {
    HEALTH = 42000,
    RADIUS = 125,
    STALKING_DISTANCE = 430,
    SPEED = 215,
    ATTACK_STEPS = 3 * SECOND,
    WIND_UP_STEPS = 40, /* as in the animation "spit" */

    CRUSH_DAMAGE = 20
};

static void arrive(swarm_game *game)
{
    swarm_boss *boss = &game->boss;
    boss->health = boss->max_health = HEALTH;
    boss->position = weft_vec2_add(game->hero.position, (weft_vec2){0, -1100});
    boss->node =
        weft_skeleton_create(boss->layer, &(weft_skeleton_desc){.name = "kraken",
                                                                .file = "swarm/kraken.json",
                                                                .atlas = "swarm/art.atlas",
                                                                .animation = "swim"});
    game->music = swarm_start_music(game->engine, "swarm/kraken.ogg");
    swarm_announce(game, "THE KRAKEN RISES", PINK);
    swarm_quake(game, "swarm/roar.ogg", 22);
}

static void spit_ring(swarm_game *game, int count, float first_angle, float speed)
{
    for (int i = 0; i < count; i++) {
        weft_vec2 way = heading(first_angle + 360 * (float)i / (float)count);
        swarm_spit(game, moved(game->boss.position, way, 100), weft_vec2_scale(way, speed));
    }
}

/* Rings, and once it is wounded a spiral between them. */
static void attack(swarm_game *game)
{
    swarm_boss *boss = &game->boss;
    int beat = (game->step - BOSS_STEP + ATTACK_STEPS / 4) % ATTACK_STEPS;
    if (beat == 0) {
        weft_skeleton_play(boss->node,
                           &(weft_skeleton_play_desc){.animation = "spit", .fade = 0.2f});
        weft_skeleton_play(boss->node,
                           &(weft_skeleton_play_desc){
                               .animation = "swim", .loop = true, .queue = true, .fade = 0.4f});
    } else if (beat == WIND_UP_STEPS) {
        spit_ring(game, 28, 0, 250);
        spit_ring(game, 28, 180.0f / 28, 190);
        swarm_shockwave(game, boss->position, GOLD, 380);
        swarm_quake(game, "swarm/boom.ogg", 7);
    } else if (boss->health < boss->max_health / 2 && beat > SECOND && beat % 8 == 0) {
        spit_ring(game, 5, 360 * (float)game->step / 420, 220);
    }
}

/* It likes to hang above the hero, a little to one side and then the other. */
static void stalk(swarm_game *game)
{
    swarm_boss *boss = &game->boss;
    weft_vec2 side =
        weft_vec2_normalize((weft_vec2){3 * heading(0.4f * (float)game->step).y, -0.7f});
    weft_vec2 gap =
        weft_vec2_subtract(moved(game->hero.position, side, STALKING_DISTANCE), boss->position);
    float distance = weft_vec2_length(gap);
    float speed = distance > 500 ? 2 * SPEED : distance > SPEED ? SPEED : distance;
    boss->velocity =
        weft_vec2_lerp(boss->velocity, weft_vec2_scale(weft_vec2_normalize(gap), speed), 0.04f);
    boss->position = moved(boss->position, boss->velocity, STEP);
    if (within(boss->position, game->hero.position, RADIUS))
        swarm_hurt_hero(game, CRUSH_DAMAGE);
}

void swarm_step_boss(swarm_game *game)
{
    if (game->step == BOSS_STEP && !game->held && !game->end_step)
        arrive(game);
    if (game->boss.health > 0) {
        stalk(game);
        attack(game);
    }
}

static void die(swarm_game *game)
{
    swarm_boss *boss = &game->boss;
    boss->velocity = (weft_vec2){0, 0};
    weft_skeleton_play(boss->node, &(weft_skeleton_play_desc){.animation = "die", .fade = 0.2f});
    swarm_burst(game, boss->position, GOLD, 300);
    swarm_shockwave(game, boss->position, PINK, 900);
    swarm_quake(game, "swarm/roar.ogg", 30);
}

bool swarm_hit_boss(swarm_game *game, weft_vec2 point, int damage)
{
    swarm_boss *boss = &game->boss;
    if (boss->health <= 0 || !within(point, boss->position, RADIUS))
        return false;
    boss->health -= damage;
    swarm_burst(game, point, GOLD, 1);
    swarm_show_damage(game, point, damage);
    if (boss->health <= 0)
        die(game);
    return true;
}

void swarm_show_boss(swarm_game *game, float ago)
{
    const swarm_boss *boss = &game->boss;
    if (!boss->node.id)
        return;
    weft_vec2 position = moved(boss->position, boss->velocity, -ago);
    weft_vec2 gaze = towards(position, game->hero.position);
    weft_node_set_position(boss->node, position);
    weft_node_set_rotation(boss->node, boss->velocity.x / 16);
    weft_skeleton_set_bone(boss->node, "pupil", WEFT_BONE_POSITION,
                           (weft_bone_pose){.position = {30 * gaze.x, 6 * gaze.y}});
}
