/* The image atlas holds textures side by side in one array texture, so that they can share draws.
 *
 * An image takes two rectangles: one for itself, and one for the block of its mipmaps. They need no
 * borders, because the shader clamps every sample to its frame. The atlas starts small, doubles its
 * side up to a limit, and then gains layers. Nothing ever moves within its layer. An image that is
 * too large for it, or that finds it full, gets an array of its own, which the same shader samples.
 */
#ifndef RENDERER_RESOURCES_IMAGE_ATLAS_H
#define RENDERER_RESOURCES_IMAGE_ATLAS_H

#include "engine/geometry/shelf_packer.h"
#include "mipmaps.h"
#include "renderer/backend/backend.h"

enum {
    WEFT_MAX_ATLAS_LAYERS = 64
};

/* All zeros is empty. */
typedef struct weft_image_atlas {
    weft_gpu_texture gpu;
    WEFT_ARRAY(weft_shelf_packer) layers;
} weft_image_atlas;

/* All zeros is an image that is not packed. */
typedef struct weft_packed_image {
    int width, height, level_count;
    weft_texel at, mips_at;
    weft_gpu_texture own_array; /* of no size if the image is in the atlas */
} weft_packed_image;

static inline bool weft_image_is_in_atlas(const weft_packed_image *image)
{
    return image->level_count && !image->own_array.width;
}

static inline weft_gpu_texture *weft_image_array(weft_image_atlas *atlas, weft_packed_image *image)
{
    return image->own_array.width ? &image->own_array : &atlas->gpu;
}

/* Finds room for an image. Its texels are undefined until they are written. */
bool weft_image_atlas_add(weft_image_atlas *atlas, weft_device *device, weft_packed_image *image,
                          weft_image size, bool has_mipmaps);
void weft_image_atlas_remove(weft_image_atlas *atlas, weft_device *device,
                             weft_packed_image *image);

/* Uploads `area` of an image, given all its pixels. `mips` is its block of mipmaps, which is
 * brought up to date first. It is not read if the area is the whole image. */
void weft_image_atlas_write(weft_image_atlas *atlas, weft_device *device, weft_packed_image *image,
                            weft_color *pixels, weft_color *mips, weft_texel_rect area);

/* Gives the empty layers back, if they are at least half of all. It then returns true, with the new
 * number of each other layer, which the caller must give to its images. Call it between frames. */
bool weft_image_atlas_trim(weft_image_atlas *atlas, weft_device *device,
                           int new_layers[WEFT_MAX_ATLAS_LAYERS]);

void weft_image_atlas_free(weft_image_atlas *atlas, weft_device *device);

#endif
