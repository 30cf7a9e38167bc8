/* Bit scanning and counting. */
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

static inline uint32_t weft_bit_count(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* The index of the highest set bit. `bits` must not be 0. */
static inline uint32_t weft_highest_bit(uint64_t bits)
{
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return weft_bit_count(bits) - 1;
}

#endif
