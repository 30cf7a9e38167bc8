/* The SplitMix64 generator, and uniform ranges drawn from it. */
#include <weft/random.h>

#include "engine/base/failure.h"

#include <math.h>

uint64_t weft_random_bits(weft_random *random)
{
    if (!random)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a random number needs a weft_random, not NULL");
    uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

float weft_random_float(weft_random *random, float low, float high)
{
    double fraction = (double)(weft_random_bits(random) >> 40) * 0x1p-24;
    float value = (float)((double)low + ((double)high - (double)low) * fraction);
    return value == high ? nextafterf(high, low) : value;
}

int weft_random_int(weft_random *random, int low, int high)
{
    int64_t minimum = low < high ? low : high, maximum = low < high ? high : low;
    return (int)(minimum + (int64_t)(weft_random_bits(random) % (uint64_t)(maximum - minimum + 1)));
}
