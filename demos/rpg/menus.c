/* The screens around the adventure: title, pause, defeat and ending. */
#include "place.h"

static const float MIDDLE = SCREEN_WIDTH / 2.0f;

static void begin(weft_node button, void *context)
{
    (void)button;
    rpg_game *game = context;
    game->progress = (rpg_progress){.hour = 16, .hearts = MAX_HEARTS};
    rpg_show_place(game, "start");
}

static void carry_on(weft_node button, void *game)
{
    (void)button;
    rpg_load(game);
    rpg_show_place(game, NULL);
}

static void wake_at_home(weft_node button, void *context)
{
    (void)button;
    rpg_game *game = context;
    game->progress.in_cave = false;
    game->progress.hearts = MAX_HEARTS;
    rpg_show_place(game, "start");
}

static void open_bag(weft_node button, void *game)
{
    rpg_close_panel(button, game);
    rpg_show_bag(game);
}

static void open_controls(weft_node button, void *game)
{
    (void)button;
    rpg_show_controls(game);
}

static void save(weft_node button, void *game)
{
    weft_widget_set_text(button, rpg_save(game) ? "Saved" : "Could not save");
}

static void leave(weft_node button, void *game)
{
    (void)button;
    rpg_show_title(game);
}

static void save_and_leave(weft_node button, void *game)
{
    rpg_save(game);
    leave(button, game);
}

static void quit(weft_node button, void *game)
{
    (void)game;
    weft_engine_quit(weft_node_engine(button));
}

static void add_choice(rpg_game *game, weft_node menu, const char *text, weft_widget_fn chosen)
{
    weft_button_create(menu, &(weft_widget_desc){text, .size = {90, 0}, .text = text,
                                                 .activated = chosen, .context = game});
}

static weft_node add_text(weft_node parent, const char *text, float size, weft_color color)
{
    return weft_label_create(parent, &(weft_label_desc){.text = text,
                                                        .font_size = size,
                                                        .color = color,
                                                        .align = WEFT_TEXT_CENTER,
                                                        .anchor = {0.5f, 0.5f},
                                                        .outline = 0.5f + size / 24,
                                                        .outline_color = INK});
}

/* Its buttons take the keyboard from the game. */
static weft_node add_panel(rpg_game *game, const char *name, const char *heading,
                           weft_widget_fn cancelled)
{
    weft_node scene =
        weft_stage_push(game->engine, &(weft_stage_desc){.name = name, .overlay = true});
    weft_node panel = weft_column_create(scene, &(weft_widget_desc){"menu",
                                                                    {MIDDLE, SCREEN_HEIGHT / 2.0f},
                                                                    {0.5f, 0.5f},
                                                                    .cancelled = cancelled,
                                                                    .context = game,
                                                                    .gap = 3,
                                                                    .padding = 10,
                                                                    .panel = true,
                                                                    .modal = true});
    add_text(panel, heading, 14, GOLD);
    return panel;
}

weft_node rpg_open_panel(rpg_game *game, const char *name, const char *heading)
{
    return add_panel(game, name, heading, rpg_close_panel);
}

void rpg_close_panel(weft_node widget, void *game)
{
    (void)game;
    weft_stage_pop(weft_node_engine(widget), NULL);
}

bool rpg_show_title(rpg_game *game)
{
    game->progress = (rpg_progress){.hour = 21, .deeds = LIT_HEARTH};
    rpg_place *place = rpg_build_place(game, "title");
    const weft_map_object *hearth = place ? weft_tilemap_find_object(place->map, "hearth") : NULL;
    if (!hearth)
        return false;
    weft_camera_set_center(weft_scene_camera(game->engine),
                           weft_vec2_add(hearth->position, (weft_vec2){0, -12}));
    weft_node_set_position(add_text(place->hud, "Ember", 38, GOLD), (weft_vec2){MIDDLE, 34});
    weft_node_set_position(add_text(place->hud, "Arrows: walk     Esc: menu", 7, CREAM),
                           (weft_vec2){MIDDLE, 208});
    weft_node menu = weft_column_create(
        place->hud, &(weft_widget_desc){"menu", {MIDDLE, 200}, {0.5f, 1}, .gap = 2});
    if (rpg_has_save(game))
        add_choice(game, menu, "Continue", carry_on);
    add_choice(game, menu, "New game", begin);
    add_choice(game, menu, "Keys", open_controls);
    add_choice(game, menu, "Quit", quit);
    return weft_widget_focus(menu);
}

void rpg_show_pause(rpg_game *game)
{
    weft_node menu = rpg_open_panel(game, "pause", "Paused");
    add_choice(game, menu, "Resume", rpg_close_panel);
    add_choice(game, menu, "Bag", open_bag);
    add_choice(game, menu, "Keys", open_controls);
    add_choice(game, menu, "Save", save);
    add_choice(game, menu, "Save and leave", save_and_leave);
}

void rpg_show_defeat(rpg_game *game)
{
    weft_layer_filter grey = {.saturation = -0.9f, .vignette = 0.8f};
    weft_camera_set_filters(weft_scene_camera(game->engine), &grey, 1);
    weft_node menu = add_panel(game, "defeat", "The dark closes in", NULL);
    add_choice(game, menu, "Wake at home", wake_at_home);
    add_choice(game, menu, "Title", leave);
}

void rpg_show_ending(rpg_game *game)
{
    weft_node menu = rpg_open_panel(game, "ending", "The hearth burns again");
    weft_node_set_position(menu, (weft_vec2){MIDDLE, 164});
    add_text(menu, "Larkmoor will be warm this winter. The end.", 8, CREAM);
    add_choice(game, menu, "Stay a while", rpg_close_panel);
    add_choice(game, menu, "Title", save_and_leave);
}
