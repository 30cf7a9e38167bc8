/* Translates SDL's events into entries in an engine's input queue. */
#ifndef ENGINE_PLATFORM_DEVICES_H
#define ENGINE_PLATFORM_DEVICES_H

#include "input_state.h"

struct weft_core;
union SDL_Event;

typedef struct weft_pad {
    struct _SDL_GameController *handle; /* NOLINT(bugprone-reserved-identifier,cert-dcl*): SDL's */
    int32_t instance;
    float axes[4]; /* of both sticks, before the dead zone */
} weft_pad;

typedef struct weft_finger {
    bool down;
    int64_t surface, id;
} weft_finger;

/* Pads and fingers are indexed by their number minus one. */
typedef struct weft_devices {
    weft_pad pads[WEFT_MAX_DEVICES];
    weft_finger fingers[WEFT_MAX_DEVICES];
    int caret[4];  /* the SDL_Rect that the input method was last given */
    bool has_pads; /* SDL's subsystem is started */
} weft_devices;

/* devices.c */

/* Dispatches every pending SDL event to the engine that it belongs to. */
void weft_devices_poll(struct weft_core *caller);

/* Handles an event of the engine's own window. */
void weft_devices_handle_event(struct weft_core *core, const union SDL_Event *event);

/* text_input.c */

/* Turns off the text input that SDL starts with. */
void weft_text_input_open(void);

/* Tells SDL whether the engine takes text, and where. Call it before the events are read. */
void weft_text_input_update(struct weft_core *core);

/* gamepads.c */

/* If controllers cannot be initialised, logs a warning and continues without them. */
void weft_pads_open(struct weft_core *core);
void weft_pads_close(struct weft_core *core);
void weft_pads_handle_event(struct weft_core *core, const union SDL_Event *event);

/* Queues a connect event for each connected controller, for use after the input state was reset. */
void weft_pads_queue_connections(struct weft_core *core);

#endif
