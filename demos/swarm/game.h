/* One run of Swarm. Each part has a step, which plays 1/60 s and touches only this state, and a
 * show, which puts its nodes where things were `ago` seconds before the last step's end. */
#ifndef SWARM_GAME_H
#define SWARM_GAME_H

#include "screens.h"
#include "vectors.h"

#define STEP (1.0f / SECOND)
#define FAR_ZOOM 0.6f /* the view widens to this as the swarm grows */

enum {
    SECOND = 60, /* steps */
    BOSS_STEP = 135 * SECOND,
    DASH_PERIOD = 80,
    ARENA_RADIUS = 2600,
    MAX_ENEMIES = 20000,
    MAX_SHOTS = 2048,
    MAX_PEARLS = 400,
    MAX_RANK = 4,
    MAX_BLADES = 2 * MAX_RANK,
    SWIM_FRAMES = 4,
    NUMBERS = 64
};

typedef enum swarm_upgrade {
    FAN,
    LANCE,
    SPIRAL,
    NOVA,
    BLADES,
    HEART,
    UPGRADES
} swarm_upgrade;

typedef struct swarm_hero {
    weft_node node, body, blades[MAX_BLADES];
    weft_vec2 position, velocity, facing;
    int health, max_health;
    int safe_until, dash_until, next_dash; /* steps */
    int level, pearls, ranks[UPGRADES];
} swarm_hero;

typedef enum swarm_species {
    MITE,
    JELLY,
    DART,
    CRAB,
    SPECIES
} swarm_species;

typedef struct swarm_enemy {
    weft_node node;
    weft_vec2 position, velocity, facing;
    float radius, speed;
    int health, flash_step;
    swarm_species species;
    uint8_t stroke; /* counts the frames of its swimming */
} swarm_enemy;

typedef struct swarm_enemies {
    weft_node layer;
    weft_frame swimming[SPECIES][SWIM_FRAMES], struck[SPECIES];
    weft_colliders colliders; /* their ids are indices into `all` */
    int count;
    swarm_enemy all[MAX_ENEMIES];
} swarm_enemies;

typedef struct swarm_shot {
    weft_node node;
    weft_vec2 position, velocity;
    int damage;
    int steps_left, hits_left;
    weft_node last_hit;
} swarm_shot;

typedef struct swarm_shots {
    weft_node layer;
    weft_blend blend;
    int count;
    swarm_shot all[MAX_SHOTS];
} swarm_shots;

typedef struct swarm_pearl {
    weft_node node;
    weft_vec2 position, velocity;
    int steps_left;
} swarm_pearl;

typedef struct swarm_pearls {
    weft_node layer;
    weft_frame frame;
    int count;
    swarm_pearl all[MAX_PEARLS];
} swarm_pearls;

typedef struct swarm_boss {
    weft_node layer, node;
    weft_vec2 position, velocity;
    int health, max_health; /* both 0 until it comes */
} swarm_boss;

typedef struct swarm_effects {
    weft_node layer, sparks, flashes, numbers[NUMBERS];
    weft_sound pop, shot, pearl;
    weft_random dice; /* apart from the game's, so that a change of looks keeps recordings good */
    int next_number, number_step, pop_step;
} swarm_effects;

typedef struct swarm_hud {
    weft_node node, health, dash, growth, level, clock, score, census, boss, boss_health;
    weft_node icons[UPGRADES];
} swarm_hud;

typedef struct swarm_game {
    weft_engine engine;
    weft_sheet art;
    weft_voice music;
    weft_random dice;
    int held; /* the size of the swarm in an endless run; else 0 */
    int step, score, kills;
    int end_step; /* 0 until the run is decided */
    swarm_result result;
    float zoom;

    swarm_hero hero;
    swarm_enemies enemies;
    swarm_shots shots, orbs; /* the hero's, and the enemies' */
    swarm_pearls pearls;
    swarm_boss boss;
    swarm_effects effects;
    swarm_hud hud;
} swarm_game;

/* hero.c */
void swarm_add_hero(swarm_game *game, weft_node world);
void swarm_step_hero(swarm_game *game);
void swarm_show_hero(swarm_game *game, float ago);
void swarm_hurt_hero(swarm_game *game, int damage);

/* weapons.c */
void swarm_step_weapons(swarm_game *game);
void swarm_show_weapons(swarm_game *game, float ago);

/* upgrades.c */
const char *swarm_upgrade_icon(swarm_upgrade upgrade);
int swarm_pearls_needed(const swarm_hero *hero);
void swarm_grant(swarm_game *game, swarm_upgrade upgrade);
void swarm_offer_upgrades(swarm_game *game);

/* shots.c */
void swarm_fire(swarm_shots *shots, weft_frame frame, swarm_shot shot);
void swarm_spit(swarm_game *game, weft_vec2 position, weft_vec2 velocity);
void swarm_step_shots(swarm_game *game);
void swarm_show_shots(const swarm_shots *shots, float ago);

/* enemies.c and waves.c */
void swarm_add_enemies(swarm_game *game, weft_node world);
void swarm_spawn(swarm_game *game, swarm_species species, weft_vec2 position);
void swarm_step_enemies(swarm_game *game);
void swarm_show_enemies(const swarm_enemies *enemies, float ago);
void swarm_hit_enemy(swarm_game *game, swarm_enemy *enemy, int damage, weft_vec2 push);
void swarm_blast(swarm_game *game, weft_vec2 center, float radius, int damage);
void swarm_bury_enemies(swarm_game *game);
void swarm_step_waves(swarm_game *game);

/* pearls.c */
void swarm_drop_pearl(swarm_game *game, weft_vec2 position);
void swarm_step_pearls(swarm_game *game);
void swarm_show_pearls(const swarm_pearls *pearls, float ago);

/* boss.c */
void swarm_step_boss(swarm_game *game);
void swarm_show_boss(swarm_game *game, float ago);
bool swarm_hit_boss(swarm_game *game, weft_vec2 point, int damage); /* false if it is a miss */

/* effects.c */
void swarm_add_effects(swarm_game *game, weft_node world);
void swarm_burst(swarm_game *game, weft_vec2 position, weft_color color, int sparks);
void swarm_shockwave(swarm_game *game, weft_vec2 position, weft_color color, float radius);
void swarm_show_damage(swarm_game *game, weft_vec2 position, int damage);
void swarm_quake(swarm_game *game, const char *sound, float strength);

/* hud.c */
void swarm_add_hud(swarm_game *game, weft_node scene);
void swarm_show_hud(swarm_game *game);
void swarm_announce(swarm_game *game, const char *text, weft_color color);

#endif
