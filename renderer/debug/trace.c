/* Finds the commands of each draw, and reads their geometry back. */
#include "trace.h"

#include "renderer/batch/upload.h"
#include "renderer/resources/renderer_state.h"

bool weft_trace_begin(weft_tracer *tracer)
{
    tracer->streamed.list = tracer->retained.list = NULL;
    return tracer->observer && tracer->observer->begin(tracer->context);
}

static bool open_list(weft_trace_cursor *cursor, const weft_cached_list *list)
{
    const weft_queue *queue = &list->queue;
    if (!weft_array_reserve(&cursor->quad_commands, queue->quads.count) ||
        !weft_array_reserve(&cursor->mesh_commands, queue->meshes.count))
        return false;
    for (uint32_t i = 0; i < queue->commands.count; i++) {
        const weft_command *command = &queue->commands.items[i];
        if (command->kind == WEFT_COMMAND_TRIANGLES)
            cursor->mesh_commands.items[command->first] = i;
        for (uint32_t n = 0; command->kind == WEFT_COMMAND_QUADS && n < command->count; n++)
            cursor->quad_commands.items[command->first + n] = i;
    }
    cursor->list = list;
    cursor->page = UINT32_MAX;
    return true;
}

static bool add_command(weft_traced_draw *draw, weft_traced_command command)
{
    if (draw->commands.count) {
        const weft_traced_command *last = weft_array_last(&draw->commands);
        command.first_vertex = last->first_vertex + last->vertex_count;
        command.first_index = last->first_index + last->index_count;
    }
    return weft_array_push(&draw->commands, command);
}

static bool add_mesh(weft_renderer *renderer, weft_trace_cursor *cursor, uint32_t index)
{
    const weft_queue *queue = &cursor->list->queue;
    const weft_mesh *mesh = &queue->meshes.items[index];
    const weft_command *command = &queue->commands.items[cursor->mesh_commands.items[index]];
    cursor->vertex += mesh->vertex_count;
    cursor->index += mesh->index_count;
    return add_command(
        &renderer->tracer->draw,
        (weft_traced_command){mesh->source,
                              weft_material_at(&renderer->materials, command->material)->id,
                              .vertex_count = mesh->vertex_count, .index_count = mesh->index_count,
                              .continued = command->flags & WEFT_COMMAND_CONTINUED});
}

static bool add_quads(weft_renderer *renderer, weft_trace_cursor *cursor, weft_span span)
{
    const weft_queue *queue = &cursor->list->queue;
    cursor->vertex += 4u * span.count;
    cursor->index += 6u * span.count;
    for (uint32_t quad = span.first, end = quad + span.count, count; quad < end; quad += count) {
        const weft_command *command = &queue->commands.items[cursor->quad_commands.items[quad]];
        bool is_run = command->flags & WEFT_COMMAND_RUN;
        uint32_t stop = is_run ? quad + 1 : command->first + command->count;
        count = (stop < end ? stop : end) - quad;
        weft_command rest = *command;
        rest.first = quad;
        weft_traced_command traced = {weft_queue_source(queue, &rest),
                                      weft_material_at(&renderer->materials, command->material)->id,
                                      .vertex_count = 4 * count, .index_count = 6 * count,
                                      .continued = !is_run && quad != command->first};
        if (!add_command(&renderer->tracer->draw, traced))
            return false;
    }
    return true;
}

/* The step's spans are found from its vertex count, so that its index count can be checked
 * independently. */
bool weft_trace_step(weft_renderer *renderer, const weft_cached_list *list, const weft_step *step)
{
    weft_tracer *tracer = renderer->tracer;
    weft_trace_cursor *cursor = list == renderer->frame ? &tracer->streamed : &tracer->retained;
    if (cursor->list != list && !open_list(cursor, list))
        return false;
    const weft_page *page = &list->plan.pages.items[step->page];
    if (cursor->page != step->page)
        cursor->span = cursor->vertex = cursor->index = 0;
    cursor->page = step->page;

    tracer->draw.commands.count = 0;
    tracer->draw.base_vertex = cursor->vertex;
    tracer->draw.first_index = (page->has_meshes ? page->first_index : 0) + cursor->index;
    uint32_t end = cursor->vertex + step->vertex_count;
    while (cursor->vertex < end && cursor->span < page->span_count) {
        weft_span span = list->plan.spans.items[page->first_span + cursor->span++];
        if (!(span.count ? add_quads(renderer, cursor, span)
                         : add_mesh(renderer, cursor, span.first)))
            return false;
    }
    return true;
}

bool weft_trace_quads(weft_renderer *renderer, const weft_packed_quad *quads, const weft_step *step)
{
    weft_traced_draw *draw = &renderer->tracer->draw;
    uint32_t material_id = weft_material_at(&renderer->materials, step->command.material)->id;
    draw->commands.count = draw->base_vertex = draw->first_index = 0;
    for (uint32_t first = 0, total = step->vertex_count / 4, end; first < total; first = end) {
        uint32_t source = quads[first].source;
        for (end = first + 1; end < total && quads[end].source == source;)
            end++;
        weft_traced_command traced = {
            source ? source : step->source, material_id, .vertex_count = 4 * (end - first),
            .index_count = 6 * (end - first), .continued = first || !step->command_count};
        if (!add_command(draw, traced))
            return false;
    }
    return true;
}

static bool read_geometry(weft_device *device, weft_traced_draw *draw)
{
    const weft_draw_call *call = &draw->call;
    uint32_t vertices = 0, indices = call->index_count > 0 ? (uint32_t)call->index_count : 0;
    for (uint32_t i = 0; i < draw->commands.count; i++)
        vertices += draw->commands.items[i].vertex_count;
    if (!weft_array_reserve(&draw->vertices, vertices) ||
        !weft_array_reserve(&draw->indices, indices))
        return false;
    size_t first_vertex = (size_t)call->first_vertex + draw->base_vertex;
    draw->overruns =
        !weft_gpu_buffer_read(device, call->vertex_buffer, first_vertex * sizeof(weft_gpu_vertex),
                              vertices * sizeof(weft_gpu_vertex), draw->vertices.items) ||
        !weft_gpu_buffer_read(device, call->index_buffer, call->first_index * sizeof(uint16_t),
                              indices * sizeof(uint16_t), draw->indices.items);
    draw->vertices.count = draw->overruns ? 0 : vertices;
    draw->indices.count = draw->overruns ? 0 : indices;
    return true;
}

bool weft_trace_before_draw(weft_renderer *renderer, const weft_scope *scope,
                            const weft_draw_call *call, const weft_draw_info *info)
{
    weft_tracer *tracer = renderer->tracer;
    tracer->draw.scope = *scope;
    tracer->draw.call = *call;
    tracer->draw.info = *info;
    return read_geometry(renderer->device, &tracer->draw) &&
           tracer->observer->before_draw(tracer->context, &tracer->draw);
}

bool weft_traced_triangle(const weft_traced_draw *draw, uint32_t index, weft_vec2 corners[3])
{
    if (index + 3 > draw->indices.count)
        return false;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t number = draw->indices.items[index + i] - draw->base_vertex;
        if (number >= draw->vertices.count)
            return false;
        const weft_gpu_vertex *vertex = &draw->vertices.items[number];
        corners[i] = weft_affine_apply(draw->scope.view, (weft_vec2){vertex->x, vertex->y});
    }
    float area = (corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
                 (corners[2].x - corners[0].x) * (corners[1].y - corners[0].y);
    return isfinite(area) && area != 0;
}

weft_box weft_traced_box(const weft_traced_draw *draw, uint32_t first, uint32_t count)
{
    weft_box box = WEFT_EMPTY_BOX;
    weft_vec2 p[3];
    for (uint32_t index = first; index < first + count; index += 3) {
        if (weft_traced_triangle(draw, index, p))
            box = weft_box_union(box, weft_box_around(f32x4_make(p[0].x, p[0].y, p[1].x, p[1].y),
                                                      f32x4_make(p[2].x, p[2].y, p[2].x, p[2].y)));
    }
    return box;
}

bool weft_trace_draw_overlay(weft_renderer *renderer, const weft_scope *scope,
                             const weft_packed_quad *quads, uint32_t count)
{
    weft_device *device = renderer->device;
    weft_triple_buffer *vertices = &renderer->tracer->overlay;
    if (!count)
        return true;
    if (!weft_triple_buffer_fill(vertices, device, quads, count))
        return false;

    weft_device_set_scope(device, scope, NULL);
    bool ok = true;
    for (uint32_t done = 0; ok && done < count; done += WEFT_PAGE_QUADS) {
        uint32_t part = count - done < WEFT_PAGE_QUADS ? count - done : WEFT_PAGE_QUADS;
        weft_draw_call call = {
            .texture_count = 1,
            .textures = {&weft_texture_at(renderer, renderer->white_texture)->gpu},
            .vertex_buffer = weft_triple_buffer_current(vertices)->name,
            .first_vertex = 4 * done,
            .index_count = (int)(6 * part)};
        ok = weft_device_draw(device, &call);
    }
    return ok;
}

static void free_cursor(weft_trace_cursor *cursor)
{
    weft_array_free(&cursor->quad_commands);
    weft_array_free(&cursor->mesh_commands);
}

void weft_tracer_destroy(weft_tracer *tracer, weft_device *device)
{
    if (!tracer)
        return;
    weft_array_free(&tracer->draw.commands);
    weft_array_free(&tracer->draw.vertices);
    weft_array_free(&tracer->draw.indices);
    free_cursor(&tracer->streamed);
    free_cursor(&tracer->retained);
    weft_triple_buffer_free(&tracer->overlay, device);
    weft_free(tracer);
}
