/* A recording as it is read and as it is written. docs/input.md describes the format. */
#ifndef SCENE_BEHAVIOR_REPLAY_RECORDING_H
#define SCENE_BEHAVIOR_REPLAY_RECORDING_H

#include "engine/io/string_builder.h"
#include "engine/platform/core.h"
#include "scene/director/feature.h"

enum {
    WEFT_TAPE_VERSION = 1
};

/* The word that opens the line of each type of event. Ends with NULL. */
extern const char *const weft_tape_verbs[];

/* A run of equal updates. What comes before its `step` line belongs to the first. */
typedef struct weft_tape_run {
    float seconds;
    uint32_t updates;
    uint32_t signal_count;
    int width, height; /* 0 if the size stays */
    float density;
} weft_tape_run;

typedef struct weft_tape {
    uint64_t seed;
    size_t updates;
    WEFT_ARRAY(weft_tape_run) runs;
    WEFT_ARRAY(weft_signal) signals;
    weft_bytes file; /* which holds their texts */
} weft_tape;

/* tape_reader.c */

bool weft_tape_read(weft_tape *tape, const weft_mounts *mounts, const char *path);
void weft_tape_free(weft_tape *tape);

/* tape_writer.c */

typedef struct weft_tape_writer {
    weft_string_builder text;
    weft_tape_run run; /* whose step is not written yet; its size is the latest */
} weft_tape_writer;

void weft_tape_begin(weft_tape_writer *writer, uint64_t seed);
void weft_tape_add_update(weft_tape_writer *writer, const weft_core *core, float seconds);
bool weft_tape_save(weft_tape_writer *writer, const char *path);

#endif
