/* Events wait for the next update, which turns them into state. */
#include "core.h"
#include "engine/base/failure.h"
#include "engine/math/affine.h"

enum {
    MAX_WAITING = 1 << 16
};

weft_input *weft_input_of(weft_engine engine)
{
    weft_core *core = weft_core_of(engine);
    return core ? &core->input : NULL;
}

static void free_queue(weft_signal_queue *queue)
{
    weft_array_free(&queue->signals);
    weft_array_free(&queue->texts);
}

void weft_input_clear(weft_input *input)
{
    free_queue(&input->waiting);
    free_queue(&input->due);
    weft_array_free(&input->events);
    weft_bindings_free(input);
    memset(input, 0, sizeof *input);
}

bool weft_input_check_room(size_t count)
{
    return count <= MAX_WAITING ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "one update takes at most %d events and as many bytes of text", MAX_WAITING);
}

bool weft_input_queue(weft_input *input, weft_signal signal)
{
    return weft_input_check_room(input->waiting.signals.count + 1) &&
           weft_array_push(&input->waiting.signals, signal);
}

bool weft_input_queue_text(weft_input *input, const char *text, size_t size)
{
    weft_signal_queue *queue = &input->waiting;
    weft_signal signal = {WEFT_INPUT_TEXT, .text = queue->texts.count};
    if (!weft_input_check_room(queue->texts.count + size + 1) ||
        !weft_array_make_room(&queue->texts, size + 1))
        return false;
    for (size_t i = 0; i < size; i++) {
        bool is_control = (unsigned char)text[i] < ' ' || text[i] == '\x7F';
        queue->texts.items[queue->texts.count++] = (char)(is_control ? ' ' : text[i]);
    }
    queue->texts.items[queue->texts.count++] = '\0';
    return weft_input_queue(input, signal);
}

void weft_input_drop_waiting(weft_input *input)
{
    input->waiting.signals.count = input->waiting.texts.count = 0;
}

void weft_input_queue_value(weft_input *input, weft_control control, float value)
{
    if (control.index)
        weft_input_queue(input, (weft_signal){WEFT_INPUT_CHANGE, control, .value = value});
}

void weft_input_release_all(weft_input *input)
{
    for (int device = 0; device <= WEFT_MAX_DEVICES; device++) {
        for (int index = 1; index < WEFT_CONTROL_COUNT; index++) {
            weft_control control = {(uint8_t)index, (uint8_t)device};
            if (weft_switch_of(input, control)->value > 0)
                weft_input_queue_value(input, weft_control_of_one_device(control), 0);
        }
    }
}

void weft_input_restart(weft_input *input)
{
    weft_input_drop_waiting(input);
    input->restarting = true;
}

static void begin_update(weft_input *input)
{
    weft_signal_queue spent = input->due;
    spent.signals.count = spent.texts.count = input->events.count = 0;
    input->due = input->waiting;
    input->waiting = spent;
    input->seen = input->update++;
    if (!input->restarting)
        return;
    input->restarting = false;
    memset(&input->levels, 0, sizeof input->levels);
    for (uint32_t i = 0; i < input->bindings.count; i++)
        input->bindings.items[i].state = (weft_switch){0};
}

static bool note_move(weft_input_levels *levels, int pointer, weft_vec2 to)
{
    weft_vec2 from = levels->pointers[pointer];
    bool arrives = pointer == 0 && !levels->has_mouse;
    levels->pointers[pointer] = to;
    levels->has_mouse |= arrives;
    return arrives || from.x != to.x || from.y != to.y;
}

/* Notes all but a control's value. False if the signal changes nothing. */
static bool note(weft_input *input, const weft_signal *signal, weft_input_event *event)
{
    weft_input_levels *levels = &input->levels;
    const weft_switch *state = weft_switch_of(input, signal->control);
    uint32_t was_connected = levels->connected;
    switch (signal->type) {
    case WEFT_INPUT_CHANGE:
        event->type = weft_switch_edge(state, signal->value);
        return signal->value != state->value;
    case WEFT_INPUT_TEXT:
        event->text = input->due.texts.items + signal->text;
        return *event->text;
    case WEFT_INPUT_MOVE:
        return note_move(levels, event->device, signal->point);
    case WEFT_INPUT_LEAVE:
        levels->has_mouse = false;
        return true;
    case WEFT_INPUT_WHEEL:
        event->wheel = signal->point;
        return true;
    case WEFT_INPUT_CONNECT:
        levels->connected |= 1u << event->device;
        return levels->connected != was_connected;
    case WEFT_INPUT_DISCONNECT:
        levels->connected &= ~(1u << event->device);
        return levels->connected != was_connected;
    default:
        return true;
    }
}

void weft_input_advance(weft_input *input, weft_affine pixels_to_design, weft_input_filter filter,
                        void *context)
{
    begin_update(input);
    /* At once, so that the events stay where a callback has found them. */
    (void)weft_array_reserve(&input->events, input->due.signals.count);
    for (uint32_t i = 0; i < input->due.signals.count; i++) {
        weft_signal signal = input->due.signals.items[i];
        const weft_control_info *info = &weft_controls[signal.control.index];
        if (signal.in_pixels)
            signal.point = weft_affine_apply(pixels_to_design, signal.point);
        weft_input_event event = {signal.type, info->name, signal.control.device, signal.value,
                                  .text = ""};
        if (!note(input, &signal, &event))
            continue;
        bool of_finger = signal.type == WEFT_INPUT_MOVE || info->source == WEFT_SOURCE_TOUCH;
        event.position = input->levels.pointers[of_finger ? event.device : 0];
        event.taken = filter && filter(&event, context);
        if (signal.type == WEFT_INPUT_CHANGE)
            weft_input_turn(input, signal.control, signal.value, event.taken);
        (void)weft_array_push(&input->events, event);
    }
}

const weft_input_event *weft_input_event_at(weft_engine engine, size_t index)
{
    const weft_input *input = weft_input_of(engine);
    return input && index < input->events.count ? &input->events.items[index] : NULL;
}

static bool check_device(int device, int lowest)
{
    return (device >= lowest && device <= WEFT_MAX_DEVICES) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a controller or finger is numbered from 1 to %d, not %d",
                     WEFT_MAX_DEVICES, device);
}

weft_vec2 weft_input_pointer(weft_engine engine, int pointer)
{
    const weft_input *input = weft_input_of(engine);
    return input && check_device(pointer, 0) ? input->levels.pointers[pointer] : (weft_vec2){0};
}

bool weft_input_connected(weft_engine engine, int pad)
{
    const weft_input *input = weft_input_of(engine);
    return input && check_device(pad, 0) && input->levels.connected & (pad ? 1u << pad : ~0u);
}

static bool send_of_control(weft_input *input, const weft_input_event *event)
{
    weft_signal signal = {event->type == WEFT_INPUT_REPEAT ? WEFT_INPUT_REPEAT : WEFT_INPUT_CHANGE,
                          weft_input_control(input, event->control),
                          .value = event->type == WEFT_INPUT_CHANGE
                                       ? event->value
                                       : (float)(event->type != WEFT_INPUT_RELEASE)};
    if (!signal.control.index)
        return false;
    if (!(signal.value >= 0 && signal.value <= 1))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a control's value is from 0 to 1, not %g",
                         (double)signal.value);
    if (event->device && weft_control_is_numbered(signal.control.index))
        signal.control.device = (uint8_t)event->device;
    return weft_input_queue(input, signal);
}

bool weft_input_send(weft_engine engine, const weft_input_event *event)
{
    weft_input_event whole = event ? *event : (weft_input_event){0};
    weft_input *input = weft_input_of(engine);
    if (!input || !check_device(whole.device, whole.type >= WEFT_INPUT_CONNECT))
        return false;
    if ((unsigned)whole.type > WEFT_INPUT_DISCONNECT)
        return weft_fail(WEFT_ERROR_ARGUMENT, "an event's type is a WEFT_INPUT_ value");
    if (whole.type <= WEFT_INPUT_REPEAT)
        return send_of_control(input, &whole);
    if (whole.type == WEFT_INPUT_TEXT)
        return weft_input_queue_text(input, whole.text, whole.text ? strlen(whole.text) : 0);
    bool is_numbered = whole.type == WEFT_INPUT_MOVE || whole.type >= WEFT_INPUT_CONNECT;
    weft_signal signal = {whole.type,
                          {.device = (uint8_t)(is_numbered ? whole.device : 0)},
                          .point = whole.type == WEFT_INPUT_WHEEL ? whole.wheel : whole.position};
    return weft_check_vec2(signal.point, "an event's position or turn") &&
           weft_input_queue(input, signal);
}

bool weft_input_set(weft_engine engine, const char *name, float value)
{
    return weft_input_send(engine, &(weft_input_event){WEFT_INPUT_CHANGE, name, .value = value});
}
