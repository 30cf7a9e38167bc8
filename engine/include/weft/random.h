/* Seeded random numbers. One seed gives one stream on every machine. Not for secrets. */
#ifndef WEFT_RANDOM_H
#define WEFT_RANDOM_H

#include <weft/base.h>

/* Any value is a good seed: weft_random dice = {42}. A copy repeats the stream from there. */
typedef struct weft_random {
    uint64_t state;
} weft_random;

WEFT_API uint64_t weft_random_bits(weft_random *random);

/* From `low` up to, but never, `high`. */
WEFT_API float weft_random_float(weft_random *random, float low, float high);

/* From `low` to `high`, both included. */
WEFT_API int weft_random_int(weft_random *random, int low, int high);

#endif
