/* The table of controls: the name of each, and the SDL key, button or axis that it stands for. */
#ifndef ENGINE_PLATFORM_CONTROLS_H
#define ENGINE_PLATFORM_CONTROLS_H

#include "engine/base/suggestion.h"

#include <weft/input.h>

typedef enum weft_control_source {
    WEFT_SOURCE_KEY,   /* the code is a scancode */
    WEFT_SOURCE_MOUSE, /* the code is a button number */
    /* The following sources have numbered devices. */
    WEFT_SOURCE_TOUCH,
    WEFT_SOURCE_PAD_BUTTON,
    WEFT_SOURCE_PAD_AXIS /* the code is twice the axis, plus one for its positive half */
} weft_control_source;

typedef struct weft_control_info {
    const char *name;
    weft_control_source source;
    int code;
} weft_control_info;

enum {
    WEFT_CONTROL_COUNT = 133
};

/* Entry 0 means no control, and is named "". */
extern const weft_control_info weft_controls[WEFT_CONTROL_COUNT];

typedef struct weft_control {
    uint8_t index;
    uint8_t device; /* 0 means any device */
} weft_control;

static inline bool weft_control_is_numbered(uint8_t index)
{
    return weft_controls[index].source >= WEFT_SOURCE_TOUCH;
}

/* Replaces "any device" with device 1. */
static inline weft_control weft_control_of_one_device(weft_control control)
{
    if (!control.device && weft_control_is_numbered(control.index))
        control.device = 1;
    return control;
}

/* If there is no such control, both return an index of 0 without reporting an error. */
weft_control weft_control_from_name(const char *name);
weft_control weft_control_from_code(weft_control_source source, int code, int device);

/* Reports an unknown control, and returns false. `closest` may already have considered other
 * names. */
bool weft_fail_no_control(weft_suggestion *closest, const char *what);

#endif
