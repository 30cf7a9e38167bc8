/* Starts the game: its screen, its controls, and what all of its scenes share. */
#include "../demos.h"
#include "game.h"

static bool bind_controls(weft_engine engine)
{
    return weft_input_bind(engine, "run_left", "arrow_left a pad_left stick_left") &&
           weft_input_bind(engine, "run_right", "arrow_right d pad_right stick_right") &&
           weft_input_bind(engine, "drop", "arrow_down s pad_down stick_down") &&
           weft_input_bind(engine, "jump", "space z arrow_up w pad_a") &&
           weft_input_bind(engine, "pause", "escape p pad_start");
}

static bool load(wick_game *game)
{
    weft_engine engine = game->engine;
    game->sheet = weft_sheet_create(engine, &(weft_sheet_desc){.path = "platformer/sprites.json",
                                                               .filter = WEFT_FILTER_NEAREST});
    game->font = weft_font_create(
        engine, &(weft_font_desc){.path = "platformer/font.fnt", .filter = WEFT_FILTER_NEAREST});
    game->save = weft_save_open(engine, &(weft_save_desc){.game = "wick"});
    return game->sheet.id && game->font.id && wick_load_sounds(game);
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    /* Scenes come and go, so a node beside them holds the game. */
    weft_node_desc holder = {.name = "wick", .user_data_size = sizeof(wick_game)};
    wick_game *game = weft_node_user_data(weft_node_create(weft_scene_root(engine), &holder));
    if (!game)
        return false;
    game->engine = engine;

    weft_screen_desc screen = {
        .size = {SCREEN_WIDTH, SCREEN_HEIGHT}, .fit = WEFT_FIT_INTEGER, .snap = true};
    return weft_screen_configure(engine, &screen) &&
           weft_director_set_fixed_step(engine, 1.0f / 120) && bind_controls(engine) &&
           load(game) && wick_show_title(game);
}

const demo demo_platformer = {
    "platformer", "a game: light three beacons", 3 * SCREEN_WIDTH, 3 * SCREEN_HEIGHT, 0, build};
