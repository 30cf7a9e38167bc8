/* A stack of scenes: a title screen, a level, a pause menu over it. Each is a group under the root.
 * Only the top one runs, and the cameras and the background belong to it. All of this may be called
 * from any callback, even one of the scene that ends. */
#ifndef WEFT_STAGE_H
#define WEFT_STAGE_H

#include <weft/node.h>

/* A change of scene is immediate. The transition then animates the last frame of the old scene
 * away. */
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
    /* The scene below stays in view, paused, with its cameras and background. The overlay lies on
     * the screen, in design units, above all that the cameras draw and whatever its nodes' camera
     * layers. Otherwise the new scene starts with only the main camera, at its defaults, and the
     * old cameras and background come back when it is popped. */
    bool overlay;
} weft_stage_desc;

/* Pauses the top scene, and returns a new, empty one over it. */
WEFT_API weft_node weft_stage_push(weft_engine engine, const weft_stage_desc *desc);

/* The same, after destroying the top scene if there is one. If that is an overlay and the new one
 * is not, the scenes that show under it are destroyed too. */
WEFT_API weft_node weft_stage_replace(weft_engine engine, const weft_stage_desc *desc);

/* Destroys the top scene, and resumes the one below. Fails if there is none to destroy. */
WEFT_API bool weft_stage_pop(weft_engine engine, const weft_stage_desc *desc);

/* None if the stack is empty, which is not a failure. A scene whose node you destroy keeps its
 * place, and its stale handle, until it is popped or replaced. */
WEFT_API weft_node weft_stage_top(weft_engine engine);

WEFT_API bool weft_stage_is_in_transition(weft_engine engine);

#endif
