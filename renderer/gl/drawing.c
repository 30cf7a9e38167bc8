/* A frame in GL: its framebuffer, scopes and draw calls. */
#include "device.h"

#include "engine/math/tint.h"

enum {
    /* Below this, a draw is too small to be worth copying its textures into a stack. */
    STACKED_DRAW_INDICES = 6 * 128
};

static bool fit_canvas(weft_device *device, int width, int height)
{
    const GladGLContext *gl = &device->gl;
    weft_gpu_texture canvas;
    if (device->canvas.width == width && device->canvas.height == height)
        return true;
    if (!weft_gpu_texture_create(device, &canvas, width, height, NULL))
        return false;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, device->canvas_framebuffer);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas.name,
                             0);
    gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                0);
    weft_gpu_texture_destroy(device, &device->canvas);
    device->canvas = canvas;
    return true;
}

bool weft_device_begin_frame(weft_device *device)
{
    const weft_core *core = device->core;
    weft_device_enter(device);
    if (core->surface != WEFT_SURFACE_BORROWED && !fit_canvas(device, core->width, core->height))
        return false;
    device->frame_width = core->width;
    device->frame_height = core->height;
    weft_gl_reset_state(device);
    return true;
}

static void copy_canvas_to_window(const weft_device *device)
{
    const GladGLContext *gl = &device->gl;
    int width = device->frame_width, height = device->frame_height;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->canvas_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl->BlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void weft_device_end_frame(weft_device *device)
{
    const GladGLContext *gl = &device->gl;
    weft_gl_release_state(device);
    weft_gl_set_stencil(device, (weft_stencil){0});
    gl->Disable(GL_SCISSOR_TEST);
    if (device->core->surface == WEFT_SURFACE_WINDOW)
        copy_canvas_to_window(device);
    if (device->core->surface == WEFT_SURFACE_BORROWED)
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->core->framebuffer);
    weft_gl_fence_frame(device);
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
        target->stale_mipmaps = target->stale_layer = true;
    } else if (device->core->surface == WEFT_SURFACE_BORROWED) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->core->framebuffer);
    } else {
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->canvas_framebuffer);
        target = &device->canvas;
    }
    device->target = target;
}

void weft_device_set_scope(weft_device *device, const weft_scope *scope, weft_gpu_texture *target)
{
    const GladGLContext *gl = &device->gl;
    int width = target ? target->width : device->frame_width;
    int height = target ? target->height : device->frame_height;
    /* Weft's own targets keep their top row first. A caller's framebuffer is GL's way up. */
    bool y_up = !target && device->core->surface == WEFT_SURFACE_BORROWED;
    float down = y_up ? -1 : 1;

    weft_gl_bind_target(device, target);
    weft_gl_set_stencil(device, scope->stencil);
    gl->Viewport(0, 0, width, height);
    (scope->clipped ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
    if (scope->clipped)
        gl->Scissor(scope->clip[0], y_up ? height - scope->clip[3] : scope->clip[1],
                    scope->clip[2] - scope->clip[0], scope->clip[3] - scope->clip[1]);
    weft_affine projection = {2 / (float)width, 0, 0, 2 * down / (float)height, -1, -down};
    device->to_clip = weft_affine_multiply(projection, scope->view);
    device->snap =
        scope->snaps ? (weft_vec2){(float)width / 2, down * (float)height / 2} : (weft_vec2){0};
    device->view_stamp++;
}

void weft_device_clear(weft_device *device, weft_color color)
{
    weft_color c = weft_color_premultiply(color);
    /* Not glClearBufferfv(), which Mesa ignores on a single-buffered surface. */
    device->gl.ClearColor((float)c.r / 255, (float)c.g / 255, (float)c.b / 255, (float)c.a / 255);
    device->gl.Clear(GL_COLOR_BUFFER_BIT);
}

static void bind_textures(weft_device *device, const weft_draw_call *call, uint32_t unit_count)
{
    for (GLuint unit = 0; unit < unit_count; unit++) {
        /* A spare sampler must not be left on a texture that is being drawn into. */
        uint32_t slot = unit < call->texture_count ? unit : 0;
        weft_gpu_texture *texture = call->textures[slot];
        weft_gl_bind_texture(device, unit, texture->name, call->samplers[slot]);
        if (texture->stale_mipmaps && call->samplers[slot] & WEFT_SAMPLER_MIPMAPS) {
            weft_gl_select_unit(device, unit);
            device->gl.GenerateMipmap(GL_TEXTURE_2D);
            texture->stale_mipmaps = false;
        }
    }
}

/* The lightest variant that can draw the call, in use and with its textures bound. */
static weft_gpu_program *prepare_built_in(weft_device *device, const weft_draw_call *call)
{
    float layers[WEFT_MAX_DRAW_TEXTURES] = {0};
    bool wants_stack =
        call->stackable && call->texture_count > 1 && call->index_count >= STACKED_DRAW_INDICES;
    const weft_stack *stack = wants_stack ? weft_gl_stack_textures(device, call, layers) : NULL;
    weft_variant variant = stack ? WEFT_VARIANT_STACKED : WEFT_VARIANT_1;
    while (!stack && 1u << variant < call->texture_count)
        variant++;

    weft_gpu_program *program = weft_gl_variant(device, variant);
    if (!program)
        return NULL;
    weft_gl_use_program(device, program->name);
    if (stack) {
        weft_gl_bind_texture(device, WEFT_STACK_UNIT, stack->name, call->samplers[0]);
        device->gl.Uniform1fv(program->layers_location, WEFT_MAX_DRAW_TEXTURES, layers);
    } else {
        bind_textures(device, call, 1u << variant);
    }
    return program;
}

static weft_gpu_program *prepare_users(weft_device *device, const weft_draw_call *call)
{
    weft_gpu_program *program = call->program;
    weft_gl_use_program(device, program->name);
    if (program->loaded_values != call->values_stamp)
        weft_gl_load_values(device, program, call->values);
    program->loaded_values = call->values_stamp;
    bind_textures(device, call, call->texture_count);
    return program;
}

bool weft_device_draw(weft_device *device, const weft_draw_call *call)
{
    weft_gpu_program *program =
        call->program ? prepare_users(device, call) : prepare_built_in(device, call);
    if (!program)
        return false;
    if (program->loaded_view != device->view_stamp) {
        weft_affine m = device->to_clip;
        device->gl.Uniform3fv(program->view_location, 2,
                              (const float[]){m.a, m.c, m.tx, m.b, m.d, m.ty});
        device->gl.Uniform2f(program->snap_location, device->snap.x, device->snap.y);
        device->gl.Uniform1f(program->cutoff_location,
                             device->stencil.step ? device->stencil.cutoff : -INFINITY);
        program->loaded_view = device->view_stamp;
    }
    weft_gl_set_blend(device, call->blend);
    weft_gl_set_buffers(device, call->vertex_buffer, call->first_vertex,
                        call->index_buffer ? call->index_buffer : device->quad_indices.name);
    device->submission = (weft_submission){call->index_count, call->first_index * sizeof(uint16_t)};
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
    /* Whatever was drawn before it, at whatever level, it starts from the same state. */
    weft_gl_set_blend(device, WEFT_BLEND_NORMAL);
    weft_gl_release_state(device);
    device->core->callback_depth++;
    custom->draw(device->to_clip, custom->context);
    device->core->callback_depth--;
    weft_gl_reset_state(device);
}
