/* A stack of scenes: a title screen, a level, a pause menu over it. Each is a group under the root.
 * Only the top one runs, and the cameras and the background belong to it. All of this may be called
 * from any callback, even one of the scene that ends. */
#ifndef WEFT_STAGE_H
#define WEFT_STAGE_H

#include <weft/node.h>

/* A change is immediate. Its transition then takes the last frame drawn off the new scene. */
typedef enum weft_transition {
    WEFT_TRANSITION_NONE,
    WEFT_TRANSITION_FADE,
    WEFT_TRANSITION_SLIDE_LEFT,
    WEFT_TRANSITION_SLIDE_RIGHT,
    WEFT_TRANSITION_SLIDE_UP,
    WEFT_TRANSITION_SLIDE_DOWN,
    WEFT_TRANSITION_GRID /* breaks it up into tiles */
} weft_transition;

typedef struct weft_stage_desc {
    const char *name; /* of the new scene's node */
    weft_transition transition;
    float seconds;    /* default 0.5 */
    weft_color color; /* that a fade passes through; by default it is a cross-fade */
    /* The scene below stays in view, paused, and shares its cameras and background. Otherwise the
     * new one starts with the main camera alone, at rest, and what was there comes back when it is
     * popped. */
    bool overlay;
} weft_stage_desc;

/* Pauses the top scene, and gives an empty one over it to build in. */
WEFT_API weft_node weft_stage_push(weft_engine engine, const weft_stage_desc *desc);

/* The same, after destroying the top scene if there is one. Unless the new one is an overlay too,
 * an overlay takes the scenes that show under it along. */
WEFT_API weft_node weft_stage_replace(weft_engine engine, const weft_stage_desc *desc);

/* Destroys the top scene, and resumes the one below. Fails if there is none to destroy. */
WEFT_API bool weft_stage_pop(weft_engine engine, const weft_stage_desc *desc);

/* None if the stack is empty, which is not a failure. A scene whose node you destroy keeps its
 * place, and its stale handle, until it is popped or replaced. */
WEFT_API weft_node weft_stage_top(weft_engine engine);

WEFT_API bool weft_stage_is_in_transition(weft_engine engine);

#endif
