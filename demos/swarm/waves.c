/* How many enemies come, of which species, and from where. */
#include "game.h"

enum {
    WAVE_STEPS = 15 * SECOND,
    SHOAL = 24, /* arrive together */
    STRAGGLER_STEPS = 30
};

static const struct wave {
    int size;            /* of the swarm as the wave begins */
    int shares[SPECIES]; /* of its shoals, in percent; a crab comes alone */
    const char *news;
} waves[] = {
    {70, {100}, "Gather pearls to grow"},
    {170, {74, 18, 0, 8}, NULL},
    {380, {55, 18, 15, 12}, "Something fast is coming"},
    {700, {55, 15, 10, 20}, NULL},
    {1200, {55, 15, 10, 20}, "The swarm thickens"},
    {1800, {60, 10, 15, 15}, NULL},
    {2600, {60, 12, 8, 20}, NULL},
    {3300, {68, 10, 8, 14}, "The whole sea is awake"},
    {4200, {62, 13, 11, 14}, NULL},
    {4200, {60, 14, 14, 12}, NULL}, /* the boss's */
    {3000, {60, 14, 14, 12}, NULL},
};

enum {
    LAST_WAVE = sizeof waves / sizeof *waves - 1,
    ENDLESS_WAVE = 8
};

/* Just out of view, in the direction of `way`. */
static weft_vec2 beyond_view(const swarm_game *game, weft_vec2 way)
{
    float across = fabsf(way.x) / (SCREEN_WIDTH / (2 * game->zoom) + 170);
    float down = fabsf(way.y) / (SCREEN_HEIGHT / (2 * game->zoom) + 170);
    return moved(game->hero.position, way, 1 / (across > down ? across : down));
}

static void send_shoal(swarm_game *game, const struct wave *wave, int size)
{
    int species = 0;
    for (int roll = weft_random_int(&game->dice, 0, 99); roll >= wave->shares[species]; species++)
        roll -= wave->shares[species];
    weft_vec2 way = heading(weft_random_float(&game->dice, 0, 360));
    weft_vec2 center = beyond_view(game, way);
    if (game->held && game->step == 1) /* an endless run begins in the thick of it */
        center =
            moved(game->hero.position, way, 1300 * sqrtf(weft_random_float(&game->dice, 0.1f, 1)));
    for (int i = species == CRAB ? 1 : size; i > 0; i--) {
        weft_vec2 seed =
            weft_vec2_scale(heading(137.5f * (float)i), 21 * sqrtf((float)i)); /* a sunflower */
        swarm_spawn(game, (swarm_species)species, weft_vec2_add(center, seed));
    }
}

/* Those left far behind come round to the front, so that the hero cannot outswim the swarm. */
static void recall_stragglers(swarm_game *game)
{
    for (int i = game->step % STRAGGLER_STEPS; i < game->enemies.count; i += STRAGGLER_STEPS) {
        swarm_enemy *enemy = &game->enemies.all[i];
        weft_vec2 to_hero = weft_vec2_subtract(game->hero.position, enemy->position);
        if (weft_vec2_length(to_hero) > SCREEN_WIDTH * 0.6f / game->zoom + 300)
            enemy->position = beyond_view(game, to_hero);
    }
}

static void hold_swarm(swarm_game *game)
{
    for (int lack; (lack = game->held - game->enemies.count) > 0;)
        send_shoal(game, &waves[ENDLESS_WAVE], lack < SHOAL ? lack : SHOAL);
}

static void grow_swarm(swarm_game *game)
{
    int number = game->step / WAVE_STEPS, since = game->step % WAVE_STEPS;
    const struct wave *wave = &waves[number < LAST_WAVE ? number : LAST_WAVE];
    const struct wave *next = number < LAST_WAVE ? wave + 1 : wave;
    int wanted = wave->size + (next->size - wave->size) * since / WAVE_STEPS;
    int shoal = wanted < 10 * SHOAL ? wanted / 10 : SHOAL;
    if (game->enemies.count + shoal <= wanted)
        send_shoal(game, wave, shoal);
    if (since == 1 && wave->news)
        swarm_announce(game, wave->news, INK);
    if (game->zoom > FAR_ZOOM)
        game->zoom -= (1 - FAR_ZOOM) / (110 * SECOND);
}

void swarm_step_waves(swarm_game *game)
{
    if (game->end_step)
        return;
    recall_stragglers(game);
    if (game->held)
        hold_swarm(game);
    else
        grow_swarm(game);
}
