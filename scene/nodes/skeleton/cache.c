/* The skeleton cache: loads each export once, and binds it to the textures of its atlas. */
#include "skeleton_node.h"

#include "engine/io/find_file.h"
#include "engine/io/path.h"
#include "scene/nodes/skeleton/read/reader.h"

weft_skeleton_cache *weft_skeleton_cache_of(weft_scene *scene)
{
    weft_skeleton_cache *cache = weft_feature_need(scene, &weft_skeleton_feature);
    if (cache && !cache->assets.kind)
        cache->assets = weft_scene_pool(scene, "skeleton data", sizeof(weft_skeleton_asset *));
    return cache;
}

static void free_asset(weft_scene *scene, weft_skeleton_asset *asset)
{
    for (weft_skeleton_asset *earlier; asset; asset = earlier) {
        earlier = asset->earlier;
        for (uint32_t i = 0; i < asset->textures.count; i++)
            weft_texture_release(weft_scene_renderer(scene), asset->textures.items[i]);
        weft_array_free(&asset->textures);
        weft_def_free(&asset->def);
        weft_watch_destroy(asset->watch);
        weft_free(asset);
    }
}

static void remove_asset(weft_scene *scene, weft_skeleton_cache *cache, uint32_t index)
{
    free_asset(scene, weft_skeleton_asset_at(cache, index));
    weft_pool_remove(&cache->assets, index);
}

void weft_skeleton_asset_release(weft_scene *scene, weft_skeleton_cache *cache, uint32_t asset)
{
    if (weft_pool_release(&cache->assets, asset))
        remove_asset(scene, cache, asset);
}

static void release_cache(weft_scene *scene, void *state)
{
    weft_skeleton_cache *cache = state;
    for (uint32_t i = 0; (i = weft_pool_next(&cache->assets, i));)
        remove_asset(scene, cache, i);
    weft_pool_free(&cache->assets);
    weft_array_free(&cache->callbacks);
    weft_clipper_free(&cache->clipper);
    weft_string_free(&cache->description);
}

static bool load_page(weft_scene *scene, weft_skeleton_asset *asset, const char *atlas_path,
                      weft_libgdx_page *page, bool premultiplied)
{
    weft_texture_desc texture_desc = page->sampling;
    char *path = weft_file_find(weft_scene_mounts(scene), atlas_path, page->image);
    texture_desc.path = path;
    texture_desc.format = premultiplied ? WEFT_PIXELS_RGBA_PREMULTIPLIED : texture_desc.format;
    uint32_t texture = path && weft_array_make_room(&asset->textures, 1)
                           ? weft_texture_acquire(weft_scene_renderer(scene), &texture_desc)
                           : 0;
    weft_free(path);
    if (!texture)
        return false;
    asset->textures.items[asset->textures.count++] = texture;
    /* The stated size wins, so that a page may be scaled after it was packed. */
    if (!(page->size.x >= 1 && page->size.y >= 1))
        page->size = weft_texture_size_of(weft_scene_renderer(scene), texture);
    return true;
}

static bool bind_atlas(weft_scene *scene, weft_skeleton_asset *asset, const char *path,
                       bool premultiplied)
{
    weft_error_context context;
    weft_context_push_file(&context, path);
    weft_bytes bytes = {0};
    weft_libgdx_atlas atlas = {0};
    bool ok = weft_file_read(weft_scene_mounts(scene), path, &bytes) &&
              weft_bytes_as_text(&bytes) && weft_libgdx_parse(&atlas, bytes.data, &context);
    premultiplied |= strstr(weft_path_name(path), "-pma.") != NULL;
    for (uint32_t i = 0; ok && i < atlas.pages.count; i++)
        ok = load_page(scene, asset, path, &atlas.pages.items[i], premultiplied);
    ok = ok && weft_def_bind_atlas(&asset->def, &atlas);
    weft_libgdx_free(&atlas);
    weft_free(bytes.data);
    weft_context_pop(&context);
    return ok;
}

static bool needs_atlas(const weft_skeleton_def *def)
{
    for (uint32_t i = 0; i < def->attachments.count; i++) {
        if (weft_attachment_is_drawn(&def->attachments.items[i]))
            return true;
    }
    return false;
}

static bool load_asset(weft_scene *scene, weft_skeleton_asset *asset,
                       const weft_skeleton_data_desc *desc)
{
    const weft_mounts *mounts = weft_scene_mounts(scene);
    weft_error_context context;
    weft_context_push_file(&context, desc->path);
    weft_bytes bytes;
    bool ok = weft_file_read(mounts, desc->path, &bytes) && weft_def_read(&asset->def, bytes);
    if (ok && (desc->atlas || needs_atlas(&asset->def))) {
        char *found = desc->atlas ? NULL : weft_find_atlas(mounts, desc->path, &asset->def);
        ok = (desc->atlas || found) &&
             bind_atlas(scene, asset, found ? found : desc->atlas, desc->premultiplied);
        weft_free(found);
    }
    ok = ok && weft_pose_scratch_init(&asset->scratch, &asset->def, weft_scene_sincos(scene));
    weft_context_pop(&context);
    return ok;
}

static bool keep_desc(weft_skeleton_asset *asset, const weft_skeleton_data_desc *desc)
{
    asset->desc = *desc;
    return (asset->desc.path = weft_def_copy_text(&asset->def, desc->path, strlen(desc->path))) &&
           (!desc->atlas || (asset->desc.atlas = weft_def_copy_text(&asset->def, desc->atlas,
                                                                    strlen(desc->atlas))));
}

/* The nodes go on with the old asset until they are told. */
static bool reload(void *scene, uint32_t index)
{
    weft_skeleton_asset **slot = weft_pool_at(&weft_skeleton_cache_of(scene)->assets, index);
    weft_skeleton_asset *fresh = weft_allocate(1, sizeof *fresh);
    if (!fresh || !load_asset(scene, fresh, &(*slot)->desc)) {
        free_asset(scene, fresh);
        return false;
    }
    fresh->desc = (*slot)->desc;
    fresh->earlier = *slot;
    *slot = fresh;
    return true;
}

static uint32_t add_asset(weft_scene *scene, weft_skeleton_cache *cache,
                          const weft_skeleton_data_desc *desc, weft_pool_key key)
{
    uint32_t index = weft_pool_add(&cache->assets);
    if (!index)
        return 0;
    weft_skeleton_asset *asset = *(weft_skeleton_asset **)weft_pool_at(&cache->assets, index) =
        weft_allocate(1, sizeof *asset);
    weft_watch *watch =
        asset ? weft_watch_begin(weft_scene_mounts(scene)->watches, reload, scene, index) : NULL;
    bool ok =
        watch && (asset->watch = watch) && load_asset(scene, asset, desc) && keep_desc(asset, desc);
    if (weft_watch_end(watch) && ok && weft_pool_set_key(&cache->assets, index, key))
        return index;
    remove_asset(scene, cache, index);
    return 0;
}

/* The descriptor's paths must be normalized, since they are the cache key. */
static uint32_t find_or_load(weft_scene *scene, weft_skeleton_cache *cache,
                             const weft_skeleton_data_desc *desc)
{
    weft_string_builder paths = {0};
    weft_string_printf(&paths, "%s\n%s", desc->path, desc->atlas ? desc->atlas : "");
    weft_pool_key key = {paths.bytes.items, desc->premultiplied};
    uint32_t index = paths.failed ? 0 : weft_pool_find(&cache->assets, key);
    if (!index && !paths.failed)
        index = add_asset(scene, cache, desc, key);
    weft_string_free(&paths);
    return index;
}

uint32_t weft_skeleton_asset_load(weft_scene *scene, const weft_skeleton_data_desc *desc)
{
    if (!desc->path) {
        weft_report(WEFT_ERROR_ARGUMENT, "a skeleton needs a file");
        return 0;
    }
    weft_skeleton_cache *cache = weft_skeleton_cache_of(scene);
    char *file = cache ? weft_path_normalize(desc->path) : NULL;
    char *atlas = file && desc->atlas ? weft_path_normalize(desc->atlas) : NULL;
    weft_skeleton_data_desc normalized = {file, atlas, desc->premultiplied};
    uint32_t asset = file && (atlas || !desc->atlas) ? find_or_load(scene, cache, &normalized) : 0;
    weft_free(file);
    weft_free(atlas);
    return asset;
}

weft_skeleton_data weft_skeleton_data_create(weft_engine engine,
                                             const weft_skeleton_data_desc *desc)
{
    desc = desc ? desc : &(const weft_skeleton_data_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    uint32_t asset = scene ? weft_skeleton_asset_load(scene, desc) : 0;
    return (weft_skeleton_data){asset ? weft_pool_id(&weft_skeleton_cache_of(scene)->assets, asset)
                                      : 0};
}

bool weft_skeleton_data_destroy(weft_skeleton_data data)
{
    weft_scene *scene = weft_id_slot(data.id)->scene;
    if (!scene) {
        weft_report_handle(data.id, "skeleton data");
        return false;
    }
    weft_skeleton_cache *cache = weft_skeleton_cache_of(scene);
    uint32_t index = cache ? weft_pool_resolve(&cache->assets, data.id) : 0;
    if (!index)
        return false;
    weft_pool_revoke(&cache->assets, index);
    weft_skeleton_asset_release(scene, cache, index);
    weft_materials_sweep(weft_scene_renderer(scene));
    return true;
}

const weft_feature weft_skeleton_feature = {
    WEFT_FEATURE_SKELETON,
    .state_size = sizeof(weft_skeleton_cache),
    .release = release_cache,
};
