/* Seeded random numbers. A seed gives the same sequence on every machine. They are not suitable for
 * cryptography. */
#ifndef WEFT_RANDOM_H
#define WEFT_RANDOM_H

#include <weft/base.h>

/* Any value is a good seed: weft_random dice = {42}. A copy of the generator repeats the sequence
 * from that point. */
typedef struct weft_random {
    uint64_t state;
} weft_random;

WEFT_API uint64_t weft_random_bits(weft_random *random);

/* Returns a number from `low` up to, but not including, `high`. */
WEFT_API float weft_random_float(weft_random *random, float low, float high);

/* Returns a number from `low` to `high`, including both. */
WEFT_API int weft_random_int(weft_random *random, int low, int high);

#endif
