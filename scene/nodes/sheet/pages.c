/* Finds a sheet's images, and turns its data into frames on their textures. */
#include "sheets.h"

#include "engine/base/failure.h"
#include "engine/io/path.h"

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
                                            weft_sheet_text(data, data->files.items[page->file]),
                                            weft_sheet_text(data, page->image), only_page);
    weft_texture_desc wanted = page->sampling;
    wanted.path = path;
    wanted.filter = desc->filter ? desc->filter : wanted.filter;
    wanted.mipmaps |= desc->mipmaps;
    uint32_t texture = path ? weft_texture_acquire(weft_scene_renderer(scene), &wanted) : 0;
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

/* Orders the corners of `upright` as those of the stored rectangle: top left, bottom left, top
 * right, bottom right. */
static void set_corners(float corners[8], weft_rect upright, weft_turn turn)
{
    static const uint8_t sources[3][4] = {[WEFT_TURN_NONE] = {0, 1, 2, 3},
                                          [WEFT_TURN_CLOCKWISE] = {1, 3, 0, 2},
                                          [WEFT_TURN_ANTICLOCKWISE] = {2, 0, 3, 1}};
    weft_quad quad = weft_quad_of_rect(upright, WEFT_WHITE);
    for (size_t i = 0; i < 4; i++) {
        corners[2 * i] = quad.corners[sources[turn][i]].x;
        corners[2 * i + 1] = quad.corners[sources[turn][i]].y;
    }
}

/* Scales the polygon's UVs to the texture, and returns its bounds. */
static weft_rect fit_polygon(weft_sheet_data *data, const weft_sheet_frame_data *frame,
                             weft_vec2 extent)
{
    weft_vertex *vertices = data->vertices.items + frame->first_vertex;
    for (uint32_t i = 0; i < frame->vertex_count; i++)
        vertices[i].uv = (weft_vec2){vertices[i].uv.x / extent.x, vertices[i].uv.y / extent.y};
    return weft_vertices_bounds(vertices, frame->vertex_count);
}

static bool shape_frame(weft_frame_entry *entry, weft_sheet_data *data, weft_vec2 extent)
{
    const weft_sheet_frame_data *frame = &data->frames.items[entry->number];
    weft_vec2 from = frame->corner;
    weft_vec2 to = {from.x + (frame->turn ? frame->trimmed.height : frame->trimmed.width),
                    from.y + (frame->turn ? frame->trimmed.width : frame->trimmed.height)};
    entry->is_polygon = frame->index_count > 0;
    if (!entry->is_polygon && (from.x < 0 || from.y < 0 || to.x > extent.x || to.y > extent.y))
        return weft_fail(
            WEFT_ERROR_FORMAT,
            "the frame \"%s\" lies outside its image of %g x %g; is that the right image?",
            weft_sheet_text(data, frame->name), (double)extent.x, (double)extent.y);
    set_corners(entry->corners,
                entry->is_polygon ? fit_polygon(data, frame, extent) : frame->trimmed, frame->turn);
    const float uv[] = {from.x / extent.x, from.y / extent.y, to.x / extent.x, to.y / extent.y};
    memcpy(entry->uv, uv, sizeof uv);
    entry->size = frame->size;
    entry->pivot = frame->pivot;
    entry->middle = frame->middle;
    return true;
}

bool weft_sheet_make_frames(weft_scene *scene, uint32_t sheet)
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
        if (!shape_frame(frame, &entry->data,
                         weft_texture_size_of(weft_scene_renderer(scene), frame->texture)))
            return false;
    }
    return true;
}
