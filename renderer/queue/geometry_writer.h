/* The geometry writer is the one way in which geometry becomes commands. It carries a queue and the
 * state of whoever is drawing. The scene sets it up for each node before that node draws. For most
 * nodes it has no transform and no tint, since the GPU applies those of its source.
 *
 * There are two ways to use it. weft_writer_quads() and weft_writer_triangles() take geometry in
 * the public formats. A node kind that generates much geometry uses a weft_command_builder instead:
 * it reserves room, begins a primitive, writes finished quads or vertices straight into the queue,
 * and ends a command wherever its material changes. */
#ifndef RENDERER_QUEUE_GEOMETRY_WRITER_H
#define RENDERER_QUEUE_GEOMETRY_WRITER_H

#include "engine/geometry/convex.h"
#include "engine/math/tint.h"
#include "queue.h"

typedef struct weft_geometry_writer {
    weft_queue *queue;
    weft_indices *split_scratch; /* for meshes that are too large for one page */
    weft_affine transform;
    weft_tint tint;
    uint32_t source;
    uint32_t primitive_flags;
    /* The part of the texture that its geometry may sample, as u0, v0, u1 and v1. If it is NULL, a
     * quad samples its own rectangle, and triangles the whole texture. */
    const float *frame;
    bool has_global_z; /* overrides that of every command */
    float global_z;
    bool unbatched;       /* each command gets a draw of its own */
    bool geometry_only;   /* the commands may be retained, so special ones are refused */
    bool is_retained;     /* the geometry outlives this frame, and serves every camera */
    bool can_defer;       /* quads may be written as late as the upload: see weft_deferred_quads */
    uint32_t group_depth; /* the drawing code may not end groups up to this depth */
} weft_geometry_writer;

extern const float weft_whole_frame[4];

static inline weft_geometry_writer weft_writer_make(weft_queue *queue, weft_indices *split_scratch)
{
    return (weft_geometry_writer){queue, split_scratch, WEFT_IDENTITY, .tint = WEFT_NO_TINT};
}

/* A command with the writer's global z, and no geometry yet. */
static inline weft_command weft_writer_command(const weft_geometry_writer *writer,
                                               weft_command_kind kind, uint32_t material,
                                               float global_z)
{
    return (weft_command){.kind = (uint8_t)kind,
                          .material = material,
                          .global_z = writer->has_global_z ? writer->global_z : global_z};
}

bool weft_check_quads(const weft_quad *quads, size_t count);
bool weft_check_vertices(const weft_vertex *vertices, size_t count);

/* Checks the vertices and indices alone. */
bool weft_check_triangles(const weft_triangles_desc *desc);

/* The bounds of one vertex or more. */
weft_rect weft_vertices_bounds(const weft_vertex *vertices, size_t count);

/* Its primitive is left 0. */
weft_packed_quad weft_writer_pack_quad(const weft_geometry_writer *writer, const weft_quad *quad);

/* These take checked geometry, and ignore the descriptor's own material and transform. */
bool weft_writer_quads(const weft_geometry_writer *writer, uint32_t material,
                       const weft_quads_desc *desc);
bool weft_writer_triangles(const weft_geometry_writer *writer, uint32_t material,
                           const weft_triangles_desc *desc);

static inline weft_triangles_desc weft_triangles_describe(const weft_triangles *triangles)
{
    bool any = triangles->indices.count > 0;
    return (weft_triangles_desc){.vertices = triangles->vertices.items,
                                 .vertex_count = any ? triangles->vertices.count : 0,
                                 .indices = triangles->indices.items,
                                 .index_count = triangles->indices.count};
}

/* Writes one quad that shows the whole of the material's texture. A material of 0 stands for a
 * failure that was already reported, and makes this fail too. */
bool weft_writer_rect(const weft_geometry_writer *writer, uint32_t material, weft_rect area);

/* Whether weft_writer_defer() would take so many quads. */
static inline bool weft_writer_can_defer(const weft_geometry_writer *writer, uint32_t count)
{
    return writer->can_defer && !writer->unbatched && writer->global_z == 0 &&
           count >= WEFT_MIN_DEFERRED_QUADS;
}

bool weft_writer_defer(const weft_geometry_writer *writer, uint32_t material, const float frame[4],
                       weft_deferred_quads quads);

/* The command that is being built: all geometry that was added since the last one ended. */
typedef struct weft_command_builder {
    weft_queue *queue;
    uint32_t source, primitive_flags;
    uint8_t flags;
    float global_z;
    uint32_t first_quad, first_vertex, first_index, first_primitive;
    uint32_t primitive; /* that the next quads or vertices must name */
} weft_command_builder;

static inline weft_command_builder weft_builder_begin(const weft_geometry_writer *writer)
{
    weft_queue *queue = writer->queue;
    return (weft_command_builder){queue,
                                  writer->source,
                                  writer->primitive_flags,
                                  writer->unbatched ? WEFT_COMMAND_UNBATCHED : 0,
                                  writer->global_z,
                                  queue->quads.count,
                                  queue->vertices.count,
                                  queue->indices.count,
                                  queue->primitives.count,
                                  0};
}

/* Begins a primitive that samples `frame`, unless the command's last one is the same. Each command
 * needs one before any of its geometry. */
static inline bool weft_builder_begin_primitive(weft_command_builder *builder, const float frame[4],
                                                weft_color dark)
{
    weft_queue *queue = builder->queue;
    weft_primitive next = {{frame[0], frame[1], frame[2], frame[3]},
                           builder->source,
                           0,
                           dark,
                           builder->primitive_flags};
    if (queue->primitives.count > builder->first_primitive &&
        weft_same_bytes(weft_array_last(&queue->primitives), &next, sizeof next))
        return true;
    builder->primitive = queue->primitives.count;
    return weft_array_push(&queue->primitives, next);
}

static inline bool weft_builder_reserve_quads(weft_command_builder *builder, size_t count)
{
    return weft_array_make_room(&builder->queue->quads, count);
}

/* Adds reserved quads, which the caller then fills. */
static inline weft_packed_quad *weft_builder_add_quads(weft_command_builder *builder,
                                                       uint32_t count)
{
    builder->queue->quads.count += count;
    return builder->queue->quads.items + builder->queue->quads.count - count;
}

static inline uint32_t weft_builder_quad_count(const weft_command_builder *builder)
{
    return builder->queue->quads.count - builder->first_quad;
}

/* Keeps only the first `count` quads of the command. */
static inline void weft_builder_truncate_quads(weft_command_builder *builder, uint32_t count)
{
    builder->queue->quads.count = builder->first_quad + count;
}

static inline bool weft_builder_reserve_mesh(weft_command_builder *builder, size_t vertex_count,
                                             size_t index_count)
{
    return weft_array_make_room(&builder->queue->vertices, vertex_count) &&
           weft_array_make_room(&builder->queue->indices, index_count);
}

/* Indices count from the command's first vertex, and its vertices must fit in one page. */
static inline uint32_t weft_builder_vertex_count(const weft_command_builder *builder)
{
    return builder->queue->vertices.count - builder->first_vertex;
}

static inline uint32_t weft_builder_index_count(const weft_command_builder *builder)
{
    return builder->queue->indices.count - builder->first_index;
}

/* These add reserved vertices and indices, which the caller then fills. */
static inline weft_gpu_vertex *weft_builder_add_vertices(weft_command_builder *builder,
                                                         uint32_t count)
{
    builder->queue->vertices.count += count;
    return builder->queue->vertices.items + builder->queue->vertices.count - count;
}

static inline uint16_t *weft_builder_add_indices(weft_command_builder *builder, uint32_t count)
{
    builder->queue->indices.count += count;
    return builder->queue->indices.items + builder->queue->indices.count - count;
}

/* These queue the command, unless it is empty, and start the next. */
bool weft_builder_end_quads(weft_command_builder *builder, uint32_t material);
bool weft_builder_end_mesh(weft_command_builder *builder, uint32_t material);

#endif
