/* The back end for GL 3.3 and GLES 3.0, as its own files see it.
 *
 * A device loads its own table of GL functions, so several contexts can coexist. It draws every
 * frame of its own into an offscreen backbuffer, and copies that to the window if there is one. In
 * a borrowed context it draws straight into the caller's framebuffer. A cache filters out redundant
 * state changes during a frame. The built-in program is compiled on demand, in one variant for each
 * number of samplers. */
#ifndef RENDERER_GL_DEVICE_H
#define RENDERER_GL_DEVICE_H

#include "engine/math/affine.h"
#include "renderer/backend/backend.h"

#include <glad/gl.h>

typedef enum weft_variant {
    WEFT_VARIANT_1, /* the number is that of its samplers */
    WEFT_VARIANT_2,
    WEFT_VARIANT_4,
    WEFT_VARIANT_8,
    WEFT_VARIANT_ARRAY,
    WEFT_VARIANTS
} weft_variant;

enum {
    WEFT_MAX_TEXTURE_ARRAYS = 8,
    WEFT_FENCES = 4,
    WEFT_ARRAY_UNIT = WEFT_MAX_DRAW_TEXTURES
};

/* An array texture that holds copies of textures of one size. */
typedef struct weft_texture_array {
    GLuint name;
    int width, height, layer_count;
    uint32_t used_layers; /* one bit for each layer */
} weft_texture_array;

/* The state that GL is known to hold. A value of all ones means that it is unknown. */
typedef struct weft_gl_cache {
    GLuint program, active_unit;
    GLuint textures[WEFT_ARRAY_UNIT + 1], samplers[WEFT_ARRAY_UNIT + 1];
    GLuint vertex_buffer, first_vertex, index_buffer;
    weft_blend blend;
} weft_gl_cache;

struct weft_device {
    GladGLContext gl;
    weft_core *core;
    uint32_t context;         /* the number of contexts that were lost before this one */
    bool gles, compatibility; /* the latter is desktop GL's compatibility profile */
    char name[256];
    GLint max_texture_side;

    /* The engine's own frames are drawn here and then copied to the window, if there is one. A
     * window's y axis is flipped, so it would resolve edges that cross pixel centres differently.
     * Drawing offscreen gives a windowed engine the same pixels as a headless one. */
    weft_gpu_texture backbuffer;
    int frame_width, frame_height; /* 0 before the first frame */
    GLuint backbuffer_framebuffer, target_framebuffer, read_framebuffer;

    GLuint vertex_array, samplers[WEFT_SAMPLERS];
    weft_gpu_buffer quad_indices;
    weft_gpu_program variants[2][WEFT_VARIANTS]; /* for drawing colour, and for drawing masks */
    weft_texture_array arrays[WEFT_MAX_TEXTURE_ARRAYS];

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

/* Makes the context current, and returns its functions. */
const GladGLContext *weft_gl_make_current(const weft_device *device);

/* GL takes an offset into a buffer as a pointer. */
static inline const void *weft_gl_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

/* Call the first before an allocation and the second after it, which reports any failure. */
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

/* textures.c */
void weft_gl_read_from(const weft_device *device, const weft_gpu_texture *texture);

/* texture_arrays.c */
/* Returns the array that holds copies of all the call's textures, and sets their `layers`. Returns
 * NULL if they do not fit. */
const weft_texture_array *weft_gl_copy_to_array(weft_device *device, const weft_draw_call *call,
                                                float layers[WEFT_MAX_DRAW_TEXTURES]);
void weft_gl_release_layer(weft_device *device, const weft_gpu_texture *texture);

/* programs.c */
weft_gpu_program *weft_gl_variant(weft_device *device, weft_variant variant);
void weft_gl_load_values(const weft_device *device, const weft_gpu_program *program,
                         const weft_uniform_value *values);

/* buffers.c */
void weft_gl_fence_frame(weft_device *device);

#endif
