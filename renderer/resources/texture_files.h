/* Textures that come from image files. They are cached by their path, layers, sampling and density,
 * and are loaded again in place when live reload sees the file change. */
#ifndef RENDERER_RESOURCES_TEXTURE_FILES_H
#define RENDERER_RESOURCES_TEXTURE_FILES_H

#include "renderer_state.h"

/* Returns a new reference, or 0. `entry` has the sampling and density that `desc` asks for. */
uint32_t weft_texture_acquire_file(weft_renderer *renderer, weft_texture_entry entry,
                                   const weft_texture_desc *desc);

/* The premultiplied texels of the texture's file. NULL after a report if it is missing or has
 * changed its size. */
weft_color *weft_texture_read_file_again(const weft_renderer *renderer,
                                         const weft_texture_entry *entry);

/* textures.c: adds a texture of premultiplied texels. It owns the entry's copy, even if it fails.
 */
uint32_t weft_texture_add(weft_renderer *renderer, weft_texture_entry entry, weft_image image);

#endif
