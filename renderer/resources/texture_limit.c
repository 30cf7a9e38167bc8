/* Combines Weft's limit on the size of a texture with the driver's. */
#include "texture_limit.h"

#include "engine/io/image.h"
#include "renderer/backend/texture_limit.h"
#include "renderer_state.h"

int weft_max_texture_side(const weft_renderer *renderer)
{
    int side = weft_device_max_texture_side(renderer->device);
    return side < WEFT_MAX_IMAGE_SIDE ? side : WEFT_MAX_IMAGE_SIDE;
}
