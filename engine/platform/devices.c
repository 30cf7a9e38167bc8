/* The keyboard, the mouse and fingers. */
#include "core.h"

#include <SDL.h>

enum {
    LONGEST_PASTE = 4096 /* bytes */
};

static void send(weft_core *core, weft_input_type type, int device, weft_vec2 point)
{
    weft_input_queue(&core->input, (weft_signal){type,
                                                 {0, (uint8_t)device},
                                                 .point = point,
                                                 .in_pixels = type == WEFT_INPUT_MOVE});
}

/* The clipboard arrives as typed text, so that a recording holds it. */
static void paste(weft_input *input)
{
    char *whole = SDL_GetClipboardText(), start[LONGEST_PASTE];
    weft_input_queue_text(input, start, SDL_utf8strlcpy(start, whole ? whole : "", sizeof start));
    SDL_free(whole);
}

static void hear_key(weft_core *core, const SDL_KeyboardEvent *key)
{
    weft_control control = weft_control_coded(WEFT_SOURCE_KEY, (int)key->keysym.scancode, 0);
    SDL_Keycode meaning = key->keysym.sym;
    if (!key->repeat)
        weft_input_queue_value(&core->input, control, key->state);
    else if (control.index)
        weft_input_queue(&core->input, (weft_signal){WEFT_INPUT_REPEAT, control, .value = 1});

    if (key->state && !key->repeat && meaning >= SDLK_F1 && meaning <= SDLK_F12)
        core->window.function_keys |= 2u << (meaning - SDLK_F1);
    /* A layout of another script has no V, and pastes with the key in its place. */
    bool is_v = meaning == SDLK_v || (meaning > 0x7F && key->keysym.scancode == SDL_SCANCODE_V);
    if (key->state && core->input.typing && is_v && key->keysym.mod & (KMOD_CTRL | KMOD_GUI))
        paste(&core->input);
}

static void move_mouse(weft_core *core, int x, int y)
{
    send(core, WEFT_INPUT_MOVE, 0, (weft_vec2){(float)x * core->density, (float)y * core->density});
}

static void hear_button(weft_core *core, const SDL_MouseButtonEvent *button)
{
    move_mouse(core, button->x, button->y);
    weft_input_queue_value(&core->input, weft_control_coded(WEFT_SOURCE_MOUSE, button->button, 0),
                           button->state);
}

/* A new finger takes the lowest free number. 0 if it has none. */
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

static void hear_finger(weft_core *core, const SDL_TouchFingerEvent *touch)
{
    int number = number_of_finger(&core->devices, touch);
    if (!number)
        return;
    bool down = touch->type != SDL_FINGERUP;
    core->devices.fingers[number - 1] = (weft_finger){down, touch->touchId, touch->fingerId};
    send(core, WEFT_INPUT_MOVE, number,
         (weft_vec2){touch->x * (float)core->width, touch->y * (float)core->height});
    weft_input_queue_value(&core->input, weft_control_coded(WEFT_SOURCE_TOUCH, 0, number), down);
}

static void put_away(weft_core *core, bool away)
{
    if (away)
        weft_input_release_all(&core->input);
    core->window.put_away = away;
}

static void hear_window(weft_core *core, const SDL_WindowEvent *window)
{
    if (window->event == SDL_WINDOWEVENT_CLOSE)
        core->window.closed = true;
    else if (window->event == SDL_WINDOWEVENT_LEAVE)
        send(core, WEFT_INPUT_LEAVE, 0, (weft_vec2){0});
    else if (window->event >= SDL_WINDOWEVENT_MINIMIZED &&
             window->event <= SDL_WINDOWEVENT_RESTORED)
        put_away(core, window->event == SDL_WINDOWEVENT_MINIMIZED);
}

/* SDL mimics the mouse with fingers and fingers with the mouse. Only the originals count. */
void weft_devices_hear(weft_core *core, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        hear_key(core, &event->key);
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
            hear_button(core, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        send(core, WEFT_INPUT_WHEEL, 0,
             (weft_vec2){event->wheel.preciseX, 0 - event->wheel.preciseY});
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        if (event->tfinger.touchId != SDL_MOUSE_TOUCHID)
            hear_finger(core, &event->tfinger);
        break;
    case SDL_WINDOWEVENT:
        hear_window(core, &event->window);
        break;
    default:
        break;
    }
}

static bool is_for(const weft_core *core, const SDL_Event *event)
{
    /* Every other event that is heard has its window's id in the same place. */
    bool of_finger = event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION;
    return SDL_GetWindowID(core->window.handle) ==
           (of_finger ? event->tfinger.windowID : event->window.windowID);
}

static void hand_out(weft_core *core, const SDL_Event *event)
{
    if (event->type >= SDL_CONTROLLERAXISMOTION && event->type <= SDL_CONTROLLERDEVICEREMOVED)
        weft_pads_hear(core, event);
    else if (event->type == SDL_RENDER_DEVICE_RESET)
        core->window.context_lost = true;
    else if (event->type == SDL_APP_WILLENTERBACKGROUND ||
             event->type == SDL_APP_DIDENTERFOREGROUND)
        put_away(core, event->type == SDL_APP_WILLENTERBACKGROUND);
    else if (is_for(core, event))
        weft_devices_hear(core, event);
}

void weft_devices_poll(weft_core *caller)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        caller->window.closed |= event.type == SDL_QUIT;
        for (int i = 0; i < WEFT_MAX_ENGINES; i++) {
            weft_core *core = weft_process.engines[i].core;
            if (core && core->surface == WEFT_SURFACE_WINDOW)
                hand_out(core, &event);
        }
    }
}
