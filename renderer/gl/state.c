/* Sets GL state through a cache. The cache is trusted only while a frame is being drawn, and is
 * reset after a custom command, so the owner of a borrowed context may change anything between. */
#include "device.h"

enum {
    CLIP_DISTANCES = 8, /* as GL 3.3 guarantees; an enabled one clips at random if unwritten */
    POLYGON_STIPPLE = 0x0B42, /* these two are not in the core profile, nor in its header */
    ALPHA_TEST = 0x0BC0
};

static void reset_desktop_state(const weft_device *device)
{
    static const GLenum unwanted[] = {GL_COLOR_LOGIC_OP,      GL_FRAMEBUFFER_SRGB,
                                      GL_POLYGON_SMOOTH,      GL_PRIMITIVE_RESTART,
                                      GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_MASK};
    const GladGLContext *gl = &device->gl;
    for (size_t i = 0; i < WEFT_COUNT_OF(unwanted); i++)
        gl->Disable(unwanted[i]);
    for (GLenum i = 0; i < CLIP_DISTANCES; i++)
        gl->Disable(GL_CLIP_DISTANCE0 + i);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    if (device->compatibility) {
        gl->Disable(POLYGON_STIPPLE);
        gl->Disable(ALPHA_TEST);
    }
}

void weft_gl_reset_state(weft_device *device)
{
    static const GLenum unwanted[] = {GL_CULL_FACE,       GL_DEPTH_TEST,
                                      GL_DITHER,          GL_RASTERIZER_DISCARD,
                                      GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE,
                                      GL_STENCIL_TEST};
    const GladGLContext *gl = weft_gl_make_current(device);
    for (size_t i = 0; i < WEFT_COUNT_OF(unwanted); i++)
        gl->Disable(unwanted[i]);
    if (!device->gles)
        reset_desktop_state(device);
    gl->Enable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    memset(&device->cache, 0xFF, sizeof device->cache);
}

/* Unbinds what would silently override or be overwritten by other GL code. */
void weft_gl_release_state(const weft_device *device)
{
    const GladGLContext *gl = &device->gl;
    for (GLuint unit = 0; unit < WEFT_TEXTURE_UNITS; unit++) {
        if (device->cache.samplers[unit] != UINT32_MAX)
            gl->BindSampler(unit, 0);
    }
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindVertexArray(0);
    gl->BindBuffer(GL_ARRAY_BUFFER, 0);
    gl->UseProgram(0);
}

/* Caches `value`, and returns whether it differs from what GL has. */
static bool update_cached(GLuint *cached, GLuint value)
{
    bool differs = *cached != value;
    *cached = value;
    return differs;
}

void weft_gl_use_program(weft_device *device, GLuint program)
{
    if (update_cached(&device->cache.program, program))
        device->gl.UseProgram(program);
}

void weft_gl_select_unit(weft_device *device, GLuint unit)
{
    if (update_cached(&device->cache.active_unit, unit))
        device->gl.ActiveTexture(GL_TEXTURE0 + unit);
}

void weft_gl_bind_texture(weft_device *device, GLuint unit, GLenum target, GLuint texture,
                          uint8_t sampler)
{
    if (update_cached(&device->cache.textures[unit], texture)) {
        weft_gl_select_unit(device, unit);
        device->gl.BindTexture(target, texture);
    }
    if (update_cached(&device->cache.samplers[unit], device->samplers[sampler]))
        device->gl.BindSampler(unit, device->samplers[sampler]);
}

void weft_gl_bind_for_upload(weft_device *device, GLenum target, GLuint texture)
{
    static const GLenum layouts[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                                     GL_UNPACK_SKIP_ROWS, GL_UNPACK_IMAGE_HEIGHT,
                                     GL_UNPACK_SKIP_IMAGES};
    const GladGLContext *gl = &device->gl;
    gl->BindTexture(target, texture);
    memset(device->cache.textures, 0xFF, sizeof device->cache.textures);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    for (size_t i = 0; i < WEFT_COUNT_OF(layouts); i++)
        gl->PixelStorei(layouts[i], 0);
}

void weft_gl_set_blend(weft_device *device, weft_blend blend)
{
    static const GLenum factors[] = {
        [WEFT_FACTOR_ZERO] = GL_ZERO,
        [WEFT_FACTOR_ONE] = GL_ONE,
        [WEFT_FACTOR_SRC_COLOR] = GL_SRC_COLOR,
        [WEFT_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
        [WEFT_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA,
        [WEFT_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [WEFT_FACTOR_DST_COLOR] = GL_DST_COLOR,
        [WEFT_FACTOR_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
        [WEFT_FACTOR_DST_ALPHA] = GL_DST_ALPHA,
        [WEFT_FACTOR_ONE_MINUS_DST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    };
    if (update_cached(&device->cache.blend, blend))
        device->gl.BlendFuncSeparate(
            factors[weft_blend_factor_at(blend, 0)], factors[weft_blend_factor_at(blend, 1)],
            factors[weft_blend_factor_at(blend, 2)], factors[weft_blend_factor_at(blend, 3)]);
}

static void point_attributes(weft_device *device, GLuint vertices, GLuint first_vertex)
{
    const GladGLContext *gl = &device->gl;
    bool rebound = update_cached(&device->cache.vertex_buffer, vertices);
    if (rebound)
        gl->BindBuffer(GL_ARRAY_BUFFER, vertices);
    if (!update_cached(&device->cache.first_vertex, first_vertex) && !rebound)
        return;
    /* GLES 3.0 has no base vertex, so the attributes point at the page instead. */
    size_t base = first_vertex * sizeof(weft_gpu_vertex);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(weft_gpu_vertex),
                            weft_gl_offset(base));
    gl->VertexAttribIPointer(1, 2, GL_UNSIGNED_INT, sizeof(weft_gpu_vertex),
                             weft_gl_offset(base + offsetof(weft_gpu_vertex, color)));
}

void weft_gl_set_buffers(weft_device *device, const weft_draw_call *call)
{
    const GladGLContext *gl = &device->gl;
    bool is_streamed = call->route == WEFT_ROUTE_STREAMED;
    if (update_cached(&device->cache.vertex_array,
                      is_streamed ? device->streamed_array : device->pulled_array)) {
        gl->BindVertexArray(device->cache.vertex_array);
        device->cache.index_buffer = UINT32_MAX;
        if (!is_streamed) /* WebGL checks the type of an attribute even if it has no array */
            gl->VertexAttribI4ui(1, 0, 0, 0, 0);
    }
    GLuint indices = (call->indices ? call->indices : &device->quad_indices)->name;
    if (update_cached(&device->cache.index_buffer, indices))
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    if (is_streamed)
        point_attributes(device, call->vertices->name, call->first_vertex);
}
