/* Loads GL and owns the objects that every frame uses. */
#include "device.h"

#include "engine/base/failure.h"

#include <stdio.h>

const GladGLContext *weft_gl_make_current(const weft_device *device)
{
    weft_window_make_current(&device->core->window);
    return &device->gl;
}

void weft_gl_clear_errors(const GladGLContext *gl)
{
    for (int i = 0; i < 8 && gl->GetError() != GL_NO_ERROR; i++)
        continue;
}

bool weft_gl_allocated(const GladGLContext *gl, const char *what)
{
    GLenum error = gl->GetError();
    return error == GL_NO_ERROR ||
           weft_fail(WEFT_ERROR_MEMORY, "the driver could not allocate %s (GL error 0x%x)", what,
                     error);
}

static GLADapiproc load_function(void *core, const char *name)
{
    void *address = ((const weft_core *)core)->gl_loader(name);
    GLADapiproc function;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool load_gl(weft_device *device)
{
    GladGLContext *gl = &device->gl;
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load_function(device->core, "glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version)
        return weft_fail(WEFT_ERROR_PLATFORM, "no GL context is current on this thread");
    device->gles = strncmp(version, "OpenGL ES", 9) == 0;
    bool loaded =
        device->gles
            ? gladLoadGLES2ContextUserPtr(gl, load_function, device->core) && gl->ES_VERSION_3_0
            : gladLoadGLContextUserPtr(gl, load_function, device->core) && gl->VERSION_3_3;
    if (!loaded)
        return weft_fail(WEFT_ERROR_PLATFORM,
                         "Weft needs GL 3.3 or GLES 3.0, but the context is %s", version);
    (void)snprintf(device->name, sizeof device->name, "%s, %s",
                   (const char *)gl->GetString(GL_RENDERER), version);
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_texture_side);
    GLint profile = 0;
    if (!device->gles)
        gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    device->compatibility = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    return true;
}

static void create_samplers(weft_device *device)
{
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT,
                                  GL_CLAMP_TO_EDGE};
    static const GLint filters[] = {GL_LINEAR, GL_NEAREST, GL_LINEAR_MIPMAP_LINEAR,
                                    GL_NEAREST_MIPMAP_NEAREST};
    const GladGLContext *gl = &device->gl;
    gl->GenSamplers(WEFT_SAMPLERS, device->samplers);
    for (unsigned bits = 0; bits < WEFT_SAMPLERS; bits++) {
        GLuint sampler = device->samplers[bits];
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filters[bits & WEFT_SAMPLER_NEAREST]);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                              filters[bits & (WEFT_SAMPLER_NEAREST | WEFT_SAMPLER_MIPMAPS)]);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[bits >> WEFT_SAMPLER_WRAP_SHIFT]);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[bits >> WEFT_SAMPLER_WRAP_SHIFT]);
    }
}

static bool create_quad_indices(weft_device *device)
{
    const size_t size = sizeof(uint16_t[6]) * WEFT_PAGE_QUADS;
    uint16_t *indices = weft_allocate(1, size);
    device->quad_indices.holds_indices = true;
    bool ok = indices && weft_gpu_buffer_allocate(device, &device->quad_indices, size);
    if (ok) {
        weft_fill_quad_indices(indices, 0, WEFT_PAGE_QUADS);
        weft_gpu_buffer_write(device, &device->quad_indices, 0, indices, size);
    }
    weft_free(indices);
    return ok;
}

static GLuint create_vertex_array(const GladGLContext *gl, GLuint attribute_count)
{
    GLuint name;
    gl->GenVertexArrays(1, &name);
    gl->BindVertexArray(name);
    for (GLuint attribute = 0; attribute < attribute_count; attribute++)
        gl->EnableVertexAttribArray(attribute);
    gl->BindVertexArray(0);
    return name;
}

static bool create_objects(weft_device *device)
{
    const GladGLContext *gl = &device->gl;
    create_samplers(device);
    gl->GenFramebuffers(1, &device->backbuffer_framebuffer);
    gl->GenFramebuffers(1, &device->target_framebuffer);
    gl->GenFramebuffers(1, &device->g_buffer_framebuffer);
    gl->GenFramebuffers(1, &device->read_framebuffer);
    device->streamed_array = create_vertex_array(gl, 2);
    device->pulled_array = create_vertex_array(gl, 0);
    device->patch_array = create_vertex_array(gl, 2);
    return create_quad_indices(device);
}

weft_device *weft_device_create(weft_core *core)
{
    weft_device *device = weft_allocate(1, sizeof *device);
    if (!device)
        return NULL;
    device->core = core;
    weft_window_make_current(&core->window);
    if (!load_gl(device)) {
        weft_free(device);
        return NULL;
    }
    if (create_objects(device))
        return device;
    weft_device_destroy(device);
    return NULL;
}

bool weft_device_reopen(weft_device *device)
{
    weft_core *core = device->core;
    weft_device fresh = {.core = core, .context = device->context + 1};
    if ((core->surface != WEFT_SURFACE_BORROWED && !weft_window_recreate_context(&core->window)) ||
        !load_gl(&fresh))
        return false;
    *device = fresh;
    return create_objects(device);
}

void weft_device_destroy(weft_device *device)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    for (int i = 0; i < WEFT_VARIANTS; i++)
        weft_gpu_program_destroy(device, &device->built_in_programs[i]);
    weft_gpu_program_destroy(device, &device->scatter_program);
    weft_gpu_buffer_destroy(device, &device->patches);
    weft_gpu_texture_destroy(device, &device->backbuffer);
    weft_gpu_buffer_destroy(device, &device->quad_indices);
    gl->DeleteSamplers(WEFT_SAMPLERS, device->samplers);
    gl->DeleteFramebuffers(1, &device->backbuffer_framebuffer);
    gl->DeleteFramebuffers(1, &device->target_framebuffer);
    gl->DeleteFramebuffers(1, &device->g_buffer_framebuffer);
    gl->DeleteFramebuffers(1, &device->read_framebuffer);
    gl->DeleteVertexArrays(1, &device->streamed_array);
    gl->DeleteVertexArrays(1, &device->pulled_array);
    gl->DeleteVertexArrays(1, &device->patch_array);
    weft_free(device);
}

const char *weft_device_name(const weft_device *device)
{
    return device->name;
}

size_t weft_device_buffer_count(const weft_device *device)
{
    return device->buffer_count;
}
