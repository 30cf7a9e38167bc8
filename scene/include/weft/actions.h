/* Actions: changes to a node over time, written as one expression.
 *
 *     weft_node_run(coin, weft_sequence(weft_ease(WEFT_EASE_OUT_BACK, weft_move_by(up, 0.3f)),
 *                                       weft_fade_to(0, 0.2f), weft_destroy_self()));
 *
 * An action is a plain value that needs no engine and no freeing: you can keep it, return it and
 * run it on many nodes. Making one never fails; a mistake in it is reported when it is run. What it
 * does depends on the time that has passed, not on the size of the steps. */
#ifndef WEFT_ACTIONS_H
#define WEFT_ACTIONS_H

#include <weft/sprite.h>

typedef void (*weft_call_fn)(weft_node node, void *context);
typedef void (*weft_tween_fn)(weft_node node, float value, void *context);

/* Its contents are private, and mean something only in the process that made them. All zeros does
 * nothing. An action can have 250,000 parts, but one of more than about a dozen keeps them in a
 * bounded table, from which they can expire: docs/actions.md gives the limits. */
typedef struct weft_action {
    uint64_t opaque[25];
} weft_action;

/* A _to action goes from the value that the node has when that action starts. A _by action adds to
 * whatever else changes the node meanwhile; weft_scale_by() multiplies. */
WEFT_API weft_action weft_move_to(weft_vec2 position, float seconds);
WEFT_API weft_action weft_move_by(weft_vec2 offset, float seconds);
WEFT_API weft_action weft_rotate_to(float degrees, float seconds); /* the shorter way round */
WEFT_API weft_action weft_rotate_by(float degrees, float seconds);
WEFT_API weft_action weft_scale_to(weft_vec2 scale, float seconds);
WEFT_API weft_action weft_scale_by(weft_vec2 factor, float seconds);
WEFT_API weft_action weft_fade_to(float opacity, float seconds);
WEFT_API weft_action weft_tint_to(weft_color color, float seconds);

/* Moves in one parabolic arc, whose middle is `height` above the straight line. */
WEFT_API weft_action weft_jump_by(weft_vec2 offset, float height, float seconds);

/* Moves along a smooth curve through 2 to 4096 points in the parent's space, at a constant speed.
 * The curve is closed if the last point is the first. The points are copied only when the action is
 * run. */
WEFT_API weft_action weft_move_along(const weft_vec2 *points, size_t count, float seconds);

/* Shows one of a sheet's animations on a sprite, once, stretched to `seconds`. The name is as in
 * weft_animation_desc, and is read only when the action is run. Destroying the sheet ends the
 * run, with a failure. */
WEFT_API weft_action weft_play_frames(weft_sheet sheet, const char *name, float seconds);

/* The first animates any float, which must outlive the run. The second calls `set` in every step,
 * with a value between `from` and `to`. */
WEFT_API weft_action weft_tween(float *value, float to, float seconds);
WEFT_API weft_action weft_tween_with(weft_tween_fn set, void *context, float from, float to,
                                     float seconds);

WEFT_API weft_action weft_wait(float seconds);

/* These take no time. */
WEFT_API weft_action weft_call(weft_call_fn function, void *context);
WEFT_API weft_action weft_show(void);
WEFT_API weft_action weft_hide(void);
WEFT_API weft_action weft_destroy_self(void);

/* weft_sequence(a, b, ...) and weft_together(a, b, ...) count their arguments and call these. */
WEFT_API weft_action weft_sequence_of(const weft_action *actions, size_t count);
WEFT_API weft_action weft_together_of(const weft_action *actions, size_t count);

/* `times` may be 0, or WEFT_FOREVER for an action that takes at least 0.0001 s. */
WEFT_API weft_action weft_repeat(int times, weft_action action);

/* Plays the action backwards, easing included. A reversed _to action goes from its target to where
 * the matching forward action of the same run started, or else to the value that the node has. */
WEFT_API weft_action weft_reverse(weft_action action);

/* Plays the action, and then its reverse. */
WEFT_API weft_action weft_there_and_back(weft_action action);

/* IN starts gently, and OUT ends gently. */
/* clang-format off */
typedef enum weft_easing {
    WEFT_EASE_LINEAR,
    WEFT_EASE_IN_SINE,    WEFT_EASE_OUT_SINE,    WEFT_EASE_IN_OUT_SINE,
    WEFT_EASE_IN_QUAD,    WEFT_EASE_OUT_QUAD,    WEFT_EASE_IN_OUT_QUAD,
    WEFT_EASE_IN_CUBIC,   WEFT_EASE_OUT_CUBIC,   WEFT_EASE_IN_OUT_CUBIC,
    WEFT_EASE_IN_QUART,   WEFT_EASE_OUT_QUART,   WEFT_EASE_IN_OUT_QUART,
    WEFT_EASE_IN_QUINT,   WEFT_EASE_OUT_QUINT,   WEFT_EASE_IN_OUT_QUINT,
    WEFT_EASE_IN_EXPO,    WEFT_EASE_OUT_EXPO,    WEFT_EASE_IN_OUT_EXPO,
    WEFT_EASE_IN_CIRC,    WEFT_EASE_OUT_CIRC,    WEFT_EASE_IN_OUT_CIRC,
    WEFT_EASE_IN_BACK,    WEFT_EASE_OUT_BACK,    WEFT_EASE_IN_OUT_BACK,
    WEFT_EASE_IN_ELASTIC, WEFT_EASE_OUT_ELASTIC, WEFT_EASE_IN_OUT_ELASTIC,
    WEFT_EASE_IN_BOUNCE,  WEFT_EASE_OUT_BOUNCE,  WEFT_EASE_IN_OUT_BOUNCE
} weft_easing;
/* clang-format on */

/* Eases each part of the action that is still linear. */
WEFT_API weft_action weft_ease(weft_easing easing, weft_action action);

/* Evaluates the curve. It is exactly 0 up to a `progress` of 0, and exactly 1 from 1 on. */
WEFT_API float weft_easing_apply(weft_easing easing, float progress);

/* An action in progress on a node. It ends by itself, when it is cancelled, or with its node. */
typedef struct weft_run {
    uint64_t id;
} weft_run;

/* Nothing changes until the next step. But one that is run from an action's call, or from a timer,
 * starts at the moment of that call and gets the rest of the current step. */
WEFT_API weft_run weft_node_run(weft_node node, weft_action action);

/* Timers, which are shorthand for a wait and a call. A long step makes every call that is due. */
WEFT_API weft_run weft_node_after(weft_node node, float seconds, weft_call_fn call, void *context);
WEFT_API weft_run weft_node_every(weft_node node, float seconds, weft_call_fn call, void *context);

/* Cancelling leaves the node as it is. For a run that has ended, or none, both are false and report
 * nothing. */
WEFT_API bool weft_run_cancel(weft_run run);
WEFT_API bool weft_run_is_active(weft_run run);

/* Cancels all of the node's own runs, timers included. */
WEFT_API bool weft_node_cancel_runs(weft_node node);

#ifdef __cplusplus
template <typename... Actions> weft_action weft_sequence(const Actions &...actions)
{
    const weft_action list[] = {actions...};
    return weft_sequence_of(list, sizeof...(actions));
}

template <typename... Actions> weft_action weft_together(const Actions &...actions)
{
    const weft_action list[] = {actions...};
    return weft_together_of(list, sizeof...(actions));
}
#else
#define WEFT_ACTION_LIST(...)                                                                      \
    (const weft_action[]){__VA_ARGS__}, sizeof((weft_action[]){__VA_ARGS__}) / sizeof(weft_action)
#define weft_sequence(...) weft_sequence_of(WEFT_ACTION_LIST(__VA_ARGS__))
#define weft_together(...) weft_together_of(WEFT_ACTION_LIST(__VA_ARGS__))
#endif

#endif
