/* The cache of sheets. */
#include "sheets.h"

#include "readers.h"

#include "engine/io/path.h"
#include "engine/io/string_builder.h"

static const weft_feature sheets_feature;

/* In a scene that has loaded a sheet. */
static weft_sheet_cache *cache_of(const weft_scene *scene)
{
    return weft_feature_state(scene, &sheets_feature);
}

const weft_sheet_cache *weft_sheets_of(const weft_scene *scene)
{
    static const weft_sheet_cache empty = {.sheets.kind = "sheet"};
    return cache_of(scene) ? cache_of(scene) : &empty;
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
    weft_array_free(&sheet->alphabet);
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

static bool fill_from_file(weft_scene *scene, uint32_t index, const weft_sheet_desc *desc)
{
    if (!weft_sheet_read(&weft_sheet_at(scene, index)->data, weft_scene_mounts(scene), desc->path))
        return false;
    weft_error_context place;
    weft_context_push_file(&place, desc->path);
    bool ok = weft_sheet_load_pages(scene, index, desc) && weft_sheet_take_marks(scene, index) &&
              weft_sheet_make_frames(scene, index);
    weft_context_pop(&place);
    return ok;
}

/* A grid has a key with no text, and is not cached. */
static uint32_t load(weft_scene *scene, const weft_sheet_desc *desc, weft_pool_key key)
{
    weft_sheet_cache *cache = cache_of(scene);
    uint32_t index = weft_pool_add(&cache->sheets);
    if (!index)
        return 0;
    bool filled = key.text ? fill_from_file(scene, index, desc) &&
                                 weft_pool_set_key(&cache->sheets, index, key)
                           : weft_sheet_cut_grid(scene, index, desc);
    if (filled && weft_array_push(&cache->loaded, index))
        return index;
    remove_sheet(scene, index);
    return 0;
}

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
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache->loaded.count; i++) {
        if (cache->loaded.items[i] != index)
            cache->loaded.items[kept++] = cache->loaded.items[i];
    }
    cache->loaded.count = kept;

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
    weft_report(WEFT_ERROR_NOT_FOUND, "%s has no image", weft_sheet_label(entry));
    return 0;
}
