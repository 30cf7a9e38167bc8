/* Keyboard and controller input for the widget that has the focus. */
#include "widget.h"

enum {
    LEFT,
    RIGHT,
    UP,
    DOWN,
    NEXT,
    ACCEPT,
    CANCEL,
    COMMAND_COUNT
};

static const struct {
    const char *binding, *controls;
    weft_vec2 direction;
} commands[COMMAND_COUNT] = {
    {"ui_left", "arrow_left a pad_left stick_left", {-1, 0}},
    {"ui_right", "arrow_right d pad_right stick_right", {1, 0}},
    {"ui_up", "arrow_up w pad_up stick_up", {0, -1}},
    {"ui_down", "arrow_down s pad_down stick_down", {0, 1}},
    {"ui_next", "tab", {0, 0}},
    {"ui_accept", "enter keypad_enter space pad_a", {0, 0}},
    {"ui_cancel", "escape pad_b", {0, 0}},
};

static const float repeat_delay = 0.4f, repeat_interval = 0.08f; /* seconds */

bool weft_keys_bind(const weft_interface *ui)
{
    const weft_core *core = weft_scene_core(ui->scene);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (!weft_input_is_bound(&core->input, commands[i].binding) &&
            !weft_input_bind(core->handle, commands[i].binding, commands[i].controls))
            return false;
    }
    return true;
}

bool weft_shift_is_held(const weft_interface *ui)
{
    weft_input *input = &weft_scene_core(ui->scene)->input;
    return weft_button_state_of(input, weft_control_from_name("left_shift"))->held ||
           weft_button_state_of(input, weft_control_from_name("right_shift"))->held;
}

static bool move_focus(weft_interface *ui, weft_widget *widget)
{
    if (widget)
        weft_focus_give(ui, widget);
    return widget != NULL;
}

static bool navigate(weft_interface *ui, weft_widget *focus, weft_vec2 direction)
{
    const weft_widget_desc *desc = &focus->desc;
    if (focus->kind == WEFT_WIDGET_SLIDER && direction.x != 0) {
        float step = desc->step > 0 ? desc->step : (desc->max - desc->min) / 20;
        weft_widget_change(ui, focus, desc->value + direction.x * step);
        return true;
    }
    if (focus->kind == WEFT_WIDGET_LIST && direction.y != 0 &&
        desc->value != (direction.y < 0 ? 0 : focus->overflow)) {
        weft_widget_change(ui, focus, desc->value + direction.y * weft_ems(focus, 1.5f));
        return true;
    }
    return move_focus(ui, weft_focus_in_direction(ui, focus, direction));
}

static bool cancel(weft_interface *ui, weft_widget *focus)
{
    if (focus && focus->is_pointer_only) {
        weft_focus_clear(ui, focus);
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

/* Returns whether the command had any effect. */
static bool run_command(weft_interface *ui, int command)
{
    weft_widget *focus = weft_widget_of(ui, ui->focus);
    if (command == CANCEL)
        return cancel(ui, focus);
    if (!focus)
        return false;
    if (command == NEXT)
        return move_focus(ui, weft_focus_next(ui, focus, weft_shift_is_held(ui)));
    if (command != ACCEPT)
        return navigate(ui, focus, commands[command].direction);
    weft_widget_activate(ui, focus);
    return true;
}

/* A widget is drawn pressed while the press is held, so a change of widget needs a repaint. */
static void set_held_press(weft_interface *ui, weft_held_press press)
{
    ui->is_clean &= press.widget.id == ui->held.widget.id;
    ui->held = press;
}

static bool on_press(weft_interface *ui, const weft_input_event *event)
{
    for (int command = 0; command < COMMAND_COUNT; command++) {
        if (!weft_input_matches(weft_scene_engine(ui->scene), event, commands[command].binding))
            continue;
        weft_node widget = command == ACCEPT ? ui->focus : (weft_node){0};
        if (!run_command(ui, command))
            return false;
        set_held_press(ui, (weft_held_press){event->control, event->device, command, widget,
                                             repeat_delay, !event->device});
        return true;
    }
    return false;
}

void weft_keys_repeat(weft_interface *ui, float seconds)
{
    weft_held_press *held = &ui->held;
    if (!held->control || held->command >= ACCEPT || (held->repeat_timer -= seconds) > 0)
        return;
    held->repeat_timer = repeat_interval;
    if (weft_interface_refresh(ui))
        run_command(ui, held->command);
}

/* A text field consumes every key except those that cannot be part of typing. */
static bool is_typing_key(const char *key)
{
    static const char *const others[] = {"arrow_up", "arrow_down",   "tab",
                                         "enter",    "keypad_enter", "escape"};
    for (size_t i = 0; i < WEFT_COUNT_OF(others); i++) {
        if (strcmp(key, others[i]) == 0)
            return false;
    }
    bool is_function_key = key[0] == 'f' && key[1] >= '1' && key[1] <= '9';
    return !is_function_key &&
           weft_controls[weft_control_from_name(key).index].source == WEFT_SOURCE_KEY;
}

static bool on_field_input(weft_interface *ui, weft_widget *field, const weft_input_event *event)
{
    if (event->type == WEFT_INPUT_TEXT) {
        if (!ui->held.suppresses_text)
            weft_field_insert(ui, field, event->text);
        return true;
    }
    if (event->type != WEFT_INPUT_PRESS && event->type != WEFT_INPUT_REPEAT)
        return false;
    bool is_click =
        strcmp(event->control, "mouse_left") == 0 || strcmp(event->control, "touch") == 0;
    if (is_click && field->is_pointer_only)
        weft_focus_clear(ui, field); /* a click on the field gives it back */
    return weft_field_on_key(ui, field, event->control) || is_typing_key(event->control);
}

bool weft_keys_on_input(weft_interface *ui, const weft_input_event *event)
{
    const weft_held_press *held = &ui->held;
    bool is_held = event->control == held->control && event->device == held->device;
    if (event->type == WEFT_INPUT_PRESS || (event->type == WEFT_INPUT_RELEASE && is_held))
        set_held_press(ui, (weft_held_press){0});
    weft_widget *focus = weft_widget_of(ui, ui->focus);
    if (focus && focus->kind == WEFT_WIDGET_TEXT_FIELD &&
        !(is_held && event->type == WEFT_INPUT_REPEAT) && on_field_input(ui, focus, event))
        return true;
    return event->type == WEFT_INPUT_PRESS && on_press(ui, event);
}
