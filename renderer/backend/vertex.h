/* The vertex format and the quad index pattern that every back end draws. Indices have 16 bits, so
 * buffers are divided into pages, each of as many vertices as one index can address. */
#ifndef RENDERER_BACKEND_VERTEX_H
#define RENDERER_BACKEND_VERTEX_H

#include <weft/geometry.h>

#include <string.h>

enum {
    /* One less than 65,536, so that index 0xFFFF, which restarts a primitive in GLES, never
     * occurs. */
    WEFT_PAGE_VERTICES = 65535,
    /* Meshes share vertices between triangles, so a page allows many more indices. */
    WEFT_PAGE_INDICES = 6 * WEFT_PAGE_VERTICES,
    WEFT_PAGE_QUADS = WEFT_PAGE_VERTICES / 4
};

enum {
    /* The vertices are in the space of their source, whose rows in the node table place and tint
     * them. Without this they are in the space of the view, and tinted already. */
    WEFT_PRIMITIVE_LOCAL = 1 << 0,
    WEFT_PRIMITIVE_MESH = 1 << 1,      /* is never snapped, which would distort it */
    WEFT_PRIMITIVE_ALIGNED = 1 << 2,   /* while it is upright, its origin goes on a whole pixel */
    WEFT_PRIMITIVE_UNCOLORED = 1 << 3, /* takes only the alpha of its source's own colour */
    WEFT_PRIMITIVE_NO_EFFECTS = 1 << 4,
    /* See queue/decorations.h. The first also has the outline's radii in the bits above these. */
    WEFT_PRIMITIVE_DECORATED = 1 << 5,
    WEFT_PRIMITIVE_OUTLINE = 1 << 6,
    WEFT_PRIMITIVE_SHADOW = 1 << 7
};

/* What the vertices of one quad, or of a run of quads or triangles, have in common. */
typedef struct weft_primitive {
    float frame[4]; /* u0, v0, u1, v1: the part of the texture that it may sample */
    uint32_t source, material;
    weft_color dark; /* for two-colour tinting, premultiplied by the vertices' alpha */
    uint32_t flags;
} weft_primitive;

typedef struct weft_gpu_vertex {
    float x, y, u, v;
    weft_color color; /* premultiplied */
    uint32_t primitive;
} weft_gpu_vertex;

_Static_assert(sizeof(weft_gpu_vertex) == 24, "the fill writes four vertices as six vectors");

/* Writes the indices of `count` quads whose vertices start at `base`. */
static inline void weft_fill_quad_indices(uint16_t *out, uint32_t base, uint32_t count)
{
    static const uint16_t pattern[8] = {0, 1, 2, 3, 2, 1};
    /* Four indices are added in one word. No sum passes 16 bits, so none carries over. */
    const uint64_t ones = UINT64_C(0x0001000100010001);
    uint64_t words[2];
    memcpy(words, pattern, sizeof words);
    uint64_t head = words[0] + base * ones, tail = words[1] + base * ones;
    for (; count; count--, out += 6, head += 4 * ones, tail += 4 * ones) {
        memcpy(out, &head, 4 * sizeof *out);
        memcpy(out + 4, &tail, 2 * sizeof *out);
    }
}

#endif
