/* Game controllers, with hot-plugging. Each keeps its number for as long as it is connected. */
#include "core.h"
#include "engine/base/failure.h"

#include <SDL.h>
#include <math.h>

static const float dead_zone = 0.2f;

/* Returns the controller's number or, for an instance of -1, the lowest free number. Returns 0 if
 * there is none. */
static int number_of(const weft_devices *devices, SDL_JoystickID instance)
{
    for (int i = 0; i < WEFT_MAX_DEVICES; i++) {
        if ((devices->pads[i].handle ? devices->pads[i].instance : -1) == instance)
            return i + 1;
    }
    return 0;
}

static void queue_connection(weft_core *core, weft_input_type type, int number)
{
    weft_input_queue(&core->input,
                     (weft_queued_event){.type = type, .control.device = (uint8_t)number});
}

static void open_pad(weft_core *core, int joystick)
{
    SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(joystick);
    int number = number_of(&core->devices, -1);
    if (!number || !SDL_IsGameController(joystick) || number_of(&core->devices, instance))
        return;
    SDL_GameController *handle = SDL_GameControllerOpen(joystick);
    core->devices.pads[number - 1] = (weft_pad){.handle = handle, .instance = instance};
    if (handle)
        queue_connection(core, WEFT_INPUT_CONNECT, number);
    else
        weft_warn("cannot open a game controller: %s", SDL_GetError());
}

static void close_pad(weft_core *core, int number)
{
    for (int i = 1; i < WEFT_CONTROL_COUNT; i++) {
        if (weft_controls[i].source >= WEFT_SOURCE_PAD_BUTTON)
            weft_input_queue_value(&core->input, (weft_control){(uint8_t)i, (uint8_t)number}, 0);
    }
    queue_connection(core, WEFT_INPUT_DISCONNECT, number);
    SDL_GameControllerClose(core->devices.pads[number - 1].handle);
    core->devices.pads[number - 1] = (weft_pad){0};
}

/* Values are rounded to thousandths, which is finer than a player can control and keeps recordings
 * short. */
static void set_axis(weft_input *input, int number, int axis, float value)
{
    value = roundf(value * 1000) / 1000;
    weft_input_queue_value(input, weft_control_from_code(WEFT_SOURCE_PAD_AXIS, 2 * axis, number),
                           value < 0 ? -value : 0);
    weft_input_queue_value(input,
                           weft_control_from_code(WEFT_SOURCE_PAD_AXIS, 2 * axis + 1, number),
                           value > 0 ? value : 0);
}

/* The dead zone is radial, so that it does not pull a stick's direction towards the axes. */
static void handle_axis(weft_core *core, int number, int axis, float value)
{
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        set_axis(&core->input, number, axis, value);
        return;
    }
    float *axes = core->devices.pads[number - 1].axes;
    axes[axis] = value;
    int x = axis & ~1, y = axis | 1;
    float length = hypotf(axes[x], axes[y]);
    float gain = length > dead_zone ? (fminf(length, 1) - dead_zone) / (1 - dead_zone) / length : 0;
    set_axis(&core->input, number, x, axes[x] * gain);
    set_axis(&core->input, number, y, axes[y] * gain);
}

void weft_pads_handle_event(weft_core *core, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        open_pad(core, event->cdevice.which);
        return;
    }
    int number = number_of(&core->devices, event->cdevice.which);
    if (!number)
        return;
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        close_pad(core, number);
    else if (event->type == SDL_CONTROLLERAXISMOTION)
        handle_axis(core, number, event->caxis.axis,
                    (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX);
    else
        weft_input_queue_value(
            &core->input,
            weft_control_from_code(WEFT_SOURCE_PAD_BUTTON, event->cbutton.button, number),
            event->cbutton.state);
}

void weft_pads_queue_connections(weft_core *core)
{
    for (int i = 0; i < WEFT_MAX_DEVICES; i++) {
        if (core->devices.pads[i].handle)
            queue_connection(core, WEFT_INPUT_CONNECT, i + 1);
    }
}

void weft_pads_open(weft_core *core)
{
    /* Buttons go by position, as keys do. SDL would swap A with B, and X with Y, on Nintendo's. */
    SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
    core->devices.has_pads = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!core->devices.has_pads)
        weft_warn("game controllers will not work: %s", SDL_GetError());
    for (int joystick = 0; joystick < SDL_NumJoysticks(); joystick++)
        open_pad(core, joystick);
}

void weft_pads_close(weft_core *core)
{
    for (int i = 0; i < WEFT_MAX_DEVICES; i++) {
        if (core->devices.pads[i].handle)
            SDL_GameControllerClose(core->devices.pads[i].handle);
    }
    if (core->devices.has_pads)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
