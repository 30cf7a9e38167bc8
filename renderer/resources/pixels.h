/* Converts users' pixels to premultiplied RGBA, which is the one format that textures hold. */
#ifndef RENDERER_RESOURCES_PIXELS_H
#define RENDERER_RESOURCES_PIXELS_H

#include <weft/texture.h>

/* Returns a tightly packed, premultiplied copy of the pixels. The caller destroys it. */
weft_image weft_pixels_convert(const weft_texture_update_desc *desc);

#endif
