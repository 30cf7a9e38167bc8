/* Beetles walk and bats fly, and both can be stamped on. Burrs roll, and cannot. */
#include "level.h"

static const weft_vec2 SIZE = {12, 10};

static void stamp_on(wick_level *level, weft_node enemy)
{
    weft_vec2 position = weft_node_position(enemy);
    wick_bounce_hero(level, weft_input_held(level->game->engine, "jump") ? 320 : 210);
    wick_play(level->game, SOUND_STOMP);
    wick_throw_sparks(level, position, 10, CREAM);
    wick_award(level, 50, position);

    weft_node_set_fixed_update(enemy, NULL);
    weft_node_cancel_runs(enemy);
    weft_node_run(enemy,
                  weft_sequence(weft_scale_by((weft_vec2){1.3f, 0.35f}, 0.06f), weft_wait(0.2f),
                                weft_fade_to(0, 0.2f), weft_destroy_self()));
}

static void meet_hero(wick_level *level, weft_node enemy, bool soft)
{
    if (!wick_hero_touches(level, enemy, SIZE))
        return;
    weft_vec2 position = weft_node_position(enemy);
    if (soft && level->hero.last_feet.y < position.y - SIZE.y / 3)
        stamp_on(level, enemy);
    else
        wick_hurt_hero(level, position.x);
}

static weft_tile tile_at(const wick_level *level, float x, float y)
{
    return weft_tilemap_tile(level->ground, weft_tilemap_to_cell(level->ground, (weft_vec2){x, y}));
}

/* Turns back at any tile ahead, and where the floor ends. The sign of its scale is its heading. */
static void patrol(const wick_level *level, weft_node enemy, float distance)
{
    weft_vec2 position = weft_node_position(enemy);
    float heading = weft_node_scale(enemy).x;
    float nose = position.x + heading * (SIZE.x / 2 + 2);
    if (tile_at(level, nose, position.y - 1) || !tile_at(level, nose, position.y + 1))
        weft_node_set_scale(enemy, (weft_vec2){-heading, 1});
    else
        weft_node_set_position(enemy, (weft_vec2){position.x + heading * distance, position.y});
}

static void step_beetle(weft_node beetle, float seconds, void *level)
{
    patrol(level, beetle, 24 * seconds);
    meet_hero(level, beetle, true);
}

static void step_burr(weft_node burr, float seconds, void *level)
{
    patrol(level, burr, 42 * seconds);
    meet_hero(level, burr, false);
}

static void step_bat(weft_node bat, float seconds, void *level)
{
    (void)seconds;
    meet_hero(level, bat, true);
}

void wick_add_beetle(wick_level *level, const weft_map_object *object)
{
    weft_node_set_scale(wick_add_thing(level, object, "beetle", step_beetle), (weft_vec2){-1, 1});
}

void wick_add_burr(wick_level *level, const weft_map_object *object)
{
    weft_node_set_scale(wick_add_thing(level, object, "burr", step_burr), (weft_vec2){-1, 1});
}

/* It swings to each side of its place by its properties "reach" and "rise". */
void wick_add_bat(wick_level *level, const weft_map_object *object)
{
    float reach = (float)weft_property_number(object->properties, "reach", 0);
    float rise = (float)weft_property_number(object->properties, "rise", 0);
    weft_node bat = wick_add_thing(level, object, "bat", step_bat);
    weft_node_set_position(bat, (weft_vec2){object->position.x - reach, object->position.y - rise});

    /* Not a sine, whose last digit differs between C libraries. */
    weft_action swoop =
        weft_ease(WEFT_EASE_IN_OUT_QUAD, weft_move_by((weft_vec2){2 * reach, 2 * rise}, 1.4f));
    weft_node_run(bat, weft_repeat(WEFT_FOREVER, weft_there_and_back(swoop)));
}
