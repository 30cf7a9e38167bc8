/* Texture storage, uploads and read-back. */
#include "device.h"

#include "engine/base/failure.h"
#include "engine/math/tint.h"

/* Clears one strip at a time, so that a large empty texture needs little main memory. */
static bool make_transparent(const GladGLContext *gl, int width, int height)
{
    const int strip = 64;
    weft_color *zeros = weft_allocate((size_t)width * (size_t)strip, sizeof *zeros);
    for (int y = 0; zeros && y < height; y += strip)
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, y, width, height - y < strip ? height - y : strip,
                          GL_RGBA, GL_UNSIGNED_BYTE, zeros);
    bool ok = zeros != NULL;
    weft_free(zeros);
    return ok;
}

/* Leaves a new texture bound, with no storage yet. */
static bool begin_texture(weft_device *device, GLenum target, int width, int height, GLuint *name)
{
    if (width > device->max_texture_side || height > device->max_texture_side)
        return weft_fail(WEFT_ERROR_LIMIT, "%d x %d pixels is past the driver's limit of %d a side",
                         width, height, device->max_texture_side);
    const GladGLContext *gl = weft_gl_make_current(device);
    gl->GenTextures(1, name);
    weft_gl_clear_errors(gl);
    weft_gl_bind_for_upload(device, target, *name);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return true;
}

bool weft_gpu_texture_create(weft_device *device, weft_gpu_texture *texture, int width, int height,
                             const weft_color *pixels)
{
    const GladGLContext *gl = &device->gl;
    GLuint name;
    if (!begin_texture(device, GL_TEXTURE_2D, width, height, &name))
        return false;
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (!weft_gl_allocated(gl, "a texture") || (!pixels && !make_transparent(gl, width, height))) {
        gl->DeleteTextures(1, &name);
        return false;
    }
    *texture = (weft_gpu_texture){name, 0, width, height, .stale_mipmaps = true};
    return true;
}

bool weft_gpu_texture_create_array(weft_device *device, weft_gpu_texture *array, int width,
                                   int height, int layer_count)
{
    const GladGLContext *gl = &device->gl;
    GLuint name;
    if (!begin_texture(device, GL_TEXTURE_2D_ARRAY, width, height, &name))
        return false;
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height, layer_count, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    if (!weft_gl_allocated(gl, "a texture")) {
        gl->DeleteTextures(1, &name);
        return false;
    }
    *array = (weft_gpu_texture){name, 0, width, height, .layer_count = layer_count};
    return true;
}

void weft_gpu_texture_write(weft_device *device, weft_gpu_texture *texture, weft_texel at,
                            weft_image pixels, int stride)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    weft_gl_bind_for_upload(device, weft_gl_target_of(texture), texture->name);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    if (texture->layer_count)
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, at.x, at.y, at.layer, pixels.width, pixels.height,
                          1, GL_RGBA, GL_UNSIGNED_BYTE, pixels.pixels);
    else
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, at.x, at.y, pixels.width, pixels.height, GL_RGBA,
                          GL_UNSIGNED_BYTE, pixels.pixels);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    texture->stale_mipmaps = !texture->layer_count;
}

/* NULL detaches the last one. */
static void read_from(const weft_device *device, const weft_gpu_texture *texture, int layer)
{
    const GladGLContext *gl = &device->gl;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->read_framebuffer);
    if (texture && texture->layer_count)
        gl->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->name, 0,
                                    layer);
    else
        gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 texture ? texture->name : 0, 0);
}

void weft_gpu_texture_copy(weft_device *device, weft_gpu_texture *to, weft_texel at,
                           const weft_gpu_texture *from, weft_texel corner, int width, int height)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    weft_gl_bind_for_upload(device, weft_gl_target_of(to), to->name);
    read_from(device, from, corner.layer);
    if (to->layer_count)
        gl->CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, at.x, at.y, at.layer, corner.x, corner.y,
                              width, height);
    else
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, at.x, at.y, corner.x, corner.y, width, height);
    read_from(device, NULL, 0);
    if (device->core->surface == WEFT_SURFACE_BORROWED)
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->core->framebuffer);
    to->stale_mipmaps = !to->layer_count;
}

void weft_gpu_texture_update_mipmaps(weft_device *device, weft_gpu_texture *texture)
{
    if (!texture->stale_mipmaps || !texture->name)
        return;
    const GladGLContext *gl = weft_gl_make_current(device);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->GenerateMipmap(GL_TEXTURE_2D);
    texture->stale_mipmaps = false;
}

void weft_gpu_texture_destroy(weft_device *device, const weft_gpu_texture *texture)
{
    weft_gl_make_current(device)->DeleteTextures(1, &texture->name);
    device->gl.DeleteRenderbuffers(1, &texture->stencil);
    device->buffer_count -= texture->stencil != 0;
}

static void flip_vertically(weft_image image)
{
    size_t width = (size_t)image.width;
    weft_color *top = image.pixels, *bottom = top + (size_t)(image.height - 1) * width;
    for (; top < bottom; top += width, bottom -= width) {
        for (size_t x = 0; x < width; x++) {
            weft_color swapped = top[x];
            top[x] = bottom[x];
            bottom[x] = swapped;
        }
    }
}

static weft_image read_bound(const GladGLContext *gl, int x, int y, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    weft_color *pixels = weft_allocate(count, sizeof *pixels);
    if (!pixels)
        return (weft_image){0};
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 4);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    gl->PixelStorei(GL_PACK_SKIP_PIXELS, 0);
    gl->PixelStorei(GL_PACK_SKIP_ROWS, 0);
    weft_gl_clear_errors(gl);
    gl->ReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    GLenum error = gl->GetError();
    if (error != GL_NO_ERROR) {
        weft_report(WEFT_ERROR_PLATFORM,
                    "the driver cannot read the framebuffer (GL error 0x%x); if it is a "
                    "multisampled one of yours, resolve and read it yourself",
                    error);
        weft_free(pixels);
        return (weft_image){0};
    }
    for (size_t i = 0; i < count; i++)
        pixels[i] = weft_color_unpremultiply(pixels[i]);
    return (weft_image){width, height, pixels};
}

weft_image weft_device_read_area(weft_device *device, const weft_gpu_texture *texture, int layer,
                                 const int sides[4])
{
    const GladGLContext *gl = weft_gl_make_current(device);
    int width = sides[2] - sides[0], height = sides[3] - sides[1];
    if (!texture && device->core->surface == WEFT_SURFACE_BORROWED) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->core->framebuffer);
        weft_image image = read_bound(gl, sides[0], device->frame_height - sides[3], width, height);
        if (image.pixels)
            flip_vertically(image);
        return image;
    }
    read_from(device, texture ? texture : &device->backbuffer, layer);
    weft_image image = read_bound(gl, sides[0], sides[1], width, height);
    read_from(device, NULL, 0);
    return image;
}

weft_image weft_device_read_pixels(weft_device *device, const weft_gpu_texture *texture)
{
    if (!texture && !device->frame_width) {
        weft_report(WEFT_ERROR_STATE, "there are no pixels to read until a frame has been drawn");
        return (weft_image){0};
    }
    const int sides[] = {0, 0, texture ? texture->width : device->frame_width,
                         texture ? texture->height : device->frame_height};
    return weft_device_read_area(device, texture, 0, sides);
}

void weft_device_copy_target(weft_device *device, weft_gpu_texture *texture, int width, int height)
{
    const GladGLContext *gl = &device->gl;
    const weft_gpu_texture *source = device->target;
    weft_gl_bind_target(device, texture);
    if (source)
        read_from(device, source, 0);
    else
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->core->framebuffer);
    gl->Disable(GL_SCISSOR_TEST);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    read_from(device, NULL, 0);
}

bool weft_device_copy_frame(weft_device *device, weft_gpu_texture *texture)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    const int width = texture->width, height = texture->height;
    bool borrowed = device->core->surface == WEFT_SURFACE_BORROWED;
    GLuint frame = borrowed ? device->core->framebuffer : device->backbuffer_framebuffer;
    if (width != device->frame_width || height != device->frame_height)
        return false;
    weft_gl_bind_target(device, texture);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, frame);
    gl->Disable(GL_SCISSOR_TEST);
    if (!device->gles)
        gl->Disable(GL_FRAMEBUFFER_SRGB);
    weft_gl_clear_errors(gl);
    gl->BlitFramebuffer(0, borrowed ? height : 0, width, borrowed ? 0 : height, 0, 0, width, height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->BindFramebuffer(GL_FRAMEBUFFER, frame);
    return gl->GetError() == GL_NO_ERROR; /* GLES cannot flip a multisampled framebuffer */
}

int weft_device_max_texture_side(const weft_device *device)
{
    return device->max_texture_side;
}
