/* Finds the vertices, indices and primitives of each kind of command. */
#include "pieces.h"

static void set_quad(weft_piece *piece, const weft_gpu_vertex *vertices,
                     const weft_primitive *primitive)
{
    static const uint16_t indices[] = {0, 1, 2, 3, 2, 1};
    piece->vertices = vertices;
    piece->vertex_count = piece->padded_count = 4;
    piece->indices = indices;
    piece->index_count = 6;
    piece->primitives = primitive;
    piece->first_primitive = vertices->primitive;
    piece->primitive_count = 1;
    piece->is_quad = true;
}

static void read_quad(const weft_piece_reader *reader, weft_piece *piece)
{
    const weft_queue *queue = reader->queue;
    uint32_t quad = reader->command.first + reader->done;
    if (reader->command.flags & WEFT_COMMAND_DEFERRED) {
        const weft_deferred_quads *deferred = weft_queue_deferred_at(queue, quad);
        deferred->write_vertices(deferred->owner, quad - deferred->first, 1, deferred->primitive,
                                 piece->corners);
    } else {
        weft_fill_quad(piece->corners, &queue->quads.items[quad]);
    }
    set_quad(piece, piece->corners, &queue->primitives.items[piece->corners->primitive]);
    piece->begins_command |= (reader->command.flags & WEFT_COMMAND_RUN) != 0;
}

static void read_mesh(const weft_piece_reader *reader, weft_piece *piece)
{
    const weft_queue *queue = reader->queue;
    const weft_mesh *mesh = &queue->meshes.items[reader->command.first];
    piece->vertices = queue->vertices.items + mesh->first_vertex;
    piece->vertex_count = piece->padded_count = mesh->vertex_count;
    piece->indices = queue->indices.items + mesh->first_index;
    piece->index_count = mesh->index_count;
    piece->primitives = queue->primitives.items + mesh->first_primitive;
    piece->first_primitive = mesh->first_primitive;
    piece->primitive_count = mesh->primitive_count;
}

static void read_node(const weft_table *nodes, uint32_t node, weft_piece *piece)
{
    weft_packed_quad quad = weft_row_quad(nodes, node);
    weft_fill_quad(piece->corners, &quad);
    piece->primitive = weft_row_primitive(nodes, node);
    set_quad(piece, piece->corners, &piece->primitive);
    piece->is_blank = !node;
    piece->begins_command = node != 0;
}

static void read_block(const weft_queue *queue, uint32_t entry, weft_piece *piece)
{
    const weft_table_cell *cells = weft_table_cells(queue->retained);
    const weft_primitive *primitives = (const void *)cells;
    const weft_gpu_vertex *vertices = (const void *)(cells + (entry & WEFT_ENTRY_CELL));
    piece->begins_command = !(entry & WEFT_ENTRY_CONTINUED);
    if (!(entry & WEFT_ENTRY_MESH)) {
        set_quad(piece, vertices, primitives + vertices->primitive);
        return;
    }
    const weft_retained_mesh *mesh = weft_entry_mesh(queue, entry);
    piece->vertices = vertices;
    piece->vertex_count = mesh->vertex_count;
    piece->padded_count = 4 * weft_blocks_for(mesh->vertex_count);
    piece->indices = weft_retained_indices(mesh);
    piece->index_count = mesh->index_count;
    piece->primitives = primitives + mesh->first_primitive;
    piece->first_primitive = mesh->first_primitive;
    piece->primitive_count = mesh->primitive_count;
    piece->begins_command = !mesh->is_continued;
}

bool weft_piece_read(weft_piece_reader *reader, weft_piece *piece)
{
    const weft_command *command = &reader->command;
    if (reader->done >= command->count)
        return false;
    piece->is_quad = piece->is_blank = false;
    piece->begins_command = !reader->done && !(command->flags & WEFT_COMMAND_CONTINUED);
    if (command->kind == WEFT_COMMAND_ENTRIES) {
        uint32_t entry =
            reader->queue->runs.items[command->first].entries[command->offset + reader->done];
        if (entry & WEFT_ENTRY_BLOCK)
            read_block(reader->queue, entry, piece);
        else
            read_node(reader->queue->nodes, entry, piece);
        reader->done += piece->padded_count / 4;
        return true;
    }
    if (command->kind == WEFT_COMMAND_QUADS)
        read_quad(reader, piece);
    else if (command->kind == WEFT_COMMAND_TRIANGLES)
        read_mesh(reader, piece);
    else
        set_quad(piece, reader->buffered[reader->done].vertices,
                 &reader->buffered[reader->done].primitive);
    reader->done++;
    return true;
}

weft_placement weft_piece_placement(const weft_queue *queue, const weft_piece *piece,
                                    const weft_scope *scope)
{
    const float half_pixel = 8; /* in snap margins */
    const weft_primitive *primitive = piece->primitives;
    float snap_margin = scope->snaps ? weft_snap_margin(scope->view) : scope->margin;
    weft_placement placement = {WEFT_IDENTITY, piece->is_quad ? scope->margin : snap_margin, 0};
    if (!(primitive->flags & WEFT_PRIMITIVE_LOCAL))
        return placement;
    weft_affine m = placement.transform = weft_primitive_transform(queue->nodes, primitive);
    bool may_shift =
        weft_primitive_may_shift(queue->nodes, primitive, weft_affine_multiply(scope->view, m));
    if (may_shift)
        placement.margin += half_pixel * snap_margin;
    /* The GPU adds as the CPU does, but it may round a product differently. */
    if (may_shift || m.a != 1 || m.b != 0 || m.c != 0 || m.d != 1) {
        placement.margin += (fabsf(m.tx) + fabsf(m.ty)) * 0x1p-20f;
        placement.row = primitive->source;
    }
    /* A row that has changed since it was uploaded no longer says where the GPU will draw. */
    if (weft_table_is_dirty(queue->nodes))
        placement.margin = INFINITY;
    return placement;
}
