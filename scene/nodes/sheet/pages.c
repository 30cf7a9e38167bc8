/* Loads a sheet's pages as textures, and creates its frames on them. A grid sheet is one page that
 * is cut into equal cells. */
#include "sheets.h"

#include "engine/base/failure.h"
#include "engine/io/path.h"

#include <stdio.h>

char *weft_find_page_image(const weft_mounts *mounts, const char *file, const char *name,
                           bool only_page)
{
    char *candidates[] = {*name ? weft_path_relative_to_file(file, name)
                                : weft_path_with_extension(file, ".png"),
                          *name ? weft_path_relative_to_file(file, weft_path_name(name)) : NULL,
                          only_page ? weft_path_with_extension(file, ".png") : NULL,
                          only_page ? weft_path_with_extension(file, ".PNG") : NULL};
    size_t best = 0;
    for (size_t i = WEFT_COUNT_OF(candidates); i-- > 0;) {
        if (candidates[i] && weft_file_exists(mounts, candidates[i]))
            best = i;
    }
    for (size_t i = 0; i < WEFT_COUNT_OF(candidates); i++) {
        if (i != best)
            weft_free(candidates[i]);
    }
    return candidates[best];
}

static uint32_t load_page(weft_scene *scene, const weft_sheet_data *data, uint32_t number,
                          const weft_sheet_desc *desc)
{
    const weft_sheet_page *page = &data->pages.items[number];
    bool only_page = (number == 0 || page[-1].file != page->file) &&
                     (number + 1 == data->pages.count || page[1].file != page->file);
    char *path = number == 0 && desc->image
                     ? weft_copy_text(desc->image)
                     : weft_find_page_image(weft_scene_mounts(scene),
                                            weft_sheet_string(data, data->files.items[page->file]),
                                            weft_sheet_string(data, page->image), only_page);
    weft_texture_desc texture_desc = page->sampling;
    texture_desc.path = path;
    texture_desc.filter = desc->filter ? desc->filter : texture_desc.filter;
    texture_desc.mipmaps |= desc->mipmaps;
    uint32_t texture = path ? weft_texture_acquire(weft_scene_renderer(scene), &texture_desc) : 0;
    weft_free(path);
    return texture;
}

bool weft_sheet_load_pages(weft_scene *scene, uint32_t sheet, const weft_sheet_desc *desc)
{
    weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    if (!weft_array_reserve(&entry->textures, entry->data.pages.count))
        return false;
    for (uint32_t i = 0; i < entry->data.pages.count; i++) {
        uint32_t texture = load_page(scene, &entry->data, i, desc);
        if (!texture)
            return false;
        entry->textures.items[entry->textures.count++] = texture;
    }
    return true;
}

/* Writes the corners of `upright` in the order of the rectangle that is stored in the page: top
 * left, bottom left, top right, bottom right. */
static void set_corners(float corners[8], weft_rect upright, weft_packed_rotation rotation)
{
    static const uint8_t sources[3][4] = {[WEFT_PACKED_UPRIGHT] = {0, 1, 2, 3},
                                          [WEFT_PACKED_CLOCKWISE] = {1, 3, 0, 2},
                                          [WEFT_PACKED_ANTICLOCKWISE] = {2, 0, 3, 1}};
    weft_quad quad = weft_quad_of_rect(upright, WEFT_WHITE);
    for (size_t i = 0; i < 4; i++) {
        corners[2 * i] = quad.corners[sources[rotation][i]].x;
        corners[2 * i + 1] = quad.corners[sources[rotation][i]].y;
    }
}

/* Converts the polygon's UVs from texels to the range 0 to 1, and returns the bounds of its
 * positions. */
static weft_rect normalize_polygon(weft_sheet_data *data, const weft_sheet_frame_data *frame,
                                   weft_vec2 texture_size)
{
    weft_vertex *vertices = data->vertices.items + frame->first_vertex;
    for (uint32_t i = 0; i < frame->vertex_count; i++)
        vertices[i].uv =
            (weft_vec2){vertices[i].uv.x / texture_size.x, vertices[i].uv.y / texture_size.y};
    return weft_vertices_bounds(vertices, frame->vertex_count);
}

static bool set_frame_geometry(weft_frame_entry *entry, weft_sheet_data *data,
                               weft_vec2 texture_size)
{
    const weft_sheet_frame_data *frame = &data->frames.items[entry->number];
    weft_vec2 from = frame->corner;
    weft_vec2 to = {from.x + (frame->rotation ? frame->trimmed.height : frame->trimmed.width),
                    from.y + (frame->rotation ? frame->trimmed.width : frame->trimmed.height)};
    entry->is_polygon = frame->index_count > 0;
    if (!entry->is_polygon &&
        (from.x < 0 || from.y < 0 || to.x > texture_size.x || to.y > texture_size.y))
        return weft_fail(
            WEFT_ERROR_FORMAT,
            "the frame \"%s\" lies outside its image of %g x %g; is that the right image?",
            weft_sheet_string(data, frame->name), (double)texture_size.x, (double)texture_size.y);
    set_corners(entry->corners,
                entry->is_polygon ? normalize_polygon(data, frame, texture_size) : frame->trimmed,
                frame->rotation);
    const float uv[] = {from.x / texture_size.x, from.y / texture_size.y, to.x / texture_size.x,
                        to.y / texture_size.y};
    memcpy(entry->uv, uv, sizeof uv);
    entry->size = frame->size;
    entry->pivot = frame->pivot;
    entry->middle = frame->middle;
    return true;
}

bool weft_sheet_create_frames(weft_scene *scene, uint32_t sheet)
{
    weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    if (!weft_array_reserve(&entry->frames, entry->data.frames.count))
        return false;
    for (uint32_t number = 0; number < entry->data.frames.count; number++) {
        if (weft_scene_frames(scene)->slots.count > WEFT_MAX_FRAME &&
            !weft_scene_frames(scene)->first_free)
            return weft_fail(WEFT_ERROR_LIMIT, "an engine holds at most %d frames", WEFT_MAX_FRAME);
        uint32_t index = weft_pool_add(weft_scene_frames(scene));
        if (!index)
            return false;
        entry->frames.items[entry->frames.count++] = index;
        weft_frame_entry *frame = weft_frame_at(scene, index);
        frame->sheet = sheet;
        frame->number = number;
        frame->texture = entry->textures.items[entry->data.frames.items[number].page];
        if (!set_frame_geometry(frame, &entry->data,
                                weft_texture_size_of(weft_scene_renderer(scene), frame->texture)))
            return false;
    }
    return true;
}

/* Grids */

/* Returns a new reference to the texture, or 0 after a report. */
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

static bool add_cells(weft_sheet_data *data, const weft_sheet_desc *desc, weft_vec2 texture_size)
{
    weft_vec2 cell = desc->cell, margin = desc->margin, spacing = desc->spacing;
    if (!(cell.x >= 1 && cell.y >= 1 && margin.x >= 0 && margin.y >= 0 && spacing.x >= 0 &&
          spacing.y >= 0 && margin.x + cell.x <= texture_size.x &&
          margin.y + cell.y <= texture_size.y && isfinite(spacing.x + spacing.y)))
        return weft_fail(
            WEFT_ERROR_ARGUMENT,
            "a grid needs a cell that fits its texture of %g x %g, and no negative gaps",
            (double)texture_size.x, (double)texture_size.y);
    weft_vec2 pitch = weft_vec2_add(cell, spacing);
    int columns = 1 + (int)((texture_size.x - margin.x - cell.x) / pitch.x);
    int rows = 1 + (int)((texture_size.y - margin.y - cell.y) / pitch.y);
    bool ok = weft_sheet_check_frame_count((size_t)columns * (size_t)rows) &&
              weft_sheet_add_page(data, "", (weft_texture_desc){0});
    for (int i = 0; ok && i < columns * rows; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        int column = i % columns, row = i / columns;
        weft_rect rect = {margin.x + (float)column * pitch.x, margin.y + (float)row * pitch.y,
                          cell.x, cell.y};
        ok = weft_sheet_add_frame(data, name, weft_sheet_default_frame(data, rect));
    }
    return ok;
}

bool weft_sheet_load_grid(weft_scene *scene, uint32_t sheet, const weft_sheet_desc *desc)
{
    weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    uint32_t texture = weft_array_make_room(&entry->textures, 1) ? grid_texture(scene, desc) : 0;
    return texture && weft_array_push(&entry->textures, texture) &&
           add_cells(&entry->data, desc,
                     weft_texture_size_of(weft_scene_renderer(scene), texture)) &&
           weft_sheet_create_frames(scene, sheet);
}
