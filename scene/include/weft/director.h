/* The director runs the scene: update, visit, draw. The functions that step it fail inside a
 * callback. If a node runs out of memory during an update, that is reported and the update goes on.
 */
#ifndef WEFT_DIRECTOR_H
#define WEFT_DIRECTOR_H

#include <weft/node.h>

/* Runs the game: calls weft_director_frame() until the window is closed or weft_engine_quit() is
 * called. False if a frame failed.
 *
 * In a browser this does not return. The caller's local variables stay valid, and Weft destroys the
 * engine when the game ends. So follow it with nothing but clean-up. */
WEFT_API bool weft_director_run(weft_engine engine);

/* One iteration of a game's loop: handles events, steps by the clock (at most 0.25 s; headless,
 * always 1/60 s) and presents. The clock's jitter is smoothed out, so frames on a steady display
 * get even steps. False once the window is closed, or on failure. */
WEFT_API bool weft_director_frame(weft_engine engine);

/* Updates by `seconds`, which may be 0, and draws. It neither polls nor presents. */
WEFT_API bool weft_director_step(weft_engine engine, float seconds);

/* Updates without drawing. */
WEFT_API bool weft_director_update(weft_engine engine, float seconds);

/* The sum of all updates, in seconds. */
WEFT_API double weft_director_time(weft_engine engine);

/* The next of the engine's random numbers, from 0 up to 1. A seed gives the same sequence on every
 * machine, so a game that uses these can be replayed and tested. The seed starts as 0. */
WEFT_API float weft_director_random(weft_engine engine);
WEFT_API bool weft_director_set_seed(weft_engine engine, uint64_t seed);

typedef enum weft_event {
    WEFT_EVENT_AFTER_UPDATE,
    WEFT_EVENT_AFTER_VISIT, /* commands given now are in the world, and drawn over the scene */
    WEFT_EVENT_AFTER_DRAW,  /* the frame's pixels and record can be read */
    /* The window was minimised or sent to the background: pause, and save. Until it is resumed,
     * weft_director_frame() neither updates nor draws. In a loop of your own, the first update
     * after the poll announces these two. */
    WEFT_EVENT_SUSPENDED,
    WEFT_EVENT_RESUMED,
    /* The GL context is a new one. Make your own GL objects again, and repaint lost textures. */
    WEFT_EVENT_RESTORED
} weft_event;

typedef void (*weft_listener_fn)(weft_engine engine, void *context);

/* Listeners run in the order added. One that is added during its event first runs in the next. */
WEFT_API bool weft_director_add_listener(weft_engine engine, weft_event event,
                                         weft_listener_fn listener, void *context);
WEFT_API bool weft_director_remove_listener(weft_engine engine, weft_event event,
                                            weft_listener_fn listener, void *context);

/* Shows the frame time, draws, vertices and indices of the frame before, without counting itself.
 */
WEFT_API bool weft_director_set_overlay(weft_engine engine, bool shown);
WEFT_API bool weft_director_overlay(weft_engine engine);

/* With live reload on, an asset whose file is saved is loaded again in place, at the start of an
 * update. If that fails, the asset stays as it was, and the error is logged and shown on the screen
 * until the file is saved again. See docs/live-reload.md. */
WEFT_API bool weft_director_set_live_reload(weft_engine engine, bool on);

/* The node behind a `source` or `blocker` of the last frame's record. None if there was none or it
 * is gone, which is not a failure. */
WEFT_API weft_node weft_director_node(weft_engine engine, uint32_t source);

/* Transparent by default. */
WEFT_API bool weft_scene_set_background(weft_engine engine, weft_color color);
WEFT_API weft_color weft_scene_background(weft_engine engine);

/* False draws the scene over what the framebuffer holds, in place of the background. */
WEFT_API bool weft_scene_set_clear(weft_engine engine, bool clear);

#endif
