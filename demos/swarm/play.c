/* A run from start to end: its layers, the order of a step, and winning and losing. */
#include "game.h"

enum {
    VICTORY_STEPS = 3 * SECOND, /* from the outcome to its screen */
    DEFEAT_STEPS = SECOND,
    VICTORY_SCORE = 50000,
    SCORE_PER_HEALTH = 200
};

static void decide(swarm_game *game, bool won)
{
    if (won)
        game->score += VICTORY_SCORE + SCORE_PER_HEALTH * game->hero.health;
    game->result = (swarm_result){.won = won,
                                  .is_best = swarm_offer_score(game->engine, game->score),
                                  .score = game->score,
                                  .kills = game->kills,
                                  .seconds = game->step / SECOND};
    game->end_step = game->step;
    weft_voice_stop(game->music, 1);
}

/* After a victory, a wave from the boss sweeps the sea clean. */
static void wind_down(swarm_game *game)
{
    int since = game->step - game->end_step;
    if (game->result.won)
        swarm_blast(game, game->boss.position, 14 * (float)since, 999);
    if (since == (game->result.won ? VICTORY_STEPS : DEFEAT_STEPS))
        swarm_open_ending(game->engine, game->result);
}

static void step(weft_node scene, float seconds, void *user_data)
{
    (void)scene, (void)seconds;
    swarm_game *game = user_data;
    game->step++;
    swarm_step_waves(game);
    swarm_step_enemies(game);
    swarm_step_boss(game);
    swarm_step_hero(game);
    swarm_step_weapons(game);
    swarm_step_shots(game);
    swarm_step_pearls(game);
    if (game->end_step)
        wind_down(game);
    else if (game->hero.health <= 0 || (game->boss.max_health && game->boss.health <= 0))
        decide(game, game->hero.health > 0);
    else
        swarm_offer_upgrades(game);
    swarm_bury_enemies(game);
}

/* Draws between the last two steps, so that motion is smooth at any frame rate. */
static void show(weft_node scene, float seconds, void *user_data)
{
    (void)scene, (void)seconds;
    swarm_game *game = user_data;
    float ago = (1 - weft_director_fixed_fraction(game->engine)) * STEP;
    swarm_show_enemies(&game->enemies, ago);
    swarm_show_shots(&game->shots, ago);
    swarm_show_shots(&game->orbs, ago);
    swarm_show_pearls(&game->pearls, ago);
    swarm_show_boss(game, ago);
    swarm_show_hero(game, ago);
    swarm_show_weapons(game, ago);
    swarm_show_hud(game);
    weft_camera_set_zoom(weft_scene_camera(game->engine), game->zoom);
    if (weft_input_pressed(game->engine, "pause") && !game->end_step)
        swarm_open_pause(game->engine);
}

static void end_game(void *user_data)
{
    swarm_game *game = user_data;
    weft_colliders_destroy(game->enemies.colliders);
}

static weft_node add_layer(weft_node world, const char *name)
{
    return weft_node_create(world, &(weft_node_desc){.name = name});
}

/* From the back to the front. */
static void add_layers(swarm_game *game, weft_node world)
{
    swarm_add_seabed(world, ARENA_RADIUS);
    game->pearls.layer = add_layer(world, "pearls");
    game->pearls.frame = weft_sheet_frame(game->art, "pearl");
    swarm_add_enemies(game, world);
    game->boss.layer = add_layer(world, "boss");
    game->shots.layer = add_layer(world, "shots");
    game->shots.blend = WEFT_BLEND_ADD;
    swarm_add_effects(game, world);
    game->orbs.layer = add_layer(world, "orbs");
    swarm_add_hero(game, world);
    swarm_add_hud(game, world);
}

bool swarm_open_play(weft_engine engine, weft_transition transition, int held)
{
    weft_node scene =
        weft_stage_replace(engine, &(weft_stage_desc){.name = "play", .transition = transition});
    weft_node world = weft_node_create(
        scene, &(weft_node_desc){
                   .name = "world", .user_data_size = sizeof(swarm_game), .destroy = end_game});
    if (!world.id)
        return false;
    swarm_game *game = weft_node_user_data(world);
    game->engine = engine;
    game->art = swarm_art(engine);
    game->music = swarm_start_music(engine, "swarm/theme.ogg");
    game->dice.state = (uint64_t)(weft_director_random(engine) * 0x1p24f);
    game->held = held < MAX_ENEMIES ? held : MAX_ENEMIES;
    game->zoom = held ? FAR_ZOOM : 1;
    add_layers(game, world);
    for (int i = 0; held && i < UPGRADES * MAX_RANK; i++)
        swarm_grant(game, (swarm_upgrade)(i % UPGRADES));
    return weft_node_set_fixed_update(world, step) && weft_node_set_update(world, show);
}
