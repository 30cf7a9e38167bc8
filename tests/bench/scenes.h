/* Scenes that Weft alone draws, and their targets. A folder of tests lists NAME in `benches`, and
 * defines bench_NAME. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "scores.h"

#include <weft/weft.h>

typedef struct bench_scene {
    const char *name;
    bool (*build)(weft_engine engine);
    bool (*frame)(weft_engine engine); /* what is timed; NULL steps by 1/60 s */
    const char *needs;                 /* a file, without which the scene is left out; or NULL */
} bench_scene;

typedef struct bench_feature {
    const bench_scene *scenes;                      /* ends with a NULL name */
    void (*print_targets)(const scoreboard *board); /* NULL if it has none */
} bench_feature;

/* Ends with NULL. */
extern const bench_feature *const bench_features[];

#define BENCH_CORPUS WEFT_SOURCE_ROOT "/../shared/corpus/"

/* The scene's best run, and the best of the floor of moving. NaN for what was not run. */
result scene_result(const scoreboard *board, const char *name);
double floor_ms(const scoreboard *board);
double engine_ms(const scoreboard *board, const char *load, const char *contestant);

/* A negative bound is a least value. Prints nothing for NaN. */
void print_target(const char *what, double value, double bound);

#endif
