/* The screens around the levels: title, pause, defeat and victory. */
#include "level.h"

static const float MIDDLE = SCREEN_WIDTH / 2.0f;

static void try_again(weft_node button, void *game)
{
    (void)button;
    wick_show_level(game);
}

static void start(weft_node button, void *context)
{
    wick_game *game = context;
    game->level = game->banked = 0;
    try_again(button, game);
}

static void leave(weft_node button, void *game)
{
    (void)button;
    wick_record_score(game);
    wick_show_title(game);
}

static void quit(weft_node button, void *game)
{
    (void)game;
    weft_engine_quit(weft_node_engine(button));
}

static void resume(weft_node node, void *context)
{
    (void)node;
    wick_game *game = context;
    weft_voice_set_paused(game->music, false);
    weft_stage_pop(game->engine, NULL);
}

static void watch_for_resume(weft_node node, float seconds, void *game)
{
    (void)seconds;
    if (weft_input_pressed(weft_node_engine(node), "pause"))
        resume(node, game);
}

static weft_node add_menu(wick_game *game, weft_node hud, float top, weft_widget_fn cancelled)
{
    weft_node menu = weft_column_create(hud, &(weft_widget_desc){.name = "menu",
                                                                 .position = {MIDDLE, top},
                                                                 .anchor = {0.5f, 0},
                                                                 .size = {96, 0},
                                                                 .gap = 4,
                                                                 .cancelled = cancelled,
                                                                 .context = game});
    weft_interface_set_style(menu, &(weft_style_desc){.font = game->font,
                                                      .font_size = 10,
                                                      .radius = -1,
                                                      .text = CREAM,
                                                      .surface = {66, 42, 96, 235},
                                                      .accent = {232, 110, 52, 255},
                                                      .panel = CREAM,
                                                      .move_sound = game->sounds[SOUND_SELECT],
                                                      .activate_sound = game->sounds[SOUND_COIN]});
    return menu;
}

static void add_choice(wick_game *game, weft_node menu, const char *text, weft_widget_fn chosen)
{
    weft_button_create(menu,
                       &(weft_widget_desc){.text = text, .activated = chosen, .context = game});
}

static void add_heading(const wick_game *game, weft_node hud, const char *text, float y)
{
    weft_label_set_font_size(wick_add_text(game, hud, text, (weft_vec2){MIDDLE, y}, GOLD), 20);
}

static void add_result(wick_game *game, weft_node hud, float y)
{
    weft_node label = wick_add_text(game, hud, "", (weft_vec2){MIDDLE, y}, CREAM);
    weft_node_set_name(label, "result");
    if (wick_record_score(game))
        weft_label_printf(label, "Score %d\nA new best!", game->score);
    else
        weft_label_printf(label, "Score %d\nBest %d", game->score, wick_best_score(game));
}

/* The hero at home by a beacon. Gives the HUD to put a menu in, or none. */
static weft_node show_home(wick_game *game, const char *name, bool won)
{
    weft_node scene = weft_stage_replace(
        game->engine,
        &(weft_stage_desc){.name = name, .transition = WEFT_TRANSITION_FADE, .color = INK});
    weft_node map = wick_add_scenery(game, scene, "platformer/dusk.tmx");
    const weft_map_object *hero = weft_tilemap_find_object(map, "start");
    const weft_map_object *place = weft_tilemap_find_object(map, "beacon");
    if (!hero || !place)
        return (weft_node){0};

    weft_camera_set_center(weft_scene_camera(game->engine), hero->position);
    wick_add_sprite(game, hero->layer, won ? "hero_cheer" : "hero_idle", hero->position);
    weft_node beacon = wick_add_sprite(game, place->layer, "beacon_out", place->position);
    if (won)
        wick_light_beacon(game, beacon);
    return weft_hud_create(scene, &(weft_hud_desc){.name = "hud"});
}

/* Dims the level, which stands still. Gives the HUD to put a menu in. */
static weft_node cover_level(const wick_game *game, const char *name)
{
    weft_node scene =
        weft_stage_push(game->engine, &(weft_stage_desc){.name = name, .overlay = true});
    weft_node hud = weft_hud_create(scene, &(weft_hud_desc){.name = "hud"});
    weft_rect_create(
        hud, &(weft_rect_desc){.size = {SCREEN_WIDTH, SCREEN_HEIGHT}, .color = {24, 15, 40, 170}});
    return hud;
}

static void add_logo(const wick_game *game, weft_node hud)
{
    weft_node logo = wick_add_sprite(game, hud, "logo", (weft_vec2){MIDDLE, 48});
    weft_node flame = wick_add_sprite(game, logo, "flame", (weft_vec2){-10, -5});
    wick_add_glow(flame, (weft_vec2){0, -9}, 24, (weft_color){255, 150, 60, 200});
    weft_action bob = weft_ease(WEFT_EASE_IN_OUT_SINE, weft_move_by((weft_vec2){0, -3}, 1.5f));
    weft_node_run(logo, weft_repeat(WEFT_FOREVER, weft_there_and_back(bob)));
}

bool wick_show_title(wick_game *game)
{
    weft_node hud = show_home(game, "title", false);
    if (!hud.id)
        return false;
    add_logo(game, hud);
    wick_add_text(game, hud, "Carry the flame to the three beacons", (weft_vec2){MIDDLE, 90},
                  CREAM);
    weft_node menu = add_menu(game, hud, 112, NULL);
    add_choice(game, menu, "Play", start);
    add_choice(game, menu, "Quit", quit);

    weft_node best = wick_add_text(game, hud, "", (weft_vec2){MIDDLE, 172}, GOLD);
    weft_node_set_name(best, "best");
    weft_label_printf(best, "Best %d", wick_best_score(game));
    wick_add_text(game, hud, "Arrows: run    Space: jump    Esc: pause", (weft_vec2){MIDDLE, 209},
                  (weft_color){201, 165, 245, 255});
    return true;
}

bool wick_show_victory(wick_game *game)
{
    weft_node hud = show_home(game, "victory", true);
    if (!hud.id)
        return false;
    add_heading(game, hud, "The beacons are lit!", 44);
    add_result(game, hud, 80);
    weft_node menu = add_menu(game, hud, 112, NULL);
    add_choice(game, menu, "Play again", start);
    add_choice(game, menu, "Title", leave);
    return true;
}

void wick_show_pause(wick_game *game)
{
    weft_voice_set_paused(game->music, true);
    weft_node hud = cover_level(game, "pause");
    weft_node_set_user_data(hud, game);
    weft_node_set_update(hud, watch_for_resume);
    add_heading(game, hud, "Paused", 76);
    weft_node menu = add_menu(game, hud, 96, resume);
    add_choice(game, menu, "Resume", resume);
    add_choice(game, menu, "Try again", try_again);
    add_choice(game, menu, "Title", leave);
}

void wick_show_defeat(wick_game *game)
{
    weft_node hud = cover_level(game, "defeat");
    add_heading(game, hud, "Snuffed out", 54);
    add_result(game, hud, 88);
    weft_node menu = add_menu(game, hud, 112, NULL);
    add_choice(game, menu, "Try again", try_again);
    add_choice(game, menu, "Title", leave);
}
