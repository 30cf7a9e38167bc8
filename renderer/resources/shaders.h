/* Users' shaders, and the cache of programs that they share. */
#ifndef RENDERER_RESOURCES_SHADERS_H
#define RENDERER_RESOURCES_SHADERS_H

#include "renderer.h"

#include <weft/shader.h>

/* The index behind a handle, or 0 after a report. */
uint32_t weft_shader_resolve(const weft_renderer *renderer, weft_shader shader);
weft_shader weft_shader_handle(const weft_renderer *renderer, uint32_t index);

void weft_shader_retain(weft_renderer *renderer, uint32_t index);
void weft_shader_release(weft_renderer *renderer, uint32_t index);

/* Drops the engine's own reference, so that the shader lives only as long as something draws with
 * it. Its handle stays valid until then. */
void weft_shader_disown(weft_renderer *renderer, uint32_t index);

/* As weft_shader_set_texture(), for a texture that may have no handle. 0 is white. */
bool weft_shader_set_texture_at(weft_renderer *renderer, weft_shader shader, const char *name,
                                uint32_t texture);

/* How a shader declares a uniform. It is all zeros if there is no uniform of that name. */
typedef struct weft_uniform_type {
    bool is_declared, is_texture;
    uint32_t components;
} weft_uniform_type;

weft_uniform_type weft_shader_uniform_type(const weft_renderer *renderer, uint32_t index,
                                           const char *name);

void weft_shader_cache_free(weft_renderer *renderer);

#endif
