/* Recording and replay. A recording is a text file that holds the random seed, and the time step
 * and input events of every update; docs/input.md describes the format. Consecutive updates with
 * the same step and no further events are run-length encoded.
 *
 * While recording, the after_input hook appends each update to text in memory, which is saved at
 * the end. For a replay, the whole file is parsed first. The before_input hook then replaces the
 * waiting events and the step of each update with the recorded ones. */
#ifndef SCENE_BEHAVIOR_REPLAY_RECORDING_H
#define SCENE_BEHAVIOR_REPLAY_RECORDING_H

#include "engine/io/string_builder.h"
#include "engine/platform/core.h"
#include "scene/director/budget.h"
#include "scene/director/feature.h"

enum {
    WEFT_RECORDING_VERSION = 1,
    WEFT_MAX_CHECKPOINTS = 1000,
    WEFT_MAX_CHECKPOINT_NAME = 64
};

/* The first word of an event's line, indexed by weft_input_type. Ends with NULL. */
extern const char *const weft_recording_keywords[];

/* A run of updates with the same step. The events and the size that precede its `step` line belong
 * to its first update. */
typedef struct weft_recording_run {
    float seconds;
    uint32_t updates;
    uint32_t signal_count;
    int width, height; /* 0 if the size does not change */
    float density;
} weft_recording_run;

/* A frame that a render test checks. */
typedef struct weft_checkpoint {
    char name[WEFT_MAX_CHECKPOINT_NAME + 1];
    size_t update; /* the number of updates before it */
    weft_budget budget;
} weft_checkpoint;

typedef WEFT_ARRAY(weft_checkpoint) weft_checkpoints;

typedef struct weft_recording {
    uint64_t seed;
    size_t updates;
    WEFT_ARRAY(weft_recording_run) runs;
    WEFT_ARRAY(weft_queued_event) signals;
    weft_checkpoints checkpoints;
    weft_bytes file; /* text events point into it, by offset */
} weft_recording;

/* recording_reader.c */

bool weft_recording_read(weft_recording *recording, const weft_mounts *mounts, const char *path);
void weft_recording_free(weft_recording *recording);

/* Appends one with no budget. Fails with `code` unless its name is new, and fit for a file's. */
bool weft_checkpoints_add(weft_checkpoints *checkpoints, const char *name, weft_error_code code);

/* recording_writer.c */

typedef struct weft_recording_writer {
    weft_string_builder text;
    /* the run whose `step` line is not written yet; it has the latest size */
    weft_recording_run run;
    weft_checkpoints checkpoints;
} weft_recording_writer;

void weft_recording_begin(weft_recording_writer *writer, uint64_t seed);
void weft_recording_add_update(weft_recording_writer *writer, const weft_core *core, float seconds);
bool weft_recording_add_checkpoint(weft_recording_writer *writer, const char *name);
bool weft_recording_save(weft_recording_writer *writer, const char *path);

/* replay.c */

/* The checkpoints of the recording that is playing or was played last, and its file. */
typedef struct weft_replay_script {
    char *path;
    size_t updates;
    weft_checkpoints checkpoints;
} weft_replay_script;

/* NULL if nothing has been played. */
const weft_replay_script *weft_replay_script_of(const weft_scene *scene);

#endif
