/* The operations of simd.h in SSE2. The comments here hold for the other forms too. */
#ifndef ENGINE_MATH_SIMD_SSE2_H
#define ENGINE_MATH_SIMD_SSE2_H

#include <emmintrin.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef __m128 f32x4;

/* Lanes i and j of `a`, then k and l of `b`. */
#define f32x4_shuffle(a, b, i, j, k, l) _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))
/* Lane 0 of each, then lane 1 of each. */
#define f32x4_interleave _mm_unpacklo_ps
#define f32x4_make _mm_setr_ps
#define f32x4_add _mm_add_ps
#define f32x4_sub _mm_sub_ps
#define f32x4_mul _mm_mul_ps
#define f32x4_div _mm_div_ps
#define f32x4_sqrt _mm_sqrt_ps
/* If either operand is NaN, the result is the second. */
#define f32x4_min _mm_min_ps
#define f32x4_max _mm_max_ps
#define weft_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)

static inline bool f32x4_all_at_most(f32x4 a, f32x4 b)
{
    return _mm_movemask_ps(_mm_cmple_ps(a, b)) == 15;
}

/* Loads two floats into the low lanes, and zeroes the others. */
static inline f32x4 f32x4_load_low(const void *memory)
{
    return _mm_castsi128_ps(_mm_loadl_epi64(memory));
}

/* Loads two floats into both halves. */
static inline f32x4 f32x4_load_pair(const void *memory)
{
    double pair;
    memcpy(&pair, memory, sizeof pair);
    return _mm_castpd_ps(_mm_set1_pd(pair));
}

/* Loads the bits of four bytes into lane 0. */
static inline f32x4 f32x4_of_bytes(const void *bytes)
{
    int32_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return _mm_castsi128_ps(_mm_cvtsi32_si128(bits));
}

/* Rounds towards zero. Every lane must fit in an int32_t. */
static inline void f32x4_truncate(f32x4 a, int32_t out[4])
{
    __m128i integers = _mm_cvttps_epi32(a);
    memcpy(out, &integers, sizeof integers);
}

/* `value` in the lanes where a < b, and zero in the rest. */
static inline f32x4 f32x4_where_less(f32x4 a, f32x4 b, f32x4 value)
{
    return _mm_and_ps(_mm_cmplt_ps(a, b), value);
}

/* Converts four bytes to four floats. */
static inline f32x4 f32x4_widen_bytes(const void *bytes)
{
    __m128i zero = _mm_setzero_si128();
    __m128i words = _mm_unpacklo_epi8(_mm_castps_si128(f32x4_of_bytes(bytes)), zero);
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(words, zero));
}

/* Rounds four floats to the nearest bytes. Every lane must be from 0 to 255. */
static inline void f32x4_narrow_to_bytes(f32x4 a, void *bytes)
{
    __m128i words = _mm_packs_epi32(_mm_cvtps_epi32(a), _mm_setzero_si128());
    int32_t bits = _mm_cvtsi128_si32(_mm_packus_epi16(words, words));
    memcpy(bytes, &bits, sizeof bits);
}

/* Converts the byte at `byte_index` in each lane to a float. */
static inline f32x4 f32x4_byte_of_lanes(f32x4 a, int byte_index)
{
    __m128i shifted = _mm_srli_epi32(_mm_castps_si128(a), 8 * byte_index);
    return _mm_cvtepi32_ps(_mm_and_si128(shifted, _mm_set1_epi32(0xFF)));
}

/* Rounds a, b, c and d, and packs them as the four bytes of each lane. Every value must be from 0
 * to 255. */
static inline f32x4 f32x4_lanes_of_bytes(f32x4 a, f32x4 b, f32x4 c, f32x4 d)
{
    __m128i low = _mm_or_si128(_mm_cvtps_epi32(a), _mm_slli_epi32(_mm_cvtps_epi32(b), 8));
    __m128i high = _mm_or_si128(_mm_slli_epi32(_mm_cvtps_epi32(c), 16),
                                _mm_slli_epi32(_mm_cvtps_epi32(d), 24));
    return _mm_castsi128_ps(_mm_or_si128(low, high));
}

#endif
