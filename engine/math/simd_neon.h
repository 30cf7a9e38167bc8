/* The operations of simd.h in AArch64's NEON. */
#ifndef ENGINE_MATH_SIMD_NEON_H
#define ENGINE_MATH_SIMD_NEON_H

#include <arm_neon.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef float32x4_t f32x4;

#define f32x4_shuffle(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, (k) + 4, (l) + 4)
#define f32x4_interleave vzip1q_f32
#define f32x4_add vaddq_f32
#define f32x4_sub vsubq_f32
#define f32x4_mul vmulq_f32
#define f32x4_div vdivq_f32
#define f32x4_sqrt vsqrtq_f32
#define weft_prefetch(address) __builtin_prefetch(address)

static inline f32x4 f32x4_make(float x, float y, float z, float w)
{
    return (f32x4){x, y, z, w};
}

/* NEON's own minimum and maximum treat NaN and the sign of zero differently from SSE2's. */
static inline f32x4 f32x4_min(f32x4 a, f32x4 b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline f32x4 f32x4_max(f32x4 a, f32x4 b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

static inline bool f32x4_all_at_most(f32x4 a, f32x4 b)
{
    return vminvq_u32(vcleq_f32(a, b)) != 0;
}

static inline f32x4 f32x4_load_low(const void *memory)
{
    return vcombine_f32(vreinterpret_f32_u8(vld1_u8(memory)), vdup_n_f32(0));
}

static inline f32x4 f32x4_load_pair(const void *memory)
{
    float32x2_t pair = vreinterpret_f32_u8(vld1_u8(memory));
    return vcombine_f32(pair, pair);
}

static inline f32x4 f32x4_of_bytes(const void *bytes)
{
    uint32_t bits;
    memcpy(&bits, bytes, sizeof bits);
    return vreinterpretq_f32_u32(vsetq_lane_u32(bits, vdupq_n_u32(0), 0));
}

static inline void f32x4_truncate(f32x4 a, int32_t out[4])
{
    vst1q_s32(out, vcvtq_s32_f32(a));
}

static inline f32x4 f32x4_where_less(f32x4 a, f32x4 b, f32x4 value)
{
    return vreinterpretq_f32_u32(vandq_u32(vcltq_f32(a, b), vreinterpretq_u32_f32(value)));
}

static inline f32x4 f32x4_widen_bytes(const void *bytes)
{
    uint16x8_t words = vmovl_u8(vget_low_u8(vreinterpretq_u8_f32(f32x4_of_bytes(bytes))));
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(words)));
}

static inline void f32x4_narrow_to_bytes(f32x4 a, void *bytes)
{
    uint16x4_t words = vqmovn_u32(vcvtnq_u32_f32(a));
    uint32_t bits = vget_lane_u32(vreinterpret_u32_u8(vqmovn_u16(vcombine_u16(words, words))), 0);
    memcpy(bytes, &bits, sizeof bits);
}

static inline f32x4 f32x4_byte_of_lanes(f32x4 a, int byte_index)
{
    uint32x4_t shifted = vshlq_u32(vreinterpretq_u32_f32(a), vdupq_n_s32(-8 * byte_index));
    return vcvtq_f32_u32(vandq_u32(shifted, vdupq_n_u32(0xFF)));
}

static inline f32x4 f32x4_lanes_of_bytes(f32x4 a, f32x4 b, f32x4 c, f32x4 d)
{
    uint32x4_t low = vsliq_n_u32(vcvtnq_u32_f32(a), vcvtnq_u32_f32(b), 8);
    uint32x4_t high = vsliq_n_u32(vcvtnq_u32_f32(c), vcvtnq_u32_f32(d), 8);
    return vreinterpretq_f32_u32(vsliq_n_u32(low, high, 16));
}

#endif
