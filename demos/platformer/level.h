/* A level in play. It is the user data of the nodes in it, and whatever stands in it has its origin
 * between its feet. Lengths are in the map's pixels, and times in seconds. */
#ifndef WICK_LEVEL_H
#define WICK_LEVEL_H

#include "game.h"

enum {
    MAX_HEARTS = 3
};

typedef struct wick_hero {
    weft_node node, sprite;
    const char *animation;
    weft_vec2 feet, last_feet; /* after this fixed step, and after the one before */
    weft_vec2 velocity;
    weft_vec2 checkpoint;
    int hearts;
    bool grounded;
    bool jumping; /* rising by a jump, which letting go cuts short */

    /* These count down. */
    float coyote; /* may still jump, having left the ground */
    float buffer; /* will jump on landing */
    float stun;   /* has no control */
    float shield; /* cannot be hurt */
} wick_hero;

typedef struct wick_level {
    wick_game *game;
    weft_node node;
    weft_node ground, things; /* the map's layers */
    weft_node dust, sparks;   /* one emitter each serves the whole level */
    wick_hero hero;
    bool over; /* won or lost, and about to give way to the next screen */
} wick_level;

/* level.c */
void wick_win_level(wick_level *level);
void wick_lose_level(wick_level *level);

/* hero.c */
void wick_add_hero(wick_level *level, weft_vec2 feet);
bool wick_hero_touches(const wick_level *level, weft_node thing, weft_vec2 size);
void wick_bounce_hero(wick_level *level, float speed);
void wick_hurt_hero(wick_level *level, float from_x);

/* hero_look.c */
void wick_dress_hero(wick_level *level);
void wick_squash_hero(const wick_level *level, weft_vec2 scale);

/* enemies.c, pickups.c and fixtures.c: each makes what one class of object in a map stands for. */
void wick_add_beetle(wick_level *level, const weft_map_object *object);
void wick_add_burr(wick_level *level, const weft_map_object *object);
void wick_add_bat(wick_level *level, const weft_map_object *object);
void wick_add_coin(wick_level *level, const weft_map_object *object);
void wick_add_gem(wick_level *level, const weft_map_object *object);
void wick_add_heart(wick_level *level, const weft_map_object *object);
void wick_add_spring(wick_level *level, const weft_map_object *object);
void wick_add_lantern(wick_level *level, const weft_map_object *object);
void wick_add_beacon(wick_level *level, const weft_map_object *object);

/* level.c: an animated sprite at the object, whose `step` is called at every fixed step. */
weft_node wick_add_thing(wick_level *level, const weft_map_object *object, const char *animation,
                         weft_update_fn step);

/* effects.c */
void wick_add_emitters(wick_level *level);
void wick_raise_dust(const wick_level *level, weft_vec2 position, int count);
void wick_throw_sparks(const wick_level *level, weft_vec2 position, int count, weft_color color);
/* Adds to the score, and shows the number rising from `position`. */
void wick_award(wick_level *level, int points, weft_vec2 position);
void wick_light_beacon(const wick_game *game, weft_node beacon);

/* hud.c */
void wick_add_hud(wick_level *level, const char *title);

#endif
