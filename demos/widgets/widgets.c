/* A menu of every kind of widget, for the mouse, the keyboard or a controller. */
#include "demos.h"

#include <stdio.h>

static weft_node find(weft_node any, const char *name)
{
    return weft_node_find(weft_scene_root(weft_node_engine(any)), name);
}

static void greet(weft_node field, void *context)
{
    (void)context;
    weft_label_printf(find(field, "status"), "Hello, %s", weft_widget_text(field));
}

static void choose_level(weft_node button, void *context)
{
    (void)context;
    weft_label_printf(find(button, "status"), "%s it is", weft_widget_text(button));
}

static void set_volume(weft_node slider, void *context)
{
    (void)context;
    weft_label_printf(find(slider, "status"), "Volume %.0f%%",
                      100 * (double)weft_widget_value(slider));
}

static void set_fullscreen(weft_node toggle, void *context)
{
    (void)context;
    weft_engine_set_fullscreen(weft_node_engine(toggle), weft_widget_value(toggle) != 0);
}

static void quit(weft_node widget, void *context)
{
    (void)context;
    weft_engine_quit(weft_node_engine(widget));
}

static bool add_options(weft_node parent)
{
    weft_node column = weft_column_create(parent, NULL);
    return weft_text_field_create(column,
                                  &(weft_widget_desc){.placeholder = "Your name", .changed = greet})
               .id &&
           weft_slider_create(
               column, &(weft_widget_desc){.text = "Volume", .value = 0.7f, .changed = set_volume})
               .id &&
           weft_toggle_create(column,
                              &(weft_widget_desc){.text = "Full screen", .changed = set_fullscreen})
               .id &&
           weft_button_create(column, &(weft_widget_desc){.text = "Quit", .activated = quit}).id;
}

static bool add_levels(weft_node parent, int count)
{
    weft_node list = weft_list_create(parent, &(weft_widget_desc){.size = {180, 184}});
    for (int i = 0; i < count; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "Level %d", i + 1);
        if (!weft_button_create(list, &(weft_widget_desc){.text = text, .activated = choose_level})
                 .id)
            return false;
    }
    return true;
}

static bool build(weft_engine engine, int count)
{
    weft_node root = weft_scene_root(engine);
    weft_widget_desc window = {.position = {320, 165},
                               .anchor = {0.5f, 0.5f},
                               .gap = 14,
                               .panel = true,
                               .cancelled = quit};
    weft_node menu = weft_column_create(root, &window);
    weft_node title =
        weft_label_create(menu, &(weft_label_desc){.text = "Options", .font_size = 28});
    weft_node halves = weft_row_create(menu, &(weft_widget_desc){.gap = 18});
    weft_label_desc status = {
        "status", {320, 330}, "Arrows, Tab and Enter work too", .anchor = {0.5f, 0.5f}};
    return title.id && add_options(halves) && add_levels(halves, count) &&
           weft_label_create(root, &status).id &&
           weft_screen_configure(engine, &(weft_screen_desc){{640, 360}, .fit = WEFT_FIT_EXPAND});
}

const demo demo_widgets = {
    "widgets", "a menu for the mouse, the keyboard or a controller", 640, 360, 12, build};
