/* Recovery from the loss of a GL context. */
#include "batched_frame.h"

#include "engine/base/failure.h"

/* The new program must have the same uniforms, since its shaders' values are laid out for them. */
static bool restore_program(weft_renderer *renderer, weft_program_entry *entry)
{
    weft_gpu_program fresh;
    if (!weft_gpu_program_create(renderer->device, &fresh, entry->source))
        return false;
    bool fits = fresh.value_count == entry->gpu.value_count &&
                fresh.uniforms.count == entry->gpu.uniforms.count;
    weft_gpu_program_destroy(renderer->device, fits ? &entry->gpu : &fresh);
    if (fits)
        entry->gpu = fresh;
    return fits || weft_fail(WEFT_ERROR_SHADER,
                             "the new context gives a shader other uniforms than the last did");
}

/* A name from the lost context may now belong to a new object, so it must never be deleted. */
static void discard_names(weft_renderer *renderer)
{
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));) {
        weft_texture_entry *entry = weft_texture_at(renderer, i);
        entry->gpu = (weft_gpu_texture){.width = entry->gpu.width, .height = entry->gpu.height};
        entry->packed.own_array.name = 0;
    }
    renderer->atlas.gpu.name = 0;
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->shaders.programs, i));)
        weft_program_at(renderer, i)->gpu.name = 0;
}

bool weft_renderer_restore(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (!renderer)
        return false;
    if (renderer->stage != WEFT_STAGE_IDLE)
        return weft_fail(WEFT_ERROR_STATE,
                         "a context cannot be restored inside a frame; do it between frames");
    discard_names(renderer);
    weft_gpu_texture *atlas = &renderer->atlas.gpu;
    bool ok = weft_device_reopen(renderer->device) &&
              weft_gpu_texture_create_array(renderer->device, atlas, atlas->width, atlas->height,
                                            atlas->layer_count);
    for (uint32_t i = 0; ok && (i = weft_pool_next(&renderer->textures, i));)
        ok = weft_texture_restore(renderer, i);
    for (uint32_t i = 0; ok && (i = weft_pool_next(&renderer->shaders.programs, i));)
        ok = restore_program(renderer, weft_program_at(renderer, i));
    renderer->core->window.context_lost = !ok; /* so that the next frame tries again */
    renderer->restorations += ok;
    return ok;
}
