/* Finds the commands of each draw, and places their vertices. */
#include "trace.h"

#include "renderer/batch/batcher.h"
#include "renderer/batch/fill.h"

bool weft_trace_begin(weft_tracer *tracer)
{
    tracer->page = UINT32_MAX;
    return tracer->observer && tracer->observer->begin(tracer->context);
}

static uint8_t scaled(uint8_t channel, float factor)
{
    return (uint8_t)((float)channel * factor + 0.501f);
}

static weft_color tinted(weft_color color, weft_tint tint)
{
    return (weft_color){scaled(color.r, tint.r * tint.a), scaled(color.g, tint.g * tint.a),
                        scaled(color.b, tint.b * tint.a), scaled(color.a, tint.a)};
}

static bool add_vertices(weft_traced_draw *draw, const weft_table *nodes, const weft_piece *piece)
{
    if (!weft_array_make_room(&draw->vertices, piece->padded_count))
        return false;
    weft_affine transform = weft_primitive_transform(nodes, piece->primitives);
    weft_tint tint = weft_primitive_tint(nodes, piece->primitives);
    weft_traced_vertex *out = draw->vertices.items + draw->vertices.count;
    memset(out, 0, piece->padded_count * sizeof *out);
    draw->vertices.count += piece->padded_count;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        const weft_gpu_vertex *v = &piece->vertices[i];
        weft_vec2 at = {v->x, v->y};
        if (piece->primitives->flags & WEFT_PRIMITIVE_LOCAL)
            at = weft_affine_apply(transform, at);
        weft_color dark = piece->primitives[v->primitive - piece->first_primitive].dark;
        out[i] = (weft_traced_vertex){
            at.x, at.y, v->u, v->v, tinted(v->color, tint), tinted(dark, tint)};
    }
    return true;
}

/* The quads of one command are listed together. */
static bool add_piece(weft_renderer *renderer, const weft_piece_reader *reader,
                      const weft_piece *piece, uint32_t source)
{
    weft_traced_draw *draw = &renderer->tracer->draw;
    weft_traced_command none = {0};
    weft_traced_command *last = draw->commands.count ? weft_array_last(&draw->commands) : &none;
    if (last != &none && piece->is_quad && !piece->begins_command && !piece->is_blank &&
        reader->done > 1) {
        last->vertex_count += piece->vertex_count;
        last->index_count += piece->index_count;
        return add_vertices(draw, reader->queue->nodes, piece);
    }
    /* The command's own may be a snapshot of a shader's values. */
    const weft_material_entry *material =
        weft_material_at(&renderer->materials, reader->command.material);
    if (!material->program && piece->primitives->material)
        material = weft_material_at(&renderer->materials, piece->primitives->material);
    weft_traced_command command = {source,
                                   material->id,
                                   material->binding,
                                   material->key.blend == WEFT_BLEND_ADD,
                                   draw->vertices.count,
                                   piece->vertex_count,
                                   last->first_index + last->index_count,
                                   piece->index_count,
                                   !piece->begins_command};
    return weft_array_push(&draw->commands, command) &&
           add_vertices(draw, reader->queue->nodes, piece);
}

/* `source` stands in for that of pieces that have none. */
static bool add_pieces(weft_renderer *renderer, weft_piece_reader reader, uint32_t source)
{
    weft_piece piece;
    while (weft_piece_read(&reader, &piece)) {
        uint32_t own = piece.primitives->source;
        if (!add_piece(renderer, &reader, &piece, own ? own : source))
            return false;
    }
    return true;
}

static bool open_page(weft_tracer *tracer, const weft_queue *queue, const weft_plan *plan,
                      uint32_t page)
{
    uint32_t count = plan->pages.items[page].index_count;
    if (!weft_array_reserve(&tracer->page_indices, count))
        return false;
    weft_fill_page_indices(tracer->page_indices.items, queue, plan, &plan->pages.items[page]);
    tracer->page_indices.count = count;
    tracer->page = page;
    tracer->vertex = tracer->index = 0;
    return true;
}

/* The step's place in its page is found from the spans before it, so that its own figures can be
 * checked independently. */
bool weft_trace_step(weft_renderer *renderer, const weft_queue *queue, const weft_plan *plan,
                     const weft_step *step)
{
    weft_tracer *tracer = renderer->tracer;
    weft_traced_draw *draw = &tracer->draw;
    const weft_page *page = &plan->pages.items[step->page];
    if (tracer->page != step->page && !open_page(tracer, queue, plan, step->page))
        return false;
    draw->commands.count = draw->vertices.count = 0;
    draw->base_vertex = tracer->vertex;
    draw->first_index = (page->has_meshes ? page->first_index : 0) + tracer->index;
    for (uint32_t i = 0; i < step->span_count; i++) {
        if (!add_pieces(renderer, weft_pieces_of(queue, &plan->spans.items[step->first_span + i]),
                        0))
            return false;
    }
    const weft_traced_command *last = weft_array_last(&draw->commands);
    tracer->vertex += draw->vertices.count;
    tracer->index += last->first_index + last->index_count;

    size_t count = step->index_count > 0 ? (size_t)step->index_count : 0;
    draw->overruns = step->first_index + count > tracer->page_indices.count;
    draw->indices.count = 0;
    if (draw->overruns || !count)
        return true;
    if (!weft_array_reserve(&draw->indices, count))
        return false;
    memcpy(draw->indices.items, tracer->page_indices.items + step->first_index,
           count * sizeof(uint16_t));
    draw->indices.count = (uint32_t)count;
    return true;
}

bool weft_trace_quads(weft_renderer *renderer, weft_piece_reader quads, uint32_t source)
{
    weft_traced_draw *draw = &renderer->tracer->draw;
    draw->commands.count = draw->vertices.count = draw->base_vertex = draw->first_index = 0;
    draw->overruns = false;
    if (!weft_array_reserve(&draw->indices, (size_t)6 * quads.command.count))
        return false;
    weft_fill_quad_indices(draw->indices.items, 0, quads.command.count);
    draw->indices.count = 6 * quads.command.count;
    return add_pieces(renderer, quads, source);
}

bool weft_trace_before_draw(weft_renderer *renderer, const weft_scope *scope,
                            const weft_draw_call *call, const weft_draw_info *info)
{
    weft_tracer *tracer = renderer->tracer;
    tracer->draw.scope = *scope;
    tracer->draw.call = *call;
    tracer->draw.info = *info;
    return tracer->observer->before_draw(tracer->context, &tracer->draw);
}

bool weft_traced_triangle(const weft_traced_draw *draw, uint32_t index, weft_vec2 corners[3])
{
    if (index + 3 > draw->indices.count)
        return false;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t number = draw->indices.items[index + i] - draw->base_vertex;
        if (number >= draw->vertices.count)
            return false;
        const weft_traced_vertex *vertex = &draw->vertices.items[number];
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
    weft_quad_buffer_entry *buffer = &renderer->tracer->overlay;
    uint32_t material =
        weft_material_intern(renderer, (weft_material_key){.texture = renderer->white_texture});
    bool ok = material != 0;
    buffer->unrecorded = true;
    for (buffer->count = 0; ok && buffer->count < count;)
        ok = weft_quad_buffer_append(buffer, &quads[buffer->count]);
    /* Uploads belong between the back end's frames. */
    weft_device_end_frame(renderer->device);
    ok = ok && weft_quad_buffer_upload(renderer, buffer) &&
         weft_table_upload(&renderer->images, renderer->device, &(size_t){0});
    if (!weft_device_begin_frame(renderer->device))
        return false;

    weft_device_set_scope(renderer->device, scope, (weft_targets){0});
    for (uint32_t done = 0; ok && done < count; done += WEFT_PAGE_QUADS) {
        uint32_t part = count - done < WEFT_PAGE_QUADS ? count - done : WEFT_PAGE_QUADS;
        weft_draw_call call = {.texture_count = 1,
                               .textures = {&renderer->atlas.gpu},
                               .tables = {[WEFT_IMAGE_TABLE] = &renderer->images.gpu,
                                          [WEFT_GEOMETRY_TABLE] = &buffer->table.gpu},
                               .route = WEFT_ROUTE_QUAD_BUFFER,
                               .material = material,
                               .first_vertex = 4 * done,
                               .index_count = (int)(6 * part)};
        ok = weft_device_draw(renderer->device, &call);
    }
    return ok;
}

void weft_tracer_destroy(weft_tracer *tracer, weft_device *device)
{
    if (!tracer)
        return;
    weft_array_free(&tracer->draw.commands);
    weft_array_free(&tracer->draw.vertices);
    weft_array_free(&tracer->draw.indices);
    weft_array_free(&tracer->page_indices);
    weft_table_free(&tracer->overlay.table, device);
    weft_free(tracer);
}
