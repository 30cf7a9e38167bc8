/* Coins, gems and hearts. */
#include "level.h"

static const weft_color AZURE = {111, 211, 245, 255}, ROSE = {242, 80, 106, 255};

static bool take(wick_level *level, weft_node pickup, wick_sound sound, weft_color color)
{
    if (!wick_hero_touches(level, pickup, (weft_vec2){14, 14}))
        return false;
    weft_vec2 position = weft_node_position(pickup);
    wick_play(level->game, sound);
    wick_throw_sparks(level, position, 6, color);

    weft_node_set_fixed_update(pickup, NULL);
    weft_action vanish =
        weft_together(weft_move_by((weft_vec2){0, -14}, 0.2f), weft_fade_to(0, 0.2f));
    weft_node_run(pickup, weft_sequence(vanish, weft_destroy_self()));
    return true;
}

static void step_coin(weft_node coin, float seconds, void *user_data)
{
    (void)seconds;
    wick_level *level = user_data;
    if (take(level, coin, SOUND_COIN, GOLD))
        level->game->score += 10;
}

static void step_gem(weft_node gem, float seconds, void *level)
{
    (void)seconds;
    if (take(level, gem, SOUND_GEM, AZURE))
        wick_award(level, 200, weft_node_position(gem));
}

static void step_heart(weft_node heart, float seconds, void *user_data)
{
    (void)seconds;
    wick_level *level = user_data;
    if (!take(level, heart, SOUND_GEM, ROSE))
        return;
    if (level->hero.hearts < MAX_HEARTS)
        level->hero.hearts++;
    else
        wick_award(level, 100, weft_node_position(heart));
}

void wick_add_coin(wick_level *level, const weft_map_object *object)
{
    wick_add_thing(level, object, "coin", step_coin);
}

void wick_add_gem(wick_level *level, const weft_map_object *object)
{
    wick_add_glow(wick_add_thing(level, object, "gem", step_gem), (weft_vec2){0, -6}, 16, AZURE);
}

void wick_add_heart(wick_level *level, const weft_map_object *object)
{
    wick_add_glow(wick_add_thing(level, object, "heart", step_heart), (weft_vec2){0, -6}, 14, ROSE);
}
