/* The command queue and its stable sort. */
#include "queue.h"

bool weft_queue_add_special(weft_queue *queue, weft_command command, const weft_special *special)
{
    command.first = queue->specials.count;
    return weft_array_push(&queue->specials, *special) && weft_queue_add(queue, command);
}

bool weft_queue_add_run(weft_queue *queue, const weft_entry_run *run, uint8_t flags)
{
    weft_command command = {WEFT_COMMAND_ENTRIES, flags, run->materials[0], queue->runs.count,
                            .count = run->count};
    return weft_array_push(&queue->runs, *run) && weft_queue_add(queue, command);
}

bool weft_queue_add_deferred(weft_queue *queue, uint32_t material, weft_deferred_quads deferred)
{
    deferred.first = queue->quads.count;
    weft_command command = {WEFT_COMMAND_QUADS, WEFT_COMMAND_RUN | WEFT_COMMAND_DEFERRED, material,
                            deferred.first, .count = deferred.count};
    if (!weft_array_make_room(&queue->quads, deferred.count) ||
        !weft_array_make_room(&queue->deferred, 1) || !weft_queue_add(queue, command))
        return false;
    queue->quads.count += deferred.count;
    queue->deferred.items[queue->deferred.count++] = deferred;
    return true;
}

const weft_deferred_quads *weft_queue_deferred_at(const weft_queue *queue, uint32_t quad)
{
    const weft_deferred_quads *deferred = queue->deferred.items;
    while (quad >= deferred->first + deferred->count)
        deferred++;
    return deferred;
}

void weft_queue_resolve_deferred(weft_queue *queue)
{
    for (uint32_t i = 0; i < queue->deferred.count; i++) {
        const weft_deferred_quads *deferred = &queue->deferred.items[i];
        deferred->write_quads(deferred->owner, deferred->primitive,
                              queue->quads.items + deferred->first);
    }
    for (uint32_t i = queue->commands.count; queue->deferred.count && i-- > 0;) {
        queue->deferred.count -= (queue->commands.items[i].flags & WEFT_COMMAND_DEFERRED) != 0;
        queue->commands.items[i].flags &= (uint8_t)~WEFT_COMMAND_DEFERRED;
    }
}

static uint32_t unit_length(const weft_command *command)
{
    return command->kind == WEFT_COMMAND_GROUP_BEGIN ? 1 + command->count : 1;
}

bool weft_queue_sort(weft_queue *queue, uint32_t first, weft_queue_sorter *sorter)
{
    weft_command *commands = queue->commands.items;
    uint32_t count = queue->commands.count - first;
    if (!queue->has_global_z || count < 2)
        return true;
    if (!weft_array_reserve(&sorter->pairs, count) || !weft_array_reserve(&sorter->commands, count))
        return false;

    sorter->pairs.count = 0;
    for (uint32_t i = first; i < queue->commands.count; i += unit_length(&commands[i]))
        sorter->pairs.items[sorter->pairs.count++] =
            (weft_sort_pair){weft_float_key(commands[i].global_z), i};
    if (!weft_sort(&sorter->pairs, &sorter->scratch_pairs))
        return false;

    weft_command *sorted = sorter->commands.items;
    for (uint32_t i = 0; i < sorter->pairs.count; i++) {
        const weft_command *unit = &commands[sorter->pairs.items[i].value];
        memcpy(sorted, unit, unit_length(unit) * sizeof *unit);
        sorted += unit_length(unit);
    }
    memcpy(commands + first, sorter->commands.items, count * sizeof *commands);
    return true;
}

/* Of a command of quads or triangles. */
static uint32_t first_primitive(const weft_queue *queue, const weft_command *command)
{
    if (command->flags & WEFT_COMMAND_DEFERRED)
        return weft_queue_deferred_at(queue, command->first)->primitive;
    return command->kind == WEFT_COMMAND_QUADS
               ? queue->quads.items[command->first].primitive
               : queue->meshes.items[command->first].first_primitive;
}

void weft_queue_set_material(weft_queue *queue, weft_command *command, uint32_t material)
{
    command->material = material;
    if (command->kind > WEFT_COMMAND_TRIANGLES)
        return;
    uint32_t first = first_primitive(queue, command), last = first;
    if (command->kind == WEFT_COMMAND_TRIANGLES)
        last += queue->meshes.items[command->first].primitive_count - 1;
    else if (!(command->flags & WEFT_COMMAND_DEFERRED))
        last = queue->quads.items[command->first + command->count - 1].primitive;
    for (uint32_t i = first; i <= last; i++)
        queue->primitives.items[i].material = material;
}

weft_primitive weft_entry_primitive(const weft_queue *queue, uint32_t entry)
{
    if (!(entry & WEFT_ENTRY_BLOCK))
        return weft_row_primitive(queue->nodes, entry);
    const weft_table_cell *cells = weft_table_cells(queue->retained);
    const weft_gpu_vertex *vertex = (const void *)(cells + (entry & WEFT_ENTRY_CELL));
    return ((const weft_primitive *)(const void *)cells)[vertex->primitive];
}

uint32_t weft_queue_source(const weft_queue *queue, const weft_command *command)
{
    if (weft_command_is_special(command))
        return queue->specials.items[command->first].source;
    if (command->kind != WEFT_COMMAND_ENTRIES)
        return queue->primitives.items[first_primitive(queue, command)].source;
    const uint32_t *entry = queue->runs.items[command->first].entries + command->offset;
    for (const uint32_t *last = entry + command->count - 1; entry < last && !*entry;)
        entry++;
    return weft_entry_primitive(queue, *entry).source;
}

void weft_queue_clear(weft_queue *queue)
{
    queue->commands.count = queue->quads.count = queue->meshes.count = 0;
    queue->vertices.count = queue->indices.count = queue->specials.count = 0;
    queue->primitives.count = queue->runs.count = 0;
    queue->deferred.count = queue->sorted_count = 0;
    queue->has_global_z = false;
}

void weft_queue_free(weft_queue *queue)
{
    weft_array_free(&queue->commands);
    weft_array_free(&queue->quads);
    weft_array_free(&queue->meshes);
    weft_array_free(&queue->vertices);
    weft_array_free(&queue->indices);
    weft_array_free(&queue->primitives);
    weft_array_free(&queue->runs);
    weft_array_free(&queue->specials);
    weft_array_free(&queue->deferred);
}

void weft_queue_sorter_free(weft_queue_sorter *sorter)
{
    weft_array_free(&sorter->pairs);
    weft_array_free(&sorter->scratch_pairs);
    weft_array_free(&sorter->commands);
}
