/* Texture arrays. Textures of one size that share a large draw are copied into the layers of an
 * array. On llvmpipe, branching among eight samplers takes three times as long as reading one,
 * while an array takes no longer. This changes neither the draws nor the pixels. When an array is
 * full, the draw falls back to separate samplers. */
#include "device.h"

enum {
    ARRAY_BYTES = 32 << 20,
    MAX_LAYERS = 32
};

static bool allocate_array(weft_device *device, weft_texture_array *array, int width, int height)
{
    const GladGLContext *gl = &device->gl;
    int layers = ARRAY_BYTES / (width * height * 4);
    *array = (weft_texture_array){0, width, height, layers < MAX_LAYERS ? layers : MAX_LAYERS, 0};
    gl->GenTextures(1, &array->name);
    weft_gl_bind_texture(device, WEFT_ARRAY_UNIT, array->name, 0);
    weft_gl_clear_errors(gl);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height, array->layer_count, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    if (gl->GetError() == GL_NO_ERROR)
        return true;
    gl->DeleteTextures(1, &array->name);
    device->cache.textures[WEFT_ARRAY_UNIT] = 0;
    *array = (weft_texture_array){0};
    return false;
}

static weft_texture_array *array_for(weft_device *device, const weft_gpu_texture *texture)
{
    weft_texture_array *unused = NULL;
    for (weft_texture_array *array = device->arrays;
         array < device->arrays + WEFT_MAX_TEXTURE_ARRAYS; array++) {
        if (array->width == texture->width && array->height == texture->height)
            return array;
        if (!array->name)
            unused = array;
    }
    return unused && allocate_array(device, unused, texture->width, texture->height) ? unused
                                                                                     : NULL;
}

static bool allocate_layer(weft_device *device, weft_texture_array *array,
                           weft_gpu_texture *texture)
{
    for (int layer = 0; !texture->array && layer < array->layer_count; layer++) {
        if (array->used_layers >> layer & 1)
            continue;
        array->used_layers |= 1u << layer;
        texture->array = (uint8_t)(array - device->arrays + 1);
        texture->layer = (uint8_t)layer;
        texture->stale_layer = true;
    }
    return texture->array != 0;
}

static void copy_to_layer(weft_device *device, const weft_texture_array *array,
                          weft_gpu_texture *texture)
{
    weft_gl_bind_texture(device, WEFT_ARRAY_UNIT, array->name, 0);
    weft_gl_select_unit(device, WEFT_ARRAY_UNIT);
    weft_gl_read_from(device, texture);
    device->gl.CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, texture->layer, 0, 0, array->width,
                                 array->height);
    weft_gl_read_from(device, NULL);
    texture->stale_layer = false;
}

const weft_texture_array *weft_gl_copy_to_array(weft_device *device, const weft_draw_call *call,
                                                float layers[WEFT_MAX_DRAW_TEXTURES])
{
    weft_texture_array *array = array_for(device, call->textures[0]);
    for (uint32_t i = 0; array && i < call->texture_count; i++) {
        weft_gpu_texture *texture = call->textures[i];
        if (!allocate_layer(device, array, texture))
            return NULL;
        if (texture->stale_layer)
            copy_to_layer(device, array, texture);
        layers[i] = texture->layer;
    }
    return array;
}

void weft_gl_release_layer(weft_device *device, const weft_gpu_texture *texture)
{
    if (!texture->array)
        return;
    weft_texture_array *array = &device->arrays[texture->array - 1];
    array->used_layers &= ~(1u << texture->layer);
    if (!array->used_layers) {
        device->gl.DeleteTextures(1, &array->name);
        *array = (weft_texture_array){0};
    }
}
