/* A texture may have two surface maps, which are textures of its size: one of normals, and one of
 * the light that it emits. They are packed into the atlas like any other, so they break no batch,
 * and are read only while a G-buffer is being drawn.
 *
 * A G-buffer is a render target that has both maps too, and they are drawn into along with it. */
#ifndef RENDERER_RESOURCES_SURFACE_MAPS_H
#define RENDERER_RESOURCES_SURFACE_MAPS_H

#include "engine/io/surface_files.h"
#include "renderer.h"
#include "renderer/backend/table_formats.h"

/* NULL if the texture lacks that map, or if the two are no longer packed and of one size. */
struct weft_packed_image *weft_surface_map_of(const weft_renderer *renderer, uint32_t texture,
                                              int which);

/* Takes references to the maps, either of which may be 0. */
bool weft_texture_attach_maps(weft_renderer *renderer, uint32_t texture,
                              const uint32_t maps[WEFT_SURFACE_MAPS], bool green_is_down);

/* Gives the texture of a file the maps that lie beside that. */
bool weft_texture_find_maps(weft_renderer *renderer, uint32_t texture);
const weft_surface_files *weft_renderer_surface_files(const weft_renderer *renderer);

/* Says which way a packer has turned the transposed frames of the texture. */
void weft_texture_note_turn(weft_renderer *renderer, uint32_t texture, bool is_anticlockwise);

/* A new reference, or 0 after a report. */
uint32_t weft_g_buffer_acquire(weft_renderer *renderer, int width, int height);

/* The normals or the emitted light of a G-buffer. */
uint32_t weft_g_buffer_map(const weft_renderer *renderer, uint32_t g_buffer, int which);

#endif
