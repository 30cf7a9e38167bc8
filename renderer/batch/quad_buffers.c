/* Quad buffers: editing, and uploading what the edits changed. */
#include "quad_buffers.h"

#include "engine/base/failure.h"
#include "renderer/queue/encoder.h"

static void remove_buffer(weft_renderer *renderer, uint32_t index)
{
    weft_quad_buffer_entry *buffer = weft_quad_buffer_at(renderer, index);
    weft_array_free(&buffer->quads);
    weft_triple_buffer_free(&buffer->vertices, renderer->device);
    weft_pool_remove(&renderer->quad_buffers, index);
}

void weft_quad_buffer_release(weft_renderer *renderer, uint32_t index)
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

bool weft_quad_buffer_put(weft_quad_buffer_entry *buffer, uint32_t position,
                          const weft_packed_quad *quad)
{
    if (position == buffer->quads.count) {
        if (!weft_array_push(&buffer->quads, *quad))
            return false;
    } else if (weft_same_bytes(&buffer->quads.items[position], quad, sizeof *quad)) {
        return true;
    }
    buffer->quads.items[position] = *quad;
    weft_triple_buffer_mark_dirty(&buffer->vertices, position, 1);
    return true;
}

static bool upload_all(weft_device *device, weft_quad_buffer_entry *buffer, size_t *bytes)
{
    *bytes += buffer->quads.count * WEFT_QUAD_BYTES;
    return weft_triple_buffer_fill(&buffer->vertices, device, buffer->quads.items,
                                   buffer->quads.count);
}

static bool upload_dirty(weft_device *device, weft_quad_buffer_entry *buffer, size_t *bytes)
{
    weft_buffer_update update;
    if (!weft_buffer_update_begin(&update, &buffer->vertices, device,
                                  buffer->quads.count * WEFT_QUAD_BYTES))
        return false;
    weft_buffer_update_write(&update, 0, buffer->quads.items, 0, buffer->quads.count, 0);
    *bytes += weft_buffer_update_end(&update);
    return weft_triple_buffer_is_valid(&buffer->vertices) || upload_all(device, buffer, bytes);
}

bool weft_quad_buffer_upload(weft_renderer *renderer, uint32_t index)
{
    weft_quad_buffer_entry *buffer = weft_quad_buffer_at(renderer, index);
    buffer->uploaded_count = buffer->quads.count;
    if (buffer->uploaded_frame == renderer->frame_number || !buffer->quads.count)
        return true;
    buffer->uploaded_frame = renderer->frame_number;

    size_t bytes = 0;
    bool ok = true;
    if (!weft_triple_buffer_is_valid(&buffer->vertices) || renderer->level == WEFT_BATCHING_PLAIN)
        ok = upload_all(renderer->device, buffer, &bytes);
    else if (buffer->vertices.is_dirty)
        ok = upload_dirty(renderer->device, buffer, &bytes);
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
    special.scope.view = weft_affine_multiply(special.scope.view,
                                              weft_affine_multiply(writer->transform, transform));
    return weft_renderer_retain_for_frame(renderer, weft_quad_buffer_release,
                                          &renderer->quad_buffers, index) &&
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
    if (index <= entry->quads.count && count <= entry->quads.count - index)
        return entry;
    weft_report(WEFT_ERROR_ARGUMENT, "%zu quads from index %zu are out of range for a buffer of %u",
                count, index, entry->quads.count);
    return NULL;
}

bool weft_quad_buffer_destroy(weft_quad_buffer buffer)
{
    if (!range_of(buffer, 0, 0))
        return false;
    weft_renderer *renderer = weft_id_slot(buffer.id)->renderer;
    weft_pool_revoke(&renderer->quad_buffers, weft_id_index(buffer.id));
    weft_quad_buffer_release(renderer, weft_id_index(buffer.id));
    return true;
}

size_t weft_quad_buffer_count(weft_quad_buffer buffer)
{
    const weft_quad_buffer_entry *entry = range_of(buffer, 0, 0);
    return entry ? entry->quads.count : 0;
}

/* Moves `count` quads, and marks their new places as dirty. */
static void shift(weft_quad_buffer_entry *buffer, size_t to, size_t from, size_t count)
{
    if (!count || to == from)
        return;
    memmove(buffer->quads.items + to, buffer->quads.items + from, count * sizeof(weft_packed_quad));
    weft_triple_buffer_mark_dirty(&buffer->vertices, (uint32_t)to, (uint32_t)count);
}

bool weft_quad_buffer_set(weft_quad_buffer buffer, size_t index, const weft_quad *quads,
                          size_t count)
{
    weft_quad_buffer_entry *entry = range_of(buffer, index, count);
    if (!entry || !weft_check_quads(quads, count))
        return false;
    const weft_geometry_writer writer = weft_writer_make(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        weft_packed_quad quad = weft_writer_pack_quad(&writer, &quads[i]);
        weft_quad_buffer_put(entry, (uint32_t)(index + i), &quad);
    }
    return true;
}

bool weft_quad_buffer_insert(weft_quad_buffer buffer, size_t index, const weft_quad *quads,
                             size_t count)
{
    weft_quad_buffer_entry *entry = range_of(buffer, index, 0);
    if (!entry || !weft_check_quads(quads, count) || !weft_array_make_room(&entry->quads, count))
        return false;
    shift(entry, index + count, index, entry->quads.count - index);
    const weft_geometry_writer writer = weft_writer_make(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        entry->quads.items[index + i] = weft_writer_pack_quad(&writer, &quads[i]);
    entry->quads.count += (uint32_t)count;
    weft_triple_buffer_mark_dirty(&entry->vertices, (uint32_t)index, (uint32_t)count);
    return true;
}

bool weft_quad_buffer_remove(weft_quad_buffer buffer, size_t index, size_t count)
{
    weft_quad_buffer_entry *entry = range_of(buffer, index, count);
    if (!entry)
        return false;
    shift(entry, index, index + count, entry->quads.count - index - count);
    entry->quads.count -= (uint32_t)count;
    return true;
}

bool weft_quad_buffer_move(weft_quad_buffer buffer, size_t from, size_t to)
{
    weft_quad_buffer_entry *entry = range_of(buffer, from, 1) ? range_of(buffer, to, 1) : NULL;
    if (!entry)
        return false;
    weft_packed_quad moved = entry->quads.items[from];
    if (from < to)
        shift(entry, from, from + 1, to - from);
    else
        shift(entry, to + 1, to, from - to);
    return weft_quad_buffer_put(entry, (uint32_t)to, &moved);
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
