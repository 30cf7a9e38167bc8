/* Keyboard, mouse, touch and controllers. Everything that can be pushed is a control with a name,
 * such as "space", "mouse_left", "pad_a" or "stick_up", and a value from 0 to 1. docs/input.md
 * lists them. "pad_a:2" is of the second controller and "touch:2" the second finger; with no
 * number, any will do.
 *
 *     weft_input_bind(engine, "jump", "space w pad_a");
 *     if (weft_input_pressed(engine, "jump")) ...
 *
 * Input changes only at the start of an update; with no scene, in weft_engine_poll(). A `name` is a
 * binding's or a control's, and any other is a failure. Positions are on the screen, in design
 * units. */
#ifndef WEFT_INPUT_H
#define WEFT_INPUT_H

#include <weft/engine.h>

enum {
    WEFT_MAX_DEVICES = 10 /* controllers, and fingers; both count from 1 */
};

/* Makes `name` stand for any of `controls`, which spaces or commas separate, in place of what it
 * stood for. */
WEFT_API bool weft_input_bind(weft_engine engine, const char *name, const char *controls);

/* The controls as they were given, valid until the name is bound again. */
WEFT_API const char *weft_input_binding(weft_engine engine, const char *name);

/* Whether it went down, or up, since the last update. In a fixed-step update, since the last fixed
 * step: each press is seen by exactly one. A quick tap is pressed and released, and not held. */
WEFT_API bool weft_input_pressed(weft_engine engine, const char *name);
WEFT_API bool weft_input_released(weft_engine engine, const char *name);
WEFT_API bool weft_input_held(weft_engine engine, const char *name);

/* From 0 to 1. Sticks and triggers give the values between, and are held from 0.5 on. */
WEFT_API float weft_input_value(weft_engine engine, const char *name);

/* From -1 to 1. */
WEFT_API float weft_input_axis(weft_engine engine, const char *negative, const char *positive);

/* Two axes, no longer than 1 together, so that diagonals are not faster. */
WEFT_API weft_vec2 weft_input_vector(weft_engine engine, const char *left, const char *right,
                                     const char *up, const char *down);

/* Where the mouse (0) or a finger (from 1) last was. */
WEFT_API weft_vec2 weft_input_pointer(weft_engine engine, int pointer);

/* Whether that controller is plugged in; with 0, whether any is. */
WEFT_API bool weft_input_connected(weft_engine engine, int pad);

typedef enum weft_input_type {
    WEFT_INPUT_PRESS,
    WEFT_INPUT_RELEASE,
    WEFT_INPUT_CHANGE, /* of a control's value, which stays held or not */
    WEFT_INPUT_REPEAT, /* of a held key */
    WEFT_INPUT_TEXT,
    WEFT_INPUT_MOVE,  /* of the mouse or a finger */
    WEFT_INPUT_LEAVE, /* the mouse left the window */
    WEFT_INPUT_WHEEL,
    WEFT_INPUT_CONNECT, /* a controller takes the lowest free number */
    WEFT_INPUT_DISCONNECT
} weft_input_type;

typedef struct weft_input_event {
    weft_input_type type;
    const char *control; /* with no number; "" if the event is not a control's */
    int device;          /* the controller or finger; otherwise 0 */
    float value;
    weft_vec2 position; /* of the finger, or else of the mouse */
    weft_vec2 wheel;    /* in notches; positive scrolls rightwards and down */
    const char *text;   /* UTF-8, as the keyboard's layout or input method made it; or "" */
    bool taken;         /* by a widget; such a press counts as neither pressed nor held */
} weft_input_event;

/* This update's events in their order, and NULL past the last. Valid until the next update. */
WEFT_API const weft_input_event *weft_input_event_at(weft_engine engine, size_t index);

/* Whether the event is of that control, or of one of that binding's. */
WEFT_API bool weft_input_matches(weft_engine engine, const weft_input_event *event,
                                 const char *name);

/* Has the next update see the event as if a device had sent it. `control` may be a binding, which
 * stands for its first control. Only a move's position counts, and only a change's value. */
WEFT_API bool weft_input_send(weft_engine engine, const weft_input_event *event);

/* Sends the press, release or change that gives `name` this value, if it has another. A test's bot
 * can call it in every frame. */
WEFT_API bool weft_input_set(weft_engine engine, const char *name, float value);

#endif
