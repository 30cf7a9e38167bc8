/* Queues input events, and applies them to the input state at the start of each update. */
#include "core.h"
#include "engine/base/failure.h"
#include "engine/math/affine.h"

enum {
    MAX_PENDING = 1 << 16
};

weft_input *weft_input_of(weft_engine engine)
{
    weft_core *core = weft_core_of(engine);
    return core ? &core->input : NULL;
}

static void free_queue(weft_event_queue *queue)
{
    weft_array_free(&queue->events);
    weft_array_free(&queue->texts);
}

void weft_input_clear(weft_input *input)
{
    free_queue(&input->pending);
    free_queue(&input->current);
    weft_array_free(&input->events);
    weft_bindings_free(input);
    memset(input, 0, sizeof *input);
}

bool weft_input_check_limit(size_t count)
{
    return count <= MAX_PENDING ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "one update takes at most %d events and as many bytes of text", MAX_PENDING);
}

bool weft_input_queue(weft_input *input, weft_queued_event queued)
{
    return weft_input_check_limit(input->pending.events.count + 1) &&
           weft_array_push(&input->pending.events, queued);
}

bool weft_input_queue_text(weft_input *input, const char *text, size_t size)
{
    weft_event_queue *queue = &input->pending;
    weft_queued_event queued = {WEFT_INPUT_TEXT, .text = queue->texts.count};
    if (!weft_input_check_limit(queue->texts.count + size + 1) ||
        !weft_array_make_room(&queue->texts, size + 1))
        return false;
    for (size_t i = 0; i < size; i++) {
        bool is_control = (unsigned char)text[i] < ' ' || text[i] == '\x7F';
        queue->texts.items[queue->texts.count++] = (char)(is_control ? ' ' : text[i]);
    }
    queue->texts.items[queue->texts.count++] = '\0';
    return weft_input_queue(input, queued);
}

void weft_input_drop_pending(weft_input *input)
{
    input->pending.events.count = input->pending.texts.count = 0;
}

void weft_input_queue_value(weft_input *input, weft_control control, float value)
{
    if (control.index)
        weft_input_queue(input, (weft_queued_event){WEFT_INPUT_CHANGE, control, .value = value});
}

void weft_input_release_all(weft_input *input)
{
    for (int device = 0; device <= WEFT_MAX_DEVICES; device++) {
        for (int index = 1; index < WEFT_CONTROL_COUNT; index++) {
            weft_control control = {(uint8_t)index, (uint8_t)device};
            if (weft_button_state_of(input, control)->value > 0)
                weft_input_queue_value(input, weft_control_of_one_device(control), 0);
        }
    }
}

void weft_input_restart(weft_input *input)
{
    weft_input_drop_pending(input);
    input->restarting = true;
    memset(input->last_reads, 0, sizeof input->last_reads);
}

static void begin_update(weft_input *input)
{
    weft_event_queue recycled = input->current;
    recycled.events.count = recycled.texts.count = input->events.count = 0;
    input->current = input->pending;
    input->pending = recycled;
    input->seen = input->update++;
    if (!input->restarting)
        return;
    input->restarting = false;
    memset(&input->levels, 0, sizeof input->levels);
    for (uint32_t i = 0; i < input->bindings.count; i++)
        input->bindings.items[i].state = (weft_button_state){0};
}

static bool apply_move(weft_input_levels *levels, int pointer, weft_vec2 to)
{
    weft_vec2 from = levels->pointers[pointer];
    bool enters = pointer == 0 && !levels->has_mouse;
    levels->pointers[pointer] = to;
    levels->has_mouse |= enters;
    return enters || from.x != to.x || from.y != to.y;
}

/* Applies an event to the state, except for a control's value, which is set after the filter has
 * run. Returns false if the event changes nothing. */
static bool apply_event(weft_input *input, const weft_queued_event *queued, weft_input_event *event)
{
    weft_input_levels *levels = &input->levels;
    const weft_button_state *state = weft_button_state_of(input, queued->control);
    uint32_t was_connected = levels->connected;
    switch (queued->type) {
    case WEFT_INPUT_CHANGE:
        event->type = weft_button_transition(state, queued->value);
        return queued->value != state->value;
    case WEFT_INPUT_TEXT:
        event->text = input->current.texts.items + queued->text;
        return *event->text;
    case WEFT_INPUT_MOVE:
        return apply_move(levels, event->device, queued->point);
    case WEFT_INPUT_LEAVE:
        levels->has_mouse = false;
        return true;
    case WEFT_INPUT_WHEEL:
        event->wheel = queued->point;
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

bool weft_input_await_press(weft_engine engine, weft_press_fn callback, void *context)
{
    weft_input *input = weft_input_of(engine);
    if (input)
        input->awaited_press = (weft_press_request){engine, callback, context};
    return input != NULL;
}

bool weft_input_awaiting_press(weft_engine engine)
{
    const weft_input *input = weft_input_of(engine);
    return input && input->awaited_press.callback;
}

/* The request ends before the callback runs, so that the callback can make another. */
static bool take_awaited_press(weft_input *input, const weft_input_event *event)
{
    weft_press_request request = input->awaited_press;
    if (!request.callback || event->type != WEFT_INPUT_PRESS)
        return false;
    input->awaited_press.callback = NULL;
    weft_core *core = weft_core_of(request.engine);
    core->callback_depth++;
    request.callback(request.engine, event, request.context);
    core->callback_depth--;
    return true;
}

void weft_input_advance(weft_input *input, weft_affine pixels_to_design, weft_input_filter filter,
                        void *context)
{
    begin_update(input);
    input->pixels_to_design = pixels_to_design;
    /* Reserve for all events now, so that pointers which a callback holds stay valid. */
    (void)weft_array_reserve(&input->events, input->current.events.count);
    for (uint32_t i = 0; i < input->current.events.count; i++) {
        weft_queued_event queued = input->current.events.items[i];
        const weft_control_info *info = &weft_controls[queued.control.index];
        if (queued.in_pixels)
            queued.point = weft_affine_apply(pixels_to_design, queued.point);
        weft_input_event event = {queued.type, info->name, queued.control.device, queued.value,
                                  .text = ""};
        if (!apply_event(input, &queued, &event))
            continue;
        bool uses_device_pointer =
            queued.type == WEFT_INPUT_MOVE || info->source == WEFT_SOURCE_TOUCH;
        event.position = input->levels.pointers[uses_device_pointer ? event.device : 0];
        event.taken = take_awaited_press(input, &event) || (filter && filter(&event, context));
        if (queued.type == WEFT_INPUT_CHANGE)
            weft_input_apply_value(input, queued.control, queued.value, event.taken);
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

static bool send_control_event(weft_input *input, const weft_input_event *event)
{
    weft_queued_event queued = {
        event->type == WEFT_INPUT_REPEAT ? WEFT_INPUT_REPEAT : WEFT_INPUT_CHANGE,
        weft_input_control(input, event->control),
        .value = event->type == WEFT_INPUT_CHANGE ? event->value
                                                  : (float)(event->type != WEFT_INPUT_RELEASE)};
    if (!queued.control.index)
        return false;
    if (!(queued.value >= 0 && queued.value <= 1))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a control's value is from 0 to 1, not %g",
                         (double)queued.value);
    if (event->device && weft_control_is_numbered(queued.control.index))
        queued.control.device = (uint8_t)event->device;
    return weft_input_queue(input, queued);
}

bool weft_input_send(weft_engine engine, const weft_input_event *event)
{
    event = event ? event : &(const weft_input_event){0};
    weft_input *input = weft_input_of(engine);
    if (!input || !check_device(event->device, event->type >= WEFT_INPUT_CONNECT))
        return false;
    if ((unsigned)event->type > WEFT_INPUT_DISCONNECT)
        return weft_fail(WEFT_ERROR_ARGUMENT, "an event's type is a WEFT_INPUT_ value");
    if (event->type <= WEFT_INPUT_REPEAT)
        return send_control_event(input, event);
    if (event->type == WEFT_INPUT_TEXT)
        return weft_input_queue_text(input, event->text, event->text ? strlen(event->text) : 0);
    bool is_numbered = event->type == WEFT_INPUT_MOVE || event->type >= WEFT_INPUT_CONNECT;
    weft_queued_event queued = {event->type,
                                {.device = (uint8_t)(is_numbered ? event->device : 0)},
                                .point = event->type == WEFT_INPUT_WHEEL ? event->wheel
                                                                         : event->position};
    return weft_check_vec2(queued.point, "an event's position or wheel movement") &&
           weft_input_queue(input, queued);
}

bool weft_input_set(weft_engine engine, const char *name, float value)
{
    return weft_input_send(engine, &(weft_input_event){WEFT_INPUT_CHANGE, name, .value = value});
}
