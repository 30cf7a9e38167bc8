/* Mouse and touch input for widgets. A control listens through its body node, which leaves the
 * widget's own node free for the game's listener. */
#include "widget.h"

#include "scene/behavior/pointers/pointers.h"

#include <weft/label.h>

static const weft_rect everywhere = {-1e9f, -1e9f, 2e9f, 2e9f};

/* The widget that owns a listening part, or NULL if the game has reparented the part. It requests a
 * refresh, since the caller is about to change the widget. */
static weft_widget *owner_of(weft_interface *ui, weft_node part)
{
    ui->is_clean = false;
    return weft_widget_of(ui, weft_node_parent_or_none(part));
}

static void enter(weft_node body, weft_pointer_event *event, void *ui)
{
    (void)event;
    weft_widget *widget = owner_of(ui, body);
    if (widget)
        widget->hovered = true;
}

static void leave(weft_node body, weft_pointer_event *event, void *ui)
{
    (void)event;
    weft_widget *widget = owner_of(ui, body);
    if (widget)
        widget->hovered = false;
}

static void drag(weft_node body, weft_pointer_event *event, void *context)
{
    weft_interface *ui = context;
    weft_widget *widget = owner_of(ui, body);
    if (!widget || !widget->is_enabled || !widget->is_active || !weft_widget_need_parts(ui, widget))
        return;
    if (widget->kind == WEFT_WIDGET_TEXT_FIELD) {
        weft_node label = widget->parts[WEFT_PART_LABEL];
        weft_vec2 point = {event->local.x - weft_node_position(label).x, 0};
        widget->caret = (uint32_t)weft_label_nearest_offset(label, point);
        ui->blink_time = 0;
    } else if (widget->kind == WEFT_WIDGET_SLIDER) {
        weft_rect track = weft_slider_track(widget);
        float fraction = (event->local.x - track.x) / track.width;
        weft_widget_change(ui, widget,
                           widget->desc.min + fraction * (widget->desc.max - widget->desc.min));
    }
}

static void press(weft_node body, weft_pointer_event *event, void *ui)
{
    weft_widget *widget = owner_of(ui, body);
    event->handled = true;
    if (!widget || !widget->is_enabled)
        return;
    widget->pointers |= 1u << event->pointer;
    if (!widget->is_pointer_only || widget->kind == WEFT_WIDGET_TEXT_FIELD)
        weft_focus_give(ui, widget);
    if (widget->kind == WEFT_WIDGET_TEXT_FIELD) {
        drag(body, event, ui);
        widget->selection_base = weft_shift_is_held(ui) ? widget->selection_base : widget->caret;
    } else if (widget->kind == WEFT_WIDGET_SLIDER &&
               event->local.x >= weft_slider_track(widget).x - weft_ems(widget, 1)) {
        drag(body, event, ui); /* a press on the caption does not move the knob */
    }
}

static void release(weft_node body, weft_pointer_event *event, void *ui)
{
    weft_widget *widget = owner_of(ui, body);
    if (widget)
        widget->pointers &= ~(1u << event->pointer);
}

static void click(weft_node body, weft_pointer_event *event, void *ui)
{
    weft_widget *widget = owner_of(ui, body);
    event->handled = true;
    if (widget && widget->is_enabled && widget->kind != WEFT_WIDGET_TEXT_FIELD)
        weft_widget_activate(ui, widget);
}

static void consume(weft_node node, weft_pointer_event *event, void *ui)
{
    (void)node, (void)ui;
    event->handled = true;
}

/* A list that can scroll no further lets the event bubble to an outer list. */
static void scroll_by_wheel(weft_node node, weft_pointer_event *event, void *ui)
{
    weft_widget *list = weft_widget_of(ui, node);
    float to =
        weft_clamp(list->desc.value + event->motion.y * weft_ems(list, 2.65f), 0, list->overflow);
    event->handled = list->is_enabled && to != list->desc.value;
    if (event->handled)
        weft_widget_change(ui, list, to);
}

static void scroll_by_drag(weft_node node, weft_pointer_event *event, void *ui)
{
    weft_widget *list = weft_widget_of(ui, node);
    weft_affine m = weft_node_local(weft_node_lookup(node), weft_node_index(node));
    float local_motion = (m.a * event->motion.y - m.b * event->motion.x) / (m.a * m.d - m.b * m.c);
    if (list->is_enabled && isfinite(local_motion))
        weft_widget_change(ui, list, list->desc.value - local_motion);
}

static void scroll_by_thumb(weft_node thumb, weft_pointer_event *event, void *ui)
{
    weft_widget *list = owner_of(ui, thumb);
    if (!list || !list->is_enabled)
        return;
    float travel = list->box.height - 2 * weft_ems(list, 0.45f) - weft_list_thumb(list).height;
    if (travel > 0)
        weft_widget_change(ui, list, list->desc.value + event->motion.y * list->overflow / travel);
}

static bool listen_as_list(weft_interface *ui, const weft_widget *list)
{
    weft_rect thumb = weft_list_thumb(list);
    weft_pointer_desc list_desc = {.pressed = consume,
                                   .scrolled = scroll_by_wheel,
                                   .dragged = list->overflow > 0 ? scroll_by_drag : NULL,
                                   .context = ui,
                                   .area = list->box};
    weft_pointer_desc thumb_desc = {.dragged = scroll_by_thumb,
                                    .context = ui,
                                    .area = {-thumb.width, 0, 3 * thumb.width, thumb.height}};
    return weft_node_listen(list->node, &list_desc) &&
           weft_node_listen(list->parts[WEFT_PART_KNOB], &thumb_desc);
}

/* The drags of sliders, text fields and lists have the interface as their context. */
static void on_drag(void *observer, int pointer, weft_node dragged, const void *context)
{
    weft_interface *ui = observer;
    bool leaves_placeholder = dragged.id && context != ui && weft_interface_refresh(ui);
    ui->is_clean &= !ui->placeholders[pointer].container.id;
    ui->placeholders[pointer] =
        leaves_placeholder ? weft_placeholder_for(ui, dragged) : (weft_placeholder){0};
}

bool weft_widgets_observe_drags(weft_interface *ui)
{
    return weft_pointers_observe_drags(ui->scene, on_drag, ui);
}

bool weft_widget_listen(weft_interface *ui, const weft_widget *widget, bool listens)
{
    weft_node body = widget->parts[WEFT_PART_BODY];
    if (widget->kind == WEFT_WIDGET_LIST)
        return listen_as_list(ui, widget);
    if (!listens)
        return weft_node_stop_listening(body);
    weft_pointer_desc desc = {
        .pressed = consume, .context = ui, .area = {0, 0, widget->box.width, widget->box.height}};
    if (weft_widget_is_control(widget)) {
        desc = (weft_pointer_desc){click,         press,         release,          .entered = enter,
                                   .left = leave, .context = ui, .area = desc.area};
        desc.dragged = widget->kind >= WEFT_WIDGET_SLIDER ? drag : NULL;
        return weft_node_listen(body, &desc);
    }
    desc.area = widget->desc.modal ? everywhere : desc.area;
    if (widget->desc.rearrangeable && !weft_container_listen_for_drags(ui, widget))
        return false;
    return (!widget->desc.panel && !widget->desc.modal) || weft_node_listen(body, &desc);
}
