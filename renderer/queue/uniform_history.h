/* Gives each command the uniform values that its shader had when the command was queued.
 *
 * A command refers to its shader and holds no values, which is all that most frames need. If a
 * value changes while a frame is being queued, the old values are first copied to a snapshot, a
 * shader that lasts for that frame, along with how far the queue has got. Before batching, each
 * command from before a snapshot is given that snapshot in place of its shader.
 *
 * A retained node's draw function does not run in every frame, so the values that it sets must last
 * as long as its retained commands. These get an instance of the shader, which overrides those
 * values and follows its parent in the rest. */
#ifndef RENDERER_QUEUE_UNIFORM_HISTORY_H
#define RENDERER_QUEUE_UNIFORM_HISTORY_H

#include "queue.h"
#include "renderer/resources/renderer_state.h"

/* How many quads, meshes, runs and specials a queue holds. Sorting moves commands but not these, so
 * they tell the order in which the commands were given. */
typedef struct weft_queue_position {
    uint32_t quads, meshes, runs, specials;
} weft_queue_position;

typedef struct weft_snapshot {
    uint32_t shader; /* the copy */
    uint32_t first_value;
    weft_queue_position position;
} weft_snapshot;

/* Values of a shader that a retained node has set. */
typedef struct weft_override {
    uint32_t shader, offset, count;
} weft_override;

typedef struct weft_uniform_history {
    WEFT_ARRAY(weft_snapshot) snapshots;
    WEFT_ARRAY(weft_uniform_value) values;
    weft_sort_pairs by_shader, scratch; /* from a shader to its snapshots, oldest first */

    uint32_t source; /* the node that set the overrides */
    WEFT_ARRAY(weft_override) overrides;
    uint32_t instance; /* the latest that was made with them, or 0 */
} weft_uniform_history;

/* The renderer's before_uniform_set. */
bool weft_uniform_history_record(weft_renderer *renderer, uint32_t shader, uint32_t offset,
                                 uint32_t count, bool changes);

/* Replaces `shader` with an instance, if the node that is being recorded has set any of its values.
 */
bool weft_uniform_history_instance(weft_renderer *renderer, uint32_t *shader);

/* Gives the frame's commands their snapshots. It must be called once, when all are queued. */
bool weft_uniform_history_apply(weft_renderer *renderer);

/* Ends the frame's history, before the frame's references are released. */
void weft_uniform_history_clear(weft_renderer *renderer);
void weft_uniform_history_free(weft_uniform_history *history);

#endif
