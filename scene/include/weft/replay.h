/* Recording and replay. A recording is text that holds the director's seed, the engine's size, and
 * each update's events and step. A game that takes its input, time and chance from Weft alone does
 * exactly the same when it is replayed, so a whole play-through can be a headless render test.
 *
 * Start both at the same point, such as just before the scene is built. Both start with nothing
 * held. */
#ifndef WEFT_REPLAY_H
#define WEFT_REPLAY_H

#include <weft/input.h>

/* Records from the next update on, sent events included. The file is written, in one step, by
 * weft_replay_stop() or else when the engine is destroyed. */
WEFT_API bool weft_replay_record(weft_engine engine, const char *path);

/* Reads the whole file, and takes its seed and size. Until it ends, each update takes the recorded
 * step in place of its own, and the recorded events in place of any others. In a window it runs no
 * faster than it was recorded. */
WEFT_API bool weft_replay_play(weft_engine engine, const char *path);

/* The updates still to be replayed. */
WEFT_API size_t weft_replay_remaining(weft_engine engine);

/* Ends a replay, and saves a recording. If it cannot be saved, the recording goes on. */
WEFT_API bool weft_replay_stop(weft_engine engine);

#endif
