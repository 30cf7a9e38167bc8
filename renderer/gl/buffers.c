/* Vertex and index buffers. */
#include "device.h"

size_t weft_gpu_buffer_capacity(const weft_device *device, const weft_gpu_buffer *buffer)
{
    return buffer->context == device->context ? buffer->capacity : 0;
}

/* WebGL keeps index buffers apart from all others, by the target that each is first bound to. That
 * target belongs to a vertex array, which must be one of Weft's own. */
static GLenum bind(const weft_device *device, const weft_gpu_buffer *buffer)
{
    GLenum target = buffer->holds_indices ? GL_ELEMENT_ARRAY_BUFFER : GL_COPY_WRITE_BUFFER;
    if (buffer->holds_indices)
        device->gl.BindVertexArray(device->patch_array);
    device->gl.BindBuffer(target, buffer->name);
    return target;
}

static void unbind(const weft_device *device, const weft_gpu_buffer *buffer)
{
    if (buffer->holds_indices)
        device->gl.BindVertexArray(0);
}

bool weft_gpu_buffer_allocate(weft_device *device, weft_gpu_buffer *buffer, size_t capacity)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    if (!buffer->name || buffer->context != device->context) {
        gl->GenBuffers(1, &buffer->name);
        buffer->context = device->context;
        device->buffer_count++;
    }
    weft_gl_clear_errors(gl);
    gl->BufferData(bind(device, buffer), (GLsizeiptr)capacity, NULL, GL_DYNAMIC_DRAW);
    unbind(device, buffer);
    bool ok = weft_gl_allocated(gl, "a vertex buffer");
    buffer->capacity = ok ? capacity : 0;
    return ok;
}

void weft_gpu_buffer_write(weft_device *device, const weft_gpu_buffer *buffer, size_t offset,
                           const void *bytes, size_t size)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    gl->BufferSubData(bind(device, buffer), (GLintptr)offset, (GLsizeiptr)size, bytes);
    unbind(device, buffer);
}

void weft_gpu_buffer_destroy(weft_device *device, weft_gpu_buffer *buffer)
{
    if (buffer->name && buffer->context == device->context) {
        device->buffer_count--;
        weft_gl_make_current(device)->DeleteBuffers(1, &buffer->name);
    }
    *buffer = (weft_gpu_buffer){.holds_indices = buffer->holds_indices};
}
