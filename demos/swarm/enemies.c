/* The swarm: each enemy is an ordinary sprite that chases the hero, and keeps clear of the rest. */
#include "game.h"

#include <stdio.h>

enum {
    THINKING_STEPS = 8, /* an enemy steers once in so many, and coasts between */
    NEIGHBOURS = 10,
    ELBOW_ROOM = 12,
    BOSS_CLEARING = 340,
    FLASH_STEPS = 2,
    FLASH_PERIOD = 20,
    SPIT_RANGE = 640,
    SPIT_ODDS = 28, /* a crab spits in one of so many thoughts */
    BLAST_VICTIMS = 256
};

static const struct species {
    const char *name;
    float radius, speed;
    weft_vec2 course; /* a unit vector; (1, 0) is straight at the hero */
    float lightness;  /* how far a hit throws it */
    int health, score;
    float pearls; /* that it drops, on average */
    weft_color blood;
} table[SPECIES] = {
    [MITE] = {"mite", 11, 112, {0.88f, -0.48f}, 1, 10, 1, 0.4f, {255, 70, 170, 255}},
    [JELLY] = {"jelly", 18, 84, {0.98f, 0.2f}, 0.5f, 28, 3, 0.8f, {140, 120, 255, 255}},
    [DART] = {"dart", 12, 205, {0.97f, -0.24f}, 0.5f, 14, 4, 0.6f, {255, 140, 50, 255}},
    [CRAB] = {"crab", 38, 80, {1, 0}, 0.05f, 260, 40, 6, {255, 70, 80, 255}},
};

void swarm_add_enemies(swarm_game *game, weft_node world)
{
    swarm_enemies *enemies = &game->enemies;
    enemies->layer = weft_node_create(world, &(weft_node_desc){.name = "enemies"});
    enemies->colliders = weft_colliders_create(game->engine);
    for (int species = 0; species < SPECIES; species++) {
        char name[32];
        for (int i = 0; i < SWIM_FRAMES; i++) {
            (void)snprintf(name, sizeof name, "%s_%d", table[species].name, i);
            enemies->swimming[species][i] = weft_sheet_frame(game->art, name);
        }
        (void)snprintf(name, sizeof name, "%s_hit", table[species].name);
        enemies->struck[species] = weft_sheet_frame(game->art, name);
    }
}

/* Those that come later are tougher and faster, and the brighter ones lead their shoal. */
void swarm_spawn(swarm_game *game, swarm_species species, weft_vec2 position)
{
    swarm_enemies *enemies = &game->enemies;
    if (enemies->count == MAX_ENEMIES)
        return;
    float late = game->held || game->step > BOSS_STEP ? 1 : (float)game->step / BOSS_STEP;
    float vigour = weft_random_float(&game->dice, 0, 1);
    uint8_t shade = (uint8_t)(150 + 105 * vigour);
    weft_sprite_desc sprite = {.frame = enemies->swimming[species][0],
                               .color = {shade, shade, 255, 255}};
    enemies->all[enemies->count++] =
        (swarm_enemy){.node = weft_sprite_create(enemies->layer, &sprite),
                      .position = position,
                      .radius = table[species].radius,
                      .speed = table[species].speed * (0.85f + 0.3f * vigour + 0.4f * late),
                      .health = (int)((float)table[species].health * (1 + 1.8f * late)),
                      .species = species,
                      .stroke = (uint8_t)weft_random_int(&game->dice, 0, SWIM_FRAMES - 1)};
}

/* Neighbours push it away, and those ahead also hold it back. Without that, the weight of the
 * thousands behind would crush the front into a line. */
static weft_vec2 wanted_velocity(const swarm_enemies *enemies, const swarm_enemy *enemy,
                                 weft_vec2 way)
{
    uint64_t ids[NEIGHBOURS];
    float reach = enemy->radius + ELBOW_ROOM, drive = 1;
    size_t count = weft_colliders_overlapping(
        enemies->colliders, weft_hitbox_circle(enemy->position, reach), 0, ids, NEIGHBOURS);
    weft_vec2 push = {0, 0};
    float softness = 1 / (reach * enemy->radius);
    for (size_t i = 0; i < count; i++) {
        const swarm_enemy *other = &enemies->all[ids[i]];
        weft_vec2 apart = weft_vec2_subtract(enemy->position, other->position);
        float distance = weft_vec2_length(apart) + 0.01f; /* so it finds itself to no effect */
        float force = (reach + other->radius - distance) / distance * other->radius * softness;
        float ahead = -weft_vec2_dot(apart, way);
        push = moved(push, apart, force);
        drive -= 0.8f * force * (ahead + fabsf(ahead));
    }
    return moved(weft_vec2_scale(way, drive > 0 ? enemy->speed * drive : 0), push, 110);
}

/* It ignores the smallest turns, which would only look like trembling. */
static void animate(swarm_game *game, swarm_enemy *enemy, weft_vec2 facing)
{
    if (weft_vec2_dot(facing, enemy->facing) < 0.995f) {
        enemy->facing = facing;
        weft_node_set_rotation(enemy->node, weft_vec2_angle(facing));
    }
    if (game->step >= enemy->flash_step + FLASH_STEPS) {
        int frame = ++enemy->stroke % SWIM_FRAMES;
        weft_sprite_set_frame(enemy->node, game->enemies.swimming[enemy->species][frame]);
    }
}

static void think(swarm_game *game, swarm_enemy *enemy)
{
    weft_vec2 inwards = towards(enemy->position, game->hero.position);
    weft_vec2 way = turned(inwards, table[enemy->species].course);
    if (game->boss.health > 0 && within(enemy->position, game->boss.position, BOSS_CLEARING))
        way = weft_vec2_scale(towards(game->boss.position, enemy->position), 2);
    enemy->velocity =
        weft_vec2_lerp(enemy->velocity, wanted_velocity(&game->enemies, enemy, way), 0.55f);
    animate(game, enemy, weft_vec2_normalize(moved(enemy->velocity, way, 130)));
    if (enemy->species == CRAB && within(enemy->position, game->hero.position, SPIT_RANGE) &&
        weft_random_int(&game->dice, 1, SPIT_ODDS) == 1)
        swarm_spit(game, moved(enemy->position, inwards, enemy->radius),
                   weft_vec2_scale(inwards, 210));
}

void swarm_step_enemies(swarm_game *game)
{
    swarm_enemies *enemies = &game->enemies;
    weft_colliders_clear(enemies->colliders);
    for (int i = 0; i < enemies->count; i++) {
        swarm_enemy *enemy = &enemies->all[i];
        enemy->position = moved(enemy->position, enemy->velocity, STEP);
        weft_colliders_add(enemies->colliders, weft_hitbox_circle(enemy->position, enemy->radius),
                           (uint64_t)i, 0);
    }
    for (int i = game->step % THINKING_STEPS; i < enemies->count; i += THINKING_STEPS)
        think(game, &enemies->all[i]);
}

void swarm_show_enemies(const swarm_enemies *enemies, float ago)
{
    for (const swarm_enemy *enemy = enemies->all; enemy < enemies->all + enemies->count; enemy++)
        weft_node_set_position(enemy->node, moved(enemy->position, enemy->velocity, -ago));
}

void swarm_hit_enemy(swarm_game *game, swarm_enemy *enemy, int damage, weft_vec2 push)
{
    damage = weft_random_int(&game->dice, damage * 3 / 4, damage * 5 / 4);
    if (weft_random_int(&game->dice, 1, 16) == 1)
        damage *= 3;
    enemy->health -= damage;
    enemy->velocity = moved(enemy->velocity, push, table[enemy->species].lightness);
    swarm_show_damage(game, enemy->position, damage);
    if (game->step >= enemy->flash_step + FLASH_PERIOD) {
        enemy->flash_step = game->step;
        weft_sprite_set_frame(enemy->node, game->enemies.struck[enemy->species]);
    }
}

void swarm_blast(swarm_game *game, weft_vec2 center, float radius, int damage)
{
    uint64_t ids[BLAST_VICTIMS];
    size_t count = weft_colliders_overlapping(
        game->enemies.colliders, weft_hitbox_circle(center, radius), 0, ids, BLAST_VICTIMS);
    for (size_t i = 0; i < count; i++) {
        swarm_enemy *enemy = &game->enemies.all[ids[i]];
        swarm_hit_enemy(game, enemy, damage,
                        weft_vec2_scale(towards(center, enemy->position), 260));
    }
}

static void die(swarm_game *game, const swarm_enemy *enemy)
{
    const struct species *species = &table[enemy->species];
    if (!game->end_step) {
        game->score += species->score;
        game->kills++;
    }
    for (int n = (int)(species->pearls + weft_random_float(&game->dice, 0, 1)); n > 0; n--)
        swarm_drop_pearl(game, enemy->position);
    swarm_burst(game, enemy->position, species->blood, enemy->species == CRAB ? 30 : 4);
    if (enemy->species == CRAB)
        swarm_shockwave(game, enemy->position, species->blood, 100);
    weft_node_destroy(enemy->node);
}

/* Last in a step, as it moves the indices that the colliders hold. */
void swarm_bury_enemies(swarm_game *game)
{
    swarm_enemies *enemies = &game->enemies;
    for (int i = enemies->count - 1; i >= 0; i--) {
        if (enemies->all[i].health <= 0) {
            die(game, &enemies->all[i]);
            enemies->all[i] = enemies->all[--enemies->count];
        }
    }
}
