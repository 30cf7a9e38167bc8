/* Bullets, the hero's and the enemies': each is a sprite for as long as it flies. */
#include "game.h"

enum {
    SHOT_RADIUS = 7,
    ORB_REACH = 22, /* to the hero's centre */
    ORB_DAMAGE = 12,
    CANDIDATES = 3
};

void swarm_fire(swarm_shots *shots, weft_frame frame, swarm_shot shot)
{
    if (shots->count == MAX_SHOTS)
        return;
    shot.node = weft_sprite_create(shots->layer,
                                   &(weft_sprite_desc){.frame = frame, .blend = shots->blend});
    weft_node_set_rotation(shot.node, weft_vec2_angle(shot.velocity));
    shots->all[shots->count++] = shot;
}

void swarm_spit(swarm_game *game, weft_vec2 position, weft_vec2 velocity)
{
    swarm_fire(&game->orbs, weft_sheet_frame(game->art, "orb"),
               (swarm_shot){.position = position,
                            .velocity = velocity,
                            .damage = ORB_DAMAGE,
                            .steps_left = 6 * SECOND,
                            .hits_left = 1});
}

static void strike_enemies(swarm_game *game, swarm_shot *shot)
{
    if (swarm_hit_boss(game, shot->position, shot->damage)) {
        shot->hits_left = 0;
        return;
    }
    uint64_t ids[CANDIDATES];
    size_t count = weft_colliders_overlapping(game->enemies.colliders,
                                              weft_hitbox_circle(shot->position, SHOT_RADIUS), 0,
                                              ids, CANDIDATES);
    for (size_t i = 0; i < count; i++) {
        swarm_enemy *enemy = &game->enemies.all[ids[i]];
        if (enemy->health > 0 && enemy->node.id != shot->last_hit.id) {
            swarm_hit_enemy(game, enemy, shot->damage,
                            weft_vec2_scale(weft_vec2_normalize(shot->velocity), 90));
            shot->last_hit = enemy->node;
            shot->hits_left--;
            return;
        }
    }
}

static void strike_hero(swarm_game *game, swarm_shot *orb)
{
    if (game->result.won) {
        swarm_burst(game, orb->position, GOLD, 3);
        orb->hits_left = 0;
    } else if (within(orb->position, game->hero.position, ORB_REACH)) {
        swarm_hurt_hero(game, orb->damage);
        orb->hits_left = 0;
    }
}

static void fly(swarm_game *game, swarm_shots *shots, void (*strike)(swarm_game *, swarm_shot *))
{
    for (int i = shots->count - 1; i >= 0; i--) {
        swarm_shot *shot = &shots->all[i];
        shot->position = moved(shot->position, shot->velocity, STEP);
        strike(game, shot);
        if (--shot->steps_left == 0 || shot->hits_left == 0) {
            weft_node_destroy(shot->node);
            *shot = shots->all[--shots->count];
        }
    }
}

void swarm_step_shots(swarm_game *game)
{
    fly(game, &game->shots, strike_enemies);
    fly(game, &game->orbs, strike_hero);
}

void swarm_show_shots(const swarm_shots *shots, float ago)
{
    for (const swarm_shot *shot = shots->all; shot < shots->all + shots->count; shot++)
        weft_node_set_position(shot->node, moved(shot->position, shot->velocity, -ago));
}
