/* Ties normal maps and glow maps to textures, and makes G-buffers. */
#include "renderer_state.h"

#include <stdio.h>

static bool have_one_size(const weft_texture_entry *a, const weft_texture_entry *b)
{
    return a->gpu.width == b->gpu.width && a->gpu.height == b->gpu.height;
}

weft_packed_image *weft_surface_map_of(const weft_renderer *renderer, uint32_t texture, int which)
{
    const weft_texture_entry *entry = weft_texture_at(renderer, texture);
    if (!entry->surface_maps[which])
        return NULL;
    weft_texture_entry *map = weft_texture_at(renderer, entry->surface_maps[which]);
    return map->packed.level_count && map->packed.level_count >= entry->packed.level_count &&
                   have_one_size(entry, map)
               ? &map->packed
               : NULL;
}

static bool check_map(const weft_texture_entry *entry, const weft_texture_entry *map)
{
    if (!entry->packed.level_count || !map->packed.level_count)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a texture that wraps, is blank or is drawn into cannot have a surface "
                         "map or be one; to repeat an image, make its sprite tiled");
    if (entry == map || entry->is_surface_map || map->surface_maps[0] || map->surface_maps[1])
        return weft_fail(WEFT_ERROR_ARGUMENT, "a surface map cannot have maps of its own");
    return have_one_size(entry, map) ||
           weft_fail(WEFT_ERROR_ARGUMENT,
                     "a surface map must be the size of its image, %d x %d, but is %d x %d",
                     entry->gpu.width, entry->gpu.height, map->gpu.width, map->gpu.height);
}

bool weft_texture_attach_maps(weft_renderer *renderer, uint32_t texture,
                              const uint32_t maps[WEFT_SURFACE_MAPS], bool green_is_down)
{
    weft_texture_entry *entry = weft_texture_at(renderer, texture);
    if (weft_same_bytes(entry->surface_maps, maps, sizeof entry->surface_maps) &&
        entry->green_is_down == green_is_down)
        return true;
    for (int i = 0; i < WEFT_SURFACE_MAPS; i++) {
        if (maps[i] && !check_map(entry, weft_texture_at(renderer, maps[i])))
            return false;
    }
    for (int i = 0; i < WEFT_SURFACE_MAPS; i++) {
        if (maps[i]) {
            weft_texture_retain(renderer, maps[i]);
            weft_texture_at(renderer, maps[i])->is_surface_map = true;
        }
    }
    weft_texture_drop_maps(renderer, texture);
    memcpy(entry->surface_maps, maps, sizeof entry->surface_maps);
    entry->green_is_down = green_is_down;
    entry->revision++;
    weft_materials_refresh(renderer);
    return true;
}

const weft_surface_files *weft_renderer_surface_files(const weft_renderer *renderer)
{
    return &renderer->surface_files;
}

bool weft_texture_find_maps(weft_renderer *renderer, uint32_t texture)
{
    const weft_surface_files files = renderer->surface_files;
    uint32_t maps[WEFT_SURFACE_MAPS] = {0};
    bool ok = true;
    renderer->surface_files = (weft_surface_files){0}; /* the maps have none themselves */
    for (int i = 0; ok && i < WEFT_SURFACE_MAPS; i++) {
        char path[WEFT_MAX_PATH];
        const weft_texture_entry *entry = weft_texture_at(renderer, texture);
        if (entry->packed.level_count &&
            weft_surface_file_find(&renderer->core->mounts, entry->path, files.suffixes[i], path))
            ok = (maps[i] = weft_texture_acquire(renderer, &(weft_texture_desc){.path = path}));
    }
    renderer->surface_files = files;
    weft_error_context context;
    weft_context_push_file(&context, weft_texture_at(renderer, texture)->path);
    ok = ok && (!(maps[0] || maps[1]) ||
                weft_texture_attach_maps(renderer, texture, maps, files.green_is_down));
    weft_context_pop(&context);
    for (int i = 0; i < WEFT_SURFACE_MAPS; i++) {
        if (maps[i])
            weft_texture_release(renderer, maps[i]);
    }
    return ok;
}

void weft_texture_note_turn(weft_renderer *renderer, uint32_t texture, bool is_anticlockwise)
{
    weft_texture_entry *entry = weft_texture_at(renderer, texture);
    if (entry->turns_anticlockwise == is_anticlockwise)
        return;
    entry->turns_anticlockwise = is_anticlockwise;
    weft_materials_refresh(renderer);
}

uint32_t weft_g_buffer_acquire(weft_renderer *renderer, int width, int height)
{
    const weft_texture_desc desc = {.width = width, .height = height};
    uint32_t g_buffer = weft_texture_acquire(renderer, &desc);
    for (int i = 0; g_buffer && i < WEFT_SURFACE_MAPS; i++) {
        uint32_t map =
            weft_texture_label(renderer, weft_texture_acquire(renderer, &desc),
                               i ? "the G-buffer's glow" : "the G-buffer's normals", NULL);
        weft_texture_at(renderer, g_buffer)->surface_maps[i] = map;
        if (!map || !weft_texture_mark_render_target(renderer, map)) {
            weft_texture_release(renderer, g_buffer);
            return 0;
        }
    }
    if (g_buffer)
        weft_texture_at(renderer, g_buffer)->is_g_buffer = true;
    return g_buffer;
}

uint32_t weft_g_buffer_map(const weft_renderer *renderer, uint32_t g_buffer, int which)
{
    return weft_texture_at(renderer, g_buffer)->surface_maps[which];
}

bool weft_texture_set_surface(weft_texture texture, const weft_surface_desc *desc)
{
    desc = desc ? desc : &(const weft_surface_desc){0};
    weft_renderer *renderer = weft_renderer_of_id(texture.id, "texture");
    uint32_t index = renderer ? weft_texture_resolve(renderer, texture) : 0;
    const weft_texture handles[WEFT_SURFACE_MAPS] = {desc->normal_map, desc->glow_map};
    uint32_t maps[WEFT_SURFACE_MAPS] = {0};
    for (int i = 0; index && i < WEFT_SURFACE_MAPS; i++) {
        if (handles[i].id && !(maps[i] = weft_texture_resolve(renderer, handles[i])))
            return false;
    }
    if (index && renderer->stage != WEFT_STAGE_IDLE)
        return weft_fail(WEFT_ERROR_STATE, "surface maps cannot change inside a frame");
    return index && weft_texture_attach_maps(renderer, index, maps, desc->green_is_down);
}

bool weft_texture_set_surface_suffixes(weft_engine engine, const weft_surface_suffixes *suffixes)
{
    suffixes = suffixes ? suffixes : &(const weft_surface_suffixes){0};
    weft_renderer *renderer = weft_renderer_of(engine);
    const char *const texts[WEFT_SURFACE_MAPS] = {suffixes->normal_map, suffixes->glow_map};
    weft_surface_files files = {.green_is_down = suffixes->green_is_down};
    for (int i = 0; i < WEFT_SURFACE_MAPS; i++) {
        if (texts[i] &&
            snprintf(files.suffixes[i], sizeof files.suffixes[i], "%s", texts[i]) > WEFT_MAX_SUFFIX)
            return weft_fail(WEFT_ERROR_LIMIT, "a suffix has at most %d bytes", WEFT_MAX_SUFFIX);
    }
    if (renderer)
        renderer->surface_files = files;
    return renderer != NULL;
}
