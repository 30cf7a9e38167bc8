/* The widgets' constructors, setters and getters. */
#include "widget.h"

#include "engine/math/vec2.h"
#include "scene/nodes/containers/clip.h"

#include <weft/label.h>

/* A font or a skin may have another size. */
static void assets_changed(weft_scene *scene, uint32_t node)
{
    weft_interface *ui = weft_feature_state(scene, &weft_widgets_feature);
    weft_widget_of(ui, weft_node_handle(scene, node))->painted.is_valid = ui->is_clean = false;
}

/* Indexed by kind. A list is a clip node, and the other kinds draw nothing themselves. */
static const weft_node_class classes[] = {
    {"button", .assets_changed = assets_changed},
    {"toggle", .assets_changed = assets_changed},
    {"slider", .assets_changed = assets_changed},
    {"text_field", .assets_changed = assets_changed},
    {"column", .assets_changed = assets_changed},
    {"row", .assets_changed = assets_changed},
    {"list", .draw = weft_clip_draw, .render_group = &weft_clip_render_group,
     .assets_changed = assets_changed},
};

weft_interface *weft_interface_of(weft_scene *scene)
{
    weft_interface *ui = scene ? weft_feature_need(scene, &weft_widgets_feature) : NULL;
    if (ui)
        ui->scene = scene;
    return ui;
}

weft_widget *weft_widget_require(weft_node node, weft_interface **ui)
{
    *ui = weft_interface_of(weft_node_scene(node));
    weft_widget *widget = *ui ? weft_widget_of(*ui, node) : NULL;
    if (*ui && !widget)
        weft_report(WEFT_ERROR_ARGUMENT, "this call takes a widget, but was given a %s",
                    weft_node_type(node));
    return widget;
}

static bool check_size(weft_widget_kind kind, weft_vec2 size)
{
    if (!weft_check_rect(weft_rect_of_size(size), "a widget's size"))
        return false;
    return kind != WEFT_WIDGET_LIST || size.y > 0 ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a list needs a height to scroll within; set its size");
}

/* Fills in the descriptor's defaults, and validates it. */
static bool resolve_desc(weft_widget_kind kind, weft_widget_desc *desc)
{
    const float numbers[] = {desc->anchor.x, desc->anchor.y, desc->value,          desc->step,
                             desc->gap,      desc->padding,  desc->max - desc->min};
    if (desc->min == 0 && desc->max == 0)
        desc->max = 1;
    desc->max_length = desc->max_length ? desc->max_length : 256;
    desc->panel |= kind == WEFT_WIDGET_LIST;
    desc->modal &= kind == WEFT_WIDGET_COLUMN || kind == WEFT_WIDGET_ROW;
    if ((unsigned)kind > WEFT_WIDGET_LIST || (unsigned)desc->align > WEFT_ALIGN_END)
        return weft_fail(
            WEFT_ERROR_ARGUMENT,
            "a widget's kind is a WEFT_WIDGET_ value, and its align a WEFT_ALIGN_ value");
    if (desc->columns < 0 ||
        (desc->columns > 1 && kind != WEFT_WIDGET_COLUMN && kind != WEFT_WIDGET_LIST) ||
        (desc->rearrangeable && kind != WEFT_WIDGET_COLUMN && kind != WEFT_WIDGET_ROW))
        return weft_fail(WEFT_ERROR_ARGUMENT, "only a column or a list has columns, and only a "
                                              "column or a row can be rearrangeable");
    if (!check_size(kind, desc->size) ||
        !weft_check_finite(numbers, WEFT_COUNT_OF(numbers), "a widget's numbers"))
        return false;
    if (desc->min >= desc->max || desc->step < 0)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a slider's min must be below its max, and its step not negative");
    return (desc->max_length > 0 && desc->max_length <= WEFT_MAX_FIELD_LENGTH) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a text field's max_length is from 1 to %d, not %d",
                     WEFT_MAX_FIELD_LENGTH, desc->max_length);
}

/* A list's upper limit is not known until it is laid out, so the layout applies that one. */
static float constrain_value(const weft_widget *widget, float value)
{
    const weft_widget_desc *desc = &widget->desc;
    if (widget->kind == WEFT_WIDGET_LIST)
        return fmaxf(value, 0);
    if (widget->kind != WEFT_WIDGET_SLIDER)
        return (float)(value != 0);
    if (desc->step > 0 && value < desc->max)
        value = desc->min + roundf((value - desc->min) / desc->step) * desc->step;
    return weft_clamp(value, desc->min, desc->max);
}

static uint32_t add_node(weft_scene *scene, uint32_t parent, weft_widget_kind kind,
                         const weft_widget_desc *desc)
{
    if (kind == WEFT_WIDGET_LIST)
        return weft_clip_add(scene, parent, &classes[kind],
                             &(weft_clip_desc){desc->name, desc->position, .size = {1, 1}});
    weft_node_init init = {&classes[kind], .name = desc->name, .position = desc->position};
    return weft_node_add(scene, parent, &init);
}

static bool init_widget(weft_interface *ui, weft_widget *widget, const weft_widget_desc *desc)
{
    widget->desc = *desc;
    widget->desc.name = widget->desc.text = widget->desc.placeholder = widget->desc.tooltip = NULL;
    widget->knob = widget->desc.value = constrain_value(widget, desc->value);
    return weft_widget_need_parts(ui, widget) &&
           (!desc->tooltip || weft_node_set_tooltip(widget->node, desc->tooltip)) &&
           (!weft_widget_is_control(widget) || weft_widget_set_text(widget->node, desc->text)) &&
           (widget->kind != WEFT_WIDGET_TEXT_FIELD ||
            weft_label_set_text(widget->parts[WEFT_PART_PLACEHOLDER], desc->placeholder));
}

weft_node weft_widget_create(weft_node parent, weft_widget_kind kind, const weft_widget_desc *desc)
{
    weft_widget_desc resolved = desc ? *desc : (weft_widget_desc){0};
    weft_interface *ui = weft_interface_of(weft_node_scene(parent));
    if (!ui || !resolve_desc(kind, &resolved) || !weft_keys_bind(ui) ||
        !weft_widgets_observe_drags(ui))
        return (weft_node){0};
    weft_node node =
        weft_node_handle(ui->scene, add_node(ui->scene, weft_node_index(parent), kind, &resolved));
    weft_widget *widget = node.id ? weft_node_table_add(&ui->widgets, node, sizeof *widget) : NULL;
    if (widget)
        widget->kind = kind;
    if (!node.id || (widget && init_widget(ui, widget, &resolved)))
        return node;
    weft_node_destroy(node);
    return (weft_node){0};
}

weft_node weft_button_create(weft_node parent, const weft_widget_desc *desc)
{
    return weft_widget_create(parent, WEFT_WIDGET_BUTTON, desc);
}

weft_node weft_toggle_create(weft_node parent, const weft_widget_desc *desc)
{
    return weft_widget_create(parent, WEFT_WIDGET_TOGGLE, desc);
}

weft_node weft_slider_create(weft_node parent, const weft_widget_desc *desc)
{
    return weft_widget_create(parent, WEFT_WIDGET_SLIDER, desc);
}

weft_node weft_text_field_create(weft_node parent, const weft_widget_desc *desc)
{
    return weft_widget_create(parent, WEFT_WIDGET_TEXT_FIELD, desc);
}

weft_node weft_column_create(weft_node parent, const weft_widget_desc *desc)
{
    return weft_widget_create(parent, WEFT_WIDGET_COLUMN, desc);
}

weft_node weft_row_create(weft_node parent, const weft_widget_desc *desc)
{
    return weft_widget_create(parent, WEFT_WIDGET_ROW, desc);
}

weft_node weft_list_create(weft_node parent, const weft_widget_desc *desc)
{
    return weft_widget_create(parent, WEFT_WIDGET_LIST, desc);
}

bool weft_widget_set_callbacks(weft_node widget, const weft_widget_desc *desc)
{
    desc = desc ? desc : &(const weft_widget_desc){0};
    weft_interface *ui;
    weft_widget *w = weft_widget_require(widget, &ui);
    if (!w)
        return false;
    ui->is_clean &= !w->desc.cancelled == !desc->cancelled;
    w->desc.activated = desc->activated;
    w->desc.changed = desc->changed;
    w->desc.cancelled = desc->cancelled;
    w->desc.context = desc->context;
    return true;
}

static weft_widget *need_control(weft_node node, weft_interface **ui)
{
    weft_widget *widget = weft_widget_require(node, ui);
    if (widget && weft_widget_is_control(widget))
        return weft_widget_need_parts(*ui, widget) ? widget : NULL;
    if (widget)
        weft_report(WEFT_ERROR_ARGUMENT, "a column, row or list has no text; put a label in it");
    return NULL;
}

bool weft_widget_set_text(weft_node widget, const char *text)
{
    weft_interface *ui;
    weft_widget *w = need_control(widget, &ui);
    text = text ? text : "";
    if (!w || (w->kind == WEFT_WIDGET_TEXT_FIELD && !weft_field_check_text(w, text)))
        return false;
    weft_node label = w->parts[WEFT_PART_LABEL];
    if (strcmp(weft_label_text(label), text) == 0)
        return true;
    if (!weft_label_set_text(label, text))
        return false;
    w->caret = w->selection_base = (uint32_t)strlen(weft_label_text(label));
    w->painted.is_valid = ui->is_clean = false;
    return true;
}

const char *weft_widget_text(weft_node widget)
{
    weft_interface *ui;
    const weft_widget *w = need_control(widget, &ui);
    return w ? weft_label_text(w->parts[WEFT_PART_LABEL]) : NULL;
}

bool weft_widget_set_value(weft_node widget, float value)
{
    weft_interface *ui;
    weft_widget *w = weft_widget_require(widget, &ui);
    if (!w || !weft_check_finite(&value, 1, "a widget's value"))
        return false;
    value = constrain_value(w, value);
    if (value != w->desc.value)
        weft_widget_note_value(ui, w);
    w->knob = w->desc.value = value;
    return true;
}

static const weft_widget *refreshed_widget(weft_node node)
{
    weft_interface *ui;
    return weft_widget_require(node, &ui) && weft_interface_refresh(ui) ? weft_widget_of(ui, node)
                                                                        : NULL;
}

float weft_widget_value(weft_node widget)
{
    weft_interface *ui;
    const weft_widget *w = weft_widget_require(widget, &ui);
    w = w && w->kind == WEFT_WIDGET_LIST ? refreshed_widget(widget) : w;
    return w ? w->desc.value : 0;
}

weft_rect weft_widget_box(weft_node widget)
{
    const weft_widget *w = refreshed_widget(widget);
    return w ? w->box : (weft_rect){0};
}

bool weft_widget_set_enabled(weft_node widget, bool enabled)
{
    weft_interface *ui;
    weft_widget *w = weft_widget_require(widget, &ui);
    if (!w)
        return false;
    ui->is_clean &= w->disabled != enabled;
    w->disabled = !enabled;
    return true;
}

bool weft_widget_enabled(weft_node widget)
{
    weft_interface *ui;
    const weft_widget *w = weft_widget_require(widget, &ui);
    return w && !w->disabled;
}

bool weft_widget_set_size(weft_node widget, weft_vec2 size)
{
    weft_interface *ui;
    weft_widget *w = weft_widget_require(widget, &ui);
    if (!w || !check_size(w->kind, size))
        return false;
    ui->is_clean &= vec2_equal(size, w->desc.size);
    w->desc.size = size;
    return true;
}

weft_vec2 weft_widget_size(weft_node widget)
{
    weft_interface *ui;
    const weft_widget *w = weft_widget_require(widget, &ui);
    return w ? w->desc.size : (weft_vec2){0};
}

bool weft_widget_focus(weft_node widget)
{
    weft_interface *ui;
    weft_widget *w = weft_widget_require(widget, &ui);
    if (!w)
        return false;
    weft_focus_mark_menu(ui, w);
    ui->focus_clock++;
    ui->is_clean = false;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (!weft_node_is_within(weft_widget_at(ui, i)->node, widget))
            continue;
        weft_widget_at(ui, i)->focused_at = ui->focus_clock;
        weft_widget_at(ui, i)->was_chosen = true;
    }
    return true;
}

weft_node weft_interface_focused(weft_engine engine)
{
    weft_interface *ui = weft_interface_of(weft_scene_of(engine));
    return ui && weft_interface_refresh(ui) ? ui->focus : (weft_node){0};
}

void weft_widget_change(weft_interface *ui, weft_widget *widget, float value)
{
    value = constrain_value(
        widget, widget->kind == WEFT_WIDGET_LIST ? fminf(value, widget->overflow) : value);
    if (value == widget->desc.value)
        return;
    widget->desc.value = value;
    weft_widget_note_value(ui, widget);
    if (widget->desc.changed)
        widget->desc.changed(widget->node, widget->desc.context);
}

void weft_widget_activate(weft_interface *ui, weft_widget *widget)
{
    if (widget->kind == WEFT_WIDGET_SLIDER || widget->kind == WEFT_WIDGET_LIST)
        return;
    if (widget->style.activate_sound.id)
        weft_sound_play(widget->style.activate_sound, 1, 0);
    if (widget->is_pointer_only)
        weft_focus_clear(ui, widget);
    if (widget->kind == WEFT_WIDGET_TOGGLE)
        weft_widget_change(ui, widget, 1 - widget->desc.value);
    else if (widget->desc.activated)
        widget->desc.activated(widget->node, widget->desc.context);
}
