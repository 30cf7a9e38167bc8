/* The results of a benchmark run, and their reports. */
#ifndef BENCH_SCORES_H
#define BENCH_SCORES_H

#include "contestant.h"

enum {
    MAX_ROUNDS = 99,
    MAX_SCORES = 128
};

typedef enum measure {
    ENGINE_TIME,
    WHOLE_FRAME
} measure;

typedef struct series {
    result runs[MAX_ROUNDS];
    int count;
} series;

typedef struct score {
    const workload *load;
    char contestant[24];
    series by_measure[2];
    double picture_error; /* the mean difference from Weft's picture, in levels of 255 */
} score;

typedef struct scoreboard {
    score scores[MAX_SCORES];
    int count;
} scoreboard;

/* Beyond this, a contestant did not draw the same scene. */
#define PICTURE_TOLERANCE 2.0

void print_tables(const scoreboard *board);
void print_targets(const scoreboard *board);
void print_json(const scoreboard *board);

#endif
