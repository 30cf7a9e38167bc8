/* Loads, caches and reloads sheets. */
#include "sheets.h"

#include "engine/base/failure.h"
#include "engine/base/sort.h"
#include "engine/io/path.h"
#include "engine/io/string_builder.h"
#include "readers.h"
#include "scene/nodes/properties/properties.h"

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

static weft_sheet_entry *entry_at(const weft_scene *scene, uint32_t sheet)
{
    return weft_pool_at(&cache_of(scene)->sheets, sheet);
}

weft_sheet_contents *weft_sheet_at(const weft_scene *scene, uint32_t sheet)
{
    return &entry_at(scene, sheet)->contents;
}

static bool need_cache(weft_scene *scene)
{
    weft_sheet_cache *cache = weft_feature_need(scene, &sheets_feature);
    if (cache && !cache->sheets.engine)
        cache->sheets = weft_scene_pool(scene, "sheet", sizeof(weft_sheet_entry));
    return cache != NULL;
}

static void release_textures(weft_scene *scene, weft_sheet_contents *sheet)
{
    for (uint32_t i = 0; i < sheet->textures.count; i++)
        weft_texture_release(weft_scene_renderer(scene), sheet->textures.items[i]);
    weft_array_free(&sheet->textures);
}

/* Leaves its frames in the scene's pool. */
static void free_contents(weft_scene *scene, weft_sheet_contents *sheet)
{
    release_textures(scene, sheet);
    weft_properties_withdraw(scene, sheet->properties);
    weft_array_free(&sheet->frames);
    weft_array_free(&sheet->sorted_frames);
    weft_sheet_data_free(&sheet->data);
}

static void remove_sheet(weft_scene *scene, uint32_t index)
{
    weft_sheet_entry *sheet = entry_at(scene, index);
    for (uint32_t i = 0; i < sheet->contents.frames.count; i++)
        weft_pool_remove(weft_scene_frames(scene), sheet->contents.frames.items[i]);
    free_contents(scene, &sheet->contents);
    for (uint32_t i = 0; i < sheet->earlier.count; i++)
        free_contents(scene, &sheet->earlier.items[i]);
    weft_array_free(&sheet->earlier);
    weft_watch_destroy(sheet->watch);
    weft_free(sheet->path);
    weft_free(sheet->image);
    weft_free(sheet->layers);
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

static bool read_contents(weft_scene *scene, weft_sheet_contents *sheet,
                          const weft_sheet_desc *desc)
{
    if (!desc->path)
        return weft_sheet_load_grid(scene, sheet, desc);
    if (!weft_sheet_read(&sheet->data, weft_scene_mounts(scene), desc->path, desc->layers))
        return false;
    weft_error_context error_context;
    weft_context_push_file(&error_context, desc->path);
    bool ok = weft_sheet_load_pages(scene, sheet, desc) &&
              weft_sheet_read_nine_patches(scene, sheet) && weft_sheet_check_frames(scene, sheet);
    weft_context_pop(&error_context);
    return ok;
}

/* Gives the old frame's pool index to the new frame of its name, or else to a blank one. */
static bool inherit_frame(weft_sheet_contents *fresh, const weft_sheet_contents *old,
                          uint32_t number)
{
    weft_sheet_data *data = &fresh->data;
    const weft_sheet_frame_data *frame = &old->data.frames.items[number];
    const char *name = weft_sheet_string(&old->data, frame->name);
    bool is_in_place = number < fresh->frame_count &&
                       strcmp(weft_sheet_string(data, data->frames.items[number].name), name) == 0;
    uint32_t heir = is_in_place ? number : weft_sheet_lookup(data, &data->frame_names, name);
    if (heir != WEFT_NOT_FOUND && !fresh->frames.items[heir]) {
        fresh->frames.items[heir] = old->frames.items[number];
        return true;
    }
    weft_sheet_frame_data blank = {
        .size = frame->size, .pivot = frame->pivot, .seconds = frame->seconds};
    return (data->pages.count ||
            weft_fail(WEFT_ERROR_FORMAT, "%s: the sheet has lost all its frames",
                      weft_sheet_display_name(fresh))) &&
           weft_sheet_add_string(data, name, &blank.name) &&
           weft_array_push(&data->frames, blank) &&
           weft_array_push(&fresh->frames, old->frames.items[number]);
}

static uint32_t add_frame(weft_scene *scene)
{
    weft_pool *frames = weft_scene_frames(scene);
    if (frames->slots.count <= WEFT_MAX_FRAME || frames->first_free)
        return weft_pool_add(frames);
    weft_report(WEFT_ERROR_LIMIT, "an engine holds at most %d frames", WEFT_MAX_FRAME);
    return 0;
}

/* A frame that has just been added to the pool has no sheet yet. */
static bool assign_frames(weft_scene *scene, weft_sheet_contents *fresh,
                          const weft_sheet_contents *old)
{
    fresh->frame_count = fresh->data.frames.count;
    bool ok = weft_array_reserve(&fresh->frames, fresh->frame_count);
    while (ok && fresh->frames.count < fresh->frame_count)
        fresh->frames.items[fresh->frames.count++] = 0;
    for (uint32_t i = 0; ok && i < old->frames.count; i++)
        ok = inherit_frame(fresh, old, i);
    for (uint32_t i = 0; ok && i < fresh->frame_count; i++)
        ok = fresh->frames.items[i] || (fresh->frames.items[i] = add_frame(scene));
    for (uint32_t i = 0; !ok && i < fresh->frames.count; i++) {
        if (fresh->frames.items[i] && !weft_frame_at(scene, fresh->frames.items[i])->sheet)
            weft_pool_remove(weft_scene_frames(scene), fresh->frames.items[i]);
    }
    return ok;
}

/* Pages that are made from a file's own pixels keep their textures, as image files do. */
static void inherit_textures(weft_renderer *renderer, weft_indices *fresh, weft_indices *old)
{
    for (uint32_t i = 0; i < fresh->count && i < old->count; i++) {
        uint32_t made = fresh->items[i], kept = old->items[i];
        if (weft_texture_path_of(renderer, made) || weft_texture_path_of(renderer, kept))
            continue;
        weft_texture_swap_contents(renderer, made, kept);
        fresh->items[i] = kept;
        old->items[i] = made;
    }
}

/* Loads the sheet's contents, for the first time or in place of those that it has. */
static bool load_contents(void *scene, uint32_t index)
{
    weft_sheet_entry *sheet = entry_at(scene, index);
    weft_sheet_contents fresh = {0}, *old = &sheet->contents;
    bool is_reload = old->density > 0;
    if (!read_contents(scene, &fresh, &sheet->desc) ||
        !weft_array_make_room(&sheet->earlier, is_reload) || !assign_frames(scene, &fresh, old)) {
        free_contents(scene, &fresh);
        return false;
    }
    inherit_textures(weft_scene_renderer(scene), &fresh.textures, &old->textures);
    release_textures(scene, old);
    if (is_reload)
        sheet->earlier.items[sheet->earlier.count++] = *old;
    sheet->contents = fresh;
    weft_sheet_set_frames(scene, index);
    return true;
}

static bool keep_desc(weft_sheet_entry *sheet, const weft_sheet_desc *desc)
{
    bool ok = (!desc->path || (sheet->path = weft_copy_text(desc->path))) &&
              (!desc->image || (sheet->image = weft_copy_text(desc->image))) &&
              (!desc->layers || (sheet->layers = weft_copy_texts(desc->layers)));
    sheet->desc = *desc;
    sheet->desc.path = sheet->path;
    sheet->desc.image = sheet->image;
    sheet->desc.layers = sheet->layers;
    return ok;
}

/* A grid's key has no text, and grids are not cached. */
static uint32_t load(weft_scene *scene, const weft_sheet_desc *desc, weft_pool_key key)
{
    weft_sheet_cache *cache = cache_of(scene);
    uint32_t index = weft_pool_add(&cache->sheets);
    if (!index)
        return 0;
    weft_sheet_entry *sheet = entry_at(scene, index);
    sheet->watch = weft_watch_begin(weft_scene_mounts(scene)->watches, load_contents, scene, index);
    bool ok = sheet->watch && keep_desc(sheet, desc) && load_contents(scene, index);
    if (weft_watch_end(sheet->watch) && ok &&
        (!key.text || weft_pool_set_key(&cache->sheets, index, key)) &&
        weft_array_push(&cache->loaded, index))
        return index;
    remove_sheet(scene, index);
    return 0;
}

/* The cache key is the path, the replacement image, the layers and the options. */
static uint32_t find_or_load(weft_scene *scene, weft_sheet_desc desc)
{
    if (!desc.path)
        return load(scene, &desc, (weft_pool_key){0});
    char *path = weft_path_normalize(desc.path);
    if (!path)
        return 0;
    desc.path = path;
    weft_string_builder names = {0};
    weft_string_printf(&names, "%s\n%s%s", path, desc.image ? desc.image : "",
                       desc.layers ? "\n" : "");
    if (desc.layers)
        weft_string_append_lines(&names, desc.layers);
    weft_pool_key key = {names.bytes.items, (uint64_t)weft_float_key(desc.density) << 32 |
                                                (desc.filter * 2u + desc.mipmaps)};
    uint32_t index = names.failed ? 0 : weft_pool_find(&cache_of(scene)->sheets, key);
    if (!index && !names.failed)
        index = load(scene, &desc, key);
    weft_string_free(&names);
    weft_free(path);
    return index;
}

weft_sheet weft_sheet_create(weft_engine engine, const weft_sheet_desc *desc)
{
    weft_sheet_desc whole = desc ? *desc : (weft_sheet_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    if (!scene || !need_cache(scene) || !weft_check_filter(whole.filter) ||
        !weft_check_density(whole.density))
        return (weft_sheet){0};
    return (weft_sheet){weft_pool_id(&cache_of(scene)->sheets, find_or_load(scene, whole))};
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
    const weft_sheet_contents *entry = weft_sheet_at(scene, sheet);
    if (entry->textures.count)
        return entry->textures.items[0];
    weft_report(WEFT_ERROR_NOT_FOUND, "%s has no image", weft_sheet_display_name(entry));
    return 0;
}
