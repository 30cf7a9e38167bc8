/* Creates, resets and destroys a renderer, and holds its batching settings. */
#include "renderer_state.h"

#include "engine/base/failure.h"
#include "engine/math/tint.h"

static void release_contents(weft_renderer *renderer)
{
    if (renderer->detach_frame)
        renderer->detach_frame(renderer);
    if (renderer->free_quad_buffers)
        renderer->free_quad_buffers(renderer);
    weft_material_table_free(&renderer->materials);
    weft_table_free(&renderer->images, renderer->device);
    weft_palettes_free(renderer);
    weft_shader_cache_free(renderer);
    weft_texture_cache_free(renderer);
    weft_array_free(&renderer->record.draws);
}

static void destroy(weft_renderer *renderer)
{
    release_contents(renderer);
    weft_device_destroy(renderer->device);
    weft_free(renderer);
}

static bool init_caches(weft_renderer *renderer)
{
    weft_engine_slot *slot = renderer->core->slot;
    renderer->textures = weft_pool_make(slot, "texture", sizeof(weft_texture_entry));
    renderer->shaders.pool = weft_pool_make(slot, "shader", sizeof(weft_shader_entry));
    renderer->shaders.programs = weft_pool_make(slot, "program", sizeof(weft_program_entry));
    renderer->materials.entries = weft_pool_make(slot, "material", sizeof(weft_material_entry));
    renderer->palettes.pool = weft_pool_make(slot, "palette", sizeof(uint32_t));
    renderer->quad_buffers = weft_pool_make(slot, "quad buffer", 0);
    renderer->white_texture = weft_texture_acquire(
        renderer, &(weft_texture_desc){.width = 1, .height = 1, .pixels = &WEFT_WHITE});
    return weft_texture_label(renderer, renderer->white_texture, "flat colour", NULL);
}

static weft_renderer *create(weft_core *core)
{
    weft_renderer *renderer = weft_allocate(1, sizeof *renderer);
    weft_device *device = renderer ? weft_device_create(core) : NULL;
    if (!device) {
        weft_free(renderer);
        return NULL;
    }
    renderer->core = core;
    renderer->device = device;
    if (!init_caches(renderer)) {
        destroy(renderer);
        return NULL;
    }
    core->destroy_renderer = destroy;
    core->slot->renderer = renderer;
    return renderer;
}

bool weft_renderer_reset(weft_renderer *renderer)
{
    release_contents(renderer);
    *renderer = (weft_renderer){.core = renderer->core, .device = renderer->device};
    if (init_caches(renderer))
        return true;
    renderer->core->slot->renderer = NULL;
    destroy(renderer);
    return false;
}

weft_renderer *weft_renderer_of(weft_engine engine)
{
    weft_core *core = weft_core_of(engine);
    if (!core)
        return NULL;
    return core->slot->renderer ? core->slot->renderer : create(core);
}

weft_renderer *weft_renderer_of_id(uint64_t id, const char *kind)
{
    weft_renderer *renderer = weft_id_slot(id)->renderer;
    if (!renderer)
        weft_report_handle(id, kind);
    return renderer;
}

weft_engine weft_renderer_engine(const weft_renderer *renderer)
{
    return renderer->core->handle;
}

const weft_mounts *weft_renderer_mounts(const weft_renderer *renderer)
{
    return &renderer->core->mounts;
}

static weft_renderer *renderer_to_configure(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (renderer && renderer->stage != WEFT_STAGE_IDLE) {
        weft_report(WEFT_ERROR_STATE,
                    "batching cannot change inside a frame; do it between frames");
        return NULL;
    }
    return renderer;
}

const char *weft_batching_name(weft_batching level)
{
    static const char *const names[] = {"full", "consecutive", "plain"};
    return (size_t)level < WEFT_COUNT_OF(names) ? names[level] : "unknown";
}

bool weft_renderer_set_batching(weft_engine engine, weft_batching level)
{
    weft_renderer *renderer = renderer_to_configure(engine);
    if (!renderer)
        return false;
    if ((unsigned)level > WEFT_BATCHING_PLAIN)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_BATCHING_ level", (int)level);
    bool differs = level != renderer->level;
    renderer->level = level;
    if (differs)
        weft_materials_refresh(renderer);
    return true;
}

weft_batching weft_renderer_batching(weft_engine engine)
{
    const weft_renderer *renderer = weft_renderer_of(engine);
    return renderer ? renderer->level : WEFT_BATCHING_FULL;
}

bool weft_renderer_set_disabled(weft_engine engine, uint32_t disabled)
{
    weft_renderer *renderer = renderer_to_configure(engine);
    if (!renderer)
        return false;
    bool differs = disabled != renderer->disabled;
    renderer->disabled = disabled;
    if (differs)
        weft_materials_refresh(renderer);
    return true;
}

uint32_t weft_renderer_disabled(weft_engine engine)
{
    const weft_renderer *renderer = weft_renderer_of(engine);
    return renderer ? renderer->disabled : 0;
}

weft_image weft_renderer_read_pixels(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    return renderer ? weft_device_read_pixels(renderer->device, NULL) : (weft_image){0};
}

const char *weft_renderer_driver(weft_engine engine)
{
    const weft_renderer *renderer = weft_renderer_of(engine);
    return renderer ? weft_device_name(renderer->device) : NULL;
}
