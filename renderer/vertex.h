/* Geometry as the queue holds it and as the GPU reads it. Colours here are premultiplied, and
 * positions are in the space of their view. */
#ifndef WEFT_VERTEX_H
#define WEFT_VERTEX_H

#include "plane.h"

enum {
    /* So that index 0xFFFF, which restarts a primitive in GLES, never occurs. */
    WEFT_PAGE_VERTICES = 65535,
    /* Meshes reuse their vertices, so indices get room to spare. */
    WEFT_PAGE_INDICES = 6 * WEFT_PAGE_VERTICES,
    WEFT_PAGE_QUADS = WEFT_PAGE_VERTICES / 4,

    WEFT_TAG_ADDITIVE = 0x80
};

typedef struct weft_gpu_vertex {
    float x, y, u, v;
    weft_color color;
    uint8_t dark[3]; /* for two-colour tinting; no program reads it yet */
    uint8_t tag;     /* the texture slot, and WEFT_TAG_ADDITIVE */
} weft_gpu_vertex;

_Static_assert(sizeof(weft_gpu_vertex) == 24, "the fill writes four vertices as six vectors");

/* The compact command. Its corners take (u0, v0), (u0, v1), (u1, v0) and (u1, v1), and its
 * triangles are 0,1,2 and 3,2,1 on every path: another diagonal would change pixels. All zeros
 * draws nothing. */
typedef struct weft_packed_quad {
    float corners[8];
    float uv[4]; /* u0, v0, u1, v1 */
    weft_color color;
    uint32_t source;
} weft_packed_quad;

#define WEFT_QUAD_BYTES (4 * sizeof(weft_gpu_vertex))

static inline weft_box weft_quad_box(const weft_packed_quad *quad)
{
    return weft_box_around(f32x4_load(quad->corners), f32x4_load(quad->corners + 4));
}

static inline bool weft_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

#endif
