/* How large a texture can be, for code that chooses the size of a render target. */
#ifndef RENDERER_RESOURCES_TEXTURE_LIMIT_H
#define RENDERER_RESOURCES_TEXTURE_LIMIT_H

#include "renderer.h"

/* The most texels a side that both Weft and the driver allow. */
int weft_max_texture_side(const weft_renderer *renderer);

#endif
