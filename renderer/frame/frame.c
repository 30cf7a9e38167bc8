/* Begins a frame, and ends it by running the batch, upload and draw phases. */
#include "batched_frame.h"

#include "engine/base/failure.h"
#include "renderer/resources/texture_storage.h"

static void detach(weft_renderer *renderer)
{
    weft_batched_frame *frame = renderer->frame;
    weft_tracer_destroy(renderer->tracer, renderer->device);
    if (frame) {
        weft_queue_free(&frame->queue);
        weft_reorderer_free(&frame->reorderer);
        weft_plan_free(&frame->plan);
        weft_uploader_free(&frame->uploader, renderer->device);
    }
    weft_free(frame);
    if (renderer->encoder)
        weft_retained_store_free(renderer);
    weft_encoder_destroy(renderer->encoder);
    renderer->tracer = NULL;
    renderer->frame = NULL;
    renderer->encoder = NULL;
}

bool weft_frame_attach(weft_renderer *renderer)
{
    if (renderer->detach_frame)
        return true;
    renderer->encoder = weft_allocate(1, sizeof *renderer->encoder);
    renderer->frame = weft_allocate(1, sizeof *renderer->frame);
    renderer->tracer = weft_allocate(1, sizeof *renderer->tracer);
    if (!renderer->encoder || !renderer->frame || !renderer->tracer) {
        detach(renderer);
        return false;
    }
    renderer->encoder->frame_queue = &renderer->frame->queue;
    renderer->frame->queue.retained = &renderer->encoder->store.table;
    renderer->before_uniform_set = weft_uniform_history_record;
    renderer->detach_frame = detach;
    return true;
}

weft_scope weft_renderer_outer_scope(const weft_renderer *renderer)
{
    weft_scope scope = {.snaps = renderer->snaps};
    weft_scope_set_view(&scope, renderer->begin.view);
    return scope;
}

bool weft_renderer_begin(weft_engine engine, const weft_begin_desc *desc)
{
    weft_begin_desc resolved = desc ? *desc : (weft_begin_desc){0};
    weft_renderer *renderer = weft_renderer_of(engine);
    if (!renderer || !weft_frame_attach(renderer) || !weft_resolve_affine(&resolved.view))
        return false;
    if (renderer->stage != WEFT_STAGE_IDLE)
        return weft_fail(WEFT_ERROR_STATE, "a frame has begun already; end it first");
    if (renderer->core->window.context_lost && !weft_renderer_restore(engine))
        return false;
    renderer->stage = WEFT_STAGE_QUEUEING;
    renderer->frame_number++;
    renderer->begin = resolved;
    renderer->encoder->scope = weft_renderer_outer_scope(renderer);

    /* Once a scene is static and its geometry is retained, the arena can give its memory back. */
    weft_queue *queue = &renderer->frame->queue;
    weft_array_recycle(&queue->quads, queue->quads.count);
    weft_array_recycle(&queue->primitives, queue->primitives.count);
    weft_queue_clear(queue);
    renderer->culled = renderer->uploaded_bytes = 0;
    renderer->encoder->writer = weft_writer_make(queue, &renderer->encoder->split_scratch);
    return true;
}

bool weft_renderer_add_sort_barrier(weft_renderer *renderer)
{
    weft_queue *queue = &renderer->frame->queue;
    bool sorted = weft_queue_sort(queue, queue->sorted_count, &renderer->encoder->sorter);
    queue->sorted_count = queue->commands.count;
    queue->has_global_z = false;
    return sorted;
}

/* Multiplied quads may be read again as they are drawn, and a custom command that runs before then
 * may have changed their owner. */
static bool reads_deferred_too_late(const weft_renderer *renderer)
{
    const weft_queue *queue = &renderer->frame->queue;
    if (!queue->deferred.count || !queue->specials.count)
        return false;
    bool has_custom = false, multiplies = false;
    for (uint32_t i = 0; i < queue->commands.count; i++) {
        const weft_command *command = &queue->commands.items[i];
        has_custom |= command->kind == WEFT_COMMAND_CUSTOM;
        multiplies |= command->flags & WEFT_COMMAND_DEFERRED &&
                      weft_material_at(&renderer->materials, command->material)->key.blend ==
                          WEFT_BLEND_MULTIPLY;
    }
    return has_custom && multiplies;
}

static bool batch(weft_renderer *renderer)
{
    weft_queue *queue = &renderer->frame->queue;
    if (!weft_uniform_history_apply(renderer))
        return false;
    if (reads_deferred_too_late(renderer))
        weft_queue_resolve_deferred(queue);
    if (!weft_renderer_add_sort_barrier(renderer) || !weft_materials_resolve(renderer))
        return false;
    const weft_rules rules = {weft_material_at(&renderer->materials, 0),
                              renderer->materials.entries.slots.count,
                              renderer->level == WEFT_BATCHING_PLAIN,
                              weft_renderer_optimizations(renderer), renderer->encoder->scope};
    return weft_batch(&renderer->frame->plan, queue, &rules, &renderer->frame->reorderer);
}

/* A user's shader samples plain textures. */
static bool prepare_textures(weft_renderer *renderer, uint32_t material)
{
    weft_material_key key = weft_material_at(&renderer->materials, material)->key;
    uint32_t textures[WEFT_MAX_DRAW_TEXTURES] = {key.texture};
    uint32_t count = key.shader ? 1 + weft_shader_textures(renderer, key.shader, textures + 1) : 0;
    while (count &&
           weft_storage_need_plain(renderer, weft_texture_at(renderer, textures[count - 1])))
        count--;
    return !count;
}

static bool upload(weft_renderer *renderer)
{
    weft_batched_frame *frame = renderer->frame;
    weft_stats *stats = &renderer->record.stats;
    bool ok =
        weft_upload(&frame->uploader, renderer->device, &frame->queue, &frame->plan, stats) &&
        weft_table_upload(&renderer->images, renderer->device, &(size_t){0}) &&
        weft_table_upload(&renderer->palettes.table, renderer->device, &stats->uploaded_bytes) &&
        weft_table_upload(&renderer->encoder->store.table, renderer->device,
                          &stats->uploaded_bytes);
    for (uint32_t i = 0; ok && i < frame->plan.steps.count; i++) {
        const weft_command *command = &frame->plan.steps.items[i].command;
        ok = !command->material || prepare_textures(renderer, command->material);
        if (ok && command->kind == WEFT_COMMAND_QUAD_RANGE) {
            uint32_t buffer = frame->queue.specials.items[command->first].range.buffer;
            ok = weft_quad_buffer_upload(renderer, weft_quad_buffer_at(renderer, buffer));
        }
    }
    weft_textures_update_mipmaps(renderer);
    return ok;
}

static bool run_phase(weft_renderer *renderer, weft_phase phase, bool (*run)(weft_renderer *))
{
    double began = weft_phase_begin(renderer, phase);
    bool ok = run(renderer);
    weft_phase_end(renderer, phase, began);
    return ok;
}

static bool draw_frame(weft_renderer *renderer)
{
    weft_stats *stats = &renderer->record.stats;
    *stats = (weft_stats){.culled = renderer->culled, .uploaded_bytes = renderer->uploaded_bytes};
    renderer->record.draws.count = 0;
    if (!run_phase(renderer, WEFT_PHASE_BATCH, batch) ||
        !run_phase(renderer, WEFT_PHASE_UPLOAD, upload) ||
        !weft_device_begin_frame(renderer->device))
        return false;
    bool ok = run_phase(renderer, WEFT_PHASE_DRAW, weft_renderer_execute);
    weft_device_end_frame(renderer->device);
    return ok;
}

bool weft_renderer_end(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (!renderer)
        return false;
    if (renderer->stage != WEFT_STAGE_QUEUEING || renderer->directed)
        return weft_fail(WEFT_ERROR_STATE, "there is no frame from weft_renderer_begin() to end");
    bool balanced = weft_renderer_end_groups(renderer, 0);
    renderer->stage = WEFT_STAGE_DRAWING;
    bool drawn = draw_frame(renderer);
    renderer->stage = WEFT_STAGE_IDLE;
    renderer->failed_frames += !drawn;

    weft_uniform_history_clear(renderer);
    for (uint32_t i = 0; i < renderer->encoder->frame_references.count; i++)
        renderer->encoder->frame_references.items[i].release(
            renderer, renderer->encoder->frame_references.items[i].index);
    renderer->encoder->frame_references.count = 0;
    weft_materials_sweep(renderer);
    weft_storage_tidy(renderer);
    weft_stats *stats = &renderer->record.stats;
    stats->textures = renderer->texture_count + (renderer->core->surface != WEFT_SURFACE_BORROWED);
    stats->buffers = weft_device_buffer_count(renderer->device);
    if (renderer->tracer->observer)
        renderer->tracer->observer->end(renderer->tracer->context, drawn);
    return balanced && drawn;
}
