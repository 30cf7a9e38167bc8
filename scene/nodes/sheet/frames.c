/* Looks up the frames of loaded sheets, and what is known of each. */
#include "sheets.h"

#include "engine/io/path.h"
#include "scene/nodes/properties/properties.h"

const char *weft_sheet_display_name(const weft_sheet_contents *sheet)
{
    const weft_sheet_data *data = &sheet->data;
    return data->files.count ? weft_path_name(weft_sheet_string(data, data->files.items[0]))
                             : "the grid";
}

static uint32_t frame_in(const weft_scene *scene, uint32_t sheet, const char *name)
{
    const weft_sheet_contents *entry = weft_sheet_at(scene, sheet);
    uint32_t number = weft_sheet_lookup(&entry->data, &entry->data.frame_names, name);
    return number == WEFT_NOT_FOUND ? 0 : entry->frames.items[number];
}

uint32_t weft_frame_named(const weft_scene *scene, uint32_t sheet, const char *name)
{
    const weft_indices *loaded = &weft_sheets_of(scene)->loaded;
    uint32_t frame = sheet ? frame_in(scene, sheet, name) : 0;
    for (uint32_t i = loaded->count; !sheet && !frame && i-- > 0;)
        frame = frame_in(scene, loaded->items[i], name);
    return frame;
}

static weft_frame find_frame(const weft_scene *scene, uint32_t sheet, const char *name)
{
    name = name ? name : "";
    uint32_t frame = weft_frame_named(scene, sheet, name);
    if (frame)
        return (weft_frame){weft_pool_id(weft_scene_frames(scene), frame)};

    weft_suggestion suggestion = weft_suggest_for(name);
    const weft_indices *loaded = &weft_sheets_of(scene)->loaded;
    for (uint32_t i = 0; i < loaded->count; i++) {
        const weft_sheet_data *data = &weft_sheet_at(scene, loaded->items[i])->data;
        if (!sheet || sheet == loaded->items[i])
            weft_sheet_suggest(data, &data->frame_names, &suggestion);
    }
    weft_report(WEFT_ERROR_NOT_FOUND, "no frame \"%s\" in %s%s", name,
                sheet ? weft_sheet_display_name(weft_sheet_at(scene, sheet)) : "any loaded sheet",
                weft_suggestion_text(&suggestion));
    return (weft_frame){0};
}

weft_frame weft_sheet_frame(weft_sheet sheet, const char *name)
{
    weft_scene *scene;
    uint32_t index = weft_sheet_resolve(sheet, &scene);
    return index ? find_frame(scene, index, name) : (weft_frame){0};
}

weft_frame weft_frame_find(weft_engine engine, const char *name)
{
    const weft_scene *scene = weft_scene_of(engine);
    return scene ? find_frame(scene, 0, name) : (weft_frame){0};
}

size_t weft_sheet_frame_count(weft_sheet sheet)
{
    weft_scene *scene;
    uint32_t index = weft_sheet_resolve(sheet, &scene);
    return index ? weft_sheet_at(scene, index)->frame_count : 0;
}

weft_frame weft_sheet_frame_at(weft_sheet sheet, size_t index)
{
    weft_scene *scene;
    if (!weft_sheet_resolve(sheet, &scene))
        return (weft_frame){0};
    const weft_sheet_contents *entry = weft_sheet_at(scene, weft_id_index(sheet.id));
    if (index < entry->frame_count)
        return (weft_frame){weft_pool_id(weft_scene_frames(scene), entry->frames.items[index])};
    weft_report(WEFT_ERROR_ARGUMENT, "frame %zu is out of range: %s has %u", index,
                weft_sheet_display_name(entry), entry->frame_count);
    return (weft_frame){0};
}

/* Returns NULL after a report. */
static const weft_frame_entry *resolve_frame(weft_frame frame, weft_scene **scene)
{
    *scene = weft_id_slot(frame.id)->scene;
    if (!*scene) {
        weft_report_handle(frame.id, "frame");
        return NULL;
    }
    uint32_t index = weft_pool_resolve(weft_scene_frames(*scene), frame.id);
    return index ? weft_frame_at(*scene, index) : NULL;
}

const char *weft_frame_name(weft_frame frame)
{
    weft_scene *scene;
    const weft_frame_entry *entry = resolve_frame(frame, &scene);
    if (!entry)
        return NULL;
    const weft_sheet_data *data = &weft_sheet_at(scene, entry->sheet)->data;
    return weft_sheet_string(data, data->frames.items[entry->number].name);
}

weft_vec2 weft_frame_size(weft_frame frame)
{
    weft_scene *scene;
    const weft_frame_entry *entry = resolve_frame(frame, &scene);
    return entry ? entry->size : (weft_vec2){0};
}

weft_texture weft_frame_texture(weft_frame frame)
{
    weft_scene *scene;
    const weft_frame_entry *entry = resolve_frame(frame, &scene);
    return (weft_texture){entry ? weft_texture_handle(weft_scene_renderer(scene), entry->texture).id
                                : 0};
}

weft_triangles_desc weft_frame_polygon(const weft_scene *scene, uint32_t frame)
{
    const weft_frame_entry *entry = weft_frame_at(scene, frame);
    const weft_sheet_data *data = &weft_sheet_at(scene, entry->sheet)->data;
    const weft_sheet_frame_data *polygon = &data->frames.items[entry->number];
    return (weft_triangles_desc){.vertices = data->vertices.items + polygon->first_vertex,
                                 .vertex_count = polygon->vertex_count,
                                 .indices = data->indices.items + polygon->first_index,
                                 .index_count = polygon->index_count};
}

weft_rect weft_frame_slice(weft_frame frame, const char *name)
{
    weft_scene *scene;
    const weft_frame_entry *entry = resolve_frame(frame, &scene);
    if (!entry)
        return (weft_rect){0};
    const weft_sheet_contents *sheet = weft_sheet_at(scene, entry->sheet);
    const weft_sheet_data *data = &sheet->data;
    weft_suggestion suggestion = weft_suggest_for(name ? name : "");
    uint32_t number = weft_sheet_lookup(data, &data->slice_names, suggestion.wanted);
    if (number == WEFT_NOT_FOUND) {
        weft_sheet_suggest(data, &data->slice_names, &suggestion);
        weft_report(WEFT_ERROR_NOT_FOUND, "no slice \"%s\" in %s%s", suggestion.wanted,
                    weft_sheet_display_name(sheet), weft_suggestion_text(&suggestion));
        return (weft_rect){0};
    }
    const weft_sheet_slice *slice = &data->slices.items[number];
    weft_rect bounds = {0};
    for (uint32_t i = 0; i < slice->key_count && entry->number < slice->end_frame; i++) {
        const weft_slice_key *key = &data->slice_keys.items[slice->first_key + i];
        bounds = key->frame <= entry->number ? key->bounds : bounds;
    }
    return bounds.width > 0 && bounds.height > 0 ? weft_rect_divide(bounds, sheet->density)
                                                 : (weft_rect){0};
}

static weft_properties properties_at(weft_scene *scene, weft_sheet_contents *sheet, uint32_t index)
{
    uint32_t empty;
    if (!sheet->properties && weft_sheet_add_properties(&sheet->data, NULL, &empty))
        sheet->properties = weft_properties_share(scene, sheet->data.properties);
    return (weft_properties){sheet->properties, index};
}

weft_properties weft_sheet_properties(weft_sheet sheet, const char *name)
{
    weft_scene *scene;
    if (!weft_sheet_resolve(sheet, &scene))
        return (weft_properties){0};
    weft_sheet_contents *contents = weft_sheet_at(scene, weft_id_index(sheet.id));
    uint32_t index =
        weft_sheet_lookup(&contents->data, &contents->data.property_names, name ? name : "");
    return properties_at(scene, contents, index == WEFT_NOT_FOUND ? 0 : index);
}

weft_properties weft_frame_properties(weft_frame frame)
{
    weft_scene *scene;
    const weft_frame_entry *entry = resolve_frame(frame, &scene);
    if (!entry)
        return (weft_properties){0};
    weft_sheet_contents *sheet = weft_sheet_at(scene, entry->sheet);
    return properties_at(scene, sheet, sheet->data.frames.items[entry->number].properties);
}
