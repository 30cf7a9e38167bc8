/* The texture cache. Textures are counted by reference and known by their index. Those from files
 * are shared by path and sampling. */
#ifndef RENDERER_RESOURCES_TEXTURES_H
#define RENDERER_RESOURCES_TEXTURES_H

#include "renderer.h"

#include <weft/image.h>
#include <weft/texture.h>

/* Returns a new reference to the texture that `desc` describes, or 0. */
uint32_t weft_texture_acquire(weft_renderer *renderer, const weft_texture_desc *desc);

void weft_texture_retain(weft_renderer *renderer, uint32_t index);
void weft_texture_release(weft_renderer *renderer, uint32_t index);

/* The index behind a handle, or 0 after a report. */
uint32_t weft_texture_resolve(const weft_renderer *renderer, weft_texture texture);
weft_texture weft_texture_handle(const weft_renderer *renderer, uint32_t index);

/* Whether the handle is live. Reports nothing. */
bool weft_texture_is_live(const weft_renderer *renderer, weft_texture texture);

/* The built-in texture of one white texel. */
uint32_t weft_white_texture(const weft_renderer *renderer);

/* The most texels a side that both Weft and the driver allow. */
int weft_max_texture_side(const weft_renderer *renderer);

weft_vec2 weft_texture_size_of(const weft_renderer *renderer, uint32_t index);
weft_wrap weft_texture_wrap_of(const weft_renderer *renderer, uint32_t index);

/* Replaces texels with premultiplied ones, which must fit. */
bool weft_texture_write(weft_renderer *renderer, uint32_t index, int x, int y, weft_image image);

/* Notes that the texture is about to be drawn into, so that no copy of its texels is valid. */
void weft_texture_mark_render_target(weft_renderer *renderer, uint32_t index);

/* Generates the mipmaps of the textures that were given new texels. It comes before a frame's first
 * draw, because the batching level decides which draw is the first to need them. */
void weft_textures_update_mipmaps(weft_renderer *renderer);

/* Creates the texture again in a new context. */
bool weft_texture_restore(weft_renderer *renderer, uint32_t index);

bool weft_check_filter(weft_filter filter);
uint32_t weft_texture_binding(const weft_renderer *renderer, uint32_t index, weft_filter filter);
uint32_t weft_texture_array_class(const weft_renderer *renderer, uint32_t binding);

void weft_texture_cache_free(weft_renderer *renderer);

#endif
