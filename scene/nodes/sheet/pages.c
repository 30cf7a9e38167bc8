/* Loads a sheet's pages as textures, and creates its frames on them. A grid sheet is one page that
 * is cut into equal cells. */
#include "sheets.h"

#include "engine/base/failure.h"
#include "engine/io/find_file.h"
#include "engine/io/path.h"
#include "renderer/resources/surface_maps.h"

#include <stdio.h>

char *weft_find_page_image(const weft_mounts *mounts, const char *file, const char *name,
                           bool only_page)
{
    char *named =
        *name ? weft_file_find(mounts, file, name) : weft_path_with_extension(file, ".png");
    if (!named || !only_page || weft_file_exists(mounts, named))
        return named;
    char *own_name = weft_path_with_extension(weft_path_name(file), ".png");
    char *namesake = own_name ? weft_file_find(mounts, file, own_name) : NULL;
    bool is_found = !namesake || weft_file_exists(mounts, namesake);
    weft_free(own_name);
    weft_free(is_found ? named : namesake);
    return is_found ? namesake : named;
}

char *weft_sheet_page_path(const weft_sheet_data *data, uint32_t number)
{
    const weft_sheet_page *page = &data->pages.items[number];
    bool only_page = (number == 0 || page[-1].file != page->file) &&
                     (number + 1 == data->pages.count || page[1].file != page->file);
    return weft_find_page_image(data->mounts,
                                weft_sheet_string(data, data->files.items[page->file]),
                                weft_sheet_string(data, page->image), only_page);
}

static uint32_t load_page(weft_scene *scene, const weft_sheet_data *data, uint32_t number,
                          const weft_sheet_desc *desc)
{
    const weft_sheet_page *page = &data->pages.items[number];
    weft_texture_desc texture_desc = page->sampling;
    texture_desc.filter = desc->filter ? desc->filter : texture_desc.filter;
    texture_desc.mipmaps |= desc->mipmaps;
    texture_desc.width = page->pixels.width;
    texture_desc.height = page->pixels.height;
    texture_desc.pixels = page->pixels.pixels;
    if (texture_desc.pixels)
        return weft_texture_label(weft_scene_renderer(scene),
                                  weft_texture_acquire(weft_scene_renderer(scene), &texture_desc),
                                  "the frames", desc->path ? desc->path : desc->image);
    char *path = number == 0 && desc->image ? weft_copy_text(desc->image)
                                            : weft_sheet_page_path(data, number);
    texture_desc.path = path;
    uint32_t texture = path ? weft_texture_acquire(weft_scene_renderer(scene), &texture_desc) : 0;
    weft_free(path);
    return texture;
}

/* A name such as "ui@2x.json" says more than a scale, which is from the artist's own images. */
static float density_in_files(const weft_sheet_data *data, const char *path)
{
    float density = weft_path_density(path);
    if (density == 0 && data->pages.count)
        density = weft_path_density(weft_sheet_string(data, data->pages.items[0].image));
    return density == 0 ? data->scale : density;
}

bool weft_sheet_load_pages(weft_scene *scene, weft_sheet_contents *sheet,
                           const weft_sheet_desc *desc)
{
    sheet->density =
        weft_resolve_density(desc->density, density_in_files(&sheet->data, desc->path));
    if (!weft_array_reserve(&sheet->textures, sheet->data.pages.count))
        return false;
    for (uint32_t i = 0; i < sheet->data.pages.count; i++) {
        uint32_t texture = load_page(scene, &sheet->data, i, desc);
        if (!texture)
            return false;
        sheet->textures.items[sheet->textures.count++] = texture;
        weft_image_destroy(sheet->data.pages.items[i].pixels);
        sheet->data.pages.items[i].pixels = (weft_image){0};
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

/* Converts the polygon from texels: its UVs to the range 0 to 1, and its positions to units.
 * Returns the bounds of those. */
static weft_rect normalize_polygon(weft_sheet_contents *sheet, const weft_sheet_frame_data *frame,
                                   weft_vec2 texture_size)
{
    weft_vertex *vertices = sheet->data.vertices.items + frame->first_vertex;
    for (weft_vertex *v = vertices; v < vertices + frame->vertex_count; v++) {
        v->uv = (weft_vec2){v->uv.x / texture_size.x, v->uv.y / texture_size.y};
        v->position = (weft_vec2){v->position.x / sheet->density, v->position.y / sheet->density};
    }
    return weft_vertices_bounds(vertices, frame->vertex_count);
}

/* The bottom right of the frame's rectangle in its page. */
static weft_vec2 far_corner(const weft_sheet_frame_data *frame)
{
    return (weft_vec2){
        frame->corner.x + (frame->rotation ? frame->trimmed.height : frame->trimmed.width),
        frame->corner.y + (frame->rotation ? frame->trimmed.width : frame->trimmed.height)};
}

bool weft_sheet_check_frames(const weft_scene *scene, const weft_sheet_contents *sheet)
{
    for (uint32_t i = 0; i < sheet->data.frames.count; i++) {
        const weft_sheet_frame_data *frame = &sheet->data.frames.items[i];
        weft_vec2 from = frame->corner, to = far_corner(frame);
        weft_vec2 size =
            weft_texture_size_of(weft_scene_renderer(scene), sheet->textures.items[frame->page]);
        if (!frame->index_count && (from.x < 0 || from.y < 0 || to.x > size.x || to.y > size.y))
            return weft_fail(
                WEFT_ERROR_FORMAT,
                "the frame \"%s\" lies outside its image of %g x %g; is that the right image?",
                weft_sheet_string(&sheet->data, frame->name), (double)size.x, (double)size.y);
    }
    return true;
}

void weft_sheet_set_frames(weft_scene *scene, uint32_t index)
{
    weft_sheet_contents *sheet = weft_sheet_at(scene, index);
    for (uint32_t number = 0; number < sheet->frames.count; number++) {
        const weft_sheet_frame_data *frame = &sheet->data.frames.items[number];
        const uint32_t texture = sheet->textures.items[frame->page];
        const weft_vec2 size = weft_texture_size_of(weft_scene_renderer(scene), texture);
        const weft_vec2 from = frame->corner, to = far_corner(frame);
        weft_frame_entry *entry = weft_frame_at(scene, sheet->frames.items[number]);
        *entry = (weft_frame_entry){
            .uv = {from.x / size.x, from.y / size.y, to.x / size.x, to.y / size.y},
            .size = {frame->size.x / sheet->density, frame->size.y / sheet->density},
            .pivot = frame->pivot,
            .middle = weft_rect_divide(frame->middle, sheet->density),
            .is_polygon = frame->index_count > 0,
            .density = sheet->density,
            .texture = texture,
            .sheet = index,
            .number = number};
        set_corners(entry->corners,
                    entry->is_polygon ? normalize_polygon(sheet, frame, size)
                                      : weft_rect_divide(frame->trimmed, sheet->density),
                    frame->rotation);
        if (frame->rotation)
            weft_texture_note_turn(weft_scene_renderer(scene), texture,
                                   frame->rotation == WEFT_PACKED_ANTICLOCKWISE);
    }
}

/* Grids */

/* Returns a new reference to the texture, or 0 after a report. */
static uint32_t grid_texture(weft_scene *scene, const weft_sheet_desc *desc)
{
    if (desc->image)
        return weft_texture_acquire(
            weft_scene_renderer(scene),
            &(weft_texture_desc){desc->image, .filter = desc->filter, .mipmaps = desc->mipmaps,
                                 .density = desc->density, .layers = desc->layers});
    if (!desc->texture.id) {
        weft_report(WEFT_ERROR_ARGUMENT, "a sheet needs a path, or an image or texture to cut up");
        return 0;
    }
    uint32_t texture = weft_texture_resolve(weft_scene_renderer(scene), desc->texture);
    if (texture)
        weft_texture_retain(weft_scene_renderer(scene), texture);
    if (texture && weft_texture_path_of(weft_scene_renderer(scene), texture))
        weft_file_watch(weft_scene_mounts(scene),
                        weft_texture_path_of(weft_scene_renderer(scene), texture));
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

bool weft_sheet_load_grid(weft_scene *scene, weft_sheet_contents *sheet,
                          const weft_sheet_desc *desc)
{
    const weft_renderer *renderer = weft_scene_renderer(scene);
    uint32_t texture = weft_array_make_room(&sheet->textures, 1) ? grid_texture(scene, desc) : 0;
    if (!texture)
        return false;
    sheet->textures.items[sheet->textures.count++] = texture;
    sheet->density = desc->density > 0 ? desc->density : weft_texture_density_of(renderer, texture);
    return add_cells(&sheet->data, desc, weft_texture_size_of(renderer, texture));
}
