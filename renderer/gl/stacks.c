/* Textures of one size that share a large draw are copied into the layers of an array texture. A
 * chain of eight samplers takes llvmpipe three times as long as one sampler; an array takes no
 * longer. This changes neither the draws nor the pixels, and a full stack falls back to the chain.
 */
#include "device.h"

enum {
    STACK_BYTES = 32 << 20,
    MAX_LAYERS = 32
};

static bool allocate_stack(weft_device *device, weft_stack *stack, int width, int height)
{
    const GladGLContext *gl = &device->gl;
    int layers = STACK_BYTES / (width * height * 4);
    *stack = (weft_stack){0, width, height, layers < MAX_LAYERS ? layers : MAX_LAYERS, 0};
    gl->GenTextures(1, &stack->name);
    weft_gl_bind_texture(device, WEFT_STACK_UNIT, stack->name, 0);
    weft_gl_clear_errors(gl);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height, stack->layer_count, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    if (gl->GetError() == GL_NO_ERROR)
        return true;
    gl->DeleteTextures(1, &stack->name);
    device->cache.textures[WEFT_STACK_UNIT] = 0;
    *stack = (weft_stack){0};
    return false;
}

static weft_stack *stack_for(weft_device *device, const weft_gpu_texture *texture)
{
    weft_stack *unused = NULL;
    for (weft_stack *stack = device->stacks; stack < device->stacks + WEFT_MAX_STACKS; stack++) {
        if (stack->width == texture->width && stack->height == texture->height)
            return stack;
        if (!stack->name)
            unused = stack;
    }
    return unused && allocate_stack(device, unused, texture->width, texture->height) ? unused
                                                                                     : NULL;
}

static bool take_layer(weft_device *device, weft_stack *stack, weft_gpu_texture *texture)
{
    for (int layer = 0; !texture->stack && layer < stack->layer_count; layer++) {
        if (stack->used_layers >> layer & 1)
            continue;
        stack->used_layers |= 1u << layer;
        texture->stack = (uint8_t)(stack - device->stacks + 1);
        texture->layer = (uint8_t)layer;
        texture->stale_layer = true;
    }
    return texture->stack != 0;
}

static void copy_to_layer(weft_device *device, const weft_stack *stack, weft_gpu_texture *texture)
{
    weft_gl_bind_texture(device, WEFT_STACK_UNIT, stack->name, 0);
    weft_gl_select_unit(device, WEFT_STACK_UNIT);
    weft_gl_read_from(device, texture);
    device->gl.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, texture->layer, 0, 0, stack->width,
                                 stack->height);
    weft_gl_read_from(device, NULL);
    texture->stale_layer = false;
}

const weft_stack *weft_gl_stack_textures(weft_device *device, const weft_draw_call *call,
                                         float layers[WEFT_MAX_DRAW_TEXTURES])
{
    weft_stack *stack = stack_for(device, call->textures[0]);
    for (uint32_t i = 0; stack && i < call->texture_count; i++) {
        weft_gpu_texture *texture = call->textures[i];
        if (!take_layer(device, stack, texture))
            return NULL;
        if (texture->stale_layer)
            copy_to_layer(device, stack, texture);
        layers[i] = texture->layer;
    }
    return stack;
}

void weft_gl_unstack(weft_device *device, const weft_gpu_texture *texture)
{
    if (!texture->stack)
        return;
    weft_stack *stack = &device->stacks[texture->stack - 1];
    stack->used_layers &= ~(1u << texture->layer);
    if (!stack->used_layers) {
        device->gl.DeleteTextures(1, &stack->name);
        *stack = (weft_stack){0};
    }
}
