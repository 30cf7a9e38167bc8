/* The record of the last frame: what it cost, and why each draw was needed. Its structures belong
 * to the engine, stay valid until the next frame ends, and may gain fields at their ends. */
#ifndef WEFT_RECORD_H
#define WEFT_RECORD_H

#include <weft/texture.h>

typedef struct weft_stats {
    size_t draw_calls;
    size_t commands; /* those that draw: a sprite counts as one, and a group as none */
    size_t culled;   /* nodes left out for being out of view */
    size_t vertices, indices;
    size_t flushes;        /* fills of a buffer of up to 65,535 vertices */
    size_t uploaded_bytes; /* of vertices, indices, nodes' values and draw order; not of texels */
    size_t textures, buffers; /* on the GPU, the engine's own included; a packed texture counts */
} weft_stats;

WEFT_API const weft_stats *weft_renderer_stats(weft_engine engine);

/* Why a draw could not be part of the one before. */
typedef enum weft_reason {
    WEFT_REASON_FIRST,
    WEFT_REASON_PLAIN,
    WEFT_REASON_TEXTURE,
    WEFT_REASON_BLEND,
    WEFT_REASON_PROGRAM,
    WEFT_REASON_UNIFORMS,
    WEFT_REASON_VERTEX_LIMIT,
    WEFT_REASON_INDEX_LIMIT,
    WEFT_REASON_UNBATCHED,
    WEFT_REASON_CUSTOM,
    WEFT_REASON_GROUP,
    WEFT_REASON_QUAD_BUFFER,
    WEFT_REASON_RETAINED,
    WEFT_REASON_OVERLAP
} weft_reason;

/* The first returns a fixed name such as "vertex_limit", and the second a readable phrase. Both
 * strings are static. */
WEFT_API const char *weft_reason_name(weft_reason reason);
WEFT_API const char *weft_reason_text(weft_reason reason);

enum {
    WEFT_MAX_DRAW_TEXTURES = 8,
    WEFT_OVERLAY_CAMERA = 255
};

typedef struct weft_draw_info {
    weft_reason reason;
    /* The node of its first command, and the node whose overlap kept it from merging, if any. Pass
     * them to weft_director_node(). Both are 0 without a scene. */
    uint32_t source, blocker;
    uint32_t material_id; /* of its first command */
    uint32_t commands, vertices, indices;
    bool retained; /* drawn from geometry that stays on the GPU */
    uint32_t texture_count;
    weft_texture textures[WEFT_MAX_DRAW_TEXTURES]; /* the first few, if it has more */
    /* The GL draw calls that it took: 1, or more if it multiplies a backdrop that may be
     * translucent. The statistics count it once either way. */
    uint32_t passes;
    /* The camera that drew it: 0 for the main one, and from 1 for the others in the order of their
     * creation. Overlay scenes have WEFT_OVERLAY_CAMERA. */
    uint32_t camera;
    weft_texture target; /* that it drew into, or none for the screen */
} weft_draw_info;

/* Describes one draw of the last frame. `index` must be less than the statistics' draw_calls. */
WEFT_API const weft_draw_info *weft_renderer_draw_at(weft_engine engine, size_t index);

typedef enum weft_phase {
    WEFT_PHASE_UPDATE, /* update callbacks and animation */
    WEFT_PHASE_VISIT,  /* transforms, culling and commands */
    WEFT_PHASE_BATCH,  /* sorting, reordering and merging */
    WEFT_PHASE_UPLOAD, /* filling buffers */
    WEFT_PHASE_DRAW    /* GL state and draw calls, on the CPU */
} weft_phase;

/* Returns a fixed name such as "upload". The string is static. */
WEFT_API const char *weft_phase_name(weft_phase phase);

/* `begin` is called before each phase and `end` after it. Either may be NULL. They must not call
 * Weft. */
typedef struct weft_profiler {
    void (*begin)(weft_phase phase, void *context);
    void (*end)(weft_phase phase, double seconds, void *context);
    void *context;
} weft_profiler;

/* All zeros removes the profiler. */
WEFT_API bool weft_renderer_set_profiler(weft_engine engine, weft_profiler profiler);

#endif
