/* Pearls: what enemies leave, and the hero grows on. */
#include "game.h"

enum {
    LIFE_STEPS = 12 * SECOND,
    PULL_RADIUS = 170,
    PULL_PER_LEVEL = 14,
    PULL_SPEED = 800,
    REACH = 34
};

void swarm_drop_pearl(swarm_game *game, weft_vec2 position)
{
    swarm_pearls *pearls = &game->pearls;
    if (pearls->count == MAX_PEARLS)
        return;
    pearls->all[pearls->count++] = (swarm_pearl){
        .node = weft_sprite_create(pearls->layer, &(weft_sprite_desc){.frame = pearls->frame}),
        .position = position,
        .velocity = weft_vec2_scale(heading(weft_random_float(&game->dice, 0, 360)), 140),
        .steps_left = LIFE_STEPS};
}

void swarm_step_pearls(swarm_game *game)
{
    swarm_pearls *pearls = &game->pearls;
    swarm_hero *hero = &game->hero;
    float pull_radius = (float)(PULL_RADIUS + PULL_PER_LEVEL * hero->level);
    int before = hero->pearls;
    for (int i = pearls->count - 1; i >= 0; i--) {
        swarm_pearl *pearl = &pearls->all[i];
        weft_vec2 pull = {0, 0};
        if (hero->health > 0 && within(pearl->position, hero->position, pull_radius))
            pull = weft_vec2_scale(towards(pearl->position, hero->position), PULL_SPEED);
        pearl->velocity = weft_vec2_lerp(pearl->velocity, pull, 0.1f);
        pearl->position = moved(pearl->position, pearl->velocity, STEP);
        bool taken = within(pearl->position, hero->position, REACH);
        hero->pearls += taken;
        if (taken || --pearl->steps_left == 0) {
            weft_node_destroy(pearl->node);
            *pearl = pearls->all[--pearls->count];
        }
    }
    if (hero->pearls > before && (hero->level < 5 || game->step % 4 == 0))
        weft_sound_play(game->effects.pearl, 0.16f, 0);
}

void swarm_show_pearls(const swarm_pearls *pearls, float ago)
{
    for (const swarm_pearl *pearl = pearls->all; pearl < pearls->all + pearls->count; pearl++) {
        weft_node_set_position(pearl->node, moved(pearl->position, pearl->velocity, -ago));
        if (pearl->steps_left < SECOND)
            weft_node_set_opacity(pearl->node, (float)pearl->steps_left * STEP);
    }
}
