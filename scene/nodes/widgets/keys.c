/* What the keyboard and controllers do to the widget that has the focus. */
#include "widget.h"

enum {
    LEFT,
    RIGHT,
    UP,
    DOWN,
    NEXT,
    ACCEPT,
    CANCEL,
    MEANINGS
};

static const struct {
    const char *binding, *controls;
    weft_vec2 way;
} meanings[MEANINGS] = {
    {"ui_left", "arrow_left a pad_left stick_left", {-1, 0}},
    {"ui_right", "arrow_right d pad_right stick_right", {1, 0}},
    {"ui_up", "arrow_up w pad_up stick_up", {0, -1}},
    {"ui_down", "arrow_down s pad_down stick_down", {0, 1}},
    {"ui_next", "tab", {0, 0}},
    {"ui_accept", "enter keypad_enter space pad_a", {0, 0}},
    {"ui_cancel", "escape pad_b", {0, 0}},
};

static const float first_repeat = 0.4f, next_repeat = 0.08f; /* seconds */

bool weft_keys_bind(const weft_interface *ui)
{
    const weft_core *core = weft_scene_core(ui->scene);
    for (int i = 0; i < MEANINGS; i++) {
        if (!weft_input_is_bound(&core->input, meanings[i].binding) &&
            !weft_input_bind(core->handle, meanings[i].binding, meanings[i].controls))
            return false;
    }
    return true;
}

bool weft_shift_is_held(const weft_interface *ui)
{
    weft_input *input = &weft_scene_core(ui->scene)->input;
    return weft_switch_of(input, weft_control_named("left_shift"))->held ||
           weft_switch_of(input, weft_control_named("right_shift"))->held;
}

static bool go_to(weft_interface *ui, weft_widget *widget)
{
    if (widget)
        weft_focus_give(ui, widget);
    return widget != NULL;
}

static bool steer(weft_interface *ui, weft_widget *focus, weft_vec2 way)
{
    const weft_widget_desc *desc = &focus->desc;
    if (focus->kind == WEFT_WIDGET_SLIDER && way.x != 0) {
        float step = desc->step > 0 ? desc->step : (desc->max - desc->min) / 20;
        weft_widget_change(ui, focus, desc->value + way.x * step);
        return true;
    }
    if (focus->kind == WEFT_WIDGET_LIST && way.y != 0 &&
        desc->value != (way.y < 0 ? 0 : focus->overflow)) {
        weft_widget_change(ui, focus, desc->value + way.y * weft_ems(focus, 1.5f));
        return true;
    }
    return go_to(ui, weft_focus_towards(ui, focus, way));
}

static bool cancel(weft_interface *ui, weft_widget *focus)
{
    if (focus && focus->is_pointer_only) {
        weft_focus_take_away(ui, focus);
        return true;
    }
    for (weft_node node = focus ? focus->node : ui->modal; node.id;
         node = weft_node_parent_or_none(node)) {
        const weft_widget *widget = weft_widget_of(ui, node);
        if (widget && widget->desc.cancelled) {
            widget->desc.cancelled(node, widget->desc.context);
            return true;
        }
        if (node.id == ui->modal.id)
            break;
    }
    return false;
}

/* Says whether it did anything. */
static bool act(weft_interface *ui, int meaning)
{
    weft_widget *focus = weft_widget_of(ui, ui->focus);
    if (meaning == CANCEL)
        return cancel(ui, focus);
    if (!focus)
        return false;
    if (meaning == NEXT)
        return go_to(ui, weft_focus_next(ui, focus, weft_shift_is_held(ui)));
    if (meaning != ACCEPT)
        return steer(ui, focus, meanings[meaning].way);
    weft_widget_activate(ui, focus);
    return true;
}

/* The widget that a press is on looks pressed. */
static void hold(weft_interface *ui, weft_held_press press)
{
    ui->is_settled &= press.on.id == ui->held.on.id;
    ui->held = press;
}

static bool hear_press(weft_interface *ui, const weft_input_event *event)
{
    for (int meaning = 0; meaning < MEANINGS; meaning++) {
        if (!weft_input_matches(weft_scene_engine(ui->scene), event, meanings[meaning].binding))
            continue;
        weft_node on = meaning == ACCEPT ? ui->focus : (weft_node){0};
        if (!act(ui, meaning))
            return false;
        hold(ui, (weft_held_press){event->control, event->device, meaning, on, first_repeat,
                                   !event->device});
        return true;
    }
    return false;
}

void weft_keys_repeat(weft_interface *ui, float seconds)
{
    weft_held_press *held = &ui->held;
    if (!held->control || held->meaning >= ACCEPT || (held->until_repeat -= seconds) > 0)
        return;
    held->until_repeat = next_repeat;
    if (weft_interface_settle(ui))
        act(ui, held->meaning);
}

/* Of the keys, a text field leaves only those that cannot be a part of typing. */
static bool is_typed(const char *key)
{
    static const char *const others[] = {"arrow_up", "arrow_down",   "tab",
                                         "enter",    "keypad_enter", "escape"};
    for (size_t i = 0; i < WEFT_COUNT_OF(others); i++) {
        if (strcmp(key, others[i]) == 0)
            return false;
    }
    bool is_function_key = key[0] == 'f' && key[1] >= '1' && key[1] <= '9';
    return !is_function_key &&
           weft_controls[weft_control_named(key).index].source == WEFT_SOURCE_KEY;
}

static bool hear_in_field(weft_interface *ui, weft_widget *field, const weft_input_event *event)
{
    if (event->type == WEFT_INPUT_TEXT) {
        if (!ui->held.mutes_text)
            weft_field_type(ui, field, event->text);
        return true;
    }
    if (event->type != WEFT_INPUT_PRESS && event->type != WEFT_INPUT_REPEAT)
        return false;
    bool points = strcmp(event->control, "mouse_left") == 0 || strcmp(event->control, "touch") == 0;
    if (points && field->is_pointer_only)
        weft_focus_take_away(ui, field); /* until the press proves to be on it */
    return weft_field_press(ui, field, event->control) || is_typed(event->control);
}

bool weft_keys_hear(weft_interface *ui, const weft_input_event *event)
{
    const weft_held_press *held = &ui->held;
    bool is_held = event->control == held->control && event->device == held->device;
    if (event->type == WEFT_INPUT_PRESS || (event->type == WEFT_INPUT_RELEASE && is_held))
        hold(ui, (weft_held_press){0});
    weft_widget *focus = weft_widget_of(ui, ui->focus);
    if (focus && focus->kind == WEFT_WIDGET_TEXT_FIELD &&
        !(is_held && event->type == WEFT_INPUT_REPEAT) && hear_in_field(ui, focus, event))
        return true;
    return event->type == WEFT_INPUT_PRESS && hear_press(ui, event);
}
