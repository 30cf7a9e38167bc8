/* The table of controls: their names, and where in SDL each comes from. */
#ifndef ENGINE_PLATFORM_CONTROLS_H
#define ENGINE_PLATFORM_CONTROLS_H

#include "engine/base/suggestion.h"

#include <weft/input.h>

typedef enum weft_control_source {
    WEFT_SOURCE_KEY,   /* the code is a scancode */
    WEFT_SOURCE_MOUSE, /* a button's number */
    /* The rest are of numbered devices. */
    WEFT_SOURCE_TOUCH,
    WEFT_SOURCE_PAD_BUTTON,
    WEFT_SOURCE_PAD_AXIS /* twice the axis, plus one for its positive half */
} weft_control_source;

typedef struct weft_control_info {
    const char *name;
    weft_control_source source;
    int code;
} weft_control_info;

enum {
    WEFT_CONTROL_COUNT = 133
};

/* The first is "none", and is named "". */
extern const weft_control_info weft_controls[WEFT_CONTROL_COUNT];

typedef struct weft_control {
    uint8_t index;
    uint8_t device; /* 0 is any */
} weft_control;

static inline bool weft_control_is_numbered(uint8_t index)
{
    return weft_controls[index].source >= WEFT_SOURCE_TOUCH;
}

/* The first device's, in place of any's. */
static inline weft_control weft_control_of_one_device(weft_control control)
{
    if (!control.device && weft_control_is_numbered(control.index))
        control.device = 1;
    return control;
}

/* Both give an index of 0, unreported, if there is no such control. */
weft_control weft_control_named(const char *name);
weft_control weft_control_coded(weft_control_source source, int code, int device);

/* Is false. `closest` may have considered other names already. */
bool weft_fail_no_control(weft_suggestion *closest, const char *what);

#endif
