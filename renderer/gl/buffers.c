/* Vertex and index buffers. They are mapped without synchronisation once a fence shows that the GPU
 * has finished reading them. */
#include "device.h"

#include "engine/base/failure.h"

void weft_gpu_buffer_reset_if_lost(const weft_device *device, weft_gpu_buffer *buffer)
{
    if (buffer->context != device->context)
        *buffer = (weft_gpu_buffer){.context = device->context};
}

bool weft_gpu_buffer_allocate(weft_device *device, weft_gpu_buffer *buffer, size_t capacity)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    weft_gpu_buffer_reset_if_lost(device, buffer);
    device->buffer_count += !buffer->name;
    if (!buffer->name)
        gl->GenBuffers(1, &buffer->name);
    weft_gl_clear_errors(gl);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)capacity, NULL, GL_DYNAMIC_DRAW);
    bool ok = weft_gl_allocated(gl, "a vertex buffer");
    buffer->capacity = ok ? capacity : 0;
    buffer->busy_until = 0;
    return ok;
}

void weft_gpu_buffer_retire(weft_device *device, weft_gpu_buffer *buffer)
{
    buffer->busy_until = device->frame;
    device->wants_fence = true;
}

uint64_t weft_gpu_buffer_idle_frames(const weft_device *device, const weft_gpu_buffer *buffer)
{
    return device->frame - buffer->busy_until;
}

void weft_gpu_buffer_copy(weft_device *device, weft_gpu_buffer *to, const weft_gpu_buffer *from,
                          size_t size)
{
    const GladGLContext *gl = &device->gl;
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, (GLsizeiptr)size);
    weft_gpu_buffer_retire(device, to); /* the copy itself is in flight */
}

static bool has_finished(weft_device *device, uint64_t frame)
{
    for (int i = 0; i < WEFT_FENCES && device->finished_frame < frame; i++) {
        if (device->fences[i].frame < frame)
            continue;
        GLenum state = device->gl.ClientWaitSync(device->fences[i].sync, 0, 0);
        if (state == GL_ALREADY_SIGNALED || state == GL_CONDITION_SATISFIED)
            device->finished_frame = device->fences[i].frame;
    }
    return device->finished_frame >= frame;
}

void *weft_gpu_buffer_map(weft_device *device, const weft_gpu_buffer *buffer, size_t offset,
                          size_t size, bool discard)
{
    const GladGLContext *gl = &device->gl;
    GLbitfield access =
        GL_MAP_WRITE_BIT | (discard ? GL_MAP_INVALIDATE_RANGE_BIT : GL_MAP_FLUSH_EXPLICIT_BIT);
    if (has_finished(device, buffer->busy_until))
        access |= GL_MAP_UNSYNCHRONIZED_BIT;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    void *memory =
        gl->MapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, access);
    if (!memory)
        weft_report(WEFT_ERROR_MEMORY, "the driver could not map a vertex buffer");
    return memory;
}

void weft_gpu_buffer_flush(weft_device *device, size_t offset, size_t size)
{
    device->gl.FlushMappedBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size);
}

bool weft_gpu_buffer_unmap(weft_device *device)
{
    return device->gl.UnmapBuffer(GL_COPY_WRITE_BUFFER);
}

bool weft_gpu_buffer_may_retry(int *losses)
{
    const int max_losses = 3;
    return ++*losses < max_losses ||
           weft_fail(WEFT_ERROR_PLATFORM, "the driver lost a buffer's contents %d times in a row",
                     max_losses);
}

bool weft_gpu_buffer_read(weft_device *device, uint32_t name, size_t offset, size_t size, void *out)
{
    const GladGLContext *gl = &device->gl;
    GLint64 capacity = 0;
    gl->BindBuffer(GL_COPY_READ_BUFFER, name ? name : device->quad_indices.name);
    gl->GetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &capacity);
    if (!size || offset + size > (size_t)capacity)
        return !size;
    const void *memory = gl->MapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)size,
                                            GL_MAP_READ_BIT);
    if (!memory)
        return false;
    memcpy(out, memory, size);
    return gl->UnmapBuffer(GL_COPY_READ_BUFFER);
}

void weft_gpu_buffer_destroy(weft_device *device, const weft_gpu_buffer *buffer)
{
    if (!buffer->name || buffer->context != device->context)
        return;
    device->buffer_count--;
    weft_gl_make_current(device)->DeleteBuffers(1, &buffer->name);
}

/* Only a frame that retired a buffer needs a fence, so a static scene creates none. */
void weft_gl_fence_frame(weft_device *device)
{
    if (device->wants_fence) {
        device->gl.DeleteSync(device->fences[0].sync);
        memmove(device->fences, device->fences + 1, (WEFT_FENCES - 1) * sizeof *device->fences);
        device->fences[WEFT_FENCES - 1].sync =
            device->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        device->fences[WEFT_FENCES - 1].frame = device->frame;
    }
    device->wants_fence = false;
    device->frame++;
}
