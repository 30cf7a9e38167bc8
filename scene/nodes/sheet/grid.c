/* Sheets that are a texture cut into equal cells. */
#include "sheets.h"

#include "engine/base/failure.h"

#include <stdio.h>

static uint32_t grid_texture(weft_scene *scene, const weft_sheet_desc *desc)
{
    if (desc->image)
        return weft_texture_acquire(
            weft_scene_renderer(scene),
            &(weft_texture_desc){desc->image, .filter = desc->filter, .mipmaps = desc->mipmaps});
    if (!desc->texture.id) {
        weft_report(WEFT_ERROR_ARGUMENT, "a sheet needs a path, or an image or texture to cut up");
        return 0;
    }
    uint32_t texture = weft_texture_resolve(weft_scene_renderer(scene), desc->texture);
    if (texture)
        weft_texture_retain(weft_scene_renderer(scene), texture);
    return texture;
}

static bool add_cells(weft_sheet_data *data, const weft_sheet_desc *desc, weft_vec2 extent)
{
    weft_vec2 cell = desc->cell, margin = desc->margin, spacing = desc->spacing;
    if (!(cell.x >= 1 && cell.y >= 1 && margin.x >= 0 && margin.y >= 0 && spacing.x >= 0 &&
          spacing.y >= 0 && margin.x + cell.x <= extent.x && margin.y + cell.y <= extent.y &&
          isfinite(spacing.x + spacing.y)))
        return weft_fail(
            WEFT_ERROR_ARGUMENT,
            "a grid needs a cell that fits its texture of %g x %g, and no negative gaps",
            (double)extent.x, (double)extent.y);
    weft_vec2 pitch = weft_vec2_add(cell, spacing);
    int columns = 1 + (int)((extent.x - margin.x - cell.x) / pitch.x);
    int rows = 1 + (int)((extent.y - margin.y - cell.y) / pitch.y);
    bool ok = weft_sheet_check_frame_count((size_t)columns * (size_t)rows) &&
              weft_sheet_add_page(data, "", (weft_texture_desc){0});
    for (int i = 0; ok && i < columns * rows; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        int column = i % columns, row = i / columns;
        weft_rect rect = {margin.x + (float)column * pitch.x, margin.y + (float)row * pitch.y,
                          cell.x, cell.y};
        ok = weft_sheet_add_frame(data, name, weft_sheet_plain_frame(data, rect));
    }
    return ok;
}

bool weft_sheet_cut_grid(weft_scene *scene, uint32_t sheet, const weft_sheet_desc *desc)
{
    weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    uint32_t texture = weft_array_make_room(&entry->textures, 1) ? grid_texture(scene, desc) : 0;
    return texture && weft_array_push(&entry->textures, texture) &&
           add_cells(&entry->data, desc,
                     weft_texture_size_of(weft_scene_renderer(scene), texture)) &&
           weft_sheet_make_frames(scene, sheet);
}
