/* The input of one engine. Devices, replays and tests all fill one queue, and an update takes the
 * events from it one by one. So whatever fills the queue alike gets the same game. */
#ifndef ENGINE_PLATFORM_INPUT_STATE_H
#define ENGINE_PLATFORM_INPUT_STATE_H

#include "controls.h"
#include "engine/base/array.h"

/* Edges are kept as the updates in which they came, so that readers who run at different rates can
 * each ask what is new to them. */
typedef struct weft_switch {
    uint64_t pressed, released;
    float value;
    bool held;
    bool taken; /* by the interface, and so hidden from the game until it is let go */
} weft_switch;

typedef struct weft_binding {
    char *name, *spelling;
    WEFT_ARRAY(weft_control) controls;
    weft_switch state;
} weft_binding;

/* An event as it waits. A press or a release waits as a change of value. */
typedef struct weft_signal {
    weft_input_type type;
    weft_control control; /* its device serves events of no control too */
    float value;
    weft_vec2 point; /* a position, or the wheel's turn */
    uint32_t text;   /* where it starts in the queue's texts */
    bool in_pixels;  /* a position that is not yet in design units */
} weft_signal;

typedef struct weft_signal_queue {
    WEFT_ARRAY(weft_signal) signals;
    WEFT_ARRAY(char) texts;
} weft_signal_queue;

/* What a restart forgets. */
typedef struct weft_input_levels {
    weft_switch switches[WEFT_MAX_DEVICES + 1][WEFT_CONTROL_COUNT]; /* the first row is of any */
    weft_vec2 pointers[WEFT_MAX_DEVICES + 1];
    uint32_t connected; /* a bit for each controller */
    bool has_mouse;     /* it is over the window */
} weft_input_levels;

typedef struct weft_input {
    weft_signal_queue waiting, due;
    WEFT_ARRAY(weft_input_event) events;
    WEFT_ARRAY(weft_binding) bindings;
    weft_input_levels levels;
    uint64_t update; /* counts from 1 */
    uint64_t seen;   /* edges up to this update are old to whoever is asking now */

    bool restarting; /* the next update starts with nothing held */
    bool typing;     /* a text field has the focus */
} weft_input;

/* queue.c */

/* NULL after a report. */
weft_input *weft_input_of(weft_engine engine);

/* Leaves it as it was created. */
void weft_input_clear(weft_input *input);

bool weft_input_queue(weft_input *input, weft_signal signal);

/* Does nothing for a control of none. */
void weft_input_queue_value(weft_input *input, weft_control control, float value);

/* Control characters become spaces. */
bool weft_input_queue_text(weft_input *input, const char *text, size_t size);

/* Fails if one update cannot take this many signals, or bytes of text. */
bool weft_input_check_room(size_t count);

void weft_input_drop_waiting(weft_input *input);

/* Queues the release of every control. */
void weft_input_release_all(weft_input *input);

/* Drops what waits, and has the next update forget what is held and connected, with no events. */
void weft_input_restart(weft_input *input);

/* Hears of each event before the state changes, and says whether it takes a press for itself. */
typedef bool (*weft_input_filter)(const weft_input_event *event, void *context);

/* Starts an update. `filter` may be NULL. */
void weft_input_advance(weft_input *input, weft_affine pixels_to_design, weft_input_filter filter,
                        void *context);

/* switches.c */

static inline weft_switch *weft_switch_of(weft_input *input, weft_control control)
{
    return &input->levels.switches[control.device][control.index];
}

/* What giving the control this value amounts to: a press, a release or a change. */
weft_input_type weft_switch_edge(const weft_switch *state, float value);

/* Also brings up to date what the control is a part of. */
void weft_input_turn(weft_input *input, weft_control control, float value, bool taken);

/* The control of that name or a binding's first, of device 1 if it needs one. None after a report.
 */
weft_control weft_input_control(const weft_input *input, const char *name);

bool weft_input_is_bound(const weft_input *input, const char *name);
void weft_bindings_free(weft_input *input);

/* Code that runs at a fixed step keeps the number of the update up to which it has seen presses and
 * releases. Between these two calls they count from `*seen`, which is moved on. */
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
