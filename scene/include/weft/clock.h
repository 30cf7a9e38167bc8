/* A node's time: pause and time scale for a subtree, and updates at a fixed step. Timers are in
 * actions.h. One step of the director runs actions, then fixed updates, then updates. */
#ifndef WEFT_CLOCK_H
#define WEFT_CLOCK_H

#include <weft/node.h>

/* Stops time for the node and its descendants: their updates are not called, and their actions,
 * timers and animations stand still. They are still drawn. */
WEFT_API bool weft_node_set_paused(weft_node node, bool paused);
WEFT_API bool weft_node_paused(weft_node node);

/* The scale is from 0, which pauses, to 1000, and is 1 by default. It multiplies the parent's. */
WEFT_API bool weft_node_set_time_scale(weft_node node, float scale);
WEFT_API float weft_node_time_scale(weft_node node);

/* How fast time passes for the node, given its ancestors too: 0 if any of them is paused. */
WEFT_API float weft_node_time_rate(weft_node node);

/* Calls `update` once for each fixed step that passes, always with the same seconds; NULL removes
 * it. A time scale changes how often it is called. An update that is set during a fixed step is
 * first called in the next one. Any node or camera that it moves, rotates or scales is drawn
 * between its last two states, so the motion is smooth at any frame rate. */
WEFT_API bool weft_node_set_fixed_update(weft_node node, weft_update_fn update);

/* Sets the position, and draws the node as it is at the end of this fixed step, with no frame on
 * the way there. That goes for its rotation and scale too. Trails, emitters and skeletons' physics
 * in its subtree do not take the jump for motion. */
WEFT_API bool weft_node_teleport(weft_node node, weft_vec2 position);

/* The step is at least 0.0001 s, and is 1/60 s by default. */
WEFT_API bool weft_director_set_fixed_step(weft_engine engine, float seconds);
WEFT_API float weft_director_fixed_step(weft_engine engine);

/* How much of the next fixed step has passed, from 0 up to 1. Use it to interpolate state that
 * is not kept in a node's position, rotation or scale. */
WEFT_API float weft_director_fixed_fraction(weft_engine engine);

#endif
