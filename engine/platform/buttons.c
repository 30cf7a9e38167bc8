/* Tracks the pressed, held and released state of controls and of bindings. */
#include "engine/base/failure.h"
#include "input_state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The thresholds differ (hysteresis), so that a stick that jitters around one is pressed only
 * once. */
static const float press_threshold = 0.5f, release_threshold = 0.4f;

static const weft_button_state idle_state;

weft_input_type weft_button_transition(const weft_button_state *state, float value)
{
    if (state->held)
        return value < release_threshold ? WEFT_INPUT_RELEASE : WEFT_INPUT_CHANGE;
    return value >= press_threshold ? WEFT_INPUT_PRESS : WEFT_INPUT_CHANGE;
}

static void accumulate(weft_button_state *total, const weft_button_state *part)
{
    total->value = fmaxf(total->value, part->taken ? 0 : part->value);
    total->held |= part->held && !part->taken;
}

static weft_button_state binding_level(weft_input *input, const weft_binding *binding)
{
    weft_button_state level = {0};
    for (uint32_t i = 0; i < binding->controls.count; i++)
        accumulate(&level, weft_button_state_of(input, binding->controls.items[i]));
    return level;
}

static void set_level(weft_button_state *state, weft_button_state level, uint64_t update)
{
    if (level.held != state->held && !state->taken)
        *(level.held ? &state->pressed : &state->released) = update;
    state->held = level.held;
    state->value = level.value;
}

void weft_input_apply_value(weft_input *input, weft_control control, float value, bool taken)
{
    weft_button_state *state = weft_button_state_of(input, control);
    weft_input_type edge = weft_button_transition(state, value);
    bool held = edge == WEFT_INPUT_CHANGE ? state->held : edge == WEFT_INPUT_PRESS;
    state->taken |= taken && edge == WEFT_INPUT_PRESS;
    set_level(state, (weft_button_state){.value = value, .held = held}, input->update);
    state->taken &= held;

    if (control.device) {
        weft_button_state any = {0};
        for (int device = 1; device <= WEFT_MAX_DEVICES; device++)
            accumulate(&any, &input->levels.buttons[device][control.index]);
        set_level(&input->levels.buttons[0][control.index], any, input->update);
    }
    for (uint32_t i = 0; i < input->bindings.count; i++) {
        weft_binding *binding = &input->bindings.items[i];
        set_level(&binding->state, binding_level(input, binding), input->update);
    }
}

static weft_binding *find_binding(const weft_input *input, const char *name)
{
    for (uint32_t i = 0; name && i < input->bindings.count; i++) {
        if (strcmp(input->bindings.items[i].name, name) == 0)
            return &input->bindings.items[i];
    }
    return NULL;
}

/* Looks up a name that is not a binding. If it is not a control either, reports an error. */
static weft_control require_control(const weft_input *input, const char *name)
{
    weft_control control = weft_control_from_name(name ? name : "");
    if (control.index)
        return control;
    weft_suggestion closest = weft_suggest_for(name ? name : "");
    for (uint32_t i = 0; i < input->bindings.count; i++)
        weft_suggestion_consider(&closest, input->bindings.items[i].name);
    weft_fail_no_control(&closest, "binding or control");
    return control;
}

weft_control weft_input_control(const weft_input *input, const char *name)
{
    const weft_binding *binding = find_binding(input, name);
    if (binding && !binding->controls.count) {
        weft_report(WEFT_ERROR_STATE, "\"%s\" is bound to nothing", name);
        return (weft_control){0};
    }
    return weft_control_of_one_device(binding ? binding->controls.items[0]
                                              : require_control(input, name));
}

static bool parse_controls(weft_binding *binding, const char *list)
{
    static const char separators[] = " \t,";
    while (*(list += strspn(list, separators))) {
        char name[48];
        size_t length = strcspn(list, separators);
        (void)snprintf(name, sizeof name, "%.*s", (int)(length < 40 ? length : 40), list);
        list += length;
        weft_control control = weft_control_from_name(name);
        weft_suggestion closest = weft_suggest_for(name);
        if (!control.index)
            return weft_fail_no_control(&closest, "control");
        if (!weft_array_push(&binding->controls, control))
            return false;
    }
    return true;
}

static void free_binding(weft_binding *binding)
{
    weft_free(binding->name);
    weft_free(binding->control_list);
    weft_array_free(&binding->controls);
}

void weft_bindings_free(weft_input *input)
{
    for (uint32_t i = 0; i < input->bindings.count; i++)
        free_binding(&input->bindings.items[i]);
    weft_array_free(&input->bindings);
}

bool weft_input_bind(weft_engine engine, const char *name, const char *controls)
{
    weft_input *input = weft_input_of(engine);
    if (!input)
        return false;
    if (!name || !*name || !controls)
        return weft_fail(WEFT_ERROR_ARGUMENT, "binding takes a name and a list of controls");
    if (weft_control_from_name(name).index)
        return weft_fail(WEFT_ERROR_ARGUMENT, "\"%s\" is a control's name; bind another", name);

    weft_binding binding = {.name = weft_copy_text(name)};
    binding.control_list = binding.name ? weft_copy_text(controls) : NULL;
    if (!binding.control_list || !parse_controls(&binding, controls) ||
        !weft_array_make_room(&input->bindings, 1)) {
        free_binding(&binding);
        return false;
    }
    binding.state = binding_level(input, &binding);
    weft_binding *existing = find_binding(input, name);
    if (existing)
        free_binding(existing);
    else
        existing = &input->bindings.items[input->bindings.count++];
    *existing = binding;
    return true;
}

const char *weft_input_binding(weft_engine engine, const char *name)
{
    const weft_input *input = weft_input_of(engine);
    const weft_binding *binding = input ? find_binding(input, name) : NULL;
    if (input && !binding)
        weft_report(WEFT_ERROR_NOT_FOUND, "nothing is bound to \"%s\"", name ? name : "");
    return binding ? binding->control_list : NULL;
}

bool weft_input_is_bound(const weft_input *input, const char *name)
{
    return find_binding(input, name) != NULL;
}

static bool event_matches(const weft_input_event *event, weft_control control)
{
    return control.index && strcmp(event->control, weft_controls[control.index].name) == 0 &&
           (!control.device || control.device == event->device);
}

bool weft_input_matches(weft_engine engine, const weft_input_event *event, const char *name)
{
    const weft_input *input = weft_input_of(engine);
    if (!input || !event || !event->control)
        return false;
    const weft_binding *binding = find_binding(input, name);
    for (uint32_t i = 0; binding && i < binding->controls.count; i++) {
        if (event_matches(event, binding->controls.items[i]))
            return true;
    }
    return !binding && event_matches(event, require_control(input, name));
}

static const weft_button_state *state_by_name(weft_input *input, const char *name)
{
    if (!input)
        return &idle_state;
    const weft_binding *binding = find_binding(input, name);
    if (!binding) {
        weft_control control = require_control(input, name);
        input->last_reads[control.index] = input->update;
        return weft_button_state_of(input, control);
    }
    for (uint32_t i = 0; i < binding->controls.count; i++)
        input->last_reads[binding->controls.items[i].index] = input->update;
    return &binding->state;
}

uint64_t weft_input_last_read(const weft_input *input, const char *binding_name)
{
    const weft_binding *binding = find_binding(input, binding_name);
    uint64_t last = 0;
    for (uint32_t i = 0; binding && i < binding->controls.count; i++) {
        uint32_t index = binding->controls.items[i].index;
        if (input->last_reads[index] > last && !strstr(weft_controls[index].name, "enter"))
            last = input->last_reads[index];
    }
    return last;
}

bool weft_input_pressed(weft_engine engine, const char *name)
{
    weft_input *input = weft_input_of(engine);
    return input && state_by_name(input, name)->pressed > input->seen;
}

bool weft_input_released(weft_engine engine, const char *name)
{
    weft_input *input = weft_input_of(engine);
    return input && state_by_name(input, name)->released > input->seen;
}

bool weft_input_held(weft_engine engine, const char *name)
{
    const weft_button_state *state = state_by_name(weft_input_of(engine), name);
    return state->held && !state->taken;
}

float weft_input_value(weft_engine engine, const char *name)
{
    const weft_button_state *state = state_by_name(weft_input_of(engine), name);
    return state->taken ? 0 : state->value;
}

/* Reports the first name that is neither a binding nor a control. */
static bool are_known(const weft_input *input, const char *const *names, size_t count)
{
    for (size_t i = 0; input && i < count; i++) {
        if (!find_binding(input, names[i]) && !require_control(input, names[i]).index)
            return false;
    }
    return input != NULL;
}

static float axis_of(weft_engine engine, const char *negative, const char *positive)
{
    return weft_input_value(engine, positive) - weft_input_value(engine, negative);
}

float weft_input_axis(weft_engine engine, const char *negative, const char *positive)
{
    if (!are_known(weft_input_of(engine), (const char *[]){negative, positive}, 2))
        return 0;
    return axis_of(engine, negative, positive);
}

weft_vec2 weft_input_vector(weft_engine engine, const char *left, const char *right, const char *up,
                            const char *down)
{
    if (!are_known(weft_input_of(engine), (const char *[]){left, right, up, down}, 4))
        return (weft_vec2){0};
    float x = axis_of(engine, left, right), y = axis_of(engine, up, down);
    float length = fmaxf(sqrtf(x * x + y * y), 1);
    return (weft_vec2){x / length, y / length};
}
