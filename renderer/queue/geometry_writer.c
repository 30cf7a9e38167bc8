/* Checks users' geometry, transforms it into a queue, and splits what is too large for a page. */
#include "geometry_writer.h"

#include "engine/base/failure.h"

enum {
    MAX_ITEMS = 1 << 24 /* vertices or quads in one command */
};

const float weft_whole_frame[4] = {0, 0, 1, 1};

static bool check_array(const void *items, size_t count, size_t limit, const char *what)
{
    if (count && !items)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%zu %s were promised, but NULL given", count, what);
    if (count > limit)
        return weft_fail(WEFT_ERROR_LIMIT, "%zu %s are past the limit of %zu", count, what, limit);
    return true;
}

bool weft_check_quads(const weft_quad *quads, size_t count)
{
    if (!check_array(quads, count, MAX_ITEMS, "quads"))
        return false;
    for (size_t i = 0; i < count; i++) {
        const weft_vec2 *corners = quads[i].corners;
        weft_rect uv = quads[i].uv;
        if (!weft_vec2_is_finite(corners[0]) || !weft_vec2_is_finite(corners[1]) ||
            !weft_vec2_is_finite(corners[2]) || !weft_vec2_is_finite(corners[3]) ||
            !weft_vec2_is_finite((weft_vec2){uv.x + uv.width, uv.y + uv.height}))
            return weft_fail(WEFT_ERROR_ARGUMENT, "quad %zu must be finite", i);
    }
    return true;
}

bool weft_check_vertices(const weft_vertex *vertices, size_t count)
{
    if (!check_array(vertices, count, MAX_ITEMS, "vertices"))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!weft_vec2_is_finite(vertices[i].position) || !weft_vec2_is_finite(vertices[i].uv))
            return weft_fail(WEFT_ERROR_ARGUMENT, "vertex %zu must be finite", i);
    }
    return true;
}

static size_t index_count(const weft_triangles_desc *desc)
{
    return desc->indices ? desc->index_count : desc->vertex_count;
}

static uint32_t index_at(const weft_triangles_desc *desc, size_t position)
{
    return desc->indices ? desc->indices[position] : (uint32_t)position;
}

bool weft_check_triangles(const weft_triangles_desc *desc)
{
    if (!weft_check_vertices(desc->vertices, desc->vertex_count) ||
        !check_array(desc->indices, desc->index_count, (size_t)6 * MAX_ITEMS, "indices"))
        return false;
    if (index_count(desc) % 3)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%zu %s do not make whole triangles",
                         index_count(desc), desc->indices ? "indices" : "vertices");
    for (size_t i = 0; i < desc->index_count; i++) {
        if (desc->indices[i] >= desc->vertex_count)
            return weft_fail(WEFT_ERROR_ARGUMENT,
                             "indices[%zu] is %u, out of range for %zu vertices", i,
                             desc->indices[i], desc->vertex_count);
    }
    return true;
}

weft_rect weft_vertices_bounds(const weft_vertex *vertices, size_t count)
{
    weft_box box = WEFT_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        weft_vec2 point = vertices[i].position;
        box = weft_box_union(box, weft_box_make(point.x, point.y, point.x, point.y));
    }
    return weft_box_rect(box);
}

weft_quad weft_quad_of_rect(weft_rect rect, weft_color color)
{
    float right = rect.x + rect.width, bottom = rect.y + rect.height;
    return (weft_quad){{{rect.x, rect.y}, {rect.x, bottom}, {right, rect.y}, {right, bottom}},
                       {0, 0, 1, 1},
                       color};
}

static weft_color tinted(const weft_geometry_writer *writer, weft_color color)
{
    if (writer->primitive_flags & WEFT_PRIMITIVE_LOCAL)
        return color.a == 255 ? color : weft_color_premultiply(color);
    return weft_tint_premultiply(weft_tint_multiply(writer->tint, color, 1));
}

static inline void pack_quad(weft_packed_quad *out, const weft_geometry_writer *writer,
                             const weft_simd_affine *transform, const weft_quad *quad)
{
    f32x4 uv = f32x4_load(&quad->uv);
    f32x4_store(out->corners, weft_transform_pair(transform, f32x4_load(quad->corners)));
    f32x4_store(out->corners + 4, weft_transform_pair(transform, f32x4_load(quad->corners + 2)));
    f32x4_store(out->uv, f32x4_add(uv, f32x4_shuffle(f32x4_splat(0), uv, 0, 1, 0, 1)));
    out->color = tinted(writer, quad->color);
}

weft_packed_quad weft_writer_pack_quad(const weft_geometry_writer *writer, const weft_quad *quad)
{
    const weft_simd_affine transform = weft_simd_affine_make(writer->transform);
    weft_packed_quad packed = {0};
    pack_quad(&packed, writer, &transform, quad);
    return packed;
}

static weft_command command_of(const weft_command_builder *builder, weft_command_kind kind,
                               uint32_t material, uint32_t first, uint32_t count)
{
    return (weft_command){(uint8_t)kind, builder->flags, material,
                          first,         count,          .global_z = builder->global_z};
}

static void end_primitives(weft_command_builder *builder, uint32_t material, uint32_t flags)
{
    for (; builder->first_primitive < builder->queue->primitives.count;
         builder->first_primitive++) {
        weft_primitive *primitive = &builder->queue->primitives.items[builder->first_primitive];
        primitive->material = material;
        primitive->flags |= flags;
    }
}

bool weft_builder_end_quads(weft_command_builder *builder, uint32_t material)
{
    uint32_t count = weft_builder_quad_count(builder);
    if (count && !weft_queue_add(builder->queue, command_of(builder, WEFT_COMMAND_QUADS, material,
                                                            builder->first_quad, count))) {
        weft_builder_truncate_quads(builder, 0);
        return false;
    }
    builder->first_quad += count;
    end_primitives(builder, material, 0);
    return true;
}

bool weft_builder_end_mesh(weft_command_builder *builder, uint32_t material)
{
    weft_queue *queue = builder->queue;
    weft_mesh mesh = {builder->first_vertex,    weft_builder_vertex_count(builder),
                      builder->first_index,     weft_builder_index_count(builder),
                      builder->first_primitive, queue->primitives.count - builder->first_primitive};
    weft_command command =
        command_of(builder, WEFT_COMMAND_TRIANGLES, material, queue->meshes.count, 1);
    builder->first_vertex = queue->vertices.count;
    builder->first_index = queue->indices.count;
    end_primitives(builder, material, WEFT_PRIMITIVE_MESH);
    return !mesh.index_count ||
           (weft_array_push(&queue->meshes, mesh) && weft_queue_add(queue, command));
}

bool weft_writer_defer(const weft_geometry_writer *writer, uint32_t material, const float frame[4],
                       weft_deferred_quads quads)
{
    weft_command_builder builder = weft_builder_begin(writer);
    if (!weft_builder_begin_primitive(&builder, frame, (weft_color){0}))
        return false;
    end_primitives(&builder, material, 0);
    quads.primitive = builder.primitive;
    return weft_queue_add_deferred(writer->queue, material, quads);
}

/* Begins a command for a public descriptor, which has its own global z and `unbatched`. */
static weft_command_builder begin_as(const weft_geometry_writer *writer, float global_z,
                                     bool unbatched)
{
    weft_command_builder builder = weft_builder_begin(writer);
    builder.global_z = writer->has_global_z ? writer->global_z : global_z;
    builder.flags |= unbatched ? WEFT_COMMAND_UNBATCHED : 0;
    return builder;
}

bool weft_writer_quads(const weft_geometry_writer *writer, uint32_t material,
                       const weft_quads_desc *desc)
{
    weft_command_builder builder = begin_as(writer, desc->global_z, desc->unbatched);
    if (!weft_builder_reserve_quads(&builder, desc->count))
        return false;
    const weft_simd_affine transform = weft_simd_affine_make(writer->transform);
    weft_packed_quad *quad =
        desc->count ? weft_builder_add_quads(&builder, (uint32_t)desc->count) : NULL;
    for (size_t i = 0; i < desc->count; i++, quad++) {
        pack_quad(quad, writer, &transform, &desc->quads[i]);
        if ((!i || !writer->frame) &&
            !weft_builder_begin_primitive(&builder, writer->frame ? writer->frame : quad->uv,
                                          (weft_color){0})) {
            weft_builder_truncate_quads(&builder, 0);
            return false;
        }
        quad->primitive = builder.primitive;
    }
    return weft_builder_end_quads(&builder, material);
}

bool weft_writer_rect(const weft_geometry_writer *writer, uint32_t material, weft_rect area)
{
    weft_quad quad = weft_quad_of_rect(area, WEFT_WHITE);
    return material &&
           weft_writer_quads(writer, material, &(weft_quads_desc){.quads = &quad, .count = 1});
}

static weft_gpu_vertex pack_vertex(const weft_geometry_writer *writer,
                                   const weft_command_builder *builder, const weft_vertex *vertex)
{
    weft_vec2 at = weft_affine_apply(writer->transform, vertex->position), uv = vertex->uv;
    return (weft_gpu_vertex){
        at.x, at.y, uv.x, uv.y, tinted(writer, vertex->color), builder->primitive};
}

static bool begin_mesh(const weft_geometry_writer *writer, weft_command_builder *builder,
                       size_t vertices, size_t indices)
{
    return weft_builder_reserve_mesh(builder, vertices, indices) &&
           weft_builder_begin_primitive(builder, writer->frame ? writer->frame : weft_whole_frame,
                                        (weft_color){0});
}

/* Retained vertices are padded to a multiple of four, and must then still fit in a page. */
static uint32_t max_vertices(const weft_geometry_writer *writer)
{
    return writer->is_retained ? 4 * WEFT_PAGE_QUADS : WEFT_PAGE_VERTICES;
}

static bool write_whole(const weft_geometry_writer *writer, weft_command_builder *builder,
                        const weft_triangles_desc *desc)
{
    if (!begin_mesh(writer, builder, desc->vertex_count, index_count(desc)))
        return false;
    weft_gpu_vertex *vertices = weft_builder_add_vertices(builder, (uint32_t)desc->vertex_count);
    for (size_t i = 0; i < desc->vertex_count; i++)
        vertices[i] = pack_vertex(writer, builder, &desc->vertices[i]);
    uint16_t *indices = weft_builder_add_indices(builder, (uint32_t)index_count(desc));
    for (size_t i = 0; i < index_count(desc); i++)
        indices[i] = (uint16_t)index_at(desc, i);
    return true;
}

/* Writes triangles from index `*next` on for as long as they fit in a page. The scratch array
 * holds, for each of the user's vertices, one past the position of its latest copy in the queue. */
static bool write_part(const weft_geometry_writer *writer, weft_command_builder *builder,
                       const weft_triangles_desc *desc, size_t *next)
{
    uint32_t *copies = writer->split_scratch->items, base = builder->first_vertex;
    size_t left = index_count(desc) - *next;
    size_t end = *next + (left < WEFT_PAGE_INDICES ? left : WEFT_PAGE_INDICES);
    if (!begin_mesh(writer, builder, WEFT_PAGE_VERTICES, end - *next))
        return false;
    for (; *next < end; ++*next) {
        if (*next % 3 == 0 && weft_builder_vertex_count(builder) > max_vertices(writer) - 3)
            break;
        uint32_t index = index_at(desc, *next);
        if (copies[index] <= base) {
            *weft_builder_add_vertices(builder, 1) =
                pack_vertex(writer, builder, &desc->vertices[index]);
            copies[index] = base + weft_builder_vertex_count(builder);
        }
        *weft_builder_add_indices(builder, 1) = (uint16_t)(copies[index] - 1 - base);
    }
    return true;
}

bool weft_writer_triangles(const weft_geometry_writer *writer, uint32_t material,
                           const weft_triangles_desc *desc)
{
    weft_command_builder builder = begin_as(writer, desc->global_z, desc->unbatched);
    if (!index_count(desc))
        return true;
    if (desc->vertex_count <= max_vertices(writer) && index_count(desc) <= WEFT_PAGE_INDICES)
        return write_whole(writer, &builder, desc) && weft_builder_end_mesh(&builder, material);

    if (!weft_array_reserve(writer->split_scratch, desc->vertex_count))
        return false;
    memset(writer->split_scratch->items, 0, desc->vertex_count * sizeof(uint32_t));
    for (size_t next = 0; next < index_count(desc); builder.flags |= WEFT_COMMAND_CONTINUED) {
        if (!write_part(writer, &builder, desc, &next) ||
            !weft_builder_end_mesh(&builder, material))
            return false;
    }
    return true;
}
