/* Dispatches SDL's events to engines, and translates keyboard, mouse, touch and window events. */
#include "core.h"

#include <SDL.h>

enum {
    MAX_PASTE_SIZE = 4096 /* bytes */
};

static void queue_event(weft_core *core, weft_input_type type, int device, weft_vec2 point)
{
    weft_input_queue(&core->input, (weft_queued_event){type,
                                                       {0, (uint8_t)device},
                                                       .point = point,
                                                       .in_pixels = type == WEFT_INPUT_MOVE});
}

/* Pasted text is queued as typed text, so that a recording contains it. */
static void paste(weft_input *input)
{
    char *clipboard = SDL_GetClipboardText(), truncated[MAX_PASTE_SIZE];
    weft_input_queue_text(input, truncated,
                          SDL_utf8strlcpy(truncated, clipboard ? clipboard : "", sizeof truncated));
    SDL_free(clipboard);
}

static void handle_key(weft_core *core, const SDL_KeyboardEvent *key)
{
    weft_control control = weft_control_from_code(WEFT_SOURCE_KEY, (int)key->keysym.scancode, 0);
    SDL_Keycode keycode = key->keysym.sym;
    if (!key->repeat)
        weft_input_queue_value(&core->input, control, key->state);
    else if (control.index)
        weft_input_queue(&core->input, (weft_queued_event){WEFT_INPUT_REPEAT, control, .value = 1});

    if (key->state && !key->repeat && keycode >= SDLK_F1 && keycode <= SDLK_F12)
        core->window.function_keys |= 2u << (keycode - SDLK_F1);
    /* A non-Latin layout has no V, and pastes with the key in the same position. */
    bool is_v = keycode == SDLK_v || (keycode > 0x7F && key->keysym.scancode == SDL_SCANCODE_V);
    if (key->state && weft_input_text_request(&core->input) && is_v &&
        key->keysym.mod & (KMOD_CTRL | KMOD_GUI))
        paste(&core->input);
}

static void move_mouse(weft_core *core, int x, int y)
{
    queue_event(core, WEFT_INPUT_MOVE, 0,
                (weft_vec2){(float)x * core->density, (float)y * core->density});
}

static void handle_mouse_button(weft_core *core, const SDL_MouseButtonEvent *button)
{
    move_mouse(core, button->x, button->y);
    weft_input_queue_value(
        &core->input, weft_control_from_code(WEFT_SOURCE_MOUSE, button->button, 0), button->state);
}

/* Returns the finger's number, or 0 if it has none. A new finger takes the lowest free number. */
static int number_of_finger(weft_devices *devices, const SDL_TouchFingerEvent *touch)
{
    int lowest_free = 0;
    for (int number = WEFT_MAX_DEVICES; number >= 1; number--) {
        const weft_finger *finger = &devices->fingers[number - 1];
        if (!finger->down)
            lowest_free = number;
        else if (finger->surface == touch->touchId && finger->id == touch->fingerId)
            return number;
    }
    return touch->type == SDL_FINGERDOWN ? lowest_free : 0;
}

static void handle_finger(weft_core *core, const SDL_TouchFingerEvent *touch)
{
    int number = number_of_finger(&core->devices, touch);
    if (!number)
        return;
    bool down = touch->type != SDL_FINGERUP;
    core->devices.fingers[number - 1] = (weft_finger){down, touch->touchId, touch->fingerId};
    queue_event(core, WEFT_INPUT_MOVE, number,
                (weft_vec2){touch->x * (float)core->width, touch->y * (float)core->height});
    weft_input_queue_value(&core->input, weft_control_from_code(WEFT_SOURCE_TOUCH, 0, number),
                           down);
}

static void set_backgrounded(weft_core *core, bool backgrounded)
{
    if (backgrounded)
        weft_input_release_all(&core->input);
    core->window.backgrounded = backgrounded;
}

static void handle_window_event(weft_core *core, const SDL_WindowEvent *window)
{
    if (window->event == SDL_WINDOWEVENT_CLOSE)
        core->window.closed = true;
    else if (window->event == SDL_WINDOWEVENT_LEAVE)
        queue_event(core, WEFT_INPUT_LEAVE, 0, (weft_vec2){0});
    else if (window->event >= SDL_WINDOWEVENT_MINIMIZED &&
             window->event <= SDL_WINDOWEVENT_RESTORED)
        set_backgrounded(core, window->event == SDL_WINDOWEVENT_MINIMIZED);
    if (window->event != SDL_WINDOWEVENT_ENTER && window->event != SDL_WINDOWEVENT_LEAVE)
        weft_window_follow_changes(&core->window);
}

/* SDL synthesises mouse events from touches, and touches from the mouse. Those are ignored. */
void weft_devices_handle_event(weft_core *core, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(core, &event->key);
        break;
    case SDL_TEXTINPUT:
        weft_input_queue_text(&core->input, event->text.text, strlen(event->text.text));
        break;
    case SDL_MOUSEMOTION:
        if (event->motion.which != SDL_TOUCH_MOUSEID)
            move_mouse(core, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.which != SDL_TOUCH_MOUSEID)
            handle_mouse_button(core, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        queue_event(core, WEFT_INPUT_WHEEL, 0,
                    (weft_vec2){event->wheel.preciseX, 0 - event->wheel.preciseY});
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        if (event->tfinger.touchId != SDL_MOUSE_TOUCHID)
            handle_finger(core, &event->tfinger);
        break;
    case SDL_WINDOWEVENT:
        handle_window_event(core, &event->window);
        break;
    default:
        break;
    }
}

static bool is_for_window(const weft_core *core, const SDL_Event *event)
{
    /* Every other event that is handled has its window id at the same offset. */
    bool is_touch = event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION;
    return SDL_GetWindowID(core->window.handle) ==
           (is_touch ? event->tfinger.windowID : event->window.windowID);
}

static void dispatch(weft_core *core, const SDL_Event *event)
{
    if (event->type >= SDL_CONTROLLERAXISMOTION && event->type <= SDL_CONTROLLERDEVICEREMOVED)
        weft_pads_handle_event(core, event);
    else if (event->type == SDL_RENDER_DEVICE_RESET)
        core->window.context_lost = true;
    else if (event->type == SDL_APP_WILLENTERBACKGROUND ||
             event->type == SDL_APP_DIDENTERFOREGROUND)
        set_backgrounded(core, event->type == SDL_APP_WILLENTERBACKGROUND);
    else if (is_for_window(core, event))
        weft_devices_handle_event(core, event);
}

void weft_devices_poll(weft_core *caller)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        caller->window.closed |= event.type == SDL_QUIT;
        for (int i = 0; i < WEFT_MAX_ENGINES; i++) {
            weft_core *core = weft_process.engines[i].core;
            if (core && core->surface == WEFT_SURFACE_WINDOW)
                dispatch(core, &event);
        }
    }
}
