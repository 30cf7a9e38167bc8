/* Decides which widget has the focus, and which one it moves to next. */
#include "widget.h"

/* A list takes the focus only so that keys can scroll it, and only if it contains no controls. */
static bool can_take_focus(const weft_interface *ui, const weft_widget *widget)
{
    bool is_focusable =
        weft_widget_is_control(widget) || (widget->overflow > 0 && !widget->contains_controls);
    bool was_clicked = widget->kind == WEFT_WIDGET_TEXT_FIELD && widget->was_chosen;
    return is_focusable && widget->is_active && widget->is_enabled &&
           (!widget->is_pointer_only || was_clicked) &&
           (!ui->modal.id || weft_node_is_within(widget->node, ui->modal));
}

void weft_focus_resolve(weft_interface *ui)
{
    ui->modal = (weft_node){0};
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        const weft_widget *widget = weft_widget_at(ui, i);
        ui->modal = widget->desc.modal && widget->is_active ? widget->node : ui->modal;
    }
    weft_widget *best = NULL;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        if ((!best || widget->focused_at > best->focused_at) && can_take_focus(ui, widget))
            best = widget;
    }
    weft_node before = ui->focus;
    ui->focus = best ? best->node : (weft_node){0};
    weft_scene_core(ui->scene)->input.field_text.is_active =
        best && best->kind == WEFT_WIDGET_TEXT_FIELD;
    if (!best || best->node.id == before.id)
        return;
    ui->blink_time = 0;
    /* Do not scroll for a pointer's press, nor when the widget got the focus by default. */
    if (best->focused_at && !best->pointers)
        weft_widget_scroll_into_view(ui, best);
    best->focused_at = ++ui->focus_clock;
}

void weft_focus_give(weft_interface *ui, weft_widget *widget)
{
    if (widget->node.id != ui->focus.id && !widget->pointers && widget->style.move_sound.id)
        weft_sound_play(widget->style.move_sound, 1, 0);
    widget->focused_at = ++ui->focus_clock;
    widget->was_chosen = true;
    ui->moved_focus = widget->pointers ? (weft_node){0} : widget->node;
    ui->is_clean = false;
}

void weft_focus_clear(weft_interface *ui, weft_widget *widget)
{
    widget->focused_at = 0;
    widget->was_chosen = false;
    ui->is_clean = false;
}

static weft_rect box_in_world(const weft_interface *ui, const weft_widget *widget)
{
    return weft_box_rect(
        weft_box_of_rect(weft_node_world(ui->scene, weft_node_index(widget->node)), widget->box));
}

typedef struct span {
    float low, high;
} span;

static span span_along(weft_rect rect, weft_vec2 direction)
{
    float start = rect.x * direction.x + rect.y * direction.y,
          length = rect.width * direction.x + rect.height * direction.y;
    return (span){start + fminf(length, 0), start + fmaxf(length, 0)};
}

/* Lower is better. A widget that is behind but in line costs more than any that is ahead, and the
 * farthest of those costs least, so that menus wrap around. */
static double cost_of_move(weft_rect from, weft_rect to, weft_vec2 direction)
{
    weft_vec2 side = {direction.y, direction.x};
    span here = span_along(from, direction), there = span_along(to, direction);
    span here_across = span_along(from, side), there_across = span_along(to, side);
    double lateral_gap =
        fmaxf(fmaxf(there_across.low - here_across.high, here_across.low - there_across.high), 0);
    double lateral_offset =
        fabsf(there_across.low + there_across.high - here_across.low - here_across.high);
    double cost = there.low - here.high + 3 * lateral_gap + lateral_offset / 1000;
    float middle = (there.low + there.high) / 2;
    if (middle > here.high)
        return cost;
    return middle < here.low && lateral_gap == 0 ? 1e9 + cost : INFINITY;
}

static bool is_center_scrolled_out(const weft_interface *ui, const weft_widget *widget,
                                   weft_rect box)
{
    const weft_widget *list = weft_widget_of(ui, widget->list);
    weft_rect viewport = list ? box_in_world(ui, list) : box;
    float middle = box.y + box.height / 2;
    return middle < viewport.y || middle > viewport.y + viewport.height;
}

/* The focus reaches the end of a list before it leaves, and enters a list at a visible item. */
weft_widget *weft_focus_in_direction(const weft_interface *ui, const weft_widget *from,
                                     weft_vec2 direction)
{
    weft_rect here = box_in_world(ui, from);
    weft_widget *best = NULL;
    double best_cost = INFINITY;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        if (widget == from || widget->is_pointer_only || !can_take_focus(ui, widget))
            continue;
        weft_rect there = box_in_world(ui, widget);
        bool in_same_list = from->list.id && widget->list.id == from->list.id;
        double cost =
            cost_of_move(here, there, direction) - (in_same_list && direction.y != 0 ? 1e6 : 0);
        if (in_same_list && cost > 1e8)
            cost += 2e6;
        if (cost < best_cost && (in_same_list || !is_center_scrolled_out(ui, widget, there))) {
            best = widget;
            best_cost = cost;
        }
    }
    return best;
}

weft_widget *weft_focus_next(const weft_interface *ui, const weft_widget *from, bool backwards)
{
    uint32_t count = ui->widgets.count, index = (uint32_t)(from - weft_widget_at(ui, 0));
    for (uint32_t i = 1; i < count; i++) {
        weft_widget *widget = weft_widget_at(ui, (index + (backwards ? count - i : i)) % count);
        if (!widget->is_pointer_only && can_take_focus(ui, widget))
            return widget;
    }
    return NULL;
}
