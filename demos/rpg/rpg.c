/* Starts the game: its screen, its style, and what all of its scenes share. */
#include "../demos.h"
#include "game.h"

static bool set_style(const rpg_game *game)
{
    return weft_interface_set_style(weft_scene_root(game->engine),
                                    &(weft_style_desc){.font_size = 8,
                                                       .radius = 2,
                                                       .text = CREAM,
                                                       .surface = {74, 58, 104, 255},
                                                       .accent = {255, 190, 80, 255},
                                                       .panel = {30, 22, 44, 240},
                                                       .move_sound = game->sounds[SOUND_BLIP]});
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    /* Scenes come and go, so a node beside them holds the game. */
    weft_node_desc holder = {.name = "ember", .user_data_size = sizeof(rpg_game)};
    rpg_game *game = weft_node_user_data(weft_node_create(weft_scene_root(engine), &holder));
    if (!game)
        return false;
    game->engine = engine;
    game->save = weft_save_open(engine, &(weft_save_desc){.game = "weft-ember"});

    weft_screen_desc screen = {.size = {SCREEN_WIDTH, SCREEN_HEIGHT},
                               .pixel_art = WEFT_PIXEL_ART_DESIGN_GRID};
    weft_surface_suffixes maps = {.normal_map = "_n", .glow_map = "_g"};
    return weft_screen_configure(engine, &screen) &&
           weft_texture_set_surface_suffixes(engine, &maps) && rpg_bind_controls(game) &&
           rpg_load_sounds(game) && set_style(game) && rpg_show_title(game);
}

const demo demo_rpg = {
    "rpg", "a game: bring the ember home", 3 * SCREEN_WIDTH, 3 * SCREEN_HEIGHT, 0, build};
