/* Pressed, held and released: of controls, and of the bindings that stand for several. */
#include "engine/base/failure.h"
#include "input_state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* They differ, so that a stick that trembles on the threshold is pressed once. */
static const float press_level = 0.5f, release_level = 0.4f;

static const weft_switch at_rest;

weft_input_type weft_switch_edge(const weft_switch *state, float value)
{
    if (state->held)
        return value < release_level ? WEFT_INPUT_RELEASE : WEFT_INPUT_CHANGE;
    return value >= press_level ? WEFT_INPUT_PRESS : WEFT_INPUT_CHANGE;
}

static void include(weft_switch *whole, const weft_switch *part)
{
    whole->value = fmaxf(whole->value, part->taken ? 0 : part->value);
    whole->held |= part->held && !part->taken;
}

static weft_switch level_of_binding(weft_input *input, const weft_binding *binding)
{
    weft_switch level = {0};
    for (uint32_t i = 0; i < binding->controls.count; i++)
        include(&level, weft_switch_of(input, binding->controls.items[i]));
    return level;
}

static void follow(weft_switch *state, weft_switch level, uint64_t update)
{
    if (level.held != state->held && !state->taken)
        *(level.held ? &state->pressed : &state->released) = update;
    state->held = level.held;
    state->value = level.value;
}

void weft_input_turn(weft_input *input, weft_control control, float value, bool taken)
{
    weft_switch *state = weft_switch_of(input, control);
    weft_input_type edge = weft_switch_edge(state, value);
    bool held = edge == WEFT_INPUT_CHANGE ? state->held : edge == WEFT_INPUT_PRESS;
    state->taken |= taken && edge == WEFT_INPUT_PRESS;
    follow(state, (weft_switch){.value = value, .held = held}, input->update);
    state->taken &= held;

    if (control.device) {
        weft_switch any = {0};
        for (int device = 1; device <= WEFT_MAX_DEVICES; device++)
            include(&any, &input->levels.switches[device][control.index]);
        follow(&input->levels.switches[0][control.index], any, input->update);
    }
    for (uint32_t i = 0; i < input->bindings.count; i++) {
        weft_binding *binding = &input->bindings.items[i];
        follow(&binding->state, level_of_binding(input, binding), input->update);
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

/* For a name that is no binding's. */
static weft_control need_control(const weft_input *input, const char *name)
{
    weft_control control = weft_control_named(name ? name : "");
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
                                              : need_control(input, name));
}

static bool parse_controls(weft_binding *binding, const char *list)
{
    static const char separators[] = " \t,";
    while (*(list += strspn(list, separators))) {
        char name[48];
        size_t length = strcspn(list, separators);
        (void)snprintf(name, sizeof name, "%.*s", (int)(length < 40 ? length : 40), list);
        list += length;
        weft_control control = weft_control_named(name);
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
    weft_free(binding->spelling);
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
    if (weft_control_named(name).index)
        return weft_fail(WEFT_ERROR_ARGUMENT, "\"%s\" is a control's name; bind another", name);

    weft_binding made = {.name = weft_copy_text(name)};
    made.spelling = made.name ? weft_copy_text(controls) : NULL;
    if (!made.spelling || !parse_controls(&made, controls) ||
        !weft_array_make_room(&input->bindings, 1)) {
        free_binding(&made);
        return false;
    }
    made.state = level_of_binding(input, &made);
    weft_binding *place = find_binding(input, name);
    if (place)
        free_binding(place);
    else
        place = &input->bindings.items[input->bindings.count++];
    *place = made;
    return true;
}

const char *weft_input_binding(weft_engine engine, const char *name)
{
    const weft_input *input = weft_input_of(engine);
    const weft_binding *binding = input ? find_binding(input, name) : NULL;
    if (input && !binding)
        weft_report(WEFT_ERROR_NOT_FOUND, "nothing is bound to \"%s\"", name ? name : "");
    return binding ? binding->spelling : NULL;
}

bool weft_input_is_bound(const weft_input *input, const char *name)
{
    return find_binding(input, name) != NULL;
}

static bool is_of(const weft_input_event *event, weft_control control)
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
        if (is_of(event, binding->controls.items[i]))
            return true;
    }
    return !binding && is_of(event, need_control(input, name));
}

static const weft_switch *switch_named(weft_input *input, const char *name)
{
    if (!input)
        return &at_rest;
    const weft_binding *binding = find_binding(input, name);
    return binding ? &binding->state : weft_switch_of(input, need_control(input, name));
}

bool weft_input_pressed(weft_engine engine, const char *name)
{
    weft_input *input = weft_input_of(engine);
    return input && switch_named(input, name)->pressed > input->seen;
}

bool weft_input_released(weft_engine engine, const char *name)
{
    weft_input *input = weft_input_of(engine);
    return input && switch_named(input, name)->released > input->seen;
}

bool weft_input_held(weft_engine engine, const char *name)
{
    const weft_switch *state = switch_named(weft_input_of(engine), name);
    return state->held && !state->taken;
}

float weft_input_value(weft_engine engine, const char *name)
{
    const weft_switch *state = switch_named(weft_input_of(engine), name);
    return state->taken ? 0 : state->value;
}

/* Stops at the first name that is neither a binding's nor a control's. */
static bool are_known(const weft_input *input, const char *const *names, size_t count)
{
    for (size_t i = 0; input && i < count; i++) {
        if (!find_binding(input, names[i]) && !need_control(input, names[i]).index)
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
