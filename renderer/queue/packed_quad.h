/* The packed quad that the queue holds, and its expansion to vertices. */
#ifndef RENDERER_QUEUE_PACKED_QUAD_H
#define RENDERER_QUEUE_PACKED_QUAD_H

#include "engine/math/affine.h"
#include "renderer/backend/vertex.h"

/* The corners take (u0, v0), (u0, v1), (u1, v0) and (u1, v1). The triangles are 0,1,2 and 3,2,1 on
 * every path, because the other diagonal would change pixels. All zeros draws nothing. */
typedef struct weft_packed_quad {
    float corners[8];
    float uv[4];      /* u0, v0, u1, v1 */
    weft_color color; /* premultiplied */
    uint32_t primitive;
} weft_packed_quad;

/* A quad's four vertices are six vectors, each made of two 8-byte halves. The first half of `words`
 * holds the colour and the primitive. */
WEFT_ALWAYS_INLINE void weft_write_vertices(weft_gpu_vertex *vertices, f32x4 left, f32x4 right,
                                            f32x4 uv, f32x4 words)
{
    f32x4 crossed = f32x4_shuffle(uv, uv, 0, 3, 2, 1);
    char *out = (char *)vertices;
    f32x4_store(out, f32x4_shuffle(left, uv, 0, 1, 0, 1));
    f32x4_store(out + 16, f32x4_shuffle(words, left, 0, 1, 2, 3));
    f32x4_store(out + 32, f32x4_shuffle(crossed, words, 0, 1, 0, 1));
    f32x4_store(out + 48, f32x4_shuffle(right, crossed, 0, 1, 2, 3));
    f32x4_store(out + 64, f32x4_shuffle(words, right, 0, 1, 2, 3));
    f32x4_store(out + 80, f32x4_shuffle(uv, words, 2, 3, 0, 1));
}

/* Both halves hold the colour and the primitive. */
static inline f32x4 weft_vertex_words(weft_color color, uint32_t primitive)
{
    uint32_t bits;
    memcpy(&bits, &color, sizeof bits);
    uint64_t words = bits | (uint64_t)primitive << 32;
    return f32x4_load_pair(&words);
}

WEFT_ALWAYS_INLINE void weft_fill_quad(weft_gpu_vertex *out, const weft_packed_quad *quad)
{
    weft_write_vertices(out, f32x4_load(quad->corners), f32x4_load(quad->corners + 4),
                        f32x4_load(quad->uv),
                        f32x4_load_pair((const char *)quad + offsetof(weft_packed_quad, color)));
}

static inline void weft_rebase_indices(uint16_t *out, const uint16_t *indices, uint32_t count,
                                       uint16_t base)
{
    /* Four indices are added in one word. No sum passes 16 bits, so none carries over. */
    uint32_t i = 0;
    for (uint64_t four, bases = base * UINT64_C(0x0001000100010001); i + 4 <= count; i += 4) {
        memcpy(&four, indices + i, sizeof four);
        four += bases;
        memcpy(out + i, &four, sizeof four);
    }
    for (; i < count; i++)
        out[i] = (uint16_t)(indices[i] + base);
}

#endif
