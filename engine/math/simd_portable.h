/* The operations of simd.h in plain C. */
#ifndef ENGINE_MATH_SIMD_PORTABLE_H
#define ENGINE_MATH_SIMD_PORTABLE_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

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
