/* The emitter files that a scene has read, and their textures. */
#include "effects.h"

#include "engine/io/path.h"
#include "scene/nodes/sheet/sheets.h"

enum {
    DISC_SIDE = 64
};

uint32_t weft_effects_disc(weft_scene *scene)
{
    weft_effects *effects = weft_feature_need(scene, &weft_particles_feature);
    if (!effects || effects->disc)
        return effects ? effects->disc : 0;
    uint8_t coverage[DISC_SIDE][DISC_SIDE];
    for (int y = 0; y < DISC_SIDE; y++) {
        for (int x = 0; x < DISC_SIDE; x++) {
            weft_vec2 away = {(float)(2 * x + 1) / DISC_SIDE - 1,
                              (float)(2 * y + 1) / DISC_SIDE - 1};
            float within = fmaxf(1 - weft_vec2_dot(away, away), 0);
            coverage[y][x] = (uint8_t)(255 * within * within + 0.5f);
        }
    }
    effects->disc = weft_texture_acquire(weft_scene_renderer(scene),
                                         &(weft_texture_desc){.width = DISC_SIDE,
                                                              .height = DISC_SIDE,
                                                              .pixels = coverage,
                                                              .format = WEFT_PIXELS_ALPHA});
    return effects->disc;
}

static uint32_t embedded_texture(weft_scene *scene, const char *text)
{
    weft_error_context place;
    weft_context_push_key(&place, "its embedded image");
    weft_pixel_format format = WEFT_PIXELS_RGBA;
    weft_image image = weft_decode_embedded_image(text, &format);
    weft_texture_desc desc = {
        .width = image.width, .height = image.height, .pixels = image.pixels, .format = format};
    uint32_t texture = image.pixels ? weft_texture_acquire(weft_scene_renderer(scene), &desc) : 0;
    weft_image_destroy(image);
    weft_context_pop(&place);
    return texture;
}

/* As in cocos, the named image comes before the embedded one. Returns a new reference. */
static uint32_t load_texture(weft_scene *scene, const char *path, const weft_designer_file *file)
{
    const weft_mounts *mounts = weft_scene_mounts(scene);
    if (!*file->image && !*file->image_data) {
        uint32_t disc = weft_effects_disc(scene);
        if (disc)
            weft_texture_retain(weft_scene_renderer(scene), disc);
        return disc;
    }
    char *named = weft_find_page_image(mounts, path, file->image, false);
    bool is_embedded =
        *file->image_data && !(named && *file->image && weft_file_exists(mounts, named));
    uint32_t texture = !named        ? 0
                       : is_embedded ? embedded_texture(scene, file->image_data)
                                     : weft_texture_acquire(weft_scene_renderer(scene),
                                                            &(weft_texture_desc){.path = named});
    weft_free(named);
    return texture;
}

static bool read_file(weft_scene *scene, const char *path, weft_emitter_file *entry,
                      bool with_texture)
{
    weft_error_context place;
    weft_context_push_file(&place, path);
    weft_bytes bytes;
    weft_document document = {0};
    weft_designer_file file;
    bool ok = weft_file_read(weft_scene_mounts(scene), path, &bytes) &&
              weft_document_parse(&document, bytes) && weft_read_designer_file(&document, &file);
    if (ok) {
        entry->recipe = file.recipe;
        entry->texture = with_texture ? load_texture(scene, path, &file) : 0;
    }
    weft_document_free(&document);
    weft_context_pop(&place);
    return ok && (entry->texture || !with_texture);
}

/* The path is clean. */
static weft_emitter_file *find_or_read(weft_scene *scene, weft_pool *files, const char *path,
                                       bool with_texture)
{
    uint32_t index = weft_pool_find(files, (weft_pool_key){.text = path});
    if (index) {
        weft_emitter_file *known = weft_pool_at(files, index);
        return known->texture || !with_texture || read_file(scene, path, known, true) ? known
                                                                                      : NULL;
    }
    index = weft_pool_add(files);
    if (!index)
        return NULL;
    if (weft_pool_set_key(files, index, (weft_pool_key){.text = path}) &&
        read_file(scene, path, weft_pool_at(files, index), with_texture))
        return weft_pool_at(files, index);
    weft_pool_remove(files, index);
    return NULL;
}

const weft_emitter_file *weft_effects_file(weft_scene *scene, const char *path, bool with_texture)
{
    weft_effects *effects = weft_feature_need(scene, &weft_particles_feature);
    char *clean = effects ? weft_path_normalize(path) : NULL;
    if (!clean)
        return NULL;
    if (!effects->files.engine)
        effects->files = weft_scene_pool(scene, "emitter", sizeof(weft_emitter_file));
    const weft_emitter_file *file = find_or_read(scene, &effects->files, clean, with_texture);
    weft_free(clean);
    return file;
}

static void release(weft_scene *scene, void *state)
{
    weft_effects *effects = state;
    for (uint32_t i = 0; (i = weft_pool_next(&effects->files, i));) {
        const weft_emitter_file *file = weft_pool_at(&effects->files, i);
        if (file->texture)
            weft_texture_release(weft_scene_renderer(scene), file->texture);
    }
    if (effects->disc)
        weft_texture_release(weft_scene_renderer(scene), effects->disc);
    weft_pool_free(&effects->files);
    weft_array_free(&effects->wakes);
    weft_triangles_free(&effects->ribbon);
}

const weft_feature weft_particles_feature = {WEFT_FEATURE_PARTICLES,
                                             .state_size = sizeof(weft_effects),
                                             .before_visit = weft_wakes_settle, .release = release};
