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
        ui->is_settled = false;
        widget->style = (weft_style_desc){0};
        widget->caret = widget->mark = 0;
        if (!make_part(widget, part))
            return false;
    }
    return true;
}
