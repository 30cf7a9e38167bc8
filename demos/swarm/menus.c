/* The pause menu, and the screen that ends a run. Both lie over the game, which stands still. */
#include "screens.h"

static void resume(weft_node widget, void *context)
{
    (void)context;
    weft_stage_pop(weft_node_engine(widget), NULL);
}

static void restart(weft_node widget, void *context)
{
    (void)context;
    swarm_open_play(weft_node_engine(widget), WEFT_TRANSITION_GRID, 0);
}

static void leave(weft_node widget, void *context)
{
    (void)context;
    swarm_open_title(weft_node_engine(widget), WEFT_TRANSITION_FADE);
}

static void set_volume(weft_node slider, void *context)
{
    (void)context;
    weft_audio_set_volume(weft_node_engine(slider), WEFT_BUS_ALL, weft_widget_value(slider));
}

static void resume_on_pause_key(weft_node panel, float seconds, void *user_data)
{
    (void)seconds;
    if (weft_input_pressed(weft_node_engine(panel), "pause"))
        resume(panel, user_data);
}

void swarm_open_pause(weft_engine engine)
{
    weft_node panel = swarm_open_overlay(engine, "pause", "PAUSED", INK);
    weft_node_set_update(panel, resume_on_pause_key);
    weft_node menu = swarm_add_menu(panel, WEFT_WIDGET_COLUMN, -100, resume);
    swarm_add_button(menu, "Resume", resume);
    weft_slider_create(menu, &(weft_widget_desc){.text = "Volume",
                                                 .size = {300, 0},
                                                 .value = weft_audio_volume(engine, WEFT_BUS_ALL),
                                                 .changed = set_volume});
    swarm_add_button(menu, "Start again", restart);
    swarm_add_button(menu, "Title screen", leave);
}

void swarm_open_ending(weft_engine engine, swarm_result result)
{
    weft_node panel = result.won ? swarm_open_overlay(engine, "won", "THE KRAKEN IS SLAIN", GOLD)
                                 : swarm_open_overlay(engine, "lost", "DEVOURED", PINK);
    weft_label_printf(swarm_add_text(panel, (weft_vec2){0, -125}, 24, MIST, NULL),
                      "%d slain in %d:%02d", result.kills, result.seconds / 60,
                      result.seconds % 60);
    weft_label_printf(swarm_add_text(panel, (weft_vec2){0, -40}, 84, INK, NULL), "%d",
                      result.score);
    weft_label_printf(
        swarm_add_text(panel, (weft_vec2){0, 35}, 26, result.is_best ? MINT : MIST, NULL),
        "%sBEST %d", result.is_best ? "NEW " : "", swarm_best_score(engine));

    weft_node menu = swarm_add_menu(panel, WEFT_WIDGET_COLUMN, 100, leave);
    swarm_add_button(menu, "Play again", restart);
    swarm_add_button(menu, "Title screen", leave);
    swarm_delay_menu(menu);
    weft_sound_play(swarm_sound(engine, result.won ? "swarm/win.ogg" : "swarm/lose.ogg"), 0.8f, 0);
}
