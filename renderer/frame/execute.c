/* Walks a frame's plan, hands each step to the back end, and writes the record. */
#include "batched_frame.h"

#include "engine/base/failure.h"
#include "opaque_areas.h"
#include "renderer/batch/disjoint_runs.h"
#include "renderer/resources/texture_storage.h"

typedef struct execution {
    weft_renderer *renderer;
    weft_scope scope;
    uint32_t camera;
    bool scope_is_set; /* false after a special command has set another in the back end */
    /* A special command between two draws, which then is the recorded reason for the second. */
    bool interrupted;
    weft_reason interruption;
    uint32_t interrupter;
    weft_tracer *tracer; /* NULL unless the frame is being traced */
    weft_opaque_areas opaque;
} execution;

static void interrupt(execution *run, weft_reason reason, uint32_t source)
{
    run->interrupted = true;
    run->interruption = reason;
    run->interrupter = source;
}

static void apply_scope(const execution *run, const weft_scope *scope)
{
    weft_renderer *renderer = run->renderer;
    weft_targets targets = {0};
    if (scope->target) {
        weft_texture_entry *target = weft_texture_at(renderer, scope->target);
        targets.textures[0] = &target->gpu;
        for (int i = 0; target->is_g_buffer && i < WEFT_SURFACE_MAPS; i++)
            targets.textures[1 + i] = &weft_texture_at(renderer, target->surface_maps[i])->gpu;
    }
    weft_device_set_scope(renderer->device, scope, targets);
}

static void trace_pixel_change(const execution *run, const char *how, uint32_t source,
                               const weft_scope *scope)
{
    if (run->tracer)
        run->tracer->observer->pixels_changed(run->tracer->context, how, source, scope);
}

static bool finish_trace(execution *run)
{
    const weft_tracer *tracer = run->tracer;
    run->tracer = NULL;
    return !tracer || tracer->observer->after_last_draw(tracer->context);
}

static void record_texture(const weft_renderer *renderer, weft_draw_info *info, uint32_t texture)
{
    if (texture != renderer->white_texture)
        info->textures[info->texture_count++].id = weft_pool_id(&renderer->textures, texture);
}

static void bind_plain(const weft_renderer *renderer, weft_draw_call *call, uint32_t binding)
{
    call->textures[call->texture_count] =
        &weft_texture_at(renderer, weft_binding_texture(binding))->gpu;
    call->samplers[call->texture_count++] = (uint8_t)(binding % WEFT_SAMPLERS);
}

/* An image that lacks a map may share its draw with others whose maps are in the atlas. */
static void bind_surface_maps(weft_renderer *renderer, weft_draw_call *call, uint32_t texture)
{
    for (int i = 0; i < WEFT_SURFACE_MAPS; i++) {
        weft_packed_image *map = weft_surface_map_of(renderer, texture, i);
        call->textures[call->texture_count++] =
            map ? weft_image_array(&renderer->atlas, map) : &renderer->atlas.gpu;
    }
}

/* The built-in program filters a packed image by itself, from linear samples. */
static void bind_material(weft_renderer *renderer, weft_draw_call *call, const weft_scope *scope,
                          const weft_material_entry *material)
{
    weft_packed_image *image = &weft_texture_at(renderer, material->key.texture)->packed;
    call->tables[WEFT_IMAGE_TABLE] = &renderer->images.gpu;
    call->tables[WEFT_PALETTE_TABLE] = &renderer->palettes.table.gpu;
    if (material->program || !image->level_count) {
        bind_plain(renderer, call, material->binding);
        return;
    }
    call->textures[call->texture_count++] = weft_image_array(&renderer->atlas, image);
    if (scope->target && weft_texture_at(renderer, scope->target)->is_g_buffer)
        bind_surface_maps(renderer, call, material->key.texture);
}

static void add_shader(const weft_renderer *renderer, weft_draw_call *call, weft_draw_info *info,
                       uint32_t index)
{
    const weft_shader_entry *shader = weft_shader_at(renderer, index);
    call->program = &weft_program_at(renderer, shader->program)->gpu;
    call->values = shader->values;
    call->values_stamp = shader->stamp;
    uint32_t textures[WEFT_MAX_DRAW_TEXTURES - 1];
    uint32_t count = weft_shader_textures(renderer, index, textures);
    for (uint32_t i = 0; i < count; i++) {
        bind_plain(renderer, call,
                   weft_texture_binding(renderer, textures[i], WEFT_FILTER_DEFAULT));
        record_texture(renderer, info, textures[i]);
    }
}

static bool record(execution *run, weft_draw_info *info)
{
    weft_record *record = &run->renderer->record;
    if (!record->draws.count) {
        info->reason = WEFT_REASON_FIRST;
    } else if (run->interrupted) {
        info->reason = run->interruption;
        info->blocker = run->interrupter == info->source ? 0 : run->interrupter;
    }
    run->interrupted = false;
    if (!weft_array_push(&record->draws, *info))
        return false;
    record->stats.draw_calls++;
    record->stats.commands += info->commands;
    record->stats.vertices += info->vertices;
    record->stats.indices += info->indices;
    if (run->tracer) {
        run->tracer->draw.info = *info;
        run->tracer->observer->after_draw(run->tracer->context, &run->tracer->draw);
    }
    return true;
}

/* A mask writes no colour, so its blend does not matter. */
static bool needs_two_passes(const execution *run, const weft_scope *scope, const weft_step *step)
{
    return step->blend == WEFT_BLEND_MULTIPLY && !scope->stencil.step &&
           !weft_opaque_covers(&run->opaque, run->renderer, scope);
}

/* Completes `call`, whose buffers are set, from the step's material, and draws it. The encoder's
 * disjoint runs must be the step's if it needs two passes. */
static bool draw(execution *run, const weft_scope *scope, const weft_step *step,
                 weft_draw_call *call, weft_draw_info *info)
{
    weft_renderer *renderer = run->renderer;
    const weft_material_entry *material =
        weft_material_at(&renderer->materials, step->command.material);
    *info = (weft_draw_info){step->reason,
                             step->source,
                             step->blocker,
                             material->id,
                             step->command_count,
                             step->vertex_count,
                             (uint32_t)step->index_count,
                             .retained = info->retained,
                             .passes = 1,
                             .camera = run->camera,
                             .target = weft_texture_handle(renderer, scope->target)};
    if (needs_two_passes(run, scope, step)) {
        call->runs = renderer->encoder->disjoint_runs.items;
        call->run_count = renderer->encoder->disjoint_runs.count;
        info->passes = 2 * call->run_count;
    }
    weft_opaque_note_draw(&run->opaque, scope, step->blend);
    call->blend = step->blend;
    call->index_count = step->index_count;
    if (renderer->frame->queue.nodes)
        call->tables[WEFT_NODE_TABLE] = &renderer->frame->queue.nodes->gpu;
    bind_material(renderer, call, scope, material);
    for (uint32_t i = 0; i < (material->program ? 1 : step->texture_count); i++)
        record_texture(renderer, info, step->textures[i]);
    if (material->program)
        add_shader(renderer, call, info, material->key.shader);
    for (uint32_t i = 0; scope->target && i < call->texture_count; i++) {
        if (call->textures[i] == &weft_texture_at(renderer, scope->target)->gpu)
            return weft_fail(WEFT_ERROR_STATE,
                             "a camera sees a node that shows the camera's own target; put that "
                             "node on a layer that the camera does not see");
    }
    return (!run->tracer || weft_trace_before_draw(renderer, scope, call, info)) &&
           weft_device_draw(renderer->device, call);
}

static weft_draw_call call_for_page(weft_renderer *renderer, const weft_page *page)
{
    const weft_uploader *uploader = &renderer->frame->uploader;
    bool is_pulled = page->route == WEFT_ROUTE_PULLED;
    weft_draw_call call = {
        .tables = {[WEFT_GEOMETRY_TABLE] =
                       is_pulled ? &renderer->encoder->store.table.gpu : &uploader->primitives,
                   [WEFT_ENTRY_TABLE] = &uploader->entries.gpu},
        .route = page->route,
        .vertices = &uploader->vertices,
        .first_vertex = page->first_vertex};
    if (page->has_meshes) {
        call.indices = is_pulled ? &uploader->pulled_indices : &uploader->indices;
        call.first_index = page->first_index;
    }
    return call;
}

static bool draw_step(execution *run, const weft_step *step)
{
    weft_renderer *renderer = run->renderer;
    const weft_batched_frame *frame = renderer->frame;
    if (!run->scope_is_set)
        apply_scope(run, &run->scope);
    run->scope_is_set = true;
    weft_draw_call call = call_for_page(renderer, &frame->plan.pages.items[step->page]);
    call.first_index += step->first_index;
    weft_draw_info info = {.retained = call.route == WEFT_ROUTE_PULLED};
    if (needs_two_passes(run, &run->scope, step) &&
        !weft_split_step(&renderer->encoder->disjoint_runs, &run->scope, &frame->queue,
                         &frame->plan, step))
        return false;
    return (!run->tracer || weft_trace_step(renderer, &frame->queue, &frame->plan, step)) &&
           draw(run, &run->scope, step, &call, &info) && record(run, &info);
}

static uint32_t quads_in_range(const weft_quad_buffer_entry *buffer, const weft_special *special)
{
    /* A custom command may have edited the buffer since it was uploaded. */
    size_t end = buffer->uploaded_count < buffer->count ? buffer->uploaded_count : buffer->count;
    size_t available = end > special->range.first ? end - special->range.first : 0;
    return available < special->range.count ? (uint32_t)available : special->range.count;
}

static bool draw_range(execution *run, weft_command command, const weft_special *special)
{
    weft_renderer *renderer = run->renderer;
    weft_quad_buffer_entry *buffer = weft_quad_buffer_at(renderer, special->range.buffer);
    const weft_material_entry *material = weft_material_at(&renderer->materials, command.material);
    weft_step step = {.command = command,
                      .reason = WEFT_REASON_VERTEX_LIMIT,
                      .source = special->source,
                      .blend = material->key.blend,
                      .texture_count = 1,
                      .textures = {material->key.texture}};
    if (buffer->unrecorded && !finish_trace(run))
        return false;
    apply_scope(run, &special->scope);
    run->scope_is_set = false;
    interrupt(run, WEFT_REASON_QUAD_BUFFER, special->source);

    uint32_t total = quads_in_range(buffer, special);
    for (uint32_t done = 0; done < total; done += WEFT_PAGE_QUADS) {
        uint32_t count = total - done < WEFT_PAGE_QUADS ? total - done : WEFT_PAGE_QUADS;
        step.command_count = done == 0;
        step.vertex_count = 4 * count;
        step.index_count = (GLsizei)(6 * count);
        uint32_t first = special->range.first + done;
        weft_draw_call call = {.tables = {[WEFT_GEOMETRY_TABLE] = &buffer->table.gpu},
                               .route = WEFT_ROUTE_QUAD_BUFFER,
                               .material = command.material,
                               .first_vertex = 4 * first};
        weft_draw_info info = {.retained = true};
        weft_piece_reader quads = {&renderer->frame->queue, command,
                                   weft_buffered_quads(buffer) + first, 0};
        quads.command.count = count;
        quads.command.flags = done ? WEFT_COMMAND_CONTINUED : 0;
        if (needs_two_passes(run, &special->scope, &step) &&
            !weft_split_pieces(&renderer->encoder->disjoint_runs, &special->scope, quads))
            return false;
        if ((run->tracer && !weft_trace_quads(renderer, quads, special->source)) ||
            !draw(run, &special->scope, &step, &call, &info) ||
            (!buffer->unrecorded && !record(run, &info)))
            return false;
    }
    interrupt(run, WEFT_REASON_QUAD_BUFFER, special->source);
    return true;
}

static void clear(execution *run, weft_color color)
{
    weft_device_clear(run->renderer->device, color);
    weft_opaque_note_clear(&run->opaque, run->renderer, &run->scope, color);
}

static bool run_special(execution *run, weft_command command)
{
    weft_device *device = run->renderer->device;
    const weft_special *special = &run->renderer->frame->queue.specials.items[command.first];
    if (command.kind == WEFT_COMMAND_QUAD_RANGE)
        return draw_range(run, command, special);

    if (run->scope.target && run->scope.target != special->scope.target)
        weft_storage_copy_to_atlas(run->renderer,
                                   weft_texture_at(run->renderer, run->scope.target));
    apply_scope(run, &special->scope);
    run->scope_is_set = command.kind != WEFT_COMMAND_CUSTOM;
    interrupt(run, run->scope_is_set ? WEFT_REASON_GROUP : WEFT_REASON_CUSTOM, special->source);
    if (command.kind == WEFT_COMMAND_CUSTOM) {
        weft_device_run_custom(device, &special->custom);
        run->opaque = (weft_opaque_areas){0}; /* it may have written any alpha */
        run->renderer->record.stats.commands++;
        trace_pixel_change(run, "custom", special->source, &special->scope);
        return true;
    }
    run->scope = special->scope;
    run->camera = special->camera;
    if (command.kind != WEFT_COMMAND_GROUP_BEGIN)
        return true;
    if (special->clear.copy_to) {
        weft_vec2 size = weft_scope_size(run->renderer, &run->scope);
        weft_device_copy_target(device,
                                &weft_texture_at(run->renderer, special->clear.copy_to)->gpu,
                                (int)size.x, (int)size.y);
        apply_scope(run, &run->scope);
    }
    if (special->clear.colors) {
        clear(run, special->clear.color);
        trace_pixel_change(run, "clear", special->source, &special->scope);
    }
    return !special->clear.stencil || weft_device_clear_stencil(device, special->clear.level);
}

bool weft_renderer_execute(weft_renderer *renderer)
{
    execution run = {renderer, weft_renderer_outer_scope(renderer), .scope_is_set = true};
    apply_scope(&run, &run.scope);
    if (!renderer->begin.keep)
        clear(&run, renderer->begin.background);
    run.tracer = weft_trace_begin(renderer->tracer) ? renderer->tracer : NULL;

    const weft_plan *plan = &renderer->frame->plan;
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        const weft_step *step = &plan->steps.items[i];
        if (!(step->is_special ? run_special(&run, step->command) : draw_step(&run, step)))
            return false;
    }
    return finish_trace(&run);
}
