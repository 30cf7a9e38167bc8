/* The part of the back end's contract that says how large a texture can be. */
#ifndef RENDERER_BACKEND_TEXTURE_LIMIT_H
#define RENDERER_BACKEND_TEXTURE_LIMIT_H

#include "backend.h"

/* In texels. */
int weft_device_max_texture_side(const weft_device *device);

#endif
