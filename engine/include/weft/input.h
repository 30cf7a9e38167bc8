/* Keyboard, mouse, touch and controllers. Every key, button and stick direction is a control, which
 * has a name such as "space", "mouse_left", "pad_a" or "stick_up", and a value from 0 to 1.
 * docs/input.md lists them. "pad_a:2" is a button of the second controller and "touch:2" is the
 * second finger. A name with no number matches any controller or finger.
 *
 *     weft_input_bind(engine, "jump", "space w pad_a");
 *     if (weft_input_pressed(engine, "jump")) ...
 *
 * Input changes only at the start of an update or, if the engine has no scene, in
 * weft_engine_poll(). A `name` argument must be the name of a binding or a control, or the call
 * fails. Positions are in screen space, in design units. */
#ifndef WEFT_INPUT_H
#define WEFT_INPUT_H

#include <weft/engine.h>

enum {
    WEFT_MAX_DEVICES = 10 /* controllers, and fingers; both are numbered from 1 */
};

/* Binds `name` to a list of controls, separated by spaces or commas, so that any of them triggers
 * it. This replaces an earlier binding of that name. */
WEFT_API bool weft_input_bind(weft_engine engine, const char *name, const char *controls);

/* Returns the list of controls as it was given. It is valid until the name is bound again. */
WEFT_API const char *weft_input_binding(weft_engine engine, const char *name);

/* Return whether the control went down, or up, since the last update, and whether it is down now. A
 * fixed-step update counts from the last fixed step, so exactly one step sees each press. A tap
 * within one update is both pressed and released, but not held. */
WEFT_API bool weft_input_pressed(weft_engine engine, const char *name);
WEFT_API bool weft_input_released(weft_engine engine, const char *name);
WEFT_API bool weft_input_held(weft_engine engine, const char *name);

/* Returns a value from 0 to 1. Sticks and triggers give values in between, and count as held once
 * they reach 0.5. */
WEFT_API float weft_input_value(weft_engine engine, const char *name);

/* Returns the value of `positive` minus that of `negative`, from -1 to 1. */
WEFT_API float weft_input_axis(weft_engine engine, const char *negative, const char *positive);

/* Returns two axes as a vector whose length is at most 1, so that diagonal movement is not
 * faster. */
WEFT_API weft_vec2 weft_input_vector(weft_engine engine, const char *left, const char *right,
                                     const char *up, const char *down);

/* Returns the last position of the mouse (pointer 0) or of a finger (from 1). */
WEFT_API weft_vec2 weft_input_pointer(weft_engine engine, int pointer);

/* Returns whether that controller is connected or, if `pad` is 0, whether any is. */
WEFT_API bool weft_input_connected(weft_engine engine, int pad);

typedef enum weft_input_type {
    WEFT_INPUT_PRESS,
    WEFT_INPUT_RELEASE,
    WEFT_INPUT_CHANGE, /* a value changed without a press or a release */
    WEFT_INPUT_REPEAT, /* a held key repeated */
    WEFT_INPUT_TEXT,
    WEFT_INPUT_MOVE,  /* the mouse or a finger moved */
    WEFT_INPUT_LEAVE, /* the mouse left the window */
    WEFT_INPUT_WHEEL,
    WEFT_INPUT_CONNECT, /* a controller takes the lowest free number */
    WEFT_INPUT_DISCONNECT
} weft_input_type;

typedef struct weft_input_event {
    weft_input_type type;
    const char *control; /* its name with no number; "" if the event has no control */
    int device;          /* the controller or finger; otherwise 0 */
    float value;
    weft_vec2 position; /* of the finger, or else of the mouse */
    weft_vec2 wheel;    /* in notches; positive scrolls rightwards and down */
    const char *text;   /* UTF-8, from the keyboard layout or input method; or "" */
    bool taken;         /* consumed by a widget, or awaited, so neither pressed nor held */
} weft_input_event;

/* Returns this update's events in order, and NULL past the last. They are valid until the next
 * update. */
WEFT_API const weft_input_event *weft_input_event_at(weft_engine engine, size_t index);

/* Returns whether the event comes from that control, or from one of that binding's controls. */
WEFT_API bool weft_input_matches(weft_engine engine, const weft_input_event *event,
                                 const char *name);

typedef void (*weft_press_fn)(weft_engine engine, const weft_input_event *press, void *context);

/* Gives the next press of any control to `callback` alone, so that neither widgets nor the game see
 * it. This is how a menu lets the player choose a key. The callback runs once, at the start of an
 * update. A later call replaces the request, and a NULL callback withdraws it. */
WEFT_API bool weft_input_await_press(weft_engine engine, weft_press_fn callback, void *context);
WEFT_API bool weft_input_awaiting_press(weft_engine engine);

/* Asks the keyboard for text events, which it otherwise sends only while a text field has the
 * focus. An input method shows its candidates beside `caret`; call this again to move it. Stop when
 * the player has finished, because an input method keeps the letter keys from the game. */
WEFT_API bool weft_input_start_text(weft_engine engine, weft_rect caret);
WEFT_API bool weft_input_stop_text(weft_engine engine);

/* Returns whether the game or a text field is taking text. */
WEFT_API bool weft_input_text_active(weft_engine engine);

/* Queues an event for the next update, as if a device had sent it. `control` may name a binding,
 * which stands for its first control. `position` is read only for a move, and `value` only for a
 * change. */
WEFT_API bool weft_input_send(weft_engine engine, const weft_input_event *event);

/* Queues the press, release or change that gives `name` this value. Nothing happens if it already
 * has the value, so a test's bot can call this in every frame. */
WEFT_API bool weft_input_set(weft_engine engine, const char *name, float value);

#endif
