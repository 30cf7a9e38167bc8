/* What each contestant's program supplies to runner.c. */
#ifndef BENCH_CONTESTANT_H
#define BENCH_CONTESTANT_H

#include "workload.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One timed run, as it goes down the pipe to the driver. */
typedef struct result {
    double mean_ms, worst_ms;
    double draws, uploaded_bytes, heap_bytes; /* negative if the contestant does not know */
} result;

/* `name` tells apart the contestants that share a program. */
bool contestant_start(const char *name, game *g);

/* Runs the logic that game_advance() leaves, and draws, without swapping buffers. */
void contestant_frame(game *g);

void *contestant_gl_function(const char *name);

/* Fills in what it knows of the last frame. Returns whether its framebuffer has its top row first.
 */
bool contestant_describe(result *out);

#ifdef __cplusplus
}
#endif

#endif
