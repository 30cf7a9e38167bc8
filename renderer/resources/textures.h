/* The texture cache. Textures are counted by reference and known by their index. Those from files
 * are shared by path and sampling. */
#ifndef RENDERER_RESOURCES_TEXTURES_H
#define RENDERER_RESOURCES_TEXTURES_H

#include "renderer.h"

#include <weft/image.h>
#include <weft/texture.h>

/* Returns a new reference to the texture that `desc` describes, or 0. */
uint32_t weft_texture_acquire(weft_renderer *renderer, const weft_texture_desc *desc);

/* The same from a size and any pixels alone, packed with no mipmaps: for an image that is drawn at
 * its own size, or is too smooth to shimmer. */
uint32_t weft_texture_acquire_unreduced(weft_renderer *renderer, const weft_texture_desc *desc);

/* The same, for an image whose frames are drawn edge to edge, which changes how it is reduced. */
uint32_t weft_texture_acquire_tiles(weft_renderer *renderer, const weft_texture_desc *desc);

/* An image file's texture, or 0. It lasts until the next sweep of the materials, and then for as
 * long as anything uses it. */
uint32_t weft_texture_load_for_nodes(weft_renderer *renderer, const weft_texture_desc *desc);

/* A handle for the user, who may keep it, so such a texture then lasts until it is destroyed. */
weft_texture weft_texture_hand_out(weft_renderer *renderer, uint32_t index);

void weft_texture_retain(weft_renderer *renderer, uint32_t index);
void weft_texture_release(weft_renderer *renderer, uint32_t index);

/* Releases its surface maps. */
void weft_texture_drop_maps(weft_renderer *renderer, uint32_t index);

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
float weft_texture_density_of(const weft_renderer *renderer, uint32_t index);
weft_wrap weft_texture_wrap_of(const weft_renderer *renderer, uint32_t index);

/* Replaces texels with premultiplied ones, which must fit. */
bool weft_texture_write(weft_renderer *renderer, uint32_t index, int x, int y, weft_image image);

/* Exchanges the sizes and texels of two textures that are sampled alike. Call it between frames. */
void weft_texture_swap_contents(weft_renderer *renderer, uint32_t first, uint32_t second);

/* The file that it was loaded from, or NULL. */
const char *weft_texture_path_of(const weft_renderer *renderer, uint32_t index);

/* Names a texture that has no file of its own, for reports: `role` is a static phrase such as "the
 * tiles", and `file`, which may be NULL, is what it was made from. Returns `index`, which may be 0.
 */
uint32_t weft_texture_label(weft_renderer *renderer, uint32_t index, const char *role,
                            const char *file);

/* Reads the texels back, with straight alpha. */
weft_image weft_texture_read(weft_renderer *renderer, uint32_t index);

/* Notes that the texture is about to be drawn into, so that no copy of its texels is valid. */
bool weft_texture_mark_render_target(weft_renderer *renderer, uint32_t index);

/* Generates the mipmaps of the textures that were given new texels. It comes before a frame's first
 * draw, because the batching level decides which draw is the first to need them. */
void weft_textures_update_mipmaps(weft_renderer *renderer);

/* Creates the texture again in a new context. */
bool weft_texture_restore(weft_renderer *renderer, uint32_t index);

bool weft_check_filter(weft_filter filter);

/* Checks the density of a descriptor. The second turns it into a number, given what the file says,
 * which may be 0 or out of range. */
bool weft_check_density(float density);
float weft_resolve_density(float density, float in_file);

uint32_t weft_texture_binding(const weft_renderer *renderer, uint32_t index, weft_filter filter);

void weft_texture_cache_free(weft_renderer *renderer);

#endif
