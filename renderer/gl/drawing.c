/* Draws a frame: its framebuffers, scopes, stencil buffers and draw calls. */
#include "device.h"

#include "engine/base/failure.h"
#include "engine/math/tint.h"

static void set_stencil(weft_device *device, weft_stencil stencil)
{
    const GladGLContext *gl = &device->gl;
    GLboolean writes_color = !stencil.step;
    device->stencil = stencil;
    gl->ColorMask(writes_color, writes_color, writes_color, writes_color);
    (stencil.used ? gl->Enable : gl->Disable)(GL_STENCIL_TEST);
    if (!stencil.used)
        return;
    gl->StencilMask(0xFF);
    gl->StencilFunc(GL_EQUAL, stencil.level, 0xFF);
    gl->StencilOp(GL_KEEP, GL_KEEP, writes_color ? GL_KEEP : stencil.step > 0 ? GL_INCR : GL_DECR);
}

/* A target gets its stencil buffer when a mask is first drawn into it. The format includes depth,
 * because GL 3.3 guarantees none that is a stencil alone. */
static bool add_stencil(weft_device *device, weft_gpu_texture *target)
{
    const GladGLContext *gl = &device->gl;
    GLuint name;
    gl->GenRenderbuffers(1, &name);
    weft_gl_clear_errors(gl);
    gl->BindRenderbuffer(GL_RENDERBUFFER, name);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, target->width, target->height);
    if (!weft_gl_allocated(gl, "a stencil buffer")) {
        gl->DeleteRenderbuffers(1, &name);
        return false;
    }
    target->stencil = name;
    device->buffer_count++;
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, name);
    return true;
}

static bool check_borrowed_stencil(const weft_device *device)
{
    GLint type = GL_NONE;
    device->gl.GetFramebufferAttachmentParameteriv(
        GL_DRAW_FRAMEBUFFER, device->core->framebuffer ? GL_STENCIL_ATTACHMENT : GL_STENCIL,
        GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    return type != GL_NONE ||
           weft_fail(WEFT_ERROR_STATE,
                     "a mask or a turned clip needs a stencil buffer, and your framebuffer has "
                     "none; give it 8 stencil bits, or put the clip in a layer");
}

bool weft_device_clear_stencil(weft_device *device, uint8_t level)
{
    const GladGLContext *gl = &device->gl;
    if (!(device->target ? device->target->stencil || add_stencil(device, device->target)
                         : check_borrowed_stencil(device)))
        return false;
    gl->ClearStencil(level);
    gl->Clear(GL_STENCIL_BUFFER_BIT);
    return true;
}

static bool resize_backbuffer(weft_device *device, int width, int height)
{
    const GladGLContext *gl = &device->gl;
    weft_gpu_texture backbuffer;
    if (device->backbuffer.width == width && device->backbuffer.height == height)
        return true;
    if (!weft_gpu_texture_create(device, &backbuffer, width, height, NULL))
        return false;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, device->backbuffer_framebuffer);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             backbuffer.name, 0);
    gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                0);
    weft_gpu_texture_destroy(device, &device->backbuffer);
    device->backbuffer = backbuffer;
    return true;
}

void weft_device_set_jitter(weft_device *device, weft_jitter jitter)
{
    device->jitter = jitter;
}

bool weft_device_begin_frame(weft_device *device)
{
    const weft_core *core = device->core;
    weft_gl_make_current(device);
    if (core->surface != WEFT_SURFACE_BORROWED &&
        !resize_backbuffer(device, core->width, core->height))
        return false;
    device->frame_width = core->width;
    device->frame_height = core->height;
    weft_gl_reset_state(device);
    return true;
}

static void copy_backbuffer_to_window(const weft_device *device)
{
    const GladGLContext *gl = &device->gl;
    int width = device->frame_width, height = device->frame_height;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->backbuffer_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    /* A tiling GPU then need not load the old frame. And Chromium clears the canvas lazily, which
     * in a frame with no draw call would erase the copy. */
    if (device->gles)
        gl->Clear(GL_COLOR_BUFFER_BIT);
    gl->BlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void weft_device_end_frame(weft_device *device)
{
    const GladGLContext *gl = &device->gl;
    weft_gl_release_state(device);
    set_stencil(device, (weft_stencil){0});
    gl->Disable(GL_SCISSOR_TEST);
    if (device->core->surface == WEFT_SURFACE_WINDOW)
        copy_backbuffer_to_window(device);
    if (device->core->surface == WEFT_SURFACE_BORROWED)
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->core->framebuffer);
}

void weft_gl_bind_target(weft_device *device, weft_gpu_texture *target)
{
    const GladGLContext *gl = &device->gl;
    if (target) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->target_framebuffer);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->name,
                                 0);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                    target->stencil);
        target->stale_mipmaps = true;
    } else if (device->core->surface == WEFT_SURFACE_BORROWED) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->core->framebuffer);
    } else {
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->backbuffer_framebuffer);
        target = &device->backbuffer;
    }
    device->target = target;
    device->is_g_buffer = false;
}

static void bind_g_buffer(weft_device *device, weft_targets targets)
{
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                         GL_COLOR_ATTACHMENT2};
    const GladGLContext *gl = &device->gl;
    device->target = targets.textures[0];
    device->is_g_buffer = true;
    gl->BindFramebuffer(GL_FRAMEBUFFER, device->g_buffer_framebuffer);
    for (size_t i = 0; i < WEFT_COUNT_OF(attachments); i++)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D,
                                 targets.textures[i]->name, 0);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                device->target->stencil);
    gl->DrawBuffers(WEFT_COUNT_OF(attachments), attachments);
}

static int clamp_edge(int edge, int size)
{
    return edge < 0 ? 0 : edge > size ? size : edge;
}

/* The box is clamped to the target, because some drivers keep only 16 bits of each edge. */
static void set_scissor(const GladGLContext *gl, const int clip[4], int width, int height,
                        bool y_up)
{
    int left = clamp_edge(clip[0], width), top = clamp_edge(clip[1], height);
    int right = clamp_edge(clip[2], width), bottom = clamp_edge(clip[3], height);
    gl->Scissor(left, y_up ? height - bottom : top, right - left, bottom - top);
}

void weft_device_set_scope(weft_device *device, const weft_scope *scope, weft_targets targets)
{
    const GladGLContext *gl = &device->gl;
    weft_gpu_texture *target = targets.textures[0];
    int width = target ? target->width : device->frame_width;
    int height = target ? target->height : device->frame_height;
    /* Weft's own targets store their top row first, but a caller's framebuffer has GL's y up. */
    bool y_up = !target && device->core->surface == WEFT_SURFACE_BORROWED;
    float down = y_up ? -1 : 1;

    if (targets.textures[1])
        bind_g_buffer(device, targets);
    else
        weft_gl_bind_target(device, target);
    set_stencil(device, scope->stencil);
    gl->Viewport(0, 0, width, height);
    (scope->clipped ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    if (scope->clipped)
        set_scissor(gl, scope->clip, width, height, y_up);
    weft_affine projection = {2 / (float)width, 0, 0, 2 * down / (float)height, -1, -down};
    device->to_clip = weft_affine_multiply(projection, scope->view);
    device->to_pixels = scope->view;
    memcpy(device->target_uniform,
           (const float[]){(float)width / 2, down * (float)height / 2, scope->snaps},
           sizeof device->target_uniform);
    device->view_stamp++;
}

void weft_device_clear(weft_device *device, weft_color color)
{
    weft_color c = weft_color_premultiply(color);
    /* Mesa ignores glClearBufferfv() on a single-buffered surface, so it is not used. */
    device->gl.ClearColor((float)c.r / 255, (float)c.g / 255, (float)c.b / 255, (float)c.a / 255);
    device->gl.Clear(GL_COLOR_BUFFER_BIT);
}

static void bind_textures(weft_device *device, const weft_draw_call *call)
{
    for (GLuint unit = 0; unit < call->texture_count; unit++) {
        weft_gpu_texture *texture = call->textures[unit];
        weft_gl_bind_texture(device, unit, weft_gl_target_of(texture), texture->name,
                             call->samplers[unit]);
        if (texture->stale_mipmaps && call->samplers[unit] & WEFT_SAMPLER_MIPMAPS) {
            weft_gl_select_unit(device, unit);
            device->gl.GenerateMipmap(GL_TEXTURE_2D);
            texture->stale_mipmaps = false;
        }
    }
    /* Every sampler needs a texture of its type, and there is always an image table. */
    const GLuint stand_in = call->tables[WEFT_IMAGE_TABLE]->name;
    for (GLuint i = 0; i < WEFT_TABLES; i++) {
        const weft_gpu_table *table = call->tables[i];
        GLuint name = table && weft_gpu_table_capacity(device, table) ? table->name : stand_in;
        weft_gl_bind_texture(device, WEFT_FIRST_TABLE_UNIT + i, GL_TEXTURE_2D_ARRAY, name,
                             WEFT_SAMPLER_NEAREST);
    }
}

static void load_view(const weft_device *device, weft_gpu_program *program)
{
    const GladGLContext *gl = &device->gl;
    weft_affine m = device->to_clip, p = device->to_pixels;
    gl->Uniform3fv(program->view_location, 4,
                   (const float[]){m.a, m.c, m.tx, m.b, m.d, m.ty, p.a, p.c, p.tx, p.b, p.d, p.ty});
    gl->Uniform3fv(program->target_location, 1, device->target_uniform);
    gl->Uniform3f(program->jitter_location, device->jitter.shift.x, device->jitter.shift.y,
                  device->jitter.rounds);
    gl->Uniform1f(program->bias_location, device->jitter.bias);
    gl->Uniform1f(program->cutoff_location,
                  device->stencil.step ? device->stencil.cutoff : -INFINITY);
    program->loaded_view = device->view_stamp;
}

static bool prepare_program(weft_device *device, const weft_draw_call *call)
{
    const weft_gpu_texture *atlas = call->textures[0]->layer_count ? call->textures[0] : NULL;
    const weft_gpu_table *nodes = call->tables[WEFT_NODE_TABLE];
    unsigned variant =
        (atlas ? WEFT_VARIANT_ATLAS : 0u) |
        (nodes && nodes->column_count > WEFT_NODE_EFFECTS ? WEFT_VARIANT_EFFECTS : 0u) |
        (device->is_g_buffer ? WEFT_VARIANT_LIT : 0u);
    weft_gpu_program *program =
        call->program ? call->program : weft_gl_built_in_program(device, variant);
    if (!program)
        return false;
    weft_gl_use_program(device, program->name);
    if (program->loaded_values != call->values_stamp)
        weft_gl_load_values(device, program, call->values);
    program->loaded_values = call->values_stamp;
    if (program->loaded_view != device->view_stamp)
        load_view(device, program);
    if (atlas)
        device->gl.Uniform2f(program->texel_location, 1 / (float)atlas->width,
                             1 / (float)atlas->height);
    const GLint route[] = {(GLint)call->route, (GLint)(call->first_vertex / 4),
                           (GLint)call->material};
    if (!weft_same_bytes(route, program->loaded_route, sizeof route))
        device->gl.Uniform3iv(program->route_location, 1, route);
    memcpy(program->loaded_route, route, sizeof route);
    return true;
}

/* With premultiplied source s and backdrop b, the W3C's multiply gives the colour
 *
 *     Cb * (Cs + 1 - As) + Cs * (1 - Ab)
 *
 * and one pass has factors for only one of the two terms. The first pass leaves the backdrop's
 * alpha for the second to read. Over an opaque pixel, the second pass changes nothing. */
static void multiply_in_two_passes(weft_device *device, const weft_draw_call *call)
{
    const weft_blend passes[] = {
        weft_blend_custom(WEFT_FACTOR_DST_COLOR, WEFT_FACTOR_ONE_MINUS_SRC_ALPHA, WEFT_FACTOR_ZERO,
                          WEFT_FACTOR_ONE),
        weft_blend_custom(WEFT_FACTOR_ONE_MINUS_DST_ALPHA, WEFT_FACTOR_ONE, WEFT_FACTOR_ONE,
                          WEFT_FACTOR_ONE_MINUS_SRC_ALPHA)};
    size_t offset = device->submission.offset;
    for (uint32_t run = 0; run < call->run_count; run++) {
        for (size_t pass = 0; pass < WEFT_COUNT_OF(passes); pass++) {
            weft_gl_set_blend(device, passes[pass]);
            device->gl.DrawElements(GL_TRIANGLES, (GLsizei)call->runs[run], GL_UNSIGNED_SHORT,
                                    weft_gl_offset(offset));
        }
        offset += call->runs[run] * sizeof(uint16_t);
    }
}

bool weft_device_draw(weft_device *device, const weft_draw_call *call)
{
    if (!prepare_program(device, call))
        return false;
    bind_textures(device, call);
    weft_gl_set_buffers(device, call);
    device->submission = (weft_submission){call->index_count, call->first_index * sizeof(uint16_t)};
    if (call->run_count) {
        multiply_in_two_passes(device, call);
        return true;
    }
    weft_gl_set_blend(device, call->blend);
    device->gl.DrawElements(GL_TRIANGLES, device->submission.count, GL_UNSIGNED_SHORT,
                            weft_gl_offset(device->submission.offset));
    return true;
}

weft_submission weft_device_submission(const weft_device *device)
{
    return device->submission;
}

void weft_device_run_custom(weft_device *device, const weft_custom_desc *custom)
{
    /* It starts from the same state at every batching level, whatever was drawn before it. */
    weft_gl_set_blend(device, WEFT_BLEND_NORMAL);
    weft_gl_release_state(device);
    device->core->callback_depth++;
    custom->draw(device->to_clip, custom->context);
    device->core->callback_depth--;
    weft_gl_reset_state(device);
}
