/* A vector of four floats, which usually holds two (x, y) points. It uses SSE2 where that is
 * available, and otherwise plain C that gives the same bits. */
#ifndef ENGINE_MATH_SIMD_H
#define ENGINE_MATH_SIMD_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* For a hot loop that is specialised by its callers' constant arguments. */
#ifdef __GNUC__
#define WEFT_ALWAYS_INLINE __attribute__((always_inline)) static inline
#else
#define WEFT_ALWAYS_INLINE static inline
#endif

/* For a loop that is limited by the processor's issue width. On a processor with AVX, the
 * three-operand encoding of the same arithmetic saves a quarter of the instructions. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(WEFT_NO_SIMD)
#define WEFT_HOT_LOOP __attribute__((target_clones("avx", "default")))
#else
#define WEFT_HOT_LOOP
#endif

#if defined(__SSE2__) && !defined(WEFT_NO_SIMD)
#include <emmintrin.h>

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

#else

typedef struct f32x4 {
    float lanes[4];
} f32x4;

#define weft_prefetch(address) ((void)(address))

static inline f32x4 f32x4_make(float x, float y, float z, float w)
{
    return (f32x4){{x, y, z, w}};
}

/* Copies bits: lanes may carry packed colours, which must not pass through a float register. */
static inline f32x4 f32x4_shuffle(f32x4 a, f32x4 b, int i, int j, int k, int l)
{
    f32x4 result;
    memcpy(&result.lanes[0], &a.lanes[i], sizeof(float));
    memcpy(&result.lanes[1], &a.lanes[j], sizeof(float));
    memcpy(&result.lanes[2], &b.lanes[k], sizeof(float));
    memcpy(&result.lanes[3], &b.lanes[l], sizeof(float));
    return result;
}

static inline f32x4 f32x4_interleave(f32x4 a, f32x4 b)
{
    f32x4 halves = f32x4_shuffle(a, b, 0, 1, 0, 1);
    return f32x4_shuffle(halves, halves, 0, 2, 1, 3);
}

#define F32X4_BY_LANE(name, expression)                                                            \
    static inline f32x4 name(f32x4 left, f32x4 right)                                              \
    {                                                                                              \
        for (int i = 0; i < 4; i++) {                                                              \
            float a = left.lanes[i], b = right.lanes[i];                                           \
            left.lanes[i] = (expression);                                                          \
        }                                                                                          \
        return left;                                                                               \
    }

F32X4_BY_LANE(f32x4_add, (a + b))
F32X4_BY_LANE(f32x4_sub, (a - b))
F32X4_BY_LANE(f32x4_mul, (a * b))
F32X4_BY_LANE(f32x4_div, (a / b))
F32X4_BY_LANE(f32x4_min, (a < b ? a : b))
F32X4_BY_LANE(f32x4_max, (a > b ? a : b))

static inline bool f32x4_all_at_most(f32x4 a, f32x4 b)
{
    return a.lanes[0] <= b.lanes[0] && a.lanes[1] <= b.lanes[1] && a.lanes[2] <= b.lanes[2] &&
           a.lanes[3] <= b.lanes[3];
}

static inline f32x4 f32x4_load_low(const void *memory)
{
    f32x4 result = {{0}};
    memcpy(result.lanes, memory, 8);
    return result;
}

static inline f32x4 f32x4_load_pair(const void *memory)
{
    f32x4 result;
    memcpy(result.lanes, memory, 8);
    memcpy(result.lanes + 2, memory, 8);
    return result;
}

static inline f32x4 f32x4_of_bytes(const void *bytes)
{
    f32x4 result = {{0}};
    memcpy(result.lanes, bytes, 4);
    return result;
}

static inline void f32x4_truncate(f32x4 a, int32_t out[4])
{
    for (int i = 0; i < 4; i++)
        out[i] = (int32_t)a.lanes[i];
}

static inline f32x4 f32x4_sqrt(f32x4 a)
{
    for (int i = 0; i < 4; i++)
        a.lanes[i] = sqrtf(a.lanes[i]);
    return a;
}

static inline f32x4 f32x4_where_less(f32x4 a, f32x4 b, f32x4 value)
{
    for (int i = 0; i < 4; i++)
        value.lanes[i] = a.lanes[i] < b.lanes[i] ? value.lanes[i] : 0;
    return value;
}

static inline f32x4 f32x4_widen_bytes(const void *bytes)
{
    const uint8_t *in = bytes;
    return f32x4_make(in[0], in[1], in[2], in[3]);
}

static inline void f32x4_narrow_to_bytes(f32x4 a, void *bytes)
{
    for (int i = 0; i < 4; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)lrintf(a.lanes[i]);
}

static inline f32x4 f32x4_byte_of_lanes(f32x4 a, int byte_index)
{
    uint8_t bytes[4][4];
    memcpy(bytes, &a, sizeof bytes);
    return f32x4_make(bytes[0][byte_index], bytes[1][byte_index], bytes[2][byte_index],
                      bytes[3][byte_index]);
}

static inline f32x4 f32x4_lanes_of_bytes(f32x4 a, f32x4 b, f32x4 c, f32x4 d)
{
    f32x4 result;
    for (int i = 0; i < 4; i++)
        f32x4_narrow_to_bytes(f32x4_make(a.lanes[i], b.lanes[i], c.lanes[i], d.lanes[i]),
                              &result.lanes[i]);
    return result;
}

#endif

/* For a linear pass over an array. The hardware prefetcher stops at every page boundary. */
static inline void weft_prefetch_ahead(const void *address)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie past the array's end */
    weft_prefetch((const void *)((uintptr_t)address + 2048));
}

/* Loads 16 bytes, which need not be aligned. */
static inline f32x4 f32x4_load(const void *memory)
{
    f32x4 value;
    memcpy(&value, memory, sizeof value);
    return value;
}

static inline void f32x4_store(void *memory, f32x4 value)
{
    memcpy(memory, &value, sizeof value);
}

/* Loads two floats from each address. */
static inline f32x4 f32x4_load_two(const void *first, const void *second)
{
    return f32x4_shuffle(f32x4_load_low(first), f32x4_load_low(second), 0, 1, 0, 1);
}

static inline f32x4 f32x4_pair(float x, float y)
{
    return f32x4_make(x, y, x, y);
}

static inline f32x4 f32x4_splat(float value)
{
    return f32x4_make(value, value, value, value);
}

/* a + b * c, rounded twice. */
static inline f32x4 f32x4_add_product(f32x4 a, f32x4 b, f32x4 c)
{
    return f32x4_add(a, f32x4_mul(b, c));
}

#endif
