/* What Weft's two contestants share. */
#ifndef BENCH_WEFT_SIDE_H
#define BENCH_WEFT_SIDE_H

#include "contestant.h"

#include <weft/weft.h>

/* The engine that the runner's questions are about. */
weft_engine open_bench_engine(void);

#endif
