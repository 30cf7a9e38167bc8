/* The selected node's properties. Each is shown as it changes, unless it is being edited, and is
 * set whenever what has been typed is valid. */
#include "panel.h"

#include "engine/io/document.h"
#include "scene/nodes/text/text.h"

#include <weft/clock.h>

enum {
    CAPTION_WIDTH = 70,
    MAX_TEXT_BYTES = 1024 /* a longer name or text would be cut by its field, so it is left out */
};

/* It has one getter, and the setter of the same kind. */
typedef struct property {
    const char *name;
    weft_vec2 (*get_pair)(weft_node node);
    bool (*set_pair)(weft_node node, weft_vec2 value);
    float (*get_number)(weft_node node);
    bool (*set_number)(weft_node node, float value);
    weft_color (*get_color)(weft_node node);
    bool (*set_color)(weft_node node, weft_color value);
    const char *(*get_text)(weft_node node); /* NULL if the node has none */
    bool (*set_text)(weft_node node, const char *value);
    bool (*get_flag)(weft_node node);
    bool (*set_flag)(weft_node node, bool value);
} property;

static float get_z(weft_node node)
{
    return (float)weft_node_z(node);
}

static bool set_z(weft_node node, float z)
{
    return weft_node_set_z(node, (int)weft_clamp(z, -1e9f, 1e9f));
}

static const char *get_label_text(weft_node node)
{
    const bool is_label =
        weft_class_of(weft_node_scene(node), weft_node_index(node)) == &weft_label_class;
    return is_label ? weft_label_text(node) : NULL;
}

static const property properties[] = {
    {"position", .get_pair = weft_node_position, weft_node_set_position},
    {"rotation", .get_number = weft_node_rotation, weft_node_set_rotation},
    {"scale", .get_pair = weft_node_scale, weft_node_set_scale},
    {"text", .get_text = get_label_text, weft_label_set_text},
    {"color", .get_color = weft_node_color, weft_node_set_color},
    {"opacity", .get_number = weft_node_opacity, weft_node_set_opacity},
    {"visible", .get_flag = weft_node_visible, weft_node_set_visible},
    {"paused", .get_flag = weft_node_paused, weft_node_set_paused},
    {"z", .get_number = get_z, set_z},
    {"global z", .get_number = weft_node_global_z, weft_node_set_global_z},
    {"skew", .get_pair = weft_node_skew, weft_node_set_skew},
    {"time scale", .get_number = weft_node_time_scale, weft_node_set_time_scale},
    {"name", .get_text = weft_node_name, weft_node_set_name},
};

_Static_assert(WEFT_COUNT_OF(properties) <= WEFT_MAX_PROPERTIES, "the panel has a row for each");

static bool scan_numbers(const char *text, float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        if (!weft_scan_number(&text, ", ", &numbers[i]))
            return false;
    }
    return !text[strspn(text, " ")];
}

static void set(const property *p, weft_node node, weft_node control)
{
    const char *text = p->set_flag ? "" : weft_widget_text(control);
    float numbers[2];
    weft_color color;
    if (p->set_pair && scan_numbers(text, numbers, 2))
        p->set_pair(node, (weft_vec2){numbers[0], numbers[1]});
    else if (p->set_number && scan_numbers(text, numbers, 1))
        p->set_number(node, numbers[0]);
    else if (p->set_color && weft_parse_color(text + (*text == '#'), WEFT_ALPHA_LAST, &color))
        p->set_color(node, color);
    else if (p->set_text && p->get_text(node))
        p->set_text(node, text);
    else if (p->set_flag)
        p->set_flag(node, weft_widget_value(control) != 0);
}

/* A value that is refused may be only half typed, so that is not logged. */
static void edited(weft_node control, void *context)
{
    weft_panel *panel = context;
    weft_mute_failures(true);
    for (size_t i = 0; i < WEFT_COUNT_OF(properties); i++) {
        if (panel->properties.controls[i].id == control.id &&
            weft_node_exists(panel->selection.node))
            set(&properties[i], panel->selection.node, control);
    }
    weft_mute_failures(false);
    panel->selection.is_stale = true;
}

void weft_panel_properties_build(weft_panel *panel, weft_node page)
{
    weft_panel_properties *view = &panel->properties;
    view->list = weft_panel_add_list(page, "properties", 2);
    view->heading = weft_panel_add_label(view->list, WEFT_PANEL_TEXT_WIDTH);
    for (size_t i = 0; i < WEFT_COUNT_OF(properties); i++) {
        const property *p = &properties[i];
        view->rows[i] = weft_panel_add_row(view->list);
        weft_node_set_name(view->rows[i], p->name);
        weft_label_set_text(weft_panel_add_label(view->rows[i], CAPTION_WIDTH), p->name);
        const float width =
            p->get_flag ? 56 : WEFT_PANEL_TEXT_WIDTH - CAPTION_WIDTH - WEFT_PANEL_GAP;
        view->controls[i] = weft_panel_add_control(
            panel, view->rows[i], p->get_flag ? WEFT_WIDGET_TOGGLE : WEFT_WIDGET_TEXT_FIELD,
            (weft_widget_desc){"value", .size.x = width, .changed = edited,
                               .max_length = MAX_TEXT_BYTES});
        weft_interface_set_style(view->controls[i], &(weft_style_desc){.panel = {38, 44, 66, 255}});
    }
}

/* Returns false if the node has no such property. A field would turn line breaks into spaces. */
static bool write_value(weft_string_builder *text, const property *p, weft_node node)
{
    if (p->get_pair) {
        weft_string_printf(text, "%g, %g", (double)p->get_pair(node).x,
                           (double)p->get_pair(node).y);
    } else if (p->get_number) {
        weft_string_printf(text, "%g", (double)p->get_number(node));
    } else if (p->get_color) {
        const weft_color c = p->get_color(node);
        weft_string_printf(text, "#%02x%02x%02x%02x", c.r, c.g, c.b, c.a);
    } else if (p->get_text) {
        const char *value = p->get_text(node);
        if (!value || strlen(value) > MAX_TEXT_BYTES || strchr(value, '\n'))
            return false;
        weft_string_append_name(text, value);
    }
    return true;
}

static void show(weft_panel *panel, size_t index, weft_node node)
{
    const property *p = &properties[index];
    const weft_node row = panel->properties.rows[index],
                    control = panel->properties.controls[index];
    const bool is_shown = node.id && write_value(&panel->text, p, node);
    if (weft_node_visible(row) != is_shown)
        weft_node_set_visible(row, is_shown);
    if (is_shown && p->get_flag && (weft_widget_value(control) != 0) != p->get_flag(node))
        weft_widget_set_value(control, p->get_flag(node));
    if (is_shown && !p->get_flag && weft_interface_focused(panel->engine).id != control.id &&
        strcmp(weft_widget_text(control), weft_string_text(&panel->text)) != 0)
        weft_widget_set_text(control, weft_string_text(&panel->text));
    weft_string_clear(&panel->text);
}

void weft_panel_properties_refresh(weft_panel *panel)
{
    const weft_node node =
        weft_node_exists(panel->selection.node) ? panel->selection.node : (weft_node){0};
    if (node.id) {
        weft_write_source(&panel->text, panel->game, weft_node_index(node));
        weft_string_printf(&panel->text, "\n%s", weft_string_text(&panel->selection.draw));
    } else {
        weft_string_printf(&panel->text, panel->selection.node.id
                                             ? "The node has been destroyed."
                                             : "Click a node in the tree, or in the game.");
    }
    weft_panel_show_text(panel, panel->properties.heading);
    for (size_t i = 0; i < WEFT_COUNT_OF(properties); i++)
        show(panel, i, node);
}
