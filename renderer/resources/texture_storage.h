/* Where a texture's texels are on the GPU. A texture is packed into the image atlas as soon as it
 * has texels, unless it wraps or is drawn into. Those have a plain GL texture instead. A packed one
 * gets a plain texture as well when a user's shader samples it, since that shader is promised the
 * whole of a sampler2D. */
#ifndef RENDERER_RESOURCES_TEXTURE_STORAGE_H
#define RENDERER_RESOURCES_TEXTURE_STORAGE_H

#include "renderer_state.h"

/* Whether its plain texture has them. */
static inline bool weft_texture_has_mipmaps(const weft_texture_entry *entry)
{
    return entry->sampler & WEFT_SAMPLER_MIPMAPS || entry->sampler >> WEFT_SAMPLER_WRAP_SHIFT;
}

/* Stores a new texture, whose size is set. Without pixels it is transparent. */
bool weft_storage_create(weft_renderer *renderer, weft_texture_entry *entry, weft_color *pixels);

/* Uploads new texels. If the entry keeps a copy, that must have them already. */
bool weft_storage_write(weft_renderer *renderer, weft_texture_entry *entry, int x, int y,
                        weft_image image);

/* Gives a packed texture its plain one, unless it has that. */
bool weft_storage_need_plain(weft_renderer *renderer, weft_texture_entry *entry);

/* No pixels, after a report, if it fails. */
weft_image weft_storage_read(weft_renderer *renderer, weft_texture_entry *entry);

/* Prepares a texture to be drawn into. Inside a frame it stays in the atlas, where queued commands
 * expect it, so weft_storage_copy_to_atlas() must follow the drawing. */
bool weft_storage_make_target(weft_renderer *renderer, weft_texture_entry *entry);
void weft_storage_copy_to_atlas(weft_renderer *renderer, weft_texture_entry *entry);

/* Between frames: takes such textures out of the atlas, and gives unused room back. */
void weft_storage_tidy(weft_renderer *renderer);

/* Stores the texture again in a new context, where the atlas exists already. */
bool weft_storage_restore(weft_renderer *renderer, weft_texture_entry *entry, weft_color *pixels);

/* The GPU memory that a texture has outside the atlas, and that all have with the atlas. */
size_t weft_storage_own_bytes(const weft_texture_entry *entry);
size_t weft_storage_total_bytes(const weft_renderer *renderer);

void weft_storage_free(weft_renderer *renderer, weft_texture_entry *entry);

#endif
