/* Changes to a texture's texels, and what is kept of them in case the context is lost. A file is
 * read again instead of being kept twice. */
#include "renderer_state.h"

#include "engine/base/failure.h"
#include "engine/io/image.h"
#include "pixels.h"

/* NULL, after a report, if it has gone or changed its size. */
static weft_color *read_again(const weft_renderer *renderer, const weft_texture_entry *entry)
{
    weft_image image = weft_image_read(&renderer->core->mounts, entry->path);
    if (image.pixels && (image.width != entry->gpu.width || image.height != entry->gpu.height)) {
        weft_report(WEFT_ERROR_FORMAT, "%s: the image has changed its size since it was loaded",
                    entry->path);
        weft_image_destroy(image);
        return NULL;
    }
    if (image.pixels && !entry->from_premultiplied)
        weft_pixels_premultiply(image);
    return image.pixels;
}

bool weft_texture_write(weft_renderer *renderer, uint32_t index, int x, int y, weft_image image)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    size_t width = (size_t)entry->gpu.width;
    bool is_whole = image.width == entry->gpu.width && image.height == entry->gpu.height;
    if (!entry->copy && (is_whole || !entry->was_drawn_into)) {
        entry->copy = entry->path && !is_whole
                          ? read_again(renderer, entry)
                          : weft_allocate(width * (size_t)entry->gpu.height, sizeof *entry->copy);
        if (!entry->copy)
            return false;
    }
    for (int row = 0; entry->copy && row < image.height; row++)
        memcpy(entry->copy + (size_t)(y + row) * width + (size_t)x,
               image.pixels + (size_t)row * (size_t)image.width,
               (size_t)image.width * sizeof *image.pixels);
    weft_gpu_texture_update(renderer->device, &entry->gpu, x, y, image);
    entry->was_drawn_into &= !is_whole;
    entry->is_lost = false;
    entry->revision++;
    return true;
}

void weft_texture_mark_render_target(weft_renderer *renderer, uint32_t index)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    weft_free(entry->copy);
    entry->copy = NULL;
    entry->was_drawn_into = true;
    entry->is_lost = false;
    entry->revision++;
}

bool weft_texture_restore(weft_renderer *renderer, uint32_t index)
{
    weft_texture_entry *entry = weft_texture_at(renderer, index);
    bool is_in_file = entry->path && !entry->copy && !entry->was_drawn_into;
    weft_color *from_file = is_in_file ? read_again(renderer, entry) : NULL;
    if (is_in_file && !from_file && weft_last_error().code == WEFT_ERROR_MEMORY)
        return false; /* the file is not lost, so the next try may bring it back */
    bool ok = weft_gpu_texture_create(renderer->device, &entry->gpu, entry->gpu.width,
                                      entry->gpu.height, from_file ? from_file : entry->copy);
    entry->is_lost = !ok || entry->was_drawn_into || (is_in_file && !from_file);
    entry->revision++;
    weft_free(from_file);
    return ok;
}
