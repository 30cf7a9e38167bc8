/* Walks a frame's plan, hands each step to the back end, and writes the record. */
#include "frame.h"

#include "engine/base/failure.h"
#include "opaque_areas.h"
#include "renderer/batch/disjoint_runs.h"
#include "renderer/batch/upload.h"

typedef struct execution {
    weft_renderer *renderer;
    weft_scope scope;
    bool scope_is_set; /* false after a special command has set another in the back end */
    /* A special command between two draws, which then is the recorded reason for the second. */
    bool interrupted;
    weft_reason interruption;
    uint32_t interrupter;
    weft_tracer *tracer; /* NULL unless the frame is being traced */
    weft_opaque_areas opaque;
    const weft_command *submission; /* of the cached list that is being drawn, or NULL */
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
    weft_device_set_scope(renderer->device, scope,
                          scope->target ? &weft_texture_at(renderer, scope->target)->gpu : NULL);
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

static void add_texture(const weft_renderer *renderer, weft_draw_call *call, weft_draw_info *info,
                        uint32_t binding)
{
    uint32_t texture = weft_binding_texture(binding);
    call->textures[call->texture_count] = &weft_texture_at(renderer, texture)->gpu;
    call->samplers[call->texture_count++] = (uint8_t)(binding % WEFT_SAMPLERS);
    if (texture != renderer->white_texture)
        info->textures[info->texture_count++].id = weft_pool_id(&renderer->textures, texture);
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
    for (uint32_t i = 0; i < count; i++)
        add_texture(renderer, call, info,
                    weft_texture_binding(renderer, textures[i], WEFT_FILTER_DEFAULT));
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
                             .passes = 1};
    if (needs_two_passes(run, scope, step)) {
        call->runs = renderer->encoder->disjoint_runs.items;
        call->run_count = renderer->encoder->disjoint_runs.count;
        info->passes = 2 * call->run_count;
    }
    weft_opaque_note_draw(&run->opaque, scope, step->blend);
    call->blend = step->blend;
    call->fits_texture_array = step->array_class != 0;
    call->index_count = step->index_count;
    for (uint32_t i = 0; i < step->binding_count; i++)
        add_texture(renderer, call, info, step->bindings[i]);
    uint32_t shader = material->key.shader;
    if (shader && run->submission)
        shader = weft_uniform_history_find(renderer, shader, run->submission);
    if (shader)
        add_shader(renderer, call, info, shader);
    for (uint32_t i = 0; scope->target && i < call->texture_count; i++) {
        if (call->textures[i] == &weft_texture_at(renderer, scope->target)->gpu)
            return weft_fail(WEFT_ERROR_STATE,
                             "a camera sees a node that shows the camera's own target; put that "
                             "node on a layer that the camera does not see");
    }
    return (!run->tracer || weft_trace_before_draw(renderer, scope, call, info)) &&
           weft_device_draw(renderer->device, call);
}

static bool draw_step(execution *run, weft_cached_list *list, const weft_step *step)
{
    if (!run->scope_is_set)
        apply_scope(run, &run->scope);
    run->scope_is_set = true;
    const weft_page *page = &list->plan.pages.items[step->page];
    weft_draw_call call = {
        .vertex_buffer = weft_triple_buffer_current(&list->vertices)->name,
        .first_vertex = page->first_vertex,
        .index_buffer = page->has_meshes ? weft_triple_buffer_current(&list->indices)->name : 0,
        .first_index = (page->has_meshes ? page->first_index : 0) + step->first_index};
    weft_draw_info info = {.retained = list != run->renderer->frame};
    if (needs_two_passes(run, &run->scope, step) &&
        !weft_split_step(&run->renderer->encoder->disjoint_runs, &run->scope, &list->queue,
                         &list->plan, step))
        return false;
    return (!run->tracer || weft_trace_step(run->renderer, list, step)) &&
           draw(run, &run->scope, step, &call, &info) && record(run, &info);
}

static bool draw_cached_list(execution *run, weft_cached_list *list)
{
    if (!list->plan.steps.count)
        return true;
    /* Several cameras may draw one list, and each is traced from its start. */
    run->renderer->tracer->retained.page = UINT32_MAX;
    /* After a full page, the next draw would be needed even if both lists were one. */
    const weft_record *record = &run->renderer->record;
    if (record->draws.count && weft_array_last(&record->draws)->vertices > WEFT_PAGE_VERTICES - 4)
        interrupt(run, WEFT_REASON_VERTEX_LIMIT, 0);
    else if (!run->interrupted)
        interrupt(run, WEFT_REASON_RETAINED, 0);
    for (uint32_t i = 0; i < list->plan.steps.count; i++) {
        if (!draw_step(run, list, &list->plan.steps.items[i]))
            return false;
    }
    interrupt(run, WEFT_REASON_RETAINED, 0);
    return true;
}

static uint32_t quads_in_range(const weft_quad_buffer_entry *buffer, const weft_special *special)
{
    /* A custom command may have edited the buffer since it was uploaded. */
    size_t end = weft_triple_buffer_is_valid(&buffer->vertices) ? buffer->uploaded_count : 0;
    end = end < buffer->quads.count ? end : buffer->quads.count;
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
                      .binding_count = 1,
                      .bindings = {material->binding}};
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
        weft_draw_call call = {.vertex_buffer = weft_triple_buffer_current(&buffer->vertices)->name,
                               .first_vertex = 4 * (special->range.first + done)};
        weft_draw_info info = {.retained = true};
        const weft_packed_quad *quads = buffer->quads.items + special->range.first + done;
        if (needs_two_passes(run, &special->scope, &step) &&
            !weft_split_quads(&renderer->encoder->disjoint_runs, &special->scope, quads, count))
            return false;
        if ((run->tracer && !weft_trace_quads(renderer, quads, &step)) ||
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
    if (command.kind == WEFT_COMMAND_CACHED_LIST) {
        run->submission = &command;
        bool ok = draw_cached_list(run, special->cached.list);
        run->submission = NULL;
        return ok;
    }
    if (command.kind == WEFT_COMMAND_QUAD_RANGE)
        return draw_range(run, command, special);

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
    if (command.kind != WEFT_COMMAND_GROUP_BEGIN)
        return true;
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
        if (!(step->is_special ? run_special(&run, step->command)
                               : draw_step(&run, renderer->frame, step)))
            return false;
    }
    return finish_trace(&run);
}
