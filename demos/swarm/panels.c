/* The look that all the menus share. */
#include "screens.h"

static weft_font bold(weft_node node)
{
    return weft_font_create(weft_node_engine(node), &(weft_font_desc){.weight = 700});
}

weft_node swarm_add_text(weft_node parent, weft_vec2 center, float size, weft_color color,
                         const char *text)
{
    return weft_label_create(parent, &(weft_label_desc){.position = center,
                                                        .text = text,
                                                        .font = bold(parent),
                                                        .font_size = size,
                                                        .color = color,
                                                        .align = WEFT_TEXT_CENTER,
                                                        .anchor = {0.5f, 0.5f},
                                                        .letter_spacing = size / 20,
                                                        .outline = size / 12,
                                                        .outline_color = ABYSS});
}

/* Pauses and dims the game, and gives a node whose origin is the middle of the screen. */
weft_node swarm_open_overlay(weft_engine engine, const char *name, const char *heading,
                             weft_color color)
{
    weft_node scene = weft_stage_push(engine, &(weft_stage_desc){.name = name, .overlay = true});
    weft_vec2 middle = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f};
    weft_node panel = weft_hud_create(scene, &(weft_hud_desc){"panel", middle});
    weft_rect_create(panel, &(weft_rect_desc){.position = {-middle.x, -middle.y},
                                              .size = {SCREEN_WIDTH, SCREEN_HEIGHT},
                                              .color = {4, 8, 20, 170}});
    weft_node title = swarm_add_text(panel, (weft_vec2){0, -230}, 64, color, heading);
    weft_node_run(title, weft_ease(WEFT_EASE_OUT_BACK, weft_move_by((weft_vec2){0, 30}, 0.3f)));
    weft_node_set_opacity(panel, 0);
    weft_node_run(panel, weft_fade_to(1, 0.15f));
    return panel;
}

weft_node swarm_add_menu(weft_node parent, weft_widget_kind kind, float top,
                         weft_widget_fn cancelled)
{
    weft_engine engine = weft_node_engine(parent);
    weft_widget_desc desc = {.name = "menu",
                             .position = {0, top},
                             .anchor = {0.5f, 0},
                             .cancelled = cancelled,
                             .gap = 16};
    weft_node menu = weft_widget_create(parent, kind, &desc);
    weft_interface_set_style(
        menu, &(weft_style_desc){.font = bold(menu),
                                 .font_size = 26,
                                 .text = INK,
                                 .surface = {16, 36, 66, 240},
                                 .accent = CYAN,
                                 .panel = ABYSS,
                                 .move_sound = swarm_sound(engine, "swarm/pop.wav")});
    return menu;
}

void swarm_add_button(weft_node menu, const char *text, weft_widget_fn activated)
{
    weft_button_create(
        menu,
        &(weft_widget_desc){.name = text, .text = text, .size = {300, 0}, .activated = activated});
}

static void enable(weft_node menu, void *context)
{
    (void)context;
    weft_widget_set_enabled(menu, true);
}

/* For a menu that opens unasked, while the player is still pressing keys to play. */
void swarm_delay_menu(weft_node menu)
{
    weft_widget_set_enabled(menu, false);
    weft_node_after(menu, 0.4f, enable, NULL);
}
