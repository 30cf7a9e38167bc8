/* Sets of bits. */
#ifndef ENGINE_BASE_BITS_H
#define ENGINE_BASE_BITS_H

#include <stdint.h>

/* The position of the lowest bit that is set. One must be. */
static inline uint32_t weft_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t position = 0;
    while (!(bits >> position & 1))
        position++;
    return position;
#endif
}

#endif
