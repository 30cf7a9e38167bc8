/* Recording and replay. A recording is a text file that holds the director's seed, the engine's
 * size, and each update's events and time step. A game that takes its input, time and random
 * numbers from Weft alone behaves exactly the same when it is replayed, so a whole playthrough can
 * be a headless render test.
 *
 * Start recording and replaying at the same point, such as just before the scene is built. Both
 * start with every control released. */
#ifndef WEFT_REPLAY_H
#define WEFT_REPLAY_H

#include <weft/input.h>

/* Records from the next update on, including events from weft_input_send(). The file is written
 * atomically by weft_replay_stop(), or else when the engine is destroyed. */
WEFT_API bool weft_replay_record(weft_engine engine, const char *path);

/* Reads the whole file, and applies its seed and size. Until the replay ends, each update uses the
 * recorded time step, and the recorded events replace all others. In a window, it runs no faster
 * than it was recorded. */
WEFT_API bool weft_replay_play(weft_engine engine, const char *path);

/* While recording, marks the frame that follows this update as one that weft_test_replay() checks.
 * Otherwise it does nothing. The name is new, and of up to 64 ASCII letters, digits, - and _. */
WEFT_API bool weft_replay_checkpoint(weft_engine engine, const char *name);

/* The number of updates that are still to be replayed. */
WEFT_API size_t weft_replay_remaining(weft_engine engine);

/* Ends a replay, and saves a recording. If the file cannot be saved, recording continues. */
WEFT_API bool weft_replay_stop(weft_engine engine);

#endif
