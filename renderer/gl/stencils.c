/* Stencil buffers, which a target gets when a mask is first drawn into it. */
#include "device.h"

#include "engine/base/failure.h"

void weft_gl_set_stencil(weft_device *device, weft_stencil stencil)
{
    const GladGLContext *gl = &device->gl;
    GLboolean paints = !stencil.step;
    device->stencil = stencil;
    gl->ColorMask(paints, paints, paints, paints);
    (stencil.used ? gl->Enable : gl->Disable)(GL_STENCIL_TEST);
    if (!stencil.used)
        return;
    gl->StencilMask(0xFF);
    gl->StencilFunc(GL_EQUAL, stencil.level, 0xFF);
    gl->StencilOp(GL_KEEP, GL_KEEP, paints ? GL_KEEP : stencil.step > 0 ? GL_INCR : GL_DECR);
}

/* With depth, since GL 3.3 promises no format that is a stencil alone. */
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

static bool check_callers_stencil(const weft_device *device)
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
                         : check_callers_stencil(device)))
        return false;
    gl->ClearStencil(level);
    gl->Clear(GL_STENCIL_BUFFER_BIT);
    return true;
}
