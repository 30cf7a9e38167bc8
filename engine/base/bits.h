/* Bit scanning. */
#ifndef ENGINE_BASE_BITS_H
#define ENGINE_BASE_BITS_H

#include <stdint.h>

/* The index of the lowest set bit. `bits` must not be 0. */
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
