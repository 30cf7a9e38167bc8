/* Copies recorded commands into the geometry table, and manages its room. */
#include "retained.h"

#include "encoder.h"
#include "engine/base/bits.h"

enum {
    CELL = sizeof(weft_table_cell),
    SMALL_TABLE = 1 << 16 /* cells that are not worth giving back */
};

_Static_assert(sizeof(weft_retained_mesh) == CELL, "a mesh's header is one cell");

weft_retained_store *weft_renderer_store(const weft_renderer *renderer)
{
    return &renderer->encoder->store;
}

/* Four classes to each doubling. Every size is even, so that primitives stay aligned. */
static size_t size_of_class(uint32_t size_class)
{
    return (size_t)(4 + size_class % 4) << (size_class / 4 + 1);
}

static uint32_t class_for(size_t cells)
{
    uint32_t size_class = cells > 8 ? 4 * (weft_highest_bit(cells) - 3) : 0;
    while (size_of_class(size_class) < cells)
        size_class++;
    return size_class;
}

/* A block with room for so many cells, and for so many bytes after its header; or NULL. */
static weft_retained *take_block(weft_retained_store *store, size_t cells, size_t size)
{
    uint32_t size_class = class_for(cells);
    weft_retained *block = store->free_lists[size_class];
    /* Nearly anything else of its class will fit too. */
    size_t room = size + size / 4 + sizeof *block->parts;
    if (!block) {
        block = weft_allocate(1, sizeof *block + room);
        uint32_t first_cell = store->table.count;
        if (!block || !weft_table_extend(&store->table, first_cell + size_of_class(size_class))) {
            weft_free(block);
            return NULL;
        }
        *block = (weft_retained){.first_cell = first_cell, .size_class = size_class, .size = room};
    } else if (block->size < size) {
        if (!(block = weft_reallocate(block, sizeof *block + room)))
            return NULL;
        block->size = room;
    }
    store->free_lists[size_class] = block->next;
    store->live_cells += size_of_class(size_class);
    block->part_count = 0;
    weft_table_mark_range(&store->table, block->first_cell, (uint32_t)cells);
    return block;
}

static size_t mesh_cells(const weft_mesh *mesh)
{
    return 1 + (size_t)WEFT_VERTEX_BLOCK_CELLS * weft_blocks_for(mesh->vertex_count) +
           (mesh->index_count * sizeof(uint16_t) + CELL - 1) / CELL;
}

/* Where the next part goes. */
typedef struct copier {
    const weft_queue *queue;
    weft_retained *retained;
    weft_table_cell *cells;
    uint32_t cell, primitive_base;
    uint32_t *entry;
} copier;

static void add_part(copier *c, weft_retained_part part, uint32_t first_bits, uint32_t later_bits)
{
    c->retained->parts[c->retained->part_count++] = part;
    for (uint32_t i = 0; i < part.entry_count; i++, c->cell += WEFT_VERTEX_BLOCK_CELLS)
        *c->entry++ = WEFT_ENTRY_BLOCK | (i ? later_bits : first_bits) | c->cell;
}

/* A part must fit in a page. */
static void copy_quads(copier *c, weft_command command)
{
    weft_gpu_vertex *out = (void *)(c->cells + c->cell);
    for (uint32_t i = 0; i < command.count; i++, out += 4) {
        weft_packed_quad quad = c->queue->quads.items[command.first + i];
        quad.primitive += c->primitive_base;
        weft_fill_quad(out, &quad);
    }
    for (uint32_t left = command.count, count; left; left -= count) {
        count = left < WEFT_PAGE_QUADS ? left : WEFT_PAGE_QUADS;
        add_part(c,
                 (weft_retained_part){command.material, count, 4 * count, 6 * count, command.flags,
                                      false},
                 left < command.count ? WEFT_ENTRY_CONTINUED : 0, WEFT_ENTRY_CONTINUED);
        command.flags |= WEFT_COMMAND_CONTINUED;
    }
}

static void copy_mesh(copier *c, weft_command command)
{
    const weft_mesh *mesh = &c->queue->meshes.items[command.first];
    const uint32_t end = c->cell + (uint32_t)mesh_cells(mesh);
    memset(c->cells + c->cell, 0, (size_t)(end - c->cell) * CELL);
    *(weft_retained_mesh *)(void *)(c->cells + c->cell++) = (weft_retained_mesh){
        (uint16_t)mesh->vertex_count, command.flags & WEFT_COMMAND_CONTINUED, mesh->index_count,
        mesh->first_primitive + c->primitive_base, mesh->primitive_count};
    weft_gpu_vertex *out = (void *)(c->cells + c->cell);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        out[i] = c->queue->vertices.items[mesh->first_vertex + i];
        out[i].primitive += c->primitive_base;
    }
    add_part(c,
             (weft_retained_part){command.material, weft_blocks_for(mesh->vertex_count),
                                  mesh->vertex_count, mesh->index_count, command.flags, true},
             WEFT_ENTRY_MESH, WEFT_ENTRY_MESH | WEFT_ENTRY_CONTINUED);
    memcpy(c->cells + c->cell, c->queue->indices.items + mesh->first_index,
           mesh->index_count * sizeof(uint16_t));
    c->cell = end;
}

static weft_retained *allocate(weft_retained_store *store)
{
    const weft_queue *queue = &store->recording;
    size_t parts = 0, entries = 0, cells = (size_t)WEFT_PRIMITIVE_CELLS * queue->primitives.count;
    for (uint32_t i = 0; i < queue->commands.count; i++) {
        const weft_command *command = &queue->commands.items[i];
        const weft_mesh *mesh =
            command->kind == WEFT_COMMAND_TRIANGLES ? &queue->meshes.items[command->first] : NULL;
        parts += mesh ? 1 : (command->count + WEFT_PAGE_QUADS - 1) / WEFT_PAGE_QUADS;
        entries += mesh ? weft_blocks_for(mesh->vertex_count) : command->count;
        cells += mesh ? mesh_cells(mesh) : (size_t)WEFT_VERTEX_BLOCK_CELLS * command->count;
    }
    weft_retained *retained = take_block(
        store, cells, parts * sizeof *retained->parts + entries * sizeof *retained->entries);
    if (retained)
        retained->entries = (uint32_t *)(void *)(retained->parts + parts);
    return retained;
}

weft_retained *weft_retained_create(weft_renderer *renderer)
{
    weft_retained_store *store = weft_renderer_store(renderer);
    const weft_queue *queue = &store->recording;
    weft_retained *retained = allocate(store);
    if (!retained)
        return NULL;
    copier c = {queue,
                retained,
                weft_table_cells(&store->table),
                retained->first_cell + WEFT_PRIMITIVE_CELLS * queue->primitives.count,
                retained->first_cell / WEFT_PRIMITIVE_CELLS,
                retained->entries};
    if (queue->primitives.count)
        memcpy(c.cells + retained->first_cell, queue->primitives.items,
               queue->primitives.count * sizeof(weft_primitive));
    for (uint32_t i = 0; i < queue->commands.count; i++) {
        weft_command command = queue->commands.items[i];
        (command.kind == WEFT_COMMAND_QUADS ? copy_quads : copy_mesh)(&c, command);
    }
    for (uint32_t i = 0; i < retained->part_count; i++)
        weft_material_retain(&renderer->materials, retained->parts[i].material);
    return retained;
}

bool weft_retained_submit(weft_renderer *renderer, const weft_retained *retained)
{
    const uint32_t *entries = retained->entries;
    for (uint32_t i = 0; i < retained->part_count; i++) {
        const weft_retained_part *part = &retained->parts[i];
        weft_entry_run run = {entries,
                              part->entry_count,
                              part->vertex_count,
                              part->index_count,
                              !(part->flags & WEFT_COMMAND_CONTINUED),
                              part->is_mesh,
                              ++weft_renderer_store(renderer)->last_stamp,
                              1,
                              {part->material}};
        if (!weft_queue_add_run(renderer->encoder->writer.queue, &run, part->flags))
            return false;
        entries += part->entry_count;
    }
    return true;
}

void weft_retained_drop(weft_renderer *renderer, weft_retained **slot)
{
    weft_retained_store *store = weft_renderer_store(renderer);
    weft_retained *retained = *slot;
    if (!retained)
        return;
    for (uint32_t i = 0; i < retained->part_count; i++)
        weft_material_release(&renderer->materials, retained->parts[i].material);
    retained->next = store->dropped;
    store->dropped = retained;
    *slot = NULL;
}

/* No geometry may be retained. */
static void empty(weft_retained_store *store, weft_device *device)
{
    for (weft_retained **list = store->free_lists; list < store->free_lists + WEFT_SIZE_CLASSES;
         list++) {
        for (weft_retained *block; (block = *list); weft_free(block))
            *list = block->next;
    }
    weft_table_free(&store->table, device);
    weft_queue_free(&store->recording);
}

void weft_retained_collect(weft_renderer *renderer)
{
    weft_retained_store *store = weft_renderer_store(renderer);
    for (weft_retained *block; (block = store->dropped);) {
        store->dropped = block->next;
        block->next = store->free_lists[block->size_class];
        store->free_lists[block->size_class] = block;
        store->live_cells -= size_of_class(block->size_class);
    }
    if (!store->live_cells && store->table.count > SMALL_TABLE)
        empty(store, renderer->device);
}

bool weft_retained_is_sparse(const weft_renderer *renderer)
{
    const weft_retained_store *store = weft_renderer_store(renderer);
    return store->table.count > 8 * store->live_cells + SMALL_TABLE;
}

void weft_retained_store_free(weft_renderer *renderer)
{
    weft_retained_collect(renderer);
    empty(weft_renderer_store(renderer), renderer->device);
}
