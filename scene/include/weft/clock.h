/* A node's time: pause and time scale for a subtree, and updates at a fixed step. Timers are in
 * actions.h. One step of the director runs actions, then fixed updates, then updates. */
#ifndef WEFT_CLOCK_H
#define WEFT_CLOCK_H

#include <weft/node.h>

/* Stops time for the node and its descendants: their updates are not called, and their actions,
 * timers and animations stand still. They are still drawn. */
WEFT_API bool weft_node_set_paused(weft_node node, bool paused);
WEFT_API bool weft_node_paused(weft_node node);

/* From 0, which pauses, to 1000; default 1. It multiplies down the tree. */
WEFT_API bool weft_node_set_time_scale(weft_node node, float scale);
WEFT_API float weft_node_time_scale(weft_node node);

/* How fast time passes for the node, given its ancestors too: 0 if any of them is paused. */
WEFT_API float weft_node_time_rate(weft_node node);

/* Calls `update` once for each fixed step that passes, always with the same seconds; NULL removes
 * it. A time scale changes how often it is called. One that joins during a fixed step waits for the
 * next. */
WEFT_API bool weft_node_set_fixed_update(weft_node node, weft_update_fn update);

/* At least 0.0001 s; default 1/60 s. */
WEFT_API bool weft_director_set_fixed_step(weft_engine engine, float seconds);

/* How much of the next fixed step has passed, from 0 up to 1: for drawing between two states. */
WEFT_API float weft_director_fixed_fraction(weft_engine engine);

#endif
