/* Loads, caches and reloads the textures of image files. */
#include "texture_files.h"

#include "engine/base/sort.h"
#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/io/string_builder.h"

static weft_image read_file(const weft_renderer *renderer, const weft_texture_entry *entry)
{
    return weft_image_read_with(
        &renderer->core->mounts, entry->path,
        (weft_image_options){entry->layers, .gives_premultiplied = true,
                             .is_premultiplied = entry->from_premultiplied});
}

weft_color *weft_texture_read_file_again(const weft_renderer *renderer,
                                         const weft_texture_entry *entry)
{
    weft_image image = read_file(renderer, entry);
    if (image.pixels && (image.width != entry->gpu.width || image.height != entry->gpu.height)) {
        weft_report(WEFT_ERROR_FORMAT, "%s: the image has changed its size since it was loaded",
                    entry->path);
        weft_image_destroy(image);
        return NULL;
    }
    return image.pixels;
}

/* Makes a texture that is sampled as `like` is, from its file, and that has no path itself. */
static uint32_t load(weft_renderer *renderer, weft_texture_entry like)
{
    weft_image image = read_file(renderer, &like);
    weft_texture_entry entry = {.sampler = like.sampler,
                                .from_premultiplied = like.from_premultiplied,
                                .density = like.density};
    weft_error_context context;
    weft_context_push_file(&context, like.path);
    uint32_t index = image.pixels ? weft_texture_add(renderer, entry, image) : 0;
    weft_context_pop(&context);
    weft_image_destroy(image);
    return index;
}

static bool reload(void *renderer, uint32_t index)
{
    uint32_t fresh = load(renderer, *weft_texture_at(renderer, index));
    if (!fresh)
        return false;
    weft_texture_swap_contents(renderer, index, fresh);
    weft_texture_release(renderer, fresh);
    return true;
}

/* On success the texture owns the entry's path and layers. */
static uint32_t load_and_cache(weft_renderer *renderer, weft_texture_entry *entry,
                               weft_pool_key key)
{
    weft_watch *watch = weft_watch_begin(&renderer->core->watches, reload, renderer, 0);
    uint32_t index = watch ? load(renderer, *entry) : 0;
    if (!weft_watch_end(watch) || !index || !weft_pool_set_key(&renderer->textures, index, key)) {
        weft_watch_destroy(watch);
        if (index)
            weft_texture_release(renderer, index);
        return 0;
    }
    watch->item = index;
    watch->is_texture = true;
    weft_texture_entry *added = weft_texture_at(renderer, index);
    added->watch = watch;
    added->path = entry->path;
    added->layers = entry->layers;
    *entry = (weft_texture_entry){0};
    if (weft_texture_find_maps(renderer, index))
        return index;
    weft_texture_release(renderer, index);
    return 0;
}

static uint32_t find_or_load(weft_renderer *renderer, weft_texture_entry *entry, const char *name)
{
    weft_pool_key key = {name, (uint64_t)weft_float_key(entry->density) << 32 |
                                   (entry->sampler * 2u + entry->from_premultiplied)};
    uint32_t index = weft_pool_find(&renderer->textures, key);
    if (!index)
        return load_and_cache(renderer, entry, key);
    weft_file_watch(&renderer->core->mounts, entry->path);
    weft_texture_retain(renderer, index);
    return index;
}

uint32_t weft_texture_acquire_file(weft_renderer *renderer, weft_texture_entry entry,
                                   const weft_texture_desc *desc)
{
    weft_string_builder name = {0};
    entry.path = weft_path_normalize(desc->path);
    if (entry.path && desc->layers && (entry.layers = weft_copy_texts(desc->layers))) {
        weft_string_printf(&name, "%s\n", entry.path);
        weft_string_append_lines(&name, desc->layers);
    }
    bool ok = entry.path && (!desc->layers || (entry.layers && !name.failed));
    uint32_t index =
        ok ? find_or_load(renderer, &entry, desc->layers ? name.bytes.items : entry.path) : 0;
    weft_string_free(&name);
    weft_free(entry.path);
    weft_free(entry.layers);
    return index;
}
