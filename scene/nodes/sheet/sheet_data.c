/* Builds a sheet's data, with the checks and limits that all formats share. */
#include "sheet_data.h"

#include "engine/base/failure.h"
#include "engine/math/affine.h"

enum {
    MAX_FILES = 1024,
    MAX_ITEMS = 1 << 20 /* frames, or steps of animations */
};

bool weft_sheet_add_string(weft_sheet_data *data, const char *text, weft_string_offset *added)
{
    size_t size = strlen(text) + 1;
    if (!weft_array_make_room(&data->strings, size))
        return false;
    *added = data->strings.count;
    memcpy(data->strings.items + data->strings.count, text, size);
    data->strings.count += (uint32_t)size;
    return true;
}

bool weft_sheet_add_file(weft_sheet_data *data, const char *path)
{
    for (uint32_t i = 0; i < data->files.count; i++) {
        if (strcmp(weft_sheet_string(data, data->files.items[i]), path) == 0)
            return true;
    }
    if (data->files.count == MAX_FILES)
        return weft_fail(WEFT_ERROR_LIMIT, "a sheet can span at most %d files", MAX_FILES);
    weft_string_offset text;
    return weft_sheet_add_string(data, path, &text) && weft_array_push(&data->files, text);
}

bool weft_sheet_add_page(weft_sheet_data *data, const char *image, weft_texture_desc sampling)
{
    weft_sheet_page page = {.file = data->file, .sampling = sampling};
    return weft_sheet_add_string(data, image, &page.image) && weft_array_push(&data->pages, page);
}

weft_sheet_frame_data weft_sheet_default_frame(const weft_sheet_data *data, weft_rect rect)
{
    return (weft_sheet_frame_data){.page = data->pages.count - 1,
                                   .corner = {rect.x, rect.y},
                                   .trimmed = {0, 0, rect.width, rect.height},
                                   .size = {rect.width, rect.height},
                                   .pivot = {0.5f, 0.5f},
                                   .seconds = WEFT_NO_DURATION,
                                   .first_vertex = data->vertices.count,
                                   .first_index = data->indices.count};
}

bool weft_sheet_check_frame_count(size_t count)
{
    return count <= MAX_ITEMS ||
           weft_fail(WEFT_ERROR_LIMIT, "a sheet can have at most %d frames", MAX_ITEMS);
}

static bool check_frame(const weft_sheet_data *data, const weft_sheet_frame_data *frame)
{
    if (frame->trimmed.width < 0 || frame->trimmed.height < 0 || frame->size.x < 0 ||
        frame->size.y < 0)
        return weft_fail(WEFT_ERROR_FORMAT, "a frame's size cannot be negative");
    if (!isfinite(frame->trimmed.x + frame->trimmed.y + frame->pivot.x + frame->pivot.y))
        return weft_fail(WEFT_ERROR_FORMAT, "a frame's offset and pivot must be finite");
    if (frame->index_count % 3)
        return weft_fail(WEFT_ERROR_FORMAT, "%u indices do not make whole triangles",
                         frame->index_count);
    for (uint32_t i = 0; i < frame->index_count; i++) {
        uint32_t index = data->indices.items[frame->first_index + i];
        if (index >= frame->vertex_count)
            return weft_fail(WEFT_ERROR_FORMAT, "triangle index %u is out of range for %u vertices",
                             index, frame->vertex_count);
    }
    return weft_sheet_check_frame_count((size_t)data->frames.count + 1);
}

uint32_t weft_sheet_lookup(const weft_sheet_data *data, const weft_sheet_names *names,
                           const char *name)
{
    weft_hash_map_search search = weft_hash_map_find(&names->by_name, weft_hash_text(name));
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        if (strcmp(weft_sheet_string(data, names->all.items[found - 1].text), name) == 0)
            return names->all.items[found - 1].number;
    }
    return WEFT_NOT_FOUND;
}

void weft_sheet_suggest(const weft_sheet_data *data, const weft_sheet_names *names,
                        weft_suggestion *suggestion)
{
    for (uint32_t i = 0; i < names->all.count; i++)
        weft_suggestion_consider(suggestion, weft_sheet_string(data, names->all.items[i].text));
}

static bool add_name(const weft_sheet_data *data, weft_sheet_names *names, weft_string_offset text,
                     uint32_t number)
{
    const char *name = weft_sheet_string(data, text);
    return weft_sheet_lookup(data, names, name) != WEFT_NOT_FOUND ||
           (weft_array_push(&names->all, (weft_sheet_name){text, number}) &&
            weft_hash_map_insert(&names->by_name, weft_hash_text(name), names->all.count));
}

static void free_names(weft_sheet_names *names)
{
    weft_array_free(&names->all);
    weft_hash_map_free(&names->by_name);
}

bool weft_sheet_add_name(weft_sheet_data *data, weft_sheet_names *names, const char *name,
                         uint32_t number)
{
    weft_string_offset text;
    return weft_sheet_add_string(data, name, &text) && add_name(data, names, text, number);
}

bool weft_sheet_add_properties(weft_sheet_data *data, json_t *set, uint32_t *index)
{
    if (!data->properties && !(data->properties = weft_json_check_value(json_pack("[{}]"))))
        return false;
    *index = set ? (uint32_t)json_array_size(data->properties) : 0;
    return !set || weft_json_check_result(json_array_append(data->properties, set));
}

bool weft_sheet_add_frame(weft_sheet_data *data, const char *name, weft_sheet_frame_data frame)
{
    frame.vertex_count = data->vertices.count - frame.first_vertex;
    frame.index_count = data->indices.count - frame.first_index;
    return check_frame(data, &frame) && weft_sheet_add_string(data, name, &frame.name) &&
           weft_array_push(&data->frames, frame) &&
           add_name(data, &data->frame_names, frame.name, data->frames.count - 1);
}

bool weft_sheet_add_animation(weft_sheet_data *data, const char *name, int loops, bool restores)
{
    weft_sheet_animation animation = {0, data->steps.count, 0, loops, restores};
    return weft_sheet_add_string(data, name, &animation.name) &&
           weft_array_push(&data->animations, animation) &&
           add_name(data, &data->animation_names, animation.name, data->animations.count - 1);
}

bool weft_sheet_add_step(weft_sheet_data *data, uint32_t frame, const char *name, float seconds)
{
    if (data->steps.count == MAX_ITEMS)
        return weft_fail(WEFT_ERROR_LIMIT, "a sheet's animations can have at most %d steps",
                         MAX_ITEMS);
    weft_sheet_step step = {frame, 0, seconds};
    if ((name && !weft_sheet_add_string(data, name, &step.name)) ||
        !weft_array_push(&data->steps, step))
        return false;
    weft_array_last(&data->animations)->step_count++;
    return true;
}

void weft_sheet_data_free(weft_sheet_data *data)
{
    weft_array_free(&data->strings);
    weft_array_free(&data->files);
    for (uint32_t i = 0; i < data->pages.count; i++)
        weft_image_destroy(data->pages.items[i].pixels);
    weft_array_free(&data->pages);
    weft_array_free(&data->frames);
    weft_array_free(&data->vertices);
    weft_array_free(&data->indices);
    free_names(&data->frame_names);
    free_names(&data->animation_names);
    weft_array_free(&data->animations);
    weft_array_free(&data->steps);
    weft_array_free(&data->slices);
    weft_array_free(&data->slice_keys);
    free_names(&data->slice_names);
    free_names(&data->property_names);
    json_decref(data->properties);
}
