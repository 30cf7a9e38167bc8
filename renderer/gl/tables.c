/* Tables. Each column is a layer of an integer array texture, and wraps every 2,048 cells. */
#include "device.h"

#include "engine/base/failure.h"

enum {
    WIDTH = 2048 /* the most that GLES 3.0 guarantees; the shaders know it too */
};

uint32_t weft_gpu_table_capacity(const weft_device *device, const weft_gpu_table *table)
{
    return table->context == device->context ? table->capacity : 0;
}

/* llvmpipe compiles a variant of the shader for each mix of textures whose sides are powers of two
 * and of others. So that a growing table causes none, its height is always odd and above 1. */
static size_t height_for(const weft_device *device, size_t rows)
{
    size_t height = ((rows + rows / 2) / WIDTH + 2) | 1, most = (size_t)device->max_texture_side;
    return height < most ? height : most;
}

bool weft_gpu_table_allocate(weft_device *device, weft_gpu_table *table, size_t rows,
                             uint32_t column_count)
{
    size_t height = height_for(device, rows);
    weft_gpu_table_destroy(device, table);
    if (rows > height * WIDTH)
        return weft_fail(WEFT_ERROR_LIMIT,
                         "%zu rows are past the driver's limit of %zu for a table", rows,
                         height * WIDTH);
    const GladGLContext *gl = weft_gl_make_current(device);
    *table = (weft_gpu_table){0, device->context, (uint32_t)(height * WIDTH), column_count};
    gl->GenTextures(1, &table->name);
    device->buffer_count++;
    weft_gl_clear_errors(gl);
    weft_gl_bind_for_upload(device, GL_TEXTURE_2D_ARRAY, table->name);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA32UI, WIDTH, (GLsizei)height,
                   (GLsizei)column_count, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
    if (weft_gl_allocated(gl, "a table"))
        return true;
    weft_gpu_table_destroy(device, table);
    return false;
}

void weft_gpu_table_write(weft_device *device, const weft_gpu_table *table, uint32_t column,
                          uint32_t first, const void *cells, uint32_t count)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    weft_gl_bind_for_upload(device, GL_TEXTURE_2D_ARRAY, table->name);
    /* The end of one line, whole lines, and the start of another. */
    for (const weft_table_cell *next = cells; count;) {
        uint32_t x = first % WIDTH, width = count < WIDTH - x ? count : WIDTH - x;
        uint32_t height = width == WIDTH ? count / WIDTH : 1, written = width * height;
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)x, (GLint)(first / WIDTH), (GLint)column,
                          (GLsizei)width, (GLsizei)height, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                          next);
        next += written;
        first += written;
        count -= written;
    }
}

static void bind_patches(const weft_device *device)
{
    const GladGLContext *gl = &device->gl;
    gl->BindVertexArray(device->patch_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, device->patches.name);
    gl->VertexAttribIPointer(0, 1, GL_UNSIGNED_INT, sizeof(weft_table_patch),
                             weft_gl_offset(offsetof(weft_table_patch, row)));
    gl->VertexAttribIPointer(1, 4, GL_UNSIGNED_INT, sizeof(weft_table_patch),
                             weft_gl_offset(offsetof(weft_table_patch, cell)));
}

static void attach(const weft_device *device, GLuint table, uint32_t column)
{
    device->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, device->read_framebuffer);
    device->gl.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, table, 0,
                                       (GLint)column);
}

bool weft_gpu_table_scatter(weft_device *device, const weft_gpu_table *table, uint32_t column,
                            const weft_table_patch *patches, uint32_t count)
{
    const GladGLContext *gl = &device->gl;
    const weft_gpu_program *program = weft_gl_scatter_program(device);
    size_t size = count * sizeof *patches, capacity = device->patches.capacity;
    if (!program ||
        !weft_gpu_buffer_allocate(device, &device->patches, size > capacity ? 2 * size : capacity))
        return false;
    weft_gpu_buffer_write(device, &device->patches, 0, patches, size);

    const GLsizei height = (GLsizei)(table->capacity / WIDTH);
    weft_gl_reset_state(device);
    gl->Disable(GL_BLEND);
    gl->Disable(GL_SCISSOR_TEST);
    if (!device->gles)
        gl->Enable(GL_PROGRAM_POINT_SIZE);
    attach(device, table->name, column);
    gl->Viewport(0, 0, WIDTH, height);
    bind_patches(device);
    gl->UseProgram(program->name);
    gl->Uniform2f(program->texel_location, 2.0f / WIDTH, 2.0f / (float)height);
    gl->DrawArrays(GL_POINTS, 0, (GLsizei)count);

    if (!device->gles)
        gl->Disable(GL_PROGRAM_POINT_SIZE);
    attach(device, 0, 0);
    weft_gl_bind_target(device, NULL);
    weft_gl_release_state(device);
    return true;
}

void weft_gpu_table_destroy(weft_device *device, weft_gpu_table *table)
{
    if (table->name && table->context == device->context) {
        device->buffer_count--;
        weft_gl_make_current(device)->DeleteTextures(1, &table->name);
    }
    *table = (weft_gpu_table){0};
}
