/* Toadstools to bounce on, lanterns to come back to, and the beacon that ends a level. */
#include "level.h"

static void step_spring(weft_node spring, float seconds, void *user_data)
{
    (void)seconds;
    wick_level *level = user_data;
    if (level->hero.velocity.y < 0 || !wick_hero_touches(level, spring, (weft_vec2){12, 10}))
        return;
    wick_bounce_hero(level, 440);
    wick_play(level->game, SOUND_SPRING);
    weft_node_run(spring, weft_play_frames(level->game->sheet, "spring", 0.3f));
}

static void step_lantern(weft_node lantern, float seconds, void *user_data)
{
    (void)seconds;
    wick_level *level = user_data;
    /* Too tall to jump over. */
    if (!wick_hero_touches(level, lantern, (weft_vec2){12, SCREEN_HEIGHT}))
        return;
    weft_vec2 foot = weft_node_position(lantern);
    level->hero.checkpoint = foot;
    weft_node_set_fixed_update(lantern, NULL);

    wick_animate(level->game, lantern, "lantern_lit");
    wick_add_glow(lantern, (weft_vec2){0, -21}, 26, (weft_color){255, 170, 70, 200});
    wick_throw_sparks(level, (weft_vec2){foot.x, foot.y - 16}, 12, GOLD);
    wick_play(level->game, SOUND_LANTERN);
}

static void step_beacon(weft_node beacon, float seconds, void *user_data)
{
    (void)seconds;
    wick_level *level = user_data;
    if (!wick_hero_touches(level, beacon, (weft_vec2){44, SCREEN_HEIGHT}))
        return;
    weft_vec2 foot = weft_node_position(beacon), flame = {foot.x, foot.y - 40};
    wick_light_beacon(level->game, beacon);
    wick_throw_sparks(level, flame, 40, GOLD);
    wick_award(level, 200 * level->hero.hearts, (weft_vec2){flame.x, flame.y - 16});
    wick_win_level(level);
}

void wick_add_spring(wick_level *level, const weft_map_object *object)
{
    weft_sprite_stop(wick_add_thing(level, object, "toadstool", step_spring));
}

void wick_add_lantern(wick_level *level, const weft_map_object *object)
{
    wick_add_thing(level, object, "lantern_out", step_lantern);
}

void wick_add_beacon(wick_level *level, const weft_map_object *object)
{
    wick_add_thing(level, object, "beacon_out", step_beacon);
}
