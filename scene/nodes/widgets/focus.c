/* Which widget has the focus, and where it goes from there. */
#include "widget.h"

/* A list takes it only to be scrolled, when nothing inside it could. */
static bool can_take_focus(const weft_interface *ui, const weft_widget *widget)
{
    bool is_of_use =
        weft_widget_is_control(widget) || (widget->overflow > 0 && !widget->holds_controls);
    bool was_clicked = widget->kind == WEFT_WIDGET_TEXT_FIELD && widget->focused_at;
    return is_of_use && widget->is_live && widget->is_enabled &&
           (!widget->is_pointer_only || was_clicked) &&
           (!ui->modal.id || weft_node_is_within(widget->node, ui->modal));
}

void weft_focus_resolve(weft_interface *ui)
{
    ui->modal = (weft_node){0};
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        const weft_widget *widget = weft_widget_at(ui, i);
        ui->modal = widget->desc.modal && widget->is_live ? widget->node : ui->modal;
    }
    weft_widget *best = NULL;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        if ((!best || widget->focused_at > best->focused_at) && can_take_focus(ui, widget))
            best = widget;
    }
    weft_node before = ui->focus;
    ui->focus = best ? best->node : (weft_node){0};
    weft_scene_core(ui->scene)->input.typing = best && best->kind == WEFT_WIDGET_TEXT_FIELD;
    if (!best || best->node.id == before.id)
        return;
    ui->blink = 0;
    /* A list stays still for a pointer's press, and for a focus that nobody chose. */
    if (best->focused_at && !best->pointers)
        weft_widget_reveal(ui, best);
    best->focused_at = ++ui->focus_clock;
}

void weft_focus_give(weft_interface *ui, weft_widget *widget)
{
    if (widget->node.id != ui->focus.id && !widget->pointers && widget->style.move_sound.id)
        weft_sound_play(widget->style.move_sound, 1, 0);
    widget->focused_at = ++ui->focus_clock;
    ui->is_settled = false;
}

void weft_focus_take_away(weft_interface *ui, weft_widget *widget)
{
    widget->focused_at = 0;
    ui->is_settled = false;
}

static weft_rect box_in_world(const weft_interface *ui, const weft_widget *widget)
{
    return weft_box_rect(
        weft_box_of_rect(weft_node_world(ui->scene, weft_node_index(widget->node)), widget->box));
}

typedef struct span {
    float low, high;
} span;

static span span_along(weft_rect rect, weft_vec2 way)
{
    float start = rect.x * way.x + rect.y * way.y,
          length = rect.width * way.x + rect.height * way.y;
    return (span){start + fminf(length, 0), start + fmaxf(length, 0)};
}

/* Lower is better. What lies behind and in line comes after all that lies ahead, the farthest
 * first, so that menus wrap. */
static double cost_of_move(weft_rect from, weft_rect to, weft_vec2 way)
{
    weft_vec2 side = {way.y, way.x};
    span here = span_along(from, way), there = span_along(to, way);
    span here_across = span_along(from, side), there_across = span_along(to, side);
    double aside =
        fmaxf(fmaxf(there_across.low - here_across.high, here_across.low - there_across.high), 0);
    double askew = fabsf(there_across.low + there_across.high - here_across.low - here_across.high);
    double cost = there.low - here.high + 3 * aside + askew / 1000;
    float middle = (there.low + there.high) / 2;
    if (middle > here.high)
        return cost;
    return middle < here.low && aside == 0 ? 1e9 + cost : INFINITY;
}

static bool is_scrolled_away(const weft_interface *ui, const weft_widget *widget, weft_rect box)
{
    const weft_widget *list = weft_widget_of(ui, widget->list);
    weft_rect window = list ? box_in_world(ui, list) : box;
    float middle = box.y + box.height / 2;
    return middle < window.y || middle > window.y + window.height;
}

/* Within a list it goes on to the end before it leaves, and it enters one where it shows. */
weft_widget *weft_focus_towards(const weft_interface *ui, const weft_widget *from, weft_vec2 way)
{
    weft_rect here = box_in_world(ui, from);
    weft_widget *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *widget = weft_widget_at(ui, i);
        if (widget == from || widget->is_pointer_only || !can_take_focus(ui, widget))
            continue;
        weft_rect there = box_in_world(ui, widget);
        bool is_fellow = from->list.id && widget->list.id == from->list.id;
        double cost = cost_of_move(here, there, way) - (is_fellow && way.y != 0 ? 1e6 : 0);
        if (is_fellow && cost > 1e8)
            cost += 2e6;
        if (cost < least && (is_fellow || !is_scrolled_away(ui, widget, there))) {
            best = widget;
            least = cost;
        }
    }
    return best;
}

weft_widget *weft_focus_next(const weft_interface *ui, const weft_widget *from, bool backwards)
{
    uint32_t count = ui->widgets.count, place = (uint32_t)(from - weft_widget_at(ui, 0));
    for (uint32_t i = 1; i < count; i++) {
        weft_widget *widget = weft_widget_at(ui, (place + (backwards ? count - i : i)) % count);
        if (!widget->is_pointer_only && can_take_focus(ui, widget))
            return widget;
    }
    return NULL;
}
