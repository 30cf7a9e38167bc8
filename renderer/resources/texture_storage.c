/* Moves texels between the image atlas and plain textures. */
#include "texture_storage.h"

static bool can_be_packed(const weft_texture_entry *entry)
{
    return entry->sampler >> WEFT_SAMPLER_WRAP_SHIFT == WEFT_WRAP_CLAMP && !entry->was_target;
}

static weft_texel_rect whole_of(const weft_texture_entry *entry)
{
    return (weft_texel_rect){0, 0, entry->gpu.width, entry->gpu.height};
}

/* A texture that has been written to is likely to be again, so it keeps its block of mipmaps. */
static bool write_packed(weft_renderer *renderer, weft_texture_entry *entry, weft_color *pixels,
                         weft_texel_rect area, bool keeps_mips)
{
    weft_color *mips = entry->mips;
    if (!mips && entry->packed.level_count > 1) {
        weft_image block = weft_mipmap_block(entry->gpu.width, entry->gpu.height);
        mips = weft_allocate((size_t)block.width * (size_t)block.height, sizeof *mips);
        if (!mips)
            return false;
        area = whole_of(entry);
    }
    weft_image_atlas_write(&renderer->atlas, renderer->device, &entry->packed, pixels, mips, area);
    if (keeps_mips || entry->mips)
        entry->mips = mips;
    else
        weft_free(mips);
    return true;
}

static bool pack(weft_renderer *renderer, weft_texture_entry *entry, weft_color *pixels)
{
    weft_image size = {entry->gpu.width, entry->gpu.height, NULL};
    if (!weft_image_atlas_add(&renderer->atlas, renderer->device, &entry->packed, size,
                              !entry->is_never_reduced))
        return false;
    if (write_packed(renderer, entry, pixels, whole_of(entry), false))
        return true;
    weft_image_atlas_remove(&renderer->atlas, renderer->device, &entry->packed);
    return false;
}

static bool create_plain(weft_renderer *renderer, weft_texture_entry *entry, weft_color *pixels)
{
    renderer->has_stale_mipmaps = true;
    return weft_gpu_texture_create(renderer->device, &entry->gpu, entry->gpu.width,
                                   entry->gpu.height, pixels);
}

static void destroy_plain(weft_renderer *renderer, weft_texture_entry *entry)
{
    weft_gpu_texture_destroy(renderer->device, &entry->gpu);
    entry->gpu = (weft_gpu_texture){.width = entry->gpu.width, .height = entry->gpu.height};
}

bool weft_storage_create(weft_renderer *renderer, weft_texture_entry *entry, weft_color *pixels)
{
    if (pixels && can_be_packed(entry))
        return pack(renderer, entry, pixels);
    return create_plain(renderer, entry, pixels) &&
           weft_device_prepare_plain_textures(renderer->device);
}

bool weft_storage_write(weft_renderer *renderer, weft_texture_entry *entry, int x, int y,
                        weft_image image)
{
    if (entry->gpu.name) {
        weft_gpu_texture_write(renderer->device, &entry->gpu, (weft_texel){x, y, 0}, image,
                               image.width);
        renderer->has_stale_mipmaps = true;
    }
    if (!can_be_packed(entry)) {
        weft_storage_copy_to_atlas(renderer, entry);
        return true;
    }
    if (entry->packed.level_count)
        return write_packed(renderer, entry, entry->copy,
                            (weft_texel_rect){x, y, image.width, image.height}, true);
    /* The draws of a frame that is being executed have been planned for the plain texture. */
    if (renderer->stage == WEFT_STAGE_DRAWING)
        return true;
    if (!pack(renderer, entry, entry->copy))
        return false;
    destroy_plain(renderer, entry);
    weft_materials_refresh(renderer);
    return true;
}

bool weft_storage_need_plain(weft_renderer *renderer, weft_texture_entry *entry)
{
    if (entry->gpu.name)
        return true;
    if (!create_plain(renderer, entry, NULL))
        return false;
    weft_gpu_texture_copy(renderer->device, &entry->gpu, (weft_texel){0},
                          weft_image_array(&renderer->atlas, &entry->packed), entry->packed.at,
                          entry->gpu.width, entry->gpu.height);
    return true;
}

weft_image weft_storage_read(weft_renderer *renderer, weft_texture_entry *entry)
{
    bool had_plain = entry->gpu.name;
    if (!weft_storage_need_plain(renderer, entry))
        return (weft_image){0};
    weft_image image = weft_device_read_pixels(renderer->device, &entry->gpu);
    if (!had_plain)
        destroy_plain(renderer, entry);
    return image;
}

bool weft_storage_make_target(weft_renderer *renderer, weft_texture_entry *entry)
{
    if (entry->packed.level_count && !entry->was_target &&
        !(weft_storage_need_plain(renderer, entry) &&
          weft_device_prepare_plain_textures(renderer->device)))
        return false;
    bool leaves_atlas = entry->packed.level_count && !entry->was_target;
    entry->was_target = true;
    renderer->has_packed_targets |= leaves_atlas;
    if (leaves_atlas && renderer->stage == WEFT_STAGE_IDLE)
        weft_storage_tidy(renderer);
    else if (leaves_atlas)
        weft_materials_refresh(renderer); /* so that its stale mipmaps are not sampled */
    return true;
}

void weft_storage_copy_to_atlas(weft_renderer *renderer, weft_texture_entry *entry)
{
    if (entry->packed.level_count)
        weft_gpu_texture_copy(renderer->device, weft_image_array(&renderer->atlas, &entry->packed),
                              entry->packed.at, &entry->gpu, (weft_texel){0}, entry->gpu.width,
                              entry->gpu.height);
}

static void unpack(weft_renderer *renderer, weft_texture_entry *entry)
{
    weft_image_atlas_remove(&renderer->atlas, renderer->device, &entry->packed);
    weft_free(entry->mips);
    entry->mips = NULL;
}

static void trim_atlas(weft_renderer *renderer)
{
    int new_layers[WEFT_MAX_ATLAS_LAYERS];
    if (!weft_image_atlas_trim(&renderer->atlas, renderer->device, new_layers))
        return;
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));) {
        weft_packed_image *image = &weft_texture_at(renderer, i)->packed;
        if (weft_image_is_in_atlas(image)) {
            image->at.layer = new_layers[image->at.layer];
            image->mips_at.layer = new_layers[image->mips_at.layer];
        }
    }
    weft_materials_refresh(renderer);
}

void weft_storage_tidy(weft_renderer *renderer)
{
    if (renderer->has_packed_targets) {
        for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));) {
            if (weft_texture_at(renderer, i)->was_target)
                unpack(renderer, weft_texture_at(renderer, i));
        }
        renderer->has_packed_targets = false;
        weft_materials_refresh(renderer);
    }
    trim_atlas(renderer);
}

bool weft_storage_restore(weft_renderer *renderer, weft_texture_entry *entry, weft_color *pixels)
{
    weft_gpu_texture *own = &entry->packed.own_array;
    if (!entry->packed.level_count)
        return create_plain(renderer, entry, pixels);
    weft_color *blank =
        pixels ? NULL
               : weft_allocate((size_t)entry->gpu.width * (size_t)entry->gpu.height, sizeof *blank);
    bool ok = (pixels || blank) &&
              (!own->width ||
               weft_gpu_texture_create_array(renderer->device, own, own->width, own->height, 1)) &&
              write_packed(renderer, entry, pixels ? pixels : blank, whole_of(entry), false);
    weft_free(blank);
    return ok;
}

static size_t bytes_of(const weft_gpu_texture *texture)
{
    size_t layers = (size_t)(texture->layer_count ? texture->layer_count : texture->name != 0);
    return 4 * (size_t)texture->width * (size_t)texture->height *
           (layers + (texture->stencil != 0));
}

size_t weft_storage_own_bytes(const weft_texture_entry *entry)
{
    size_t plain = bytes_of(&entry->gpu);
    return plain + (weft_texture_has_mipmaps(entry) ? plain / 3 : 0) +
           bytes_of(&entry->packed.own_array);
}

size_t weft_storage_total_bytes(const weft_renderer *renderer)
{
    size_t total = bytes_of(&renderer->atlas.gpu);
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));)
        total += weft_storage_own_bytes(weft_texture_at(renderer, i));
    return total;
}

void weft_storage_free(weft_renderer *renderer, weft_texture_entry *entry)
{
    unpack(renderer, entry);
    weft_gpu_texture_destroy(renderer->device, &entry->gpu);
}
