/* Loads, caches, updates and restores textures. A texture keeps a copy of its texels in case the
 * context is lost, unless it can read them from its file again. */
#include "textures.h"

#include "engine/base/failure.h"
#include "engine/base/size_limits.h"
#include "engine/io/path.h"
#include "pixels.h"
#include "texture_files.h"
#include "texture_storage.h"

#include <stdio.h>

bool weft_check_filter(weft_filter filter)
{
    return (unsigned)filter <= WEFT_FILTER_NEAREST ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_FILTER_ value", (int)filter);
}

static bool is_density(float density)
{
    return density >= 1 / 16.0f && density <= 16;
}

bool weft_check_density(float density)
{
    return density == 0 || density == WEFT_DENSITY_FROM_FILE || is_density(density) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a density runs from 1/16 to 16, not %g",
                     (double)density);
}

float weft_resolve_density(float density, float in_file)
{
    density = density < 0 ? in_file : density;
    return is_density(density) ? density : 1;
}

uint32_t weft_texture_binding(const weft_renderer *renderer, uint32_t index, weft_filter filter)
{
    uint32_t sampler = weft_texture_at(renderer, index)->sampler;
    if (filter != WEFT_FILTER_DEFAULT && index != renderer->white_texture)
        sampler = (sampler & ~(uint32_t)WEFT_SAMPLER_NEAREST) |
                  (filter == WEFT_FILTER_NEAREST ? WEFT_SAMPLER_NEAREST : 0);
    return index << WEFT_SAMPLER_BITS | sampler;
}

void weft_textures_update_mipmaps(weft_renderer *renderer)
{
    for (uint32_t i = 0;
         renderer->has_stale_mipmaps && (i = weft_pool_next(&renderer->textures, i));) {
        weft_texture_entry *entry = weft_texture_at(renderer, i);
        if (weft_texture_has_mipmaps(entry))
            weft_gpu_texture_update_mipmaps(renderer->device, &entry->gpu);
    }
    renderer->has_stale_mipmaps = false;
}

uint32_t weft_texture_add(weft_renderer *renderer, weft_texture_entry entry, weft_image image)
{
    uint32_t index = weft_pool_add(&renderer->textures);
    if (!index) {
        weft_free(entry.copy);
        return 0;
    }
    weft_texture_entry *added = weft_texture_at(renderer, index);
    *added = entry;
    added->gpu = (weft_gpu_texture){.width = image.width, .height = image.height};
    renderer->texture_count++;
    if (weft_storage_create(renderer, added, image.pixels))
        return index;
    weft_texture_release(renderer, index);
    return 0;
}

static uint32_t acquire_pixels(weft_renderer *renderer, weft_texture_entry entry,
                               const weft_texture_desc *desc)
{
    if (!weft_check_image_size(desc->width, desc->height))
        return 0;
    if (!desc->pixels)
        return weft_texture_add(renderer, entry, (weft_image){desc->width, desc->height, NULL});
    weft_image image = weft_pixels_convert(&(weft_texture_update_desc){
        0, 0, desc->width, desc->height, desc->pixels, desc->stride, desc->format});
    entry.copy = image.pixels;
    return image.pixels ? weft_texture_add(renderer, entry, image) : 0;
}

uint32_t weft_texture_acquire(weft_renderer *renderer, const weft_texture_desc *desc)
{
    if (!weft_check_filter(desc->filter) || !weft_check_density(desc->density))
        return 0;
    if ((unsigned)desc->wrap > WEFT_WRAP_MIRROR) {
        weft_report(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_WRAP_ value", (int)desc->wrap);
        return 0;
    }
    weft_texture_entry entry = {
        .sampler = (uint8_t)((desc->filter == WEFT_FILTER_NEAREST ? WEFT_SAMPLER_NEAREST : 0) |
                             (desc->mipmaps ? WEFT_SAMPLER_MIPMAPS : 0) |
                             desc->wrap << WEFT_SAMPLER_WRAP_SHIFT),
        .from_premultiplied = desc->format == WEFT_PIXELS_RGBA_PREMULTIPLIED,
        .density = weft_resolve_density(
            desc->density, desc->path && desc->density < 0 ? weft_path_density(desc->path) : 0)};
    return desc->path ? weft_texture_acquire_file(renderer, entry, desc)
                      : acquire_pixels(renderer, entry, desc);
}

uint32_t weft_texture_acquire_tiles(weft_renderer *renderer, const weft_texture_desc *desc)
{
    uint32_t index = weft_texture_acquire(renderer, desc);
    if (index)
        weft_texture_at(renderer, index)->holds_tiles = true;
    return index;
}

uint32_t weft_texture_acquire_unreduced(weft_renderer *renderer, const weft_texture_desc *desc)
{
    weft_texture_entry entry = {.is_never_reduced = true, .density = 1};
    if (desc->pixels)
        return acquire_pixels(renderer, entry, desc);
    entry.copy = weft_allocate((size_t)desc->width * (size_t)desc->height, sizeof(weft_color));
    return entry.copy ? weft_texture_add(renderer, entry,
                                         (weft_image){desc->width, desc->height, entry.copy})
                      : 0;
}

static void remove_texture(weft_renderer *renderer, uint32_t index)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    weft_storage_free(renderer, entry);
    renderer->texture_count--;
    weft_watch_destroy(entry->watch);
    weft_free(entry->path);
    weft_free(entry->layers);
    weft_free(entry->copy);
    weft_pool_remove(&renderer->textures, index);
}

void weft_texture_retain(weft_renderer *renderer, uint32_t index)
{
    weft_pool_retain(&renderer->textures, index);
}

uint32_t weft_texture_resolve(const weft_renderer *renderer, weft_texture texture)
{
    return weft_pool_resolve(&renderer->textures, texture.id);
}

weft_texture weft_texture_handle(const weft_renderer *renderer, uint32_t index)
{
    return (weft_texture){weft_pool_id(&renderer->textures, index)};
}

bool weft_texture_is_live(const weft_renderer *renderer, weft_texture texture)
{
    return weft_pool_contains(&renderer->textures, texture.id);
}

uint32_t weft_white_texture(const weft_renderer *renderer)
{
    return renderer->white_texture;
}

weft_vec2 weft_texture_size_of(const weft_renderer *renderer, uint32_t index)
{
    const weft_gpu_texture *gpu = &weft_texture_at(renderer, index)->gpu;
    return (weft_vec2){(float)gpu->width, (float)gpu->height};
}

float weft_texture_density_of(const weft_renderer *renderer, uint32_t index)
{
    return weft_texture_at(renderer, index)->density;
}

weft_wrap weft_texture_wrap_of(const weft_renderer *renderer, uint32_t index)
{
    return (weft_wrap)(weft_texture_at(renderer, index)->sampler >> WEFT_SAMPLER_WRAP_SHIFT);
}

void weft_texture_drop_maps(weft_renderer *renderer, uint32_t index)
{
    uint32_t *maps = weft_texture_at(renderer, index)->surface_maps;
    for (int i = 0; i < WEFT_SURFACE_MAPS; maps[i++] = 0) {
        if (maps[i] && weft_pool_release(&renderer->textures, maps[i]))
            remove_texture(renderer, maps[i]);
    }
}

void weft_texture_release(weft_renderer *renderer, uint32_t index)
{
    if (!weft_pool_release(&renderer->textures, index))
        return;
    weft_texture_drop_maps(renderer, index);
    remove_texture(renderer, index);
}

weft_texture weft_texture_hand_out(weft_renderer *renderer, uint32_t index)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    if (entry->is_for_nodes && !entry->owned)
        weft_texture_retain(renderer, index);
    entry->owned |= entry->is_for_nodes;
    entry->is_for_nodes = false;
    return weft_texture_handle(renderer, index);
}

const char *weft_texture_path_of(const weft_renderer *renderer, uint32_t index)
{
    return weft_texture_at(renderer, index)->path;
}

uint32_t weft_texture_label(weft_renderer *renderer, uint32_t index, const char *role,
                            const char *file)
{
    weft_texture_entry *entry = index ? weft_texture_at(renderer, index) : NULL;
    if (!entry)
        return 0;
    entry->role = role;
    file = !file ? "" : strlen(file) < sizeof entry->origin ? file : weft_path_name(file);
    (void)snprintf(entry->origin, sizeof entry->origin, "%s", file);
    return index;
}

uint32_t weft_texture_load_for_nodes(weft_renderer *renderer, const weft_texture_desc *desc)
{
    uint32_t index = weft_texture_acquire(renderer, desc);
    if (!index)
        return 0;
    weft_texture_at(renderer, index)->is_for_nodes = true;
    bool is_held = weft_material_intern(renderer, (weft_material_key){.texture = index}) != 0;
    weft_texture_release(renderer, index);
    return is_held ? index : 0;
}

/* Turns a reference into the engine's own, which keeps the texture cached while nothing uses it. */
static void keep_in_cache(weft_renderer *renderer, uint32_t index)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    if (entry->owned)
        weft_texture_release(renderer, index);
    else
        entry->owned = true;
}

void weft_texture_cache_free(weft_renderer *renderer)
{
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));)
        remove_texture(renderer, i);
    weft_pool_free(&renderer->textures);
    weft_image_atlas_free(&renderer->atlas, renderer->device);
}

bool weft_texture_write(weft_renderer *renderer, uint32_t index, int x, int y, weft_image image)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    size_t width = (size_t)entry->gpu.width;
    bool is_whole = image.width == entry->gpu.width && image.height == entry->gpu.height;
    if (!entry->copy && (is_whole || !entry->is_render_target)) {
        entry->copy = entry->path && !is_whole
                          ? weft_texture_read_file_again(renderer, entry)
                          : weft_allocate(width * (size_t)entry->gpu.height, sizeof *entry->copy);
        if (!entry->copy)
            return false;
    }
    for (int row = 0; entry->copy && row < image.height; row++)
        memcpy(entry->copy + (size_t)(y + row) * width + (size_t)x,
               image.pixels + (size_t)row * (size_t)image.width,
               (size_t)image.width * sizeof *image.pixels);
    entry->is_render_target &= !is_whole;
    entry->is_lost = false;
    entry->revision++;
    return weft_storage_write(renderer, entry, x, y, image);
}

static void take_contents(weft_texture_entry *to, const weft_texture_entry *from)
{
    to->gpu = from->gpu;
    to->packed = from->packed;
    to->mips = from->mips;
    to->copy = from->copy;
    to->was_target = from->was_target;
    to->is_render_target = from->is_render_target;
    to->is_lost = from->is_lost;
    to->revision++;
}

void weft_texture_swap_contents(weft_renderer *renderer, uint32_t first, uint32_t second)
{
    weft_texture_entry *a = weft_texture_at(renderer, first),
                       *b = weft_texture_at(renderer, second);
    const weft_texture_entry old = *a;
    take_contents(a, b);
    take_contents(b, &old);
    weft_materials_refresh(renderer);
}

bool weft_texture_mark_render_target(weft_renderer *renderer, uint32_t index)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    if (!weft_storage_make_target(renderer, entry))
        return false;
    weft_free(entry->copy);
    entry->copy = NULL;
    entry->is_render_target = true;
    entry->is_lost = false;
    entry->revision++;
    return true;
}

bool weft_texture_restore(weft_renderer *renderer, uint32_t index)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    bool is_in_file = entry->path && !entry->copy && !entry->is_render_target;
    weft_color *from_file = is_in_file ? weft_texture_read_file_again(renderer, entry) : NULL;
    if (is_in_file && !from_file && weft_last_error().code == WEFT_ERROR_MEMORY)
        return false; /* the file is not lost, so the next try may bring it back */
    bool ok = weft_storage_restore(renderer, entry, from_file ? from_file : entry->copy);
    entry->is_lost = !ok || entry->is_render_target || (is_in_file && !from_file);
    entry->revision++;
    weft_free(from_file);
    return ok;
}

weft_texture weft_texture_create(weft_engine engine, const weft_texture_desc *desc)
{
    desc = desc ? desc : &(const weft_texture_desc){0};
    weft_renderer *renderer = weft_renderer_of(engine);
    uint32_t index = renderer ? weft_texture_acquire(renderer, desc) : 0;
    if (!index)
        return (weft_texture){0};
    keep_in_cache(renderer, index);
    return (weft_texture){weft_pool_id(&renderer->textures, index)};
}

/* NULL after reporting a bad handle. */
static weft_texture_entry *entry_of(weft_texture texture, weft_renderer **renderer)
{
    *renderer = weft_renderer_of_id(texture.id, "texture");
    uint32_t index = *renderer ? weft_pool_resolve(&(*renderer)->textures, texture.id) : 0;
    return index ? weft_texture_at(*renderer, index) : NULL;
}

bool weft_texture_destroy(weft_texture texture)
{
    weft_renderer *renderer;
    weft_texture_entry *entry = entry_of(texture, &renderer);
    if (!entry)
        return false;
    uint32_t index = weft_id_index(texture.id);
    weft_pool_revoke(&renderer->textures, index);
    entry->is_for_nodes = false;
    if (entry->owned) {
        entry->owned = false;
        weft_texture_release(renderer, index);
    }
    weft_materials_sweep(renderer);
    return true;
}

bool weft_texture_update(weft_texture texture, const weft_texture_update_desc *desc)
{
    weft_texture_update_desc resolved = desc ? *desc : (weft_texture_update_desc){0};
    weft_renderer *renderer;
    weft_texture_entry *entry = entry_of(texture, &renderer);
    if (!entry)
        return false;
    int width = entry->gpu.width, height = entry->gpu.height;
    if (resolved.x < 0 || resolved.y < 0 || resolved.x >= width || resolved.y >= height ||
        resolved.width < 0 || resolved.height < 0 || resolved.width > width - resolved.x ||
        resolved.height > height - resolved.y)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "%d x %d texels at (%d, %d) do not fit in a texture of %d x %d",
                         resolved.width, resolved.height, resolved.x, resolved.y, width, height);
    resolved.width = resolved.width ? resolved.width : width - resolved.x;
    resolved.height = resolved.height ? resolved.height : height - resolved.y;
    weft_image image = weft_pixels_convert(&resolved);
    bool ok = image.pixels && weft_texture_write(renderer, weft_id_index(texture.id), resolved.x,
                                                 resolved.y, image);
    weft_image_destroy(image);
    return ok;
}

weft_vec2 weft_texture_size(weft_texture texture)
{
    weft_renderer *renderer;
    const weft_texture_entry *entry = entry_of(texture, &renderer);
    return entry ? weft_texture_size_of(renderer, weft_id_index(texture.id)) : (weft_vec2){0};
}

const char *weft_texture_path(weft_texture texture)
{
    weft_renderer *renderer;
    const weft_texture_entry *entry = entry_of(texture, &renderer);
    return !entry ? NULL : entry->path ? entry->path : "";
}

weft_image weft_texture_read(weft_renderer *renderer, uint32_t index)
{
    return weft_storage_read(renderer, weft_texture_at(renderer, index));
}

weft_image weft_texture_read_pixels(weft_texture texture)
{
    weft_renderer *renderer;
    return entry_of(texture, &renderer) ? weft_texture_read(renderer, weft_id_index(texture.id))
                                        : (weft_image){0};
}

bool weft_texture_is_lost(weft_texture texture)
{
    weft_renderer *renderer;
    const weft_texture_entry *entry = entry_of(texture, &renderer);
    return entry && entry->is_lost;
}

int weft_max_texture_side(const weft_renderer *renderer)
{
    int side = weft_device_max_texture_side(renderer->device);
    return side < WEFT_MAX_IMAGE_SIDE ? side : WEFT_MAX_IMAGE_SIDE;
}
