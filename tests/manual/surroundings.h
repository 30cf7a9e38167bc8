/* What the manual's fragments of code take for granted. It is only ever declared. */
#ifndef WEFT_SURROUNDINGS_H
#define WEFT_SURROUNDINGS_H

#include <weft/weft.h>

#include <string.h>

extern weft_engine engine;
extern weft_node root, node, hero, coin, panel, bomb, level, world, bar, card, ship, message, map,
    ground;
extern weft_vec2 point, velocity, coin_position, bullet_motion, blast, hit;
extern weft_rect box, hero_box;
extern weft_colliders set;
extern float seconds, gravity;
extern int score, points, health;
extern size_t count, enemy_count, typed;
extern bool holding_down;
extern void *game;
extern struct actor {
    weft_vec2 position;
    int health;
} enemies[], *bullet;

enum {
    ENEMY = 1
};

void add_to_score(weft_node node, void *context), explode(weft_node node, void *context),
    send_wave(weft_node node, void *context), landed(weft_node node, void *context);
void start_level(void *game), build_game(weft_engine engine), collect(void), jump(void);
void add_coin(weft_node sprite, weft_rect bounds, double worth);

#endif
