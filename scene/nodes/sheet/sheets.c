/* The cache of loaded sheets, and the look-up of their frames. */
#include "sheets.h"

#include "engine/base/failure.h"
#include "engine/io/path.h"
#include "engine/io/string_builder.h"
#include "readers.h"

static const weft_feature sheets_feature;

/* NULL until the scene loads a sheet. */
static weft_sheet_cache *cache_of(const weft_scene *scene)
{
    return weft_feature_state(scene, &sheets_feature);
}

const weft_sheet_cache *weft_sheets_of(const weft_scene *scene)
{
    static const weft_sheet_cache empty = {.sheets.kind = "sheet"};
    return cache_of(scene) ? cache_of(scene) : &empty;
}

weft_sheet_entry *weft_sheet_at(const weft_scene *scene, uint32_t sheet)
{
    return weft_pool_at(&cache_of(scene)->sheets, sheet);
}

static bool need_cache(weft_scene *scene)
{
    weft_sheet_cache *cache = weft_feature_need(scene, &sheets_feature);
    if (cache && !cache->sheets.engine)
        cache->sheets = weft_scene_pool(scene, "sheet", sizeof(weft_sheet_entry));
    return cache != NULL;
}

static void remove_sheet(weft_scene *scene, uint32_t index)
{
    weft_sheet_entry *sheet = weft_sheet_at(scene, index);
    for (uint32_t i = 0; i < sheet->frames.count; i++)
        weft_pool_remove(weft_scene_frames(scene), sheet->frames.items[i]);
    for (uint32_t i = 0; i < sheet->textures.count; i++)
        weft_texture_release(weft_scene_renderer(scene), sheet->textures.items[i]);
    weft_array_free(&sheet->frames);
    weft_array_free(&sheet->textures);
    weft_array_free(&sheet->sorted_frames);
    weft_sheet_data_free(&sheet->data);
    weft_pool_remove(&cache_of(scene)->sheets, index);
}

static void release(weft_scene *scene, void *state)
{
    weft_sheet_cache *cache = state;
    for (uint32_t i = 0; (i = weft_pool_next(&cache->sheets, i));)
        remove_sheet(scene, i);
    weft_pool_free(&cache->sheets);
    weft_array_free(&cache->loaded);
}

static const weft_feature sheets_feature = {WEFT_FEATURE_SHEETS, sizeof(weft_sheet_cache),
                                            .release = release};

static void release_sheet(weft_scene *scene, uint32_t sheet)
{
    if (weft_pool_release(&cache_of(scene)->sheets, sheet))
        remove_sheet(scene, sheet);
}

void weft_frame_retain(weft_scene *scene, uint32_t frame)
{
    if (frame)
        weft_pool_retain(&cache_of(scene)->sheets, weft_frame_at(scene, frame)->sheet);
}

void weft_frame_release(weft_scene *scene, uint32_t frame)
{
    if (frame)
        release_sheet(scene, weft_frame_at(scene, frame)->sheet);
}

static bool load_file(weft_scene *scene, uint32_t index, const weft_sheet_desc *desc)
{
    if (!weft_sheet_read(&weft_sheet_at(scene, index)->data, weft_scene_mounts(scene), desc->path))
        return false;
    weft_error_context error_context;
    weft_context_push_file(&error_context, desc->path);
    bool ok = weft_sheet_load_pages(scene, index, desc) &&
              weft_sheet_read_nine_patches(scene, index) && weft_sheet_create_frames(scene, index);
    weft_context_pop(&error_context);
    return ok;
}

/* A grid's key has no text, and grids are not cached. */
static uint32_t load(weft_scene *scene, const weft_sheet_desc *desc, weft_pool_key key)
{
    weft_sheet_cache *cache = cache_of(scene);
    uint32_t index = weft_pool_add(&cache->sheets);
    if (!index)
        return 0;
    bool ok = key.text
                  ? load_file(scene, index, desc) && weft_pool_set_key(&cache->sheets, index, key)
                  : weft_sheet_load_grid(scene, index, desc);
    if (ok && weft_array_push(&cache->loaded, index))
        return index;
    remove_sheet(scene, index);
    return 0;
}

/* The cache key is the path, the replacement image and the sampling options. */
static uint32_t find_or_load(weft_scene *scene, const weft_sheet_desc *desc)
{
    if (!desc->path)
        return load(scene, desc, (weft_pool_key){0});
    char *path = weft_path_normalize(desc->path);
    if (!path)
        return 0;
    weft_string_builder paths = {0};
    weft_string_printf(&paths, "%s\n%s", path, desc->image ? desc->image : "");
    weft_pool_key key = {paths.bytes.items, desc->filter * 2u + desc->mipmaps};
    uint32_t index = paths.failed ? 0 : weft_pool_find(&cache_of(scene)->sheets, key);
    if (!index && !paths.failed)
        index = load(scene, desc, key);
    weft_string_free(&paths);
    weft_free(path);
    return index;
}

weft_sheet weft_sheet_create(weft_engine engine, const weft_sheet_desc *desc)
{
    weft_sheet_desc whole = desc ? *desc : (weft_sheet_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    if (!scene || !need_cache(scene) || !weft_check_filter(whole.filter))
        return (weft_sheet){0};
    return (weft_sheet){weft_pool_id(&cache_of(scene)->sheets, find_or_load(scene, &whole))};
}

uint32_t weft_sheet_resolve(weft_sheet sheet, weft_scene **scene)
{
    *scene = weft_id_slot(sheet.id)->scene;
    if (*scene)
        return weft_pool_resolve(&weft_sheets_of(*scene)->sheets, sheet.id);
    weft_report_handle(sheet.id, "sheet");
    return 0;
}

bool weft_sheet_destroy(weft_sheet sheet)
{
    weft_scene *scene;
    uint32_t index = weft_sheet_resolve(sheet, &scene);
    if (!index)
        return false;
    weft_sheet_cache *cache = cache_of(scene);
    uint32_t count = 0;
    for (uint32_t i = 0; i < cache->loaded.count; i++) {
        if (cache->loaded.items[i] != index)
            cache->loaded.items[count++] = cache->loaded.items[i];
    }
    cache->loaded.count = count;

    const weft_indices *frames = &weft_sheet_at(scene, index)->frames;
    for (uint32_t i = 0; i < frames->count; i++)
        weft_pool_revoke(weft_scene_frames(scene), frames->items[i]);
    weft_pool_revoke(&cache->sheets, index);
    release_sheet(scene, index);
    weft_materials_sweep(weft_scene_renderer(scene));
    return true;
}

uint32_t weft_sheet_first_texture(const weft_scene *scene, uint32_t sheet)
{
    const weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
    if (entry->textures.count)
        return entry->textures.items[0];
    weft_report(WEFT_ERROR_NOT_FOUND, "%s has no image", weft_sheet_display_name(entry));
    return 0;
}

/* Frames */

const char *weft_sheet_display_name(const weft_sheet_entry *sheet)
{
    const weft_sheet_data *data = &sheet->data;
    return data->files.count ? weft_path_name(weft_sheet_string(data, data->files.items[0]))
                             : "the grid";
}

static uint32_t frame_in(const weft_scene *scene, uint32_t sheet, const char *name)
{
    const weft_sheet_entry *entry = weft_sheet_at(scene, sheet);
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
    return index ? weft_sheet_at(scene, index)->frames.count : 0;
}

weft_frame weft_sheet_frame_at(weft_sheet sheet, size_t index)
{
    weft_scene *scene;
    if (!weft_sheet_resolve(sheet, &scene))
        return (weft_frame){0};
    const weft_sheet_entry *entry = weft_sheet_at(scene, weft_id_index(sheet.id));
    if (index < entry->frames.count)
        return (weft_frame){weft_pool_id(weft_scene_frames(scene), entry->frames.items[index])};
    weft_report(WEFT_ERROR_ARGUMENT, "frame %zu is out of range: %s has %u", index,
                weft_sheet_display_name(entry), entry->frames.count);
    return (weft_frame){0};
}

/* Returns NULL after a report. */
static const weft_frame_entry *resolve_frame(weft_frame frame, const weft_scene **scene)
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
    const weft_scene *scene;
    const weft_frame_entry *entry = resolve_frame(frame, &scene);
    if (!entry)
        return NULL;
    const weft_sheet_data *data = &weft_sheet_at(scene, entry->sheet)->data;
    return weft_sheet_string(data, data->frames.items[entry->number].name);
}

weft_vec2 weft_frame_size(weft_frame frame)
{
    const weft_scene *scene;
    const weft_frame_entry *entry = resolve_frame(frame, &scene);
    return entry ? entry->size : (weft_vec2){0};
}

weft_texture weft_frame_texture(weft_frame frame)
{
    const weft_scene *scene;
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
