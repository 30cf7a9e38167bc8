/* Finds room for images, and grows the atlas when there is none. */
#include "image_atlas.h"

#include "engine/base/failure.h"

enum {
    FIRST_SIDE = 256,
    MAX_SIDE = 2048 /* the most that GLES 3.0 guarantees */
};

static bool resize_array(weft_image_atlas *atlas, weft_device *device, int side, int layer_count)
{
    weft_gpu_texture resized;
    if (!weft_gpu_texture_create_array(device, &resized, side, side, layer_count))
        return false;
    for (int layer = 0; layer < layer_count && layer < (int)atlas->layers.count; layer++)
        weft_gpu_texture_copy(device, &resized, (weft_texel){.layer = layer}, &atlas->gpu,
                              (weft_texel){.layer = layer}, atlas->gpu.width, atlas->gpu.height);
    weft_gpu_texture_destroy(device, &atlas->gpu);
    atlas->gpu = resized;
    return true;
}

static bool add_layer(weft_image_atlas *atlas, weft_device *device, int side)
{
    int count = (int)atlas->layers.count, capacity = count + 1 + count / 4;
    capacity = capacity < WEFT_MAX_ATLAS_LAYERS ? capacity : WEFT_MAX_ATLAS_LAYERS;
    weft_shelf_packer packer = {0};
    if (weft_array_make_room(&atlas->layers, 1) &&
        weft_shelf_packer_begin_page(&packer, side, side) &&
        (count < atlas->gpu.layer_count || resize_array(atlas, device, side, capacity))) {
        atlas->layers.items[atlas->layers.count++] = packer;
        return true;
    }
    weft_shelf_packer_free(&packer);
    return false;
}

static bool grow(weft_image_atlas *atlas, weft_device *device, int least_side)
{
    if (!atlas->layers.count || atlas->layers.items[0].width == MAX_SIDE)
        return add_layer(atlas, device, atlas->layers.count ? MAX_SIDE : FIRST_SIDE);
    int side = 2 * atlas->layers.items[0].width;
    while (side < least_side)
        side *= 2;
    return (side <= atlas->gpu.width || resize_array(atlas, device, side, 1)) &&
           weft_shelf_packer_resize_page(&atlas->layers.items[0], side, side);
}

static bool allocate_rect(weft_image_atlas *atlas, weft_device *device, weft_image size,
                          bool may_grow, weft_texel *at)
{
    do {
        for (uint32_t layer = 0; layer < atlas->layers.count; layer++) {
            weft_pack_position found;
            if (weft_shelf_packer_add(&atlas->layers.items[layer], size.width, size.height,
                                      &found)) {
                *at = (weft_texel){found.x, found.y, (int)layer};
                return true;
            }
        }
    } while (may_grow && grow(atlas, device, size.width > size.height ? size.width : size.height));
    return false;
}

static void free_rect(weft_image_atlas *atlas, weft_texel at, int width)
{
    weft_mute_failures(true);
    weft_shelf_packer_remove(&atlas->layers.items[at.layer], (weft_pack_position){at.x, at.y},
                             width);
    weft_mute_failures(false);
}

static bool add_to_atlas(weft_image_atlas *atlas, weft_device *device, weft_packed_image *image,
                         weft_image block, bool may_grow)
{
    weft_texel at;
    if (!allocate_rect(atlas, device, (weft_image){image->width, image->height, NULL}, may_grow,
                       &at))
        return false;
    if (block.width && !allocate_rect(atlas, device, block, may_grow, &image->mips_at)) {
        free_rect(atlas, at, image->width);
        return false;
    }
    image->at = at;
    return true;
}

/* The mipmaps go under the image or beside it, or are left out if the driver has room for neither.
 */
static bool add_own_array(weft_device *device, weft_packed_image *image, weft_image block)
{
    int most = weft_device_max_texture_side(device), width = image->width, height = image->height;
    if (height + block.height <= most && block.width <= most) {
        image->mips_at.y = height;
        height += block.height;
        width = block.width > width ? block.width : width;
    } else if (width + block.width <= most && block.height <= height) {
        image->mips_at.x = width;
        width += block.width;
    } else {
        image->level_count = 1;
    }
    return weft_gpu_texture_create_array(device, &image->own_array, width, height, 1);
}

bool weft_image_atlas_add(weft_image_atlas *atlas, weft_device *device, weft_packed_image *image,
                          weft_image size, bool has_mipmaps)
{
    weft_image block = has_mipmaps ? weft_mipmap_block(size.width, size.height) : (weft_image){0};
    weft_packed_image added = {
        size.width, size.height,
        .level_count = has_mipmaps ? weft_mipmap_level_count(size.width, size.height) : 1};
    bool fits = size.width <= MAX_SIDE && size.height <= MAX_SIDE;
    bool may_grow = atlas->layers.count + 2 <= WEFT_MAX_ATLAS_LAYERS; /* one for each rectangle */
    bool ok = fits && add_to_atlas(atlas, device, &added, block, may_grow);
    if (!ok && ((fits && may_grow) || !add_own_array(device, &added, block)))
        return false;
    *image = added;
    return true;
}

void weft_image_atlas_remove(weft_image_atlas *atlas, weft_device *device, weft_packed_image *image)
{
    if (weft_image_is_in_atlas(image)) {
        free_rect(atlas, image->at, image->width);
        if (image->level_count > 1)
            free_rect(atlas, image->mips_at, weft_mipmap_block(image->width, image->height).width);
    }
    weft_gpu_texture_destroy(device, &image->own_array);
    *image = (weft_packed_image){0};
}

static void write_rect(weft_device *device, weft_gpu_texture *array, weft_texel at, weft_image from,
                       weft_texel_rect rect)
{
    weft_color *first = from.pixels + (size_t)rect.y * (size_t)from.width + rect.x;
    weft_gpu_texture_write(device, array, (weft_texel){at.x + rect.x, at.y + rect.y, at.layer},
                           (weft_image){rect.width, rect.height, first}, from.width);
}

void weft_image_atlas_write(weft_image_atlas *atlas, weft_device *device, weft_packed_image *image,
                            weft_color *pixels, weft_color *mips, weft_texel_rect area)
{
    weft_gpu_texture *array = weft_image_array(atlas, image);
    weft_image whole = {image->width, image->height, pixels};
    weft_image block = weft_mipmap_block(image->width, image->height);
    block.pixels = mips;
    write_rect(device, array, image->at, whole, area);
    for (int level = 1; level < image->level_count; level++)
        write_rect(device, array, image->mips_at, block,
                   weft_mipmap_update(block, whole, level, area));
}

bool weft_image_atlas_trim(weft_image_atlas *atlas, weft_device *device,
                           int new_layers[WEFT_MAX_ATLAS_LAYERS])
{
    weft_shelf_packer *layers = atlas->layers.items;
    int count = (int)atlas->layers.count, used = 0;
    for (int i = 0; i < count; i++) {
        new_layers[i] = used;
        used += layers[i].shelves.count != 0;
    }
    if (!used || used > count / 2)
        return false;
    weft_gpu_texture trimmed;
    weft_mute_failures(true);
    bool ok = weft_gpu_texture_create_array(device, &trimmed, MAX_SIDE, MAX_SIDE, used);
    weft_mute_failures(false);
    if (!ok)
        return false;
    for (int i = 0; i < count; i++) {
        if (!layers[i].shelves.count) {
            weft_shelf_packer_free(&layers[i]);
            continue;
        }
        weft_gpu_texture_copy(device, &trimmed, (weft_texel){.layer = new_layers[i]}, &atlas->gpu,
                              (weft_texel){.layer = i}, MAX_SIDE, MAX_SIDE);
        layers[new_layers[i]] = layers[i];
    }
    weft_gpu_texture_destroy(device, &atlas->gpu);
    atlas->gpu = trimmed;
    atlas->layers.count = (uint32_t)used;
    return true;
}

void weft_image_atlas_free(weft_image_atlas *atlas, weft_device *device)
{
    for (uint32_t i = 0; i < atlas->layers.count; i++)
        weft_shelf_packer_free(&atlas->layers.items[i]);
    weft_array_free(&atlas->layers);
    weft_gpu_texture_destroy(device, &atlas->gpu);
    *atlas = (weft_image_atlas){0};
}
