/* The widgets' part in a frame. */
#include "widget.h"

#include "scene/director/feature.h"

static const float knob_speed = 8; /* crossings a second */

static bool inherit(weft_interface *ui, weft_widget *widget)
{
    weft_style_desc style = {0};
    widget->is_live = !weft_time_rate_of(ui->scene, weft_node_index(widget->node)) == 0;
    widget->is_enabled = true;
    widget->is_pointer_only = false;
    widget->list = (weft_node){0};
    for (weft_node node = widget->node; node.id; node = weft_node_parent_or_none(node)) {
        widget->is_live &= !weft_node_has_flag(ui->scene, weft_node_index(node), WEFT_NODE_HIDDEN);
        weft_widget *outer = weft_widget_of(ui, node);
        if (!outer)
            continue;
        widget->is_enabled &= !outer->disabled;
        widget->is_pointer_only |= outer->desc.pointer_only;
        outer->holds_controls |= weft_widget_is_control(widget);
        if (outer != widget && outer->kind == WEFT_WIDGET_LIST && !widget->list.id)
            widget->list = node;
        if (outer->has_style)
            weft_style_fill_in(&style, &outer->own_style);
    }
    return weft_widget_dress(ui, widget, &style);
}

static bool is_sliding(const weft_widget *widget)
{
    return widget->kind == WEFT_WIDGET_TOGGLE && widget->knob != widget->desc.value;
}

bool weft_interface_settle(weft_interface *ui)
{
    if (ui->is_settled && weft_watch_is_quiet(ui))
        return true;
    ui->is_settled = false;
    weft_node_table_sweep(&ui->widgets);
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget_at(ui, i)->holds_controls = false;
        if (!weft_widget_need_parts(ui, weft_widget_at(ui, i)))
            return false;
    }
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (!inherit(ui, weft_widget_at(ui, i)))
            return false;
    }
    bool ok = true, is_still = weft_widgets_lay_out(ui);
    weft_focus_resolve(ui);
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        ok &= weft_widget_paint(ui, weft_widget_at(ui, i));
        is_still &= !is_sliding(weft_widget_at(ui, i));
    }
    ok = ok && weft_watch_begin(ui);
    ui->is_settled = ok && is_still;
    return ok;
}

/* Lays the widgets out, whether or not the last update was drawn. */
static float before_input(weft_scene *scene, void *state, float seconds)
{
    weft_interface *ui = state;
    if (weft_scene_core(scene)->input.restarting) {
        ui->held = (weft_held_press){0};
        ui->is_settled = false;
    }
    weft_interface_settle(ui);
    return seconds;
}

static bool on_input(weft_scene *scene, void *state, const weft_input_event *event)
{
    (void)scene;
    weft_interface *ui = state;
    if (event->type == WEFT_INPUT_MOVE || event->type == WEFT_INPUT_CHANGE)
        return false;
    /* The event before may have opened another menu. */
    return weft_interface_settle(ui) && weft_keys_hear(ui, event);
}

static void advance(weft_scene *scene, void *state, float seconds)
{
    weft_interface *ui = state;
    bool was_off = weft_caret_is_blinked_off(ui);
    ui->blink = fmodf(ui->blink + seconds, 1);
    if (weft_scene_core(scene)->input.typing && was_off != weft_caret_is_blinked_off(ui))
        ui->is_settled = false;
    for (uint32_t i = 0; !ui->is_settled && i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        float reach = knob_speed * seconds;
        widget->knob = weft_clamp(widget->desc.value, widget->knob - reach, widget->knob + reach);
    }
    weft_scene_enter_callback(scene);
    weft_keys_repeat(ui, seconds);
    weft_scene_leave_callback(scene);
}

static bool settle(weft_scene *scene, void *state)
{
    (void)scene;
    return weft_interface_settle(state);
}

static void release(weft_scene *scene, void *state)
{
    weft_interface *ui = state;
    weft_scene_core(scene)->input.typing = false;
    weft_node_table_free(&ui->widgets);
    weft_node_watch_free(&ui->watch.nodes);
    weft_array_free(&ui->watch.labels);
}

const weft_feature weft_widgets_feature = {
    WEFT_FEATURE_WIDGETS,     .state_size = sizeof(weft_interface),
    .before_update = advance, .before_visit = settle,
    .release = release,       .before_input = before_input,
    .on_input = on_input};
