/* Begins a frame, and ends it by running the batch, upload and draw phases. */
#include "frame.h"

#include "engine/base/failure.h"
#include "renderer/batch/upload.h"

static void detach(weft_renderer *renderer)
{
    weft_tracer_destroy(renderer->tracer, renderer->device);
    weft_cached_list_destroy(renderer, renderer->frame);
    weft_encoder_destroy(renderer->encoder);
    if (renderer->reorderer)
        weft_reorderer_free(renderer->reorderer);
    weft_free(renderer->reorderer);
    renderer->tracer = NULL;
    renderer->frame = NULL;
    renderer->encoder = NULL;
    renderer->reorderer = NULL;
}

bool weft_frame_attach(weft_renderer *renderer)
{
    if (renderer->detach_frame)
        return true;
    renderer->encoder = weft_allocate(1, sizeof *renderer->encoder);
    renderer->frame = weft_cached_list_create();
    renderer->reorderer = weft_allocate(1, sizeof *renderer->reorderer);
    renderer->tracer = weft_allocate(1, sizeof *renderer->tracer);
    if (!renderer->encoder || !renderer->frame || !renderer->reorderer || !renderer->tracer) {
        detach(renderer);
        return false;
    }
    renderer->encoder->frame_queue = &renderer->frame->queue;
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
    renderer->culled = 0;
    weft_cached_list_clear(renderer, renderer->frame);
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
    if (!weft_renderer_add_sort_barrier(renderer) || !weft_materials_resolve(renderer) ||
        !weft_cached_list_plan(renderer, renderer->frame, renderer->encoder->scope.margin))
        return false;
    for (uint32_t i = 0; queue->specials.count && i < queue->commands.count; i++) {
        if (queue->commands.items[i].kind != WEFT_COMMAND_CACHED_LIST)
            continue;
        const weft_special *special = &queue->specials.items[queue->commands.items[i].first];
        if (!weft_cached_list_plan(renderer, special->cached.list, special->scope.margin))
            return false;
    }
    return true;
}

static bool upload(weft_renderer *renderer)
{
    const weft_cached_list *frame = renderer->frame;
    bool ok = weft_cached_list_upload(renderer->device, renderer->frame, &renderer->record.stats);
    for (uint32_t i = 0; ok && frame->queue.specials.count && i < frame->plan.steps.count; i++) {
        weft_command command = frame->plan.steps.items[i].command;
        const weft_special *specials = frame->queue.specials.items;
        if (command.kind == WEFT_COMMAND_CACHED_LIST)
            ok = weft_cached_list_upload(renderer->device, specials[command.first].cached.list,
                                         &renderer->record.stats);
        else if (command.kind == WEFT_COMMAND_QUAD_RANGE)
            ok = weft_quad_buffer_upload(renderer, specials[command.first].range.buffer);
    }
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
    renderer->record.stats = (weft_stats){.culled = renderer->culled};
    renderer->record.draws.count = 0;
    weft_textures_update_mipmaps(renderer);
    if (!run_phase(renderer, WEFT_PHASE_BATCH, batch) || !weft_device_begin_frame(renderer->device))
        return false;
    bool ok = run_phase(renderer, WEFT_PHASE_UPLOAD, upload) &&
              run_phase(renderer, WEFT_PHASE_DRAW, weft_renderer_execute);
    weft_device_end_frame(renderer->device);
    weft_device_count(renderer->device, &renderer->record.stats);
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
    if (renderer->tracer->observer)
        renderer->tracer->observer->end(renderer->tracer->context, drawn);
    return balanced && drawn;
}
