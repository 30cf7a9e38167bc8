/* Users' pixels in the one form that textures hold. */
#ifndef RENDERER_RESOURCES_PIXELS_H
#define RENDERER_RESOURCES_PIXELS_H

#include <weft/texture.h>

/* A tight, premultiplied copy of `width` x `height` pixels; the caller destroys it. */
weft_image weft_pixels_convert(const weft_texture_update_desc *desc);

void weft_pixels_premultiply(weft_image image);

#endif
