/* Quad buffers: editing, and uploading what the edits changed. */
#include "quad_buffers.h"

#include "engine/base/failure.h"
#include "renderer/queue/encoder.h"

enum {
    QUAD_CELLS = sizeof(weft_buffered_quad) / sizeof(weft_table_cell)
};

static void remove_buffer(weft_renderer *renderer, uint32_t index)
{
    weft_quad_buffer_entry *buffer = weft_quad_buffer_at(renderer, index);
    weft_table_free(&buffer->table, renderer->device);
    weft_pool_remove(&renderer->quad_buffers, index);
}

static void release_buffer(weft_renderer *renderer, uint32_t index)
{
    if (weft_pool_release(&renderer->quad_buffers, index))
        remove_buffer(renderer, index);
}

static void free_all(weft_renderer *renderer)
{
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->quad_buffers, i));)
        remove_buffer(renderer, i);
    weft_pool_free(&renderer->quad_buffers);
}

uint32_t weft_quad_buffer_add(weft_renderer *renderer)
{
    renderer->quad_buffers.item_size = sizeof(weft_quad_buffer_entry);
    renderer->free_quad_buffers = free_all;
    return weft_pool_add(&renderer->quad_buffers);
}

static bool make_room(weft_quad_buffer_entry *buffer, size_t count)
{
    return weft_table_extend(&buffer->table, (buffer->count + count) * QUAD_CELLS);
}

static void put(weft_quad_buffer_entry *buffer, size_t position, const weft_packed_quad *quad)
{
    weft_buffered_quad buffered = {0};
    weft_fill_quad(buffered.vertices, quad);
    memcpy(buffered.primitive.frame, quad->uv, sizeof quad->uv);
    weft_table_assign(&buffer->table, position * sizeof buffered, &buffered, sizeof buffered);
}

static void put_all(weft_quad_buffer_entry *buffer, size_t first, const weft_quad *quads,
                    size_t count)
{
    const weft_geometry_writer writer = weft_writer_make(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        weft_packed_quad quad = weft_writer_pack_quad(&writer, &quads[i]);
        put(buffer, first + i, &quad);
    }
}

bool weft_quad_buffer_append(weft_quad_buffer_entry *buffer, const weft_packed_quad *quad)
{
    if (!make_room(buffer, 1))
        return false;
    put(buffer, buffer->count++, quad);
    return true;
}

bool weft_quad_buffer_upload(weft_renderer *renderer, weft_quad_buffer_entry *buffer)
{
    size_t bytes = 0;
    bool ok = weft_table_upload(&buffer->table, renderer->device, &bytes);
    buffer->uploaded_count = ok ? buffer->count : 0;
    if (bytes && !buffer->unrecorded) {
        renderer->record.stats.uploaded_bytes += bytes;
        renderer->record.stats.flushes++;
    }
    return ok;
}

bool weft_quad_buffer_submit(weft_renderer *renderer, uint32_t index, uint32_t first,
                             uint32_t count, uint32_t material, weft_affine transform,
                             float global_z)
{
    const weft_geometry_writer *writer = &renderer->encoder->writer;
    weft_special special = {writer->source, renderer->encoder->scope,
                            .range = {index, first, count}};
    weft_scope_set_view(&special.scope,
                        weft_affine_multiply(special.scope.view,
                                             weft_affine_multiply(writer->transform, transform)));
    return weft_renderer_retain_for_frame(renderer, release_buffer, &renderer->quad_buffers,
                                          index) &&
           weft_queue_add_special(
               writer->queue,
               weft_writer_command(writer, WEFT_COMMAND_QUAD_RANGE, material, global_z), &special);
}

weft_quad_buffer weft_quad_buffer_create(weft_engine engine)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (!renderer)
        return (weft_quad_buffer){0};
    return (weft_quad_buffer){
        weft_pool_id(&renderer->quad_buffers, weft_quad_buffer_add(renderer))};
}

/* The buffer, if the handle is live and `count` quads from `index` lie within it. */
static weft_quad_buffer_entry *range_of(weft_quad_buffer buffer, size_t index, size_t count)
{
    weft_renderer *renderer = weft_renderer_of_id(buffer.id, "quad buffer");
    if (!renderer || !weft_pool_resolve(&renderer->quad_buffers, buffer.id))
        return NULL;
    weft_quad_buffer_entry *entry = weft_quad_buffer_at(renderer, weft_id_index(buffer.id));
    if (index <= entry->count && count <= entry->count - index)
        return entry;
    weft_report(WEFT_ERROR_ARGUMENT, "%zu quads from index %zu are out of range for a buffer of %u",
                count, index, entry->count);
    return NULL;
}

bool weft_quad_buffer_destroy(weft_quad_buffer buffer)
{
    if (!range_of(buffer, 0, 0))
        return false;
    weft_renderer *renderer = weft_id_slot(buffer.id)->renderer;
    weft_pool_revoke(&renderer->quad_buffers, weft_id_index(buffer.id));
    release_buffer(renderer, weft_id_index(buffer.id));
    return true;
}

size_t weft_quad_buffer_count(weft_quad_buffer buffer)
{
    const weft_quad_buffer_entry *entry = range_of(buffer, 0, 0);
    return entry ? entry->count : 0;
}

/* Moves `count` quads, and marks their new places as dirty. */
static void shift(weft_quad_buffer_entry *buffer, size_t to, size_t from, size_t count)
{
    if (!count || to == from)
        return;
    weft_buffered_quad *quads = weft_buffered_quads(buffer);
    memmove(quads + to, quads + from, count * sizeof *quads);
    weft_table_mark_range(&buffer->table, (uint32_t)to * QUAD_CELLS, (uint32_t)count * QUAD_CELLS);
}

bool weft_quad_buffer_set(weft_quad_buffer buffer, size_t index, const weft_quad *quads,
                          size_t count)
{
    weft_quad_buffer_entry *entry = range_of(buffer, index, count);
    if (!entry || !weft_check_quads(quads, count))
        return false;
    put_all(entry, index, quads, count);
    return true;
}

bool weft_quad_buffer_insert(weft_quad_buffer buffer, size_t index, const weft_quad *quads,
                             size_t count)
{
    weft_quad_buffer_entry *entry = range_of(buffer, index, 0);
    if (!entry || !weft_check_quads(quads, count) || !make_room(entry, count))
        return false;
    shift(entry, index + count, index, entry->count - index);
    put_all(entry, index, quads, count);
    entry->count += (uint32_t)count;
    return true;
}

bool weft_quad_buffer_remove(weft_quad_buffer buffer, size_t index, size_t count)
{
    weft_quad_buffer_entry *entry = range_of(buffer, index, count);
    if (!entry)
        return false;
    shift(entry, index, index + count, entry->count - index - count);
    entry->count -= (uint32_t)count;
    return true;
}

bool weft_quad_buffer_move(weft_quad_buffer buffer, size_t from, size_t to)
{
    weft_quad_buffer_entry *entry = range_of(buffer, from, 1) ? range_of(buffer, to, 1) : NULL;
    if (!entry)
        return false;
    weft_buffered_quad moved = weft_buffered_quads(entry)[from];
    if (from < to)
        shift(entry, from, from + 1, to - from);
    else
        shift(entry, to + 1, to, from - to);
    weft_table_assign(&entry->table, to * sizeof moved, &moved, sizeof moved);
    return true;
}

bool weft_draw_quad_range(weft_engine engine, const weft_quad_range_desc *desc)
{
    weft_quad_range_desc resolved = desc ? *desc : (weft_quad_range_desc){0};
    weft_renderer *renderer = weft_renderer_for_command(engine, resolved.global_z, true);
    uint32_t index = renderer ? weft_pool_resolve(&renderer->quad_buffers, resolved.buffer.id) : 0;
    if (!index || !range_of(resolved.buffer, resolved.first, resolved.count) ||
        !weft_resolve_affine(&resolved.transform))
        return false;
    uint32_t material = weft_renderer_material(renderer, resolved.material);
    return material &&
           weft_quad_buffer_submit(renderer, index, (uint32_t)resolved.first,
                                   resolved.count ? (uint32_t)resolved.count : UINT32_MAX, material,
                                   resolved.transform, resolved.global_z);
}
