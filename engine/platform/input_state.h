/* The input state of one engine. Devices, replays and tests all add events to one queue. Each
 * update takes the events from it in order, offers each to a filter (through which widgets consume
 * presses), and applies it to the state of the controls and bindings. The state depends on nothing
 * else, so the same events always give the same game. */
#ifndef ENGINE_PLATFORM_INPUT_STATE_H
#define ENGINE_PLATFORM_INPUT_STATE_H

#include "controls.h"
#include "engine/base/array.h"

/* The state of a control or a binding. `pressed` and `released` hold the number of the update in
 * which that last happened, so that code running at different rates can each tell what is new. */
typedef struct weft_button_state {
    uint64_t pressed, released;
    float value;
    bool held;
    bool taken; /* consumed by a widget, and hidden from the game until it is released */
} weft_button_state;

typedef struct weft_binding {
    char *name, *control_list;
    WEFT_ARRAY(weft_control) controls;
    weft_button_state state;
} weft_binding;

/* An event in the queue. A press or a release is queued as a change of value. */
typedef struct weft_queued_event {
    weft_input_type type;
    weft_control control; /* its device is also used by events that have no control */
    float value;
    weft_vec2 point; /* a position, or the wheel's movement */
    uint32_t text;   /* an offset into the queue's `texts` */
    bool in_pixels;  /* the position is not yet in design units */
} weft_queued_event;

typedef struct weft_event_queue {
    WEFT_ARRAY(weft_queued_event) events;
    WEFT_ARRAY(char) texts;
} weft_event_queue;

/* The current state of all devices, which a restart clears. */
typedef struct weft_input_levels {
    weft_button_state buttons[WEFT_MAX_DEVICES + 1][WEFT_CONTROL_COUNT]; /* row 0 is "any device" */
    weft_vec2 pointers[WEFT_MAX_DEVICES + 1];
    uint32_t connected; /* a bit for each controller */
    bool has_mouse;     /* the mouse is over the window */
} weft_input_levels;

typedef struct weft_text_request {
    bool is_active;
    weft_rect caret; /* in design units */
} weft_text_request;

typedef struct weft_press_request {
    weft_engine engine;
    weft_press_fn callback; /* NULL if no press is awaited */
    void *context;
} weft_press_request;

typedef struct weft_input {
    weft_event_queue pending, current;
    WEFT_ARRAY(weft_input_event) events;
    WEFT_ARRAY(weft_binding) bindings;
    weft_input_levels levels;
    uint64_t update; /* counts from 1 */
    uint64_t seen;   /* presses and releases up to this update are old to the current caller */
    uint64_t last_reads[WEFT_CONTROL_COUNT]; /* the update in which the game last asked for each */

    bool restarting;              /* the next update starts with nothing held */
    weft_affine pixels_to_design; /* of the last update */
    weft_text_request field_text; /* from the text field that has the focus */
    weft_text_request game_text;  /* from weft_input_start_text() */
    weft_text_request panel_text; /* from a field of the inspector's panel */
    weft_press_request awaited_press;
} weft_input;

/* Returns NULL if nothing takes text. */
static inline const weft_text_request *weft_input_text_request(const weft_input *input)
{
    if (input->panel_text.is_active)
        return &input->panel_text;
    if (input->field_text.is_active)
        return &input->field_text;
    return input->game_text.is_active ? &input->game_text : NULL;
}

/* input_queue.c */

/* Returns NULL after reporting a bad handle. */
weft_input *weft_input_of(weft_engine engine);

/* Frees everything, and resets the input to its initial state. */
void weft_input_clear(weft_input *input);

bool weft_input_queue(weft_input *input, weft_queued_event queued);

/* Does nothing if the control's index is 0. */
void weft_input_queue_value(weft_input *input, weft_control control, float value);

/* Control characters become spaces. */
bool weft_input_queue_text(weft_input *input, const char *text, size_t size);

/* Fails if this many events, or bytes of text, exceed the limit for one update. */
bool weft_input_check_limit(size_t count);

void weft_input_drop_pending(weft_input *input);

/* Queues the release of every control. */
void weft_input_release_all(weft_input *input);

/* Drops the pending events, and makes the next update clear what is held and connected, without
 * generating events. */
void weft_input_restart(weft_input *input);

/* Called for each event before the control's state changes. Returns true to consume a press. */
typedef bool (*weft_input_filter)(const weft_input_event *event, void *context);

/* Starts an update. `filter` may be NULL. */
void weft_input_advance(weft_input *input, weft_affine pixels_to_design, weft_input_filter filter,
                        void *context);

/* buttons.c */

static inline weft_button_state *weft_button_state_of(weft_input *input, weft_control control)
{
    return &input->levels.buttons[control.device][control.index];
}

/* Returns whether setting the control to this value is a press, a release or only a change. */
weft_input_type weft_button_transition(const weft_button_state *state, float value);

/* Sets a control's value, and updates its "any device" state and all bindings. */
void weft_input_apply_value(weft_input *input, weft_control control, float value, bool taken);

/* Returns the control of that name, or a binding's first control, on device 1 if it names no
 * device. Returns an index of 0 after reporting an error. */
weft_control weft_input_control(const weft_input *input, const char *name);

bool weft_input_is_bound(const weft_input *input, const char *name);

/* The last update in which the game asked for a control of this binding, other than Enter, or 0. */
uint64_t weft_input_last_read(const weft_input *input, const char *binding_name);

void weft_bindings_free(weft_input *input);

/* Code that runs at a fixed step stores the last update whose presses and releases it has seen.
 * Between these two calls, presses and releases count from `*seen`, which is then advanced. */
static inline void weft_input_begin_fixed_step(weft_input *input, uint64_t *seen)
{
    input->seen = *seen;
    *seen = input->update;
}

static inline void weft_input_end_fixed_step(weft_input *input)
{
    input->seen = input->update - 1;
}

#endif
