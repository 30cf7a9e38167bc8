/* The cache of skeleton data: a rig, bound to the textures of its atlas. */
#include "skeletons.h"

#include "engine/io/path.h"
#include "scene/nodes/skeleton/read/reading.h"

weft_troupe *weft_troupe_of(weft_scene *scene)
{
    weft_troupe *troupe = weft_feature_need(scene, &weft_skeleton_feature);
    if (troupe && !troupe->casts.kind)
        troupe->casts = weft_scene_pool(scene, "skeleton data", sizeof(weft_cast *));
    return troupe;
}

static void remove_cast(weft_scene *scene, weft_troupe *troupe, uint32_t index)
{
    weft_cast *cast = weft_cast_at(troupe, index);
    weft_pool_remove(&troupe->casts, index);
    if (!cast)
        return;
    for (uint32_t i = 0; i < cast->textures.count; i++)
        weft_texture_release(weft_scene_renderer(scene), cast->textures.items[i]);
    weft_array_free(&cast->textures);
    weft_rig_free(&cast->rig);
    weft_free(cast);
}

void weft_cast_release(weft_scene *scene, weft_troupe *troupe, uint32_t cast)
{
    if (weft_pool_release(&troupe->casts, cast))
        remove_cast(scene, troupe, cast);
}

void weft_troupe_release(weft_scene *scene, void *state)
{
    weft_troupe *troupe = state;
    for (uint32_t i = 0; (i = weft_pool_next(&troupe->casts, i));)
        remove_cast(scene, troupe, i);
    weft_pool_free(&troupe->casts);
    weft_array_free(&troupe->notices);
    weft_clipper_free(&troupe->clipper);
    weft_string_free(&troupe->description);
}

static bool load_page(weft_scene *scene, weft_cast *cast, const char *atlas_path,
                      weft_libgdx_page *page, bool premultiplied)
{
    weft_texture_desc wanted = page->sampling;
    char *path = weft_path_relative_to_file(atlas_path, page->image);
    wanted.path = path;
    wanted.format = premultiplied ? WEFT_PIXELS_RGBA_PREMULTIPLIED : wanted.format;
    uint32_t texture = path && weft_array_make_room(&cast->textures, 1)
                           ? weft_texture_acquire(weft_scene_renderer(scene), &wanted)
                           : 0;
    weft_free(path);
    if (!texture)
        return false;
    cast->textures.items[cast->textures.count++] = texture;
    /* The stated size wins, so that a page may be scaled after it was packed. */
    if (!(page->size.x >= 1 && page->size.y >= 1))
        page->size = weft_texture_size_of(weft_scene_renderer(scene), texture);
    return true;
}

static bool bind_atlas(weft_scene *scene, weft_cast *cast, const char *path, bool premultiplied)
{
    weft_error_context place;
    weft_context_push_file(&place, path);
    weft_bytes bytes = {0};
    weft_libgdx_atlas atlas = {0};
    bool ok = weft_file_read(weft_scene_mounts(scene), path, &bytes) &&
              weft_bytes_as_text(&bytes) && weft_libgdx_parse(&atlas, bytes.data, &place);
    premultiplied |= strstr(weft_path_name(path), "-pma.") != NULL;
    for (uint32_t i = 0; ok && i < atlas.pages.count; i++)
        ok = load_page(scene, cast, path, &atlas.pages.items[i], premultiplied);
    ok = ok && weft_rig_bind(&cast->rig, &atlas);
    weft_libgdx_free(&atlas);
    weft_free(bytes.data);
    weft_context_pop(&place);
    return ok;
}

static bool needs_atlas(const weft_rig *rig)
{
    for (uint32_t i = 0; i < rig->attachments.count; i++) {
        if (weft_attachment_is_drawn(&rig->attachments.items[i]))
            return true;
    }
    return false;
}

static bool fill(weft_scene *scene, weft_cast *cast, const weft_skeleton_data_desc *desc)
{
    const weft_mounts *mounts = weft_scene_mounts(scene);
    weft_error_context place;
    weft_context_push_file(&place, desc->path);
    weft_bytes bytes;
    bool ok = weft_file_read(mounts, desc->path, &bytes) && weft_rig_read(&cast->rig, bytes);
    if (ok && (desc->atlas || needs_atlas(&cast->rig))) {
        char *found = desc->atlas ? NULL : weft_find_atlas(mounts, desc->path);
        ok = (desc->atlas || found) &&
             bind_atlas(scene, cast, found ? found : desc->atlas, desc->premultiplied);
        weft_free(found);
    }
    ok = ok && weft_workspace_open(&cast->work, &cast->rig, weft_scene_sincos(scene));
    weft_context_pop(&place);
    return ok;
}

static uint32_t add_cast(weft_scene *scene, weft_troupe *troupe,
                         const weft_skeleton_data_desc *desc, weft_pool_key key)
{
    uint32_t index = weft_pool_add(&troupe->casts);
    if (!index)
        return 0;
    weft_cast *cast = *(weft_cast **)weft_pool_at(&troupe->casts, index) =
        weft_allocate(1, sizeof *cast);
    if (cast && fill(scene, cast, desc) && weft_pool_set_key(&troupe->casts, index, key))
        return index;
    remove_cast(scene, troupe, index);
    return 0;
}

/* The descriptor's paths are clean. */
static uint32_t find_or_load(weft_scene *scene, weft_troupe *troupe,
                             const weft_skeleton_data_desc *desc)
{
    weft_string_builder paths = {0};
    weft_string_printf(&paths, "%s\n%s", desc->path, desc->atlas ? desc->atlas : "");
    weft_pool_key key = {paths.bytes.items, desc->premultiplied};
    uint32_t index = paths.failed ? 0 : weft_pool_find(&troupe->casts, key);
    if (!index && !paths.failed)
        index = add_cast(scene, troupe, desc, key);
    weft_string_free(&paths);
    return index;
}

uint32_t weft_cast_load(weft_scene *scene, const weft_skeleton_data_desc *desc)
{
    if (!desc->path) {
        weft_report(WEFT_ERROR_ARGUMENT, "a skeleton needs a file");
        return 0;
    }
    weft_troupe *troupe = weft_troupe_of(scene);
    char *file = troupe ? weft_path_normalize(desc->path) : NULL;
    char *atlas = file && desc->atlas ? weft_path_normalize(desc->atlas) : NULL;
    weft_skeleton_data_desc clean = {file, atlas, desc->premultiplied};
    uint32_t cast = file && (atlas || !desc->atlas) ? find_or_load(scene, troupe, &clean) : 0;
    weft_free(file);
    weft_free(atlas);
    return cast;
}

weft_skeleton_data weft_skeleton_data_create(weft_engine engine,
                                             const weft_skeleton_data_desc *desc)
{
    weft_skeleton_data_desc whole = desc ? *desc : (weft_skeleton_data_desc){0};
    weft_scene *scene = weft_scene_of(engine);
    uint32_t cast = scene ? weft_cast_load(scene, &whole) : 0;
    return (weft_skeleton_data){cast ? weft_pool_id(&weft_troupe_of(scene)->casts, cast) : 0};
}

bool weft_skeleton_data_destroy(weft_skeleton_data data)
{
    weft_scene *scene = weft_id_slot(data.id)->scene;
    if (!scene) {
        weft_report_handle(data.id, "skeleton data");
        return false;
    }
    weft_troupe *troupe = weft_troupe_of(scene);
    uint32_t index = troupe ? weft_pool_resolve(&troupe->casts, data.id) : 0;
    if (!index)
        return false;
    weft_pool_revoke(&troupe->casts, index);
    weft_cast_release(scene, troupe, index);
    weft_materials_sweep(weft_scene_renderer(scene));
    return true;
}

const weft_feature weft_skeleton_feature = {
    WEFT_FEATURE_SKELETON,
    .state_size = sizeof(weft_troupe),
    .release = weft_troupe_release,
};
