/* The back end for GL 3.3 and GLES 3.0, as its own files see it.
 *
 * A device loads its own table of GL functions, so several contexts can coexist. It draws every
 * frame of its own into an offscreen backbuffer, and copies that to the window if there is one. In
 * a borrowed context it draws straight into the caller's framebuffer. A cache filters out redundant
 * state changes during a frame. The built-in program has variants: for an atlas or a plain
 * texture, for a scene whose nodes have effects, and for a G-buffer. A table is an array texture of
 * integers, with a layer for each column. */
#ifndef RENDERER_GL_DEVICE_H
#define RENDERER_GL_DEVICE_H

#include "engine/math/affine.h"
#include "renderer/backend/backend.h"

#include <glad/gl.h>

enum {
    WEFT_FIRST_TABLE_UNIT = WEFT_MAX_DRAW_TEXTURES,
    WEFT_TEXTURE_UNITS = WEFT_FIRST_TABLE_UNIT + WEFT_TABLES
};

enum {
    WEFT_VARIANT_ATLAS = 1 << 0,
    WEFT_VARIANT_EFFECTS = 1 << 1,
    WEFT_VARIANT_LIT = 1 << 2,
    WEFT_VARIANTS = 1 << 3
};

/* The state that GL is known to hold. A value of all ones means that it is unknown. */
typedef struct weft_gl_cache {
    GLuint program, active_unit;
    GLuint textures[WEFT_TEXTURE_UNITS], samplers[WEFT_TEXTURE_UNITS];
    GLuint vertex_array, vertex_buffer, first_vertex, index_buffer;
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
    GLuint backbuffer_framebuffer, target_framebuffer, g_buffer_framebuffer, read_framebuffer;

    GLuint streamed_array, pulled_array, patch_array; /* vertex array objects */
    GLuint samplers[WEFT_SAMPLERS];
    weft_gpu_buffer quad_indices, patches;
    weft_gpu_program built_in_programs[WEFT_VARIANTS], scatter_program;

    weft_gl_cache cache;
    weft_gpu_texture *target; /* of the scope: NULL for the caller's framebuffer */
    bool is_g_buffer;
    weft_stencil stencil;
    weft_affine to_clip, to_pixels;
    float target_uniform[3]; /* see triangles.vert */
    weft_jitter jitter;
    uint64_t view_stamp;
    weft_submission submission;
    size_t buffer_count;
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
void weft_gl_bind_texture(weft_device *device, GLuint unit, GLenum target, GLuint texture,
                          uint8_t sampler);

/* Binds a texture in order to write tightly packed texels to it. */
void weft_gl_bind_for_upload(weft_device *device, GLenum target, GLuint texture);
void weft_gl_set_blend(weft_device *device, weft_blend blend);
void weft_gl_set_buffers(weft_device *device, const weft_draw_call *call);

/* drawing.c: NULL is the engine's own framebuffer. */
void weft_gl_bind_target(weft_device *device, weft_gpu_texture *target);

static inline GLenum weft_gl_target_of(const weft_gpu_texture *texture)
{
    return texture->layer_count ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

/* programs.c: these compile their program on first use, and return NULL after a report. */
weft_gpu_program *weft_gl_built_in_program(weft_device *device, unsigned variant);
weft_gpu_program *weft_gl_scatter_program(weft_device *device);
void weft_gl_load_values(const weft_device *device, const weft_gpu_program *program,
                         const weft_uniform_value *values);

#endif
