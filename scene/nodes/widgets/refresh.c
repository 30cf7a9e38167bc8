/* The refresh that brings all widgets up to date, the change detection that lets it be skipped, and
 * the feature hooks that run it. */
#include "widget.h"

#include "scene/nodes/text/text.h"

static const float knob_speed = 8; /* in track lengths per second */

/* Change detection */

static weft_rect label_box_of(const weft_scene *scene, uint32_t label)
{
    return ((const weft_label *)weft_node_kind_state(scene, label))->box;
}

static bool watch_presence(weft_interface *ui, uint32_t node)
{
    return weft_node_watch_presence(&ui->watch.nodes, ui->scene, node);
}

static bool watch_layout(weft_interface *ui, uint32_t node)
{
    return weft_node_watch_layout(&ui->watch.nodes, ui->scene, node) &&
           (weft_class_of(ui->scene, node) != &weft_label_class ||
            weft_array_push(&ui->watch.labels,
                            (weft_watched_label){node, label_box_of(ui->scene, node)}));
}

static bool is_widget(const weft_interface *ui, uint32_t node)
{
    return weft_widget_of(ui, weft_node_handle(ui->scene, node)) != NULL;
}

/* Every widget is watched in its own right, so these two walks stop at the next widget. */

static bool watch_ancestors(weft_interface *ui, const weft_widget *widget)
{
    uint32_t node = weft_parent_of(ui->scene, weft_node_index(widget->node));
    for (; node && !is_widget(ui, node); node = weft_parent_of(ui->scene, node)) {
        if (!(widget->list.id ? watch_layout : watch_presence)(ui, node))
            return false;
    }
    return true;
}

static bool watch_items(weft_interface *ui, const weft_widget *container)
{
    uint32_t top = weft_node_index(container->node);
    for (uint32_t node = weft_first_child_of(ui->scene, top); node;) {
        bool is_plain = !is_widget(ui, node);
        if (is_plain && !watch_layout(ui, node))
            return false;
        node = weft_tree_next(ui->scene, node, top, is_plain);
    }
    return true;
}

static bool watch_widget(weft_interface *ui, const weft_widget *widget)
{
    for (weft_widget_part part = 0; part < WEFT_PART_COUNT; part++) {
        if (weft_node_lookup(widget->parts[part]) &&
            !watch_presence(ui, weft_node_index(widget->parts[part])))
            return false;
    }
    return watch_layout(ui, weft_node_index(widget->node)) && watch_ancestors(ui, widget) &&
           (weft_widget_is_control(widget) || watch_items(ui, widget));
}

static bool watch_all(weft_interface *ui)
{
    weft_node_watch_begin(&ui->watch.nodes, ui->scene);
    ui->watch.labels.count = 0;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (!watch_widget(ui, weft_widget_at(ui, i)))
            return false;
    }
    return true;
}

static bool has_same_layout(const weft_interface *ui)
{
    if (ui->is_clean && weft_node_watch_is_quiet(&ui->watch.nodes, ui->scene))
        return true;
    if (!ui->is_clean || weft_node_watch_has_changed(&ui->watch.nodes, ui->scene))
        return false;
    for (uint32_t i = 0; i < ui->watch.labels.count; i++) {
        const weft_watched_label *watched = &ui->watch.labels.items[i];
        weft_rect now = label_box_of(ui->scene, watched->node);
        if (!weft_same_bytes(&now, &watched->box, sizeof now))
            return false;
    }
    return true;
}

bool weft_interface_is_up_to_date(const weft_interface *ui)
{
    return !ui->scrolled.id && has_same_layout(ui);
}

/* Refresh */

bool weft_widget_end_attempt(const weft_interface *ui, weft_widget *widget,
                             weft_node_attempt attempt, bool has_succeeded)
{
    bool ok = weft_node_attempt_end(ui->scene, attempt, has_succeeded);
    widget->is_left_out = ok && !has_succeeded;
    return ok;
}

static bool restore_parts(weft_interface *ui, weft_widget *widget)
{
    weft_node_attempt attempt = weft_node_attempt_begin(ui->scene, weft_node_index(widget->node));
    return weft_widget_end_attempt(ui, widget, attempt, weft_widget_need_parts(ui, widget));
}

static bool restyle(const weft_interface *ui, weft_widget *widget, weft_style_desc *style)
{
    weft_node_attempt attempt = weft_node_attempt_begin(ui->scene, weft_node_index(widget->node));
    return weft_widget_end_attempt(ui, widget, attempt, weft_widget_apply_style(ui, widget, style));
}

/* Resolves the state and the style that the widget takes from its ancestors. */
static bool inherit(weft_interface *ui, weft_widget *widget)
{
    weft_style_desc style = {0};
    widget->is_active = weft_time_rate_of(ui->scene, weft_node_index(widget->node)) != 0;
    widget->is_enabled = true;
    widget->is_pointer_only = weft_widget_is_hud_element(ui, widget);
    widget->list = (weft_node){0};
    for (weft_node node = widget->node; node.id; node = weft_node_parent_or_none(node)) {
        widget->is_active &=
            !weft_node_has_flag(ui->scene, weft_node_index(node), WEFT_NODE_HIDDEN);
        weft_widget *ancestor = weft_widget_of(ui, node);
        if (!ancestor)
            continue;
        widget->is_enabled &= !ancestor->disabled;
        widget->is_pointer_only |= ancestor->desc.pointer_only;
        ancestor->contains_controls |= weft_widget_is_control(widget);
        if (ancestor != widget && ancestor->kind == WEFT_WIDGET_LIST && !widget->list.id)
            widget->list = node;
        if (ancestor->has_style)
            weft_style_inherit(&style, &ancestor->own_style);
    }
    bool ok = widget->is_left_out || restyle(ui, widget, &style);
    widget->is_active &= !widget->is_left_out;
    return ok;
}

static bool is_knob_moving(const weft_widget *widget)
{
    return widget->kind == WEFT_WIDGET_TOGGLE && widget->knob != widget->desc.value;
}

bool weft_interface_refresh(weft_interface *ui)
{
    weft_node scrolled = ui->scrolled;
    ui->scrolled = (weft_node){0};
    /* A scroll leaves the watch with old positions, so only a watch that is quiet can vouch for it.
     */
    if (has_same_layout(ui) &&
        !(ui->scroll_cache.list.id && !weft_node_watch_is_quiet(&ui->watch.nodes, ui->scene))) {
        ui->is_clean = !scrolled.id || weft_list_scroll(ui, weft_widget_of(ui, scrolled));
        weft_node_watch_accept(&ui->watch.nodes, ui->scene);
        return ui->is_clean;
    }
    ui->is_clean = false;
    ui->scroll_cache.list = (weft_node){0};
    weft_node_table_sweep(&ui->widgets);
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget_at(ui, i)->contains_controls = false;
        if (!restore_parts(ui, weft_widget_at(ui, i)))
            return false;
    }
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (!inherit(ui, weft_widget_at(ui, i)))
            return false;
    }
    if (!weft_hud_find_columns(ui))
        return false;
    bool ok = true, is_stable = weft_widgets_lay_out(ui);
    weft_focus_resolve(ui);
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        ok &= weft_widget_paint(ui, weft_widget_at(ui, i));
        is_stable &= !is_knob_moving(weft_widget_at(ui, i));
    }
    ok = ok && watch_all(ui);
    ui->is_clean = ok && is_stable;
    return ok;
}

/* Feature hooks */

/* Input needs the current layout, and the last update may not have been drawn. */
static float before_input(weft_scene *scene, void *state, float seconds)
{
    weft_interface *ui = state;
    if (weft_scene_core(scene)->input.restarting) {
        ui->held = (weft_held_press){0};
        ui->is_clean = false;
    }
    weft_interface_refresh(ui);
    return seconds;
}

static bool on_input(weft_scene *scene, void *state, const weft_input_event *event)
{
    (void)scene;
    weft_interface *ui = state;
    if (event->type == WEFT_INPUT_MOVE || event->type == WEFT_INPUT_CHANGE)
        return false;
    /* The previous event may have opened another menu. */
    return weft_interface_refresh(ui) && weft_keys_on_input(ui, event);
}

static void before_update(weft_scene *scene, void *state, float seconds)
{
    weft_interface *ui = state;
    bool was_off = weft_caret_is_blinked_off(ui);
    ui->blink_time = fmodf(ui->blink_time + seconds, 1);
    if (weft_scene_core(scene)->input.field_text.is_active &&
        was_off != weft_caret_is_blinked_off(ui))
        ui->is_clean = false;
    for (uint32_t i = 0; !ui->is_clean && i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        float max_step = knob_speed * seconds;
        widget->knob =
            weft_clamp(widget->desc.value, widget->knob - max_step, widget->knob + max_step);
    }
    weft_scene_enter_callback(scene);
    weft_keys_repeat(ui, seconds);
    weft_scene_leave_callback(scene);
}

static void after_update(weft_scene *scene, void *state, float seconds)
{
    (void)scene;
    weft_hud_follow_reads(state, seconds);
}

static bool before_visit(weft_scene *scene, void *state)
{
    weft_interface *ui = state;
    weft_text_request *text = &weft_scene_core(scene)->input.field_text;
    if (!weft_interface_refresh(ui))
        return false;
    if (text->is_active) /* the camera may move the caret while no widget changes */
        text->caret = weft_field_caret_on_screen(ui, weft_widget_of(ui, ui->focus));
    return true;
}

static void release(weft_scene *scene, void *state)
{
    weft_interface *ui = state;
    weft_scene_core(scene)->input.field_text.is_active = false;
    weft_node_table_free(&ui->widgets);
    weft_node_watch_free(&ui->watch.nodes);
    weft_array_free(&ui->watch.labels);
    weft_array_free(&ui->hud_columns);
    weft_array_free(&ui->scroll_cache.items);
    weft_array_free(&ui->scroll_cache.widgets);
}

const weft_feature weft_widgets_feature = {
    .id = WEFT_FEATURE_WIDGETS,
    .state_size = sizeof(weft_interface),
    .before_input = before_input,
    .on_input = on_input,
    .before_update = before_update,
    .after_update = after_update,
    .before_visit = before_visit,
    .release = release,
};
