/* The texture cache. */
#ifndef RENDERER_RESOURCES_TEXTURES_H
#define RENDERER_RESOURCES_TEXTURES_H

#include "renderer.h"

#include <weft/image.h>
#include <weft/texture.h>

/* A new reference to the texture that `desc` describes, or 0. */
uint32_t weft_texture_acquire(weft_renderer *renderer, const weft_texture_desc *desc);

/* Turns a reference into the engine's own, which keeps the texture cached while nothing uses it. */
void weft_texture_disown(weft_renderer *renderer, uint32_t index);
void weft_texture_retain(weft_renderer *renderer, uint32_t index);
void weft_texture_release(weft_renderer *renderer, uint32_t index);

/* The index behind a handle, or 0 after a report. */
uint32_t weft_texture_resolve(const weft_renderer *renderer, weft_texture texture);
weft_texture weft_texture_handle(const weft_renderer *renderer, uint32_t index);

/* Whether the handle is live. Reports nothing. */
bool weft_texture_is_live(const weft_renderer *renderer, weft_texture texture);

/* The built-in texture of one white texel. */
uint32_t weft_white_texture(const weft_renderer *renderer);

weft_vec2 weft_texture_size_of(const weft_renderer *renderer, uint32_t index);
weft_wrap weft_texture_wrap_of(const weft_renderer *renderer, uint32_t index);

/* texels.c */

/* Replaces texels with premultiplied ones, which must fit. */
bool weft_texture_write(weft_renderer *renderer, uint32_t index, int x, int y, weft_image image);

/* Says that the GPU is about to change its texels. */
void weft_texture_mark_render_target(weft_renderer *renderer, uint32_t index);

/* Makes it again in a new context. */
bool weft_texture_restore(weft_renderer *renderer, uint32_t index);

/* textures.c */

bool weft_check_filter(weft_filter filter);
uint32_t weft_texture_binding(const weft_renderer *renderer, uint32_t index, weft_filter filter);
uint32_t weft_texture_stack_shape(const weft_renderer *renderer, uint32_t binding);

void weft_texture_cache_free(weft_renderer *renderer);

#endif
