/* The driver's limit on the size of a texture. */
#include "renderer/backend/texture_limit.h"

#include "device.h"

int weft_device_max_texture_side(const weft_device *device)
{
    return device->max_texture_side;
}
