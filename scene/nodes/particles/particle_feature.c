/* The particle feature: a scene's cache of emitter files and textures, and the extents of its
 * emitters and trails. */
#include "particle_feature.h"

#include "engine/io/path.h"
#include "scene/director/interpolation.h"
#include "scene/nodes/sheet/sheets.h"

enum {
    DISC_SIDE = 64
};

uint32_t weft_particle_disc_texture(weft_scene *scene)
{
    weft_particle_state *shared = weft_feature_need(scene, &weft_particles_feature);
    if (!shared || shared->disc)
        return shared ? shared->disc : 0;
    uint8_t coverage[DISC_SIDE][DISC_SIDE];
    for (int y = 0; y < DISC_SIDE; y++) {
        for (int x = 0; x < DISC_SIDE; x++) {
            weft_vec2 offset = {(float)(2 * x + 1) / DISC_SIDE - 1,
                                (float)(2 * y + 1) / DISC_SIDE - 1};
            float falloff = fmaxf(1 - weft_vec2_dot(offset, offset), 0);
            coverage[y][x] = (uint8_t)(255 * falloff * falloff + 0.5f);
        }
    }
    shared->disc = weft_texture_acquire_unreduced(
        weft_scene_renderer(scene), &(weft_texture_desc){.width = DISC_SIDE,
                                                         .height = DISC_SIDE,
                                                         .pixels = coverage,
                                                         .format = WEFT_PIXELS_ALPHA});
    return weft_texture_label(weft_scene_renderer(scene), shared->disc, "the default particle",
                              NULL);
}

static uint32_t embedded_texture(weft_scene *scene, const char *path, const char *text)
{
    weft_error_context context;
    weft_context_push_key(&context, "its embedded image");
    weft_pixel_format format = WEFT_PIXELS_RGBA;
    weft_image image = weft_decode_embedded_image(text, &format);
    weft_texture_desc desc = {
        .width = image.width, .height = image.height, .pixels = image.pixels, .format = format};
    uint32_t texture = image.pixels ? weft_texture_acquire(weft_scene_renderer(scene), &desc) : 0;
    weft_image_destroy(image);
    weft_context_pop(&context);
    return weft_texture_label(weft_scene_renderer(scene), texture, "the embedded image", path);
}

/* As in cocos2d, a named image takes priority over the embedded one. Returns a new reference. */
static uint32_t load_texture(weft_scene *scene, const char *path, const weft_designer_file *file)
{
    const weft_mounts *mounts = weft_scene_mounts(scene);
    if (!*file->image && !*file->image_data) {
        uint32_t disc = weft_particle_disc_texture(scene);
        if (disc)
            weft_texture_retain(weft_scene_renderer(scene), disc);
        return disc;
    }
    char *named = weft_find_page_image(mounts, path, file->image, false);
    bool is_embedded =
        *file->image_data && !(named && *file->image && weft_file_exists(mounts, named));
    uint32_t texture = !named        ? 0
                       : is_embedded ? embedded_texture(scene, path, file->image_data)
                                     : weft_texture_acquire(weft_scene_renderer(scene),
                                                            &(weft_texture_desc){.path = named});
    weft_free(named);
    return texture;
}

/* Leaves the entry as it was if it fails. */
static bool read_file(weft_scene *scene, const char *path, weft_emitter_file *entry,
                      bool with_texture)
{
    weft_error_context context;
    weft_context_push_file(&context, path);
    weft_document document;
    weft_designer_file file;
    uint32_t texture = 0;
    bool ok = weft_document_read(&document, weft_scene_mounts(scene), path) &&
              weft_read_designer_file(&document, &file) &&
              (!with_texture || (texture = load_texture(scene, path, &file)));
    if (ok) {
        if (entry->texture)
            weft_texture_release(weft_scene_renderer(scene), entry->texture);
        entry->config = file.config;
        entry->texture = texture;
    }
    weft_document_free(&document);
    weft_context_pop(&context);
    return ok;
}

static bool reload(void *scene, uint32_t index)
{
    weft_pool *files =
        &((weft_particle_state *)weft_feature_state(scene, &weft_particles_feature))->files;
    weft_emitter_file *entry = weft_pool_at(files, index);
    bool ok = read_file(scene, files->keys.items[index].text, entry, entry->texture != 0);
    entry->revision += ok;
    return ok;
}

static void remove_file(weft_scene *scene, weft_pool *files, uint32_t index)
{
    const weft_emitter_file *entry = weft_pool_at(files, index);
    if (entry->texture)
        weft_texture_release(weft_scene_renderer(scene), entry->texture);
    weft_watch_destroy(entry->watch);
    weft_pool_remove(files, index);
}

/* The path must be normalised. */
static weft_emitter_file *find_or_read(weft_scene *scene, weft_pool *files, const char *path,
                                       bool with_texture)
{
    uint32_t known = weft_pool_find(files, (weft_pool_key){.text = path});
    uint32_t index = known ? known : weft_pool_add(files);
    weft_emitter_file *entry = index ? weft_pool_at(files, index) : NULL;
    if (!entry || (known && (entry->texture || !with_texture)))
        return entry;
    entry->index = index;
    if (known)
        weft_watch_reopen(entry->watch);
    else
        entry->watch = weft_watch_begin(weft_scene_mounts(scene)->watches, reload, scene, index);
    bool ok = entry->watch && read_file(scene, path, entry, with_texture);
    if (weft_watch_end(entry->watch) && ok &&
        (known || weft_pool_set_key(files, index, (weft_pool_key){.text = path})))
        return entry;
    if (!known)
        remove_file(scene, files, index);
    return NULL;
}

const weft_emitter_file *weft_emitter_file_load(weft_scene *scene, const char *path,
                                                bool with_texture)
{
    weft_particle_state *shared = weft_feature_need(scene, &weft_particles_feature);
    char *normalized = shared ? weft_path_normalize(path) : NULL;
    if (!normalized)
        return NULL;
    if (!shared->files.engine)
        shared->files = weft_scene_pool(scene, "emitter", sizeof(weft_emitter_file));
    const weft_emitter_file *file = find_or_read(scene, &shared->files, normalized, with_texture);
    weft_free(normalized);
    return file;
}

weft_affine weft_to_simulation_space(const weft_scene *scene, uint32_t node)
{
    const weft_simulation_space *simulation = weft_node_kind_state(scene, node);
    return simulation->space == WEFT_SPACE_LOCAL    ? WEFT_IDENTITY
           : simulation->space == WEFT_SPACE_PARENT ? weft_node_drawn_local(scene, node)
                                                    : weft_node_drawn_world(scene, node);
}

weft_geometry_writer weft_simulation_writer(const weft_scene *scene, uint32_t node,
                                            const weft_geometry_writer *given)
{
    const weft_simulation_space *simulation = weft_node_kind_state(scene, node);
    weft_geometry_writer writer = *given;
    if (simulation->space == WEFT_SPACE_LOCAL)
        return writer;
    /* Under a node that has its own view, the writer's space is not the world's. */
    weft_affine from_world;
    writer.transform = weft_parent_writer(scene, node).transform;
    if (simulation->space != WEFT_SPACE_PARENT)
        writer.transform =
            weft_try_invert(weft_node_world(scene, weft_parent_of(scene, node)), &from_world)
                ? weft_affine_multiply(writer.transform, from_world)
                : WEFT_IDENTITY;
    return writer;
}

bool weft_simulation_set_bounds(weft_scene *scene, uint32_t node, weft_box box)
{
    weft_particle_state *shared = weft_feature_state(scene, &weft_particles_feature);
    weft_simulation_space *simulation = weft_node_kind_state(scene, node);
    f32x4_store(simulation->box, box);
    simulation->has_changed = true;
    simulation->is_listed =
        simulation->is_listed || weft_array_push(&shared->nodes, weft_node_handle(scene, node));
    return simulation->is_listed;
}

bool weft_simulation_start(weft_scene *scene, uint32_t node)
{
    weft_simulation_space *simulation = weft_node_kind_state(scene, node);
    bool (*deferred_start)(weft_scene *, uint32_t) = simulation->deferred_start;
    simulation->deferred_start = NULL;
    return !deferred_start || deferred_start(scene, node);
}

static void set_extent(weft_scene *scene, uint32_t node, weft_box box,
                       const weft_simulation_space *simulation)
{
    weft_affine inverse;
    weft_rect extent = {.width = INFINITY};
    if (weft_try_invert(simulation->transform, &inverse))
        extent = weft_box_rect(
            weft_box_of_rect(inverse, weft_box_rect(weft_box_pad(box, simulation->margin))));
    bool bounded = isfinite(extent.width + extent.height);
    weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, !bounded);
    weft_node_set_extent(scene, node, bounded ? extent : (weft_rect){0});
}

/* Brings the node's extent up to date. Returns false if the node has no geometry. */
static bool update_extent(weft_scene *scene, uint32_t node, weft_simulation_space *simulation)
{
    weft_affine transform = weft_to_simulation_space(scene, node);
    weft_box box = f32x4_load(simulation->box);
    weft_rect rect = weft_box_rect(box);
    bool is_stale = simulation->has_changed ||
                    !weft_same_bytes(&transform, &simulation->transform, sizeof transform);
    simulation->transform = transform;
    simulation->has_changed = false;
    if (!(rect.width >= 0)) {
        weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, false);
        weft_node_set_extent(scene, node, (weft_rect){0});
        return false;
    }
    if (simulation->is_ribbon)
        box = weft_box_union(box, vec2_box((weft_vec2){transform.tx, transform.ty}));
    if (is_stale)
        set_extent(scene, node, box, simulation);
    return true;
}

static bool update_extents(weft_scene *scene, void *state)
{
    weft_particle_state *shared = state;
    uint32_t kept = 0;
    bool ok = true;
    for (uint32_t i = 0; i < shared->nodes.count; i++) {
        weft_node node = shared->nodes.items[i];
        if (!weft_node_lookup(node))
            continue;
        weft_simulation_space *simulation = weft_node_kind_state(scene, weft_node_index(node));
        ok &= weft_simulation_start(scene, weft_node_index(node));
        simulation->is_listed =
            update_extent(scene, weft_node_index(node), simulation) || simulation->deferred_start;
        shared->nodes.items[kept] = node;
        kept += simulation->is_listed;
    }
    shared->nodes.count = kept;
    return ok;
}

static void release(weft_scene *scene, void *state)
{
    weft_particle_state *shared = state;
    for (uint32_t i = 0; (i = weft_pool_next(&shared->files, i));)
        remove_file(scene, &shared->files, i);
    if (shared->disc)
        weft_texture_release(weft_scene_renderer(scene), shared->disc);
    weft_pool_free(&shared->files);
    weft_array_free(&shared->nodes);
    weft_triangles_free(&shared->ribbon);
}

const weft_feature weft_particles_feature = {WEFT_FEATURE_PARTICLES,
                                             .state_size = sizeof(weft_particle_state),
                                             .before_visit = update_extents, .release = release};
