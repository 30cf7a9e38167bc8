/* The nodes that a widget is made of. */
#include "widget.h"

#include <weft/label.h>
#include <weft/shape.h>

#define HAS(part) (1u << WEFT_PART_##part)

static unsigned parts_of(const weft_widget *widget)
{
    static const unsigned parts[] = {
        [WEFT_WIDGET_BUTTON] = HAS(LABEL),
        [WEFT_WIDGET_TOGGLE] = HAS(LABEL) | HAS(TRACK) | HAS(KNOB),
        [WEFT_WIDGET_SLIDER] = HAS(LABEL) | HAS(TRACK) | HAS(FILL) | HAS(KNOB),
        [WEFT_WIDGET_TEXT_FIELD] = HAS(LABEL) | HAS(PLACEHOLDER) | HAS(FILL) | HAS(KNOB),
        [WEFT_WIDGET_LIST] = HAS(KNOB)};
    bool has_back = weft_widget_is_control(widget) || widget->desc.panel;
    return parts[widget->kind] | (has_back ? HAS(BACK) : 0) | HAS(BODY);
}

static bool make_part(weft_widget *widget, weft_part part)
{
    static const char *const names[] = {"body", "back", "track",      "fill",
                                        "knob", "text", "placeholder"};
    bool is_thumb = part == WEFT_PART_KNOB && widget->kind == WEFT_WIDGET_LIST;
    weft_node *made = &widget->parts[part], body = widget->parts[WEFT_PART_BODY];
    if (part == WEFT_PART_BODY)
        *made = weft_node_create(widget->node, &(weft_node_desc){.name = names[part]});
    else if (part >= WEFT_PART_LABEL)
        *made = weft_label_create(body, &(weft_label_desc){.name = names[part]});
    else
        *made = weft_shape_create(is_thumb ? widget->node : body,
                                  &(weft_shape_desc){.name = names[part]});
    return made->id && weft_node_set_z(*made, part == WEFT_PART_BODY ? INT32_MIN
                                              : is_thumb             ? INT32_MAX
                                                                     : (int)part);
}

/* Emptying a list by destroying all its children takes its parts too. */
bool weft_widget_need_parts(weft_interface *ui, weft_widget *widget)
{
    unsigned needed = parts_of(widget);
    for (weft_part part = 0; needed >> part; part++) {
        if (!(needed >> part & 1) || weft_node_lookup(widget->parts[part]) == ui->scene)
            continue;
        widget->style = (weft_style_desc){0};
        widget->caret = widget->mark = 0;
        if (!make_part(widget, part))
            return false;
    }
    return true;
}

bool weft_style_make_skin(const weft_style_desc *style, weft_node parent, weft_node *skin)
{
    *skin = (weft_node){0};
    if (!style->skin.id && !style->skin_frame.id)
        return true;
    *skin = weft_sprite_create(parent, &(weft_sprite_desc){"skin", .texture = style->skin,
                                                           .frame = style->skin_frame,
                                                           .insets = style->skin_insets});
    return skin->id && weft_sprite_set_anchor(*skin, (weft_vec2){0, 0});
}

bool weft_widget_restyle(weft_widget *widget)
{
    if (weft_node_exists(widget->skin))
        weft_node_destroy(widget->skin);
    bool ok = !widget->parts[WEFT_PART_BACK].id ||
              weft_style_make_skin(&widget->style, widget->parts[WEFT_PART_BODY], &widget->skin);
    widget->painted.is_valid = false;
    for (weft_part part = WEFT_PART_LABEL; part < WEFT_PARTS; part++) {
        weft_node label = widget->parts[part];
        ok &= !label.id || (weft_label_set_font(label, widget->style.font) &&
                            weft_label_set_font_size(label, widget->style.font_size));
    }
    return ok;
}
