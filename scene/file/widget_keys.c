/* Widgets in scene files. */
#include "scene_file.h"

#include "scene/nodes/widgets/widget.h"

#define WIDGET_KEYS(...)                                                                           \
    WEFT_KEYS("size", "anchor", "enabled", "focused", "pointer_only", "style", __VA_ARGS__)
#define CONTAINER_KEYS "gap", "padding", "align"

typedef struct style_reader {
    const weft_load_context *loading;
    weft_style_desc style;
} style_reader;

/* In a file, 0 really is 0. A descriptor needs a negative length for that. */
static bool read_length(const json_t *object, const char *key, float *length)
{
    bool ok = weft_field_number(object, key, length);
    *length = weft_field(object, key) && *length == 0 ? -1 : *length;
    return ok;
}

static bool read_style(json_t *object, void *context)
{
    const weft_load_context *loading = ((style_reader *)context)->loading;
    weft_style_desc *style = &((style_reader *)context)->style;
    if (!json_is_object(object))
        return weft_value_mismatch(object, "an object");
    weft_warn_of_unknown_keys(object,
                              WEFT_KEYS("font", "font_size", "radius", "text", "surface", "accent",
                                        "panel", "skin", "skin_insets"),
                              NULL);
    return weft_field_font(loading, object, "font", &style->font) &&
           weft_field_insets(object, "skin_insets", &style->skin_insets) &&
           weft_field_texture(loading, object, "skin", &style->skin) &&
           weft_field_number(object, "font_size", &style->font_size) &&
           read_length(object, "radius", &style->radius) &&
           weft_field_stated_color(object, "text", &style->text) &&
           weft_field_stated_color(object, "surface", &style->surface) &&
           weft_field_stated_color(object, "accent", &style->accent) &&
           weft_field_stated_color(object, "panel", &style->panel);
}

static bool read_control(const json_t *object, weft_widget_desc *desc)
{
    bool on = false;
    bool ok = weft_field_bool(object, "on", &on);
    desc->value = on;
    return ok && weft_field_text(object, "text", &desc->text) &&
           weft_field_number(object, "value", &desc->value) &&
           weft_field_number(object, "min", &desc->min) &&
           weft_field_number(object, "max", &desc->max) &&
           weft_field_number(object, "step", &desc->step) &&
           weft_field_text(object, "placeholder", &desc->placeholder) &&
           weft_field_integer(object, "max_length", 1, WEFT_MAX_FIELD_LENGTH, &desc->max_length);
}

static bool read_container(const json_t *object, weft_widget_desc *desc)
{
    int align = 0;
    bool ok = weft_field_choice(object, "align", WEFT_KEYS("center", "start", "end"), &align);
    desc->align = (weft_widget_align)align;
    return ok && read_length(object, "gap", &desc->gap) &&
           read_length(object, "padding", &desc->padding) &&
           weft_field_bool(object, "panel", &desc->panel) &&
           weft_field_bool(object, "modal", &desc->modal) &&
           weft_field_integer(object, "columns", 1, 4096, &desc->columns) &&
           weft_field_bool(object, "rearrangeable", &desc->rearrangeable) &&
           weft_field_number(object, "scroll", &desc->value);
}

static weft_node create(const weft_load_context *loading, const json_t *object);

/* In the order of weft_widget_kind. */
static const weft_file_type file_types[] = {
    {"button", WIDGET_KEYS("text"), create},
    {"toggle", WIDGET_KEYS("text", "on"), create},
    {"slider", WIDGET_KEYS("text", "value", "min", "max", "step"), create},
    {"text_field", WIDGET_KEYS("text", "placeholder", "max_length"), create},
    {"column", WIDGET_KEYS(CONTAINER_KEYS, "panel", "modal", "columns", "rearrangeable"), create},
    {"row", WIDGET_KEYS(CONTAINER_KEYS, "panel", "modal", "rearrangeable"), create},
    {"list", WIDGET_KEYS(CONTAINER_KEYS, "scroll", "columns"), create},
    {0},
};

static weft_node create(const weft_load_context *loading, const json_t *object)
{
    weft_widget_kind kind = WEFT_WIDGET_BUTTON;
    while (strcmp(file_types[kind].name, json_string_value(weft_field(object, "type"))) != 0)
        kind++;
    style_reader r = {.loading = loading};
    weft_widget_desc desc = {0};
    bool enabled = true, focused = false;
    if (!weft_field_vec2(object, "size", &desc.size) ||
        !weft_field_vec2(object, "anchor", &desc.anchor) ||
        !weft_field_bool(object, "enabled", &enabled) ||
        !weft_field_bool(object, "focused", &focused) ||
        !weft_field_bool(object, "pointer_only", &desc.pointer_only) ||
        !weft_field_with(object, "style", read_style, &r) ||
        !(kind < WEFT_WIDGET_COLUMN ? read_control : read_container)(object, &desc))
        return (weft_node){0};
    weft_node widget = weft_widget_create(loading->parent, kind, &desc);
    bool ok = widget.id && weft_widget_set_enabled(widget, enabled) &&
              (!focused || weft_widget_focus(widget)) &&
              (!weft_field(object, "style") || weft_interface_set_style(widget, &r.style));
    return weft_keep_node_if(widget, ok);
}

const weft_file_family weft_widget_family = {.types = file_types};
