/* Builds a level from its map, and ends it. */
#include "level.h"

#include <string.h>

static const char *const maps[LEVEL_COUNT] = {"platformer/meadow.tmx", "platformer/cave.tmx",
                                              "platformer/peak.tmx"};

static const struct {
    const char *type;
    void (*add)(wick_level *level, const weft_map_object *object);
} kinds[] = {
    {"beetle", wick_add_beetle}, {"burr", wick_add_burr},       {"bat", wick_add_bat},
    {"coin", wick_add_coin},     {"gem", wick_add_gem},         {"heart", wick_add_heart},
    {"spring", wick_add_spring}, {"lantern", wick_add_lantern}, {"beacon", wick_add_beacon},
};

weft_node wick_add_thing(wick_level *level, const weft_map_object *object, const char *animation,
                         weft_update_fn step)
{
    weft_node thing = wick_add_sprite(level->game, level->things, animation, object->position);
    weft_node_set_user_data(thing, level);
    weft_node_set_fixed_update(thing, step);
    return thing;
}

static bool populate(wick_level *level, weft_node map)
{
    level->ground = weft_node_find(map, "ground");
    level->things = weft_node_find(map, "things");
    const weft_map_object *object = weft_tilemap_find_object(map, "start");
    if (!level->ground.id || !level->things.id || !object)
        return false;

    wick_add_emitters(level);
    wick_add_hero(level, object->position);
    for (size_t i = 0; (object = weft_tilemap_object_at(map, i)); i++) {
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
            if (strcmp(object->type, kinds[k].type) == 0)
                kinds[k].add(level, object);
        }
    }
    wick_add_hud(level, weft_property_text(weft_tilemap_properties(map), "title", ""));
    return true;
}

static void watch_for_pause(weft_node node, float seconds, void *user_data)
{
    (void)seconds;
    wick_level *level = user_data;
    if (!level->over && weft_input_pressed(weft_node_engine(node), "pause"))
        wick_show_pause(level->game);
}

bool wick_show_level(wick_game *game)
{
    weft_node scene = weft_stage_replace(
        game->engine,
        &(weft_stage_desc){.name = "level", .transition = WEFT_TRANSITION_GRID, .seconds = 0.7f});
    weft_node world = weft_node_create(
        scene, &(weft_node_desc){.name = "world", .user_data_size = sizeof(wick_level)});
    wick_level *level = weft_node_user_data(world);
    if (!level)
        return false;
    *level = (wick_level){.game = game, .node = world};

    game->score = game->banked;
    weft_node map = wick_add_scenery(game, world, maps[game->level]);
    return map.id && populate(level, map) && weft_node_set_update(world, watch_for_pause);
}

static void move_on(weft_node node, void *context)
{
    (void)node;
    wick_game *game = context;
    game->banked = game->score;
    if (++game->level < LEVEL_COUNT)
        wick_show_level(game);
    else
        wick_show_victory(game);
}

void wick_win_level(wick_level *level)
{
    level->over = true;
    weft_voice_stop(level->game->music, 0.3f);
    wick_play(level->game, SOUND_BEACON);
    weft_node_after(level->node, 2.2f, move_on, level->game);
}

static void offer_another_try(weft_node node, void *context)
{
    (void)node;
    wick_show_defeat(context);
}

void wick_lose_level(wick_level *level)
{
    level->over = true;
    weft_voice_stop(level->game->music, 0.3f);
    wick_play(level->game, SOUND_DEFEAT);
    weft_node_after(level->node, 1.4f, offer_another_try, level->game);
}
