/* What the files of the back end share. */
#ifndef RENDERER_GL_DEVICE_H
#define RENDERER_GL_DEVICE_H

#include "engine/math/affine.h"
#include "renderer/backend/backend.h"

#include <glad/gl.h>

typedef enum weft_variant {
    WEFT_VARIANT_1, /* by the number of samplers */
    WEFT_VARIANT_2,
    WEFT_VARIANT_4,
    WEFT_VARIANT_8,
    WEFT_VARIANT_STACKED,
    WEFT_VARIANTS
} weft_variant;

enum {
    WEFT_MAX_STACKS = 8,
    WEFT_FENCES = 4,
    WEFT_STACK_UNIT = WEFT_MAX_DRAW_TEXTURES
};

/* An array texture that holds copies of textures of one size. */
typedef struct weft_stack {
    GLuint name;
    int width, height, layer_count;
    uint32_t used_layers; /* a bit each */
} weft_stack;

/* What GL is known to hold. All ones means unknown. */
typedef struct weft_gl_cache {
    GLuint program, active_unit;
    GLuint textures[WEFT_STACK_UNIT + 1], samplers[WEFT_STACK_UNIT + 1];
    GLuint vertex_buffer, first_vertex, index_buffer;
    weft_blend blend;
} weft_gl_cache;

struct weft_device {
    GladGLContext gl;
    weft_core *core;
    uint32_t context;         /* counts those that were lost */
    bool gles, compatibility; /* the second is desktop GL with its fixed functions */
    char name[256];
    GLint max_texture_side;

    /* The engine's own frames are drawn here and copied to the window, if there is one. A window
     * breaks ties at pixel centres the other way up, so this keeps both the same. */
    weft_gpu_texture canvas;
    int frame_width, frame_height; /* 0 before the first frame */
    GLuint canvas_framebuffer, target_framebuffer, read_framebuffer;

    GLuint vertex_array, samplers[WEFT_SAMPLERS];
    weft_gpu_buffer quad_indices;
    weft_gpu_program variants[2][WEFT_VARIANTS]; /* for painting, and for masks */
    weft_stack stacks[WEFT_MAX_STACKS];

    weft_gl_cache cache;
    weft_gpu_texture *target; /* of the scope: NULL for the caller's framebuffer */
    weft_stencil stencil;
    weft_affine to_clip;
    weft_vec2 snap; /* half the target's size if the scope snaps, and else 0 */
    uint64_t view_stamp;
    weft_submission submission;
    size_t texture_count, buffer_count;

    uint64_t frame, finished_frame;
    bool wants_fence;
    struct {
        GLsync sync;
        uint64_t frame;
    } fences[WEFT_FENCES];
};

/* The GL functions, with the context made current. */
const GladGLContext *weft_device_enter(const weft_device *device);

/* GL takes an offset into a buffer as a pointer. */
static inline const void *weft_gl_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

/* Call before an allocation, and weft_gl_allocated() after it. */
void weft_gl_clear_errors(const GladGLContext *gl);
bool weft_gl_allocated(const GladGLContext *gl, const char *what);

/* state.c */
void weft_gl_reset_state(weft_device *device);
void weft_gl_release_state(const weft_device *device);
void weft_gl_use_program(weft_device *device, GLuint program);
void weft_gl_select_unit(weft_device *device, GLuint unit);
void weft_gl_bind_texture(weft_device *device, GLuint unit, GLuint texture, uint8_t sampler);
void weft_gl_set_blend(weft_device *device, weft_blend blend);
void weft_gl_set_buffers(weft_device *device, GLuint vertices, GLuint first_vertex, GLuint indices);

/* drawing.c: NULL is the engine's own framebuffer. */
void weft_gl_bind_target(weft_device *device, weft_gpu_texture *target);

/* stencils.c */
void weft_gl_set_stencil(weft_device *device, weft_stencil stencil);

/* textures.c */
void weft_gl_read_from(const weft_device *device, const weft_gpu_texture *texture);

/* stacks.c */
/* The stack that holds all the call's textures, with their `layers`; or NULL. */
const weft_stack *weft_gl_stack_textures(weft_device *device, const weft_draw_call *call,
                                         float layers[WEFT_MAX_DRAW_TEXTURES]);
void weft_gl_unstack(weft_device *device, const weft_gpu_texture *texture);

/* programs.c */
weft_gpu_program *weft_gl_variant(weft_device *device, weft_variant variant);
void weft_gl_load_values(const weft_device *device, const weft_gpu_program *program,
                         const weft_uniform_value *values);

/* buffers.c */
void weft_gl_fence_frame(weft_device *device);

#endif
