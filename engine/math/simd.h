/* A vector of four floats, which usually holds two (x, y) points. It has three forms, which give
 * the same bits: SSE2, NEON and plain C. */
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
#include "simd_sse2.h"
#elif defined(__aarch64__) && !defined(WEFT_NO_SIMD)
#include "simd_neon.h"
#else
#include "simd_portable.h"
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
