/* The controls, and the screen on which the player chooses keys for them. */
#include "game.h"

#include <stdio.h>
#include <string.h>

static const struct action {
    const char *name, *caption, *default_key, *fixed_controls;
} actions[REBINDABLE_KEYS] = {
    {"go_up", "Up", "w", "arrow_up pad_up stick_up"},
    {"go_down", "Down", "s", "arrow_down pad_down stick_down"},
    {"go_left", "Left", "a", "arrow_left pad_left stick_left"},
    {"go_right", "Right", "d", "arrow_right pad_right stick_right"},
    {"act", "Talk and fight", "space", "pad_a"},
    {"bag", "Bag", "i", "pad_y"},
};

static int number_of(const char *action)
{
    int number = 0;
    while (number < REBINDABLE_KEYS - 1 && strcmp(actions[number].name, action) != 0)
        number++;
    return number;
}

const char *rpg_key_for(const rpg_game *game, const char *action)
{
    return game->keys[number_of(action)];
}

static bool bind_key(rpg_game *game, int number, const char *key)
{
    char controls[96];
    (void)snprintf(game->keys[number], sizeof game->keys[number], "%s", key);
    (void)snprintf(controls, sizeof controls, "%s %s", game->keys[number],
                   actions[number].fixed_controls);
    return weft_input_bind(game->engine, actions[number].name, controls);
}

bool rpg_bind_controls(rpg_game *game)
{
    for (int i = 0; i < REBINDABLE_KEYS; i++) {
        const char *usual = actions[i].default_key;
        const char *saved =
            game->save.id ? weft_save_text(game->save, actions[i].name, usual) : usual;
        if (!bind_key(game, i, saved) && !bind_key(game, i, usual))
            return false;
    }
    return weft_input_bind(game->engine, "pause", "escape pad_start");
}

static void show_key(weft_node button, float seconds, void *user_data)
{
    (void)seconds;
    const rpg_game *game = user_data;
    const int number = number_of(weft_node_name(button));
    char text[64];
    (void)snprintf(text, sizeof text, "%s: %s", actions[number].caption,
                   button.id == game->key_button.id ? "press a key" : game->keys[number]);
    weft_widget_set_text(button, text);
}

static void choose_key(rpg_game *game, int number, const char *key)
{
    if (bind_key(game, number, key) && game->save.id)
        weft_save_set_text(game->save, actions[number].name, key);
}

/* Another action that has the key gets this one's in exchange. */
static void take_key(weft_engine engine, const weft_input_event *press, void *context)
{
    rpg_game *game = context;
    const int number = number_of(weft_node_name(game->key_button));
    game->key_button = (weft_node){0};
    if (weft_input_matches(engine, press, "pause"))
        return;
    for (int other = 0; other < REBINDABLE_KEYS; other++) {
        if (other != number && strcmp(game->keys[other], press->control) == 0)
            choose_key(game, other, game->keys[number]);
    }
    choose_key(game, number, press->control);
}

static void await_key(weft_node button, void *context)
{
    rpg_game *game = context;
    game->key_button = button;
    weft_input_await_press(game->engine, take_key, game);
}

void rpg_show_controls(rpg_game *game)
{
    weft_node panel = rpg_open_panel(game, "controls", "Keys");
    for (int i = 0; i < REBINDABLE_KEYS; i++) {
        weft_node button =
            weft_button_create(panel, &(weft_widget_desc){actions[i].name, .size = {130, 0},
                                                          .activated = await_key, .context = game});
        weft_node_set_user_data(button, game);
        weft_node_set_update(button, show_key);
        show_key(button, 0, game);
    }
    weft_button_create(
        panel, &(weft_widget_desc){.text = "Back", .activated = rpg_close_panel, .context = game});
}
