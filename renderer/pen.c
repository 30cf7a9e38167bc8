/* Checks users' geometry, transforms it into a queue, and splits what is too large for a page. */
#include "pen.h"

#include "failure.h"

enum {
    MAX_ITEMS = 1 << 24 /* vertices or quads in one command */
};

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
    weft_box box = WEFT_NO_BOX;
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

static weft_color tinted(const weft_pen *pen, weft_color color)
{
    return weft_tint_premultiply(weft_tint_multiply(pen->tint, color, 1));
}

weft_packed_quad weft_pen_pack_quad(const weft_pen *pen, const weft_quad *quad)
{
    weft_rect uv = quad->uv;
    weft_packed_quad packed = {.uv = {uv.x, uv.y, uv.x + uv.width, uv.y + uv.height},
                               .color = tinted(pen, quad->color),
                               .source = pen->source};
    weft_wide_affine transform = weft_widen(pen->transform);
    f32x4_store(packed.corners, weft_transform_pair(&transform, f32x4_load(quad->corners)));
    f32x4_store(packed.corners + 4, weft_transform_pair(&transform, f32x4_load(quad->corners + 2)));
    return packed;
}

bool weft_pen_quads(const weft_pen *pen, uint32_t material, const weft_quads_desc *desc)
{
    weft_queue *queue = pen->queue;
    weft_command command = weft_pen_command(pen, WEFT_COMMAND_QUADS, material, desc->global_z);
    command.flags = desc->unbatched ? WEFT_COMMAND_UNBATCHED : 0;
    command.first = queue->quads.count;
    command.count = (uint32_t)desc->count;
    if (!desc->count)
        return true;
    if (!weft_array_make_room(&queue->quads, desc->count) || !weft_queue_add(queue, command))
        return false;
    for (size_t i = 0; i < desc->count; i++)
        queue->quads.items[queue->quads.count++] = weft_pen_pack_quad(pen, &desc->quads[i]);
    return true;
}

static void add_vertex(const weft_pen *pen, const weft_vertex *vertex)
{
    weft_vec2 position = weft_affine_apply(pen->transform, vertex->position);
    pen->queue->vertices.items[pen->queue->vertices.count++] = (weft_gpu_vertex){
        position.x, position.y, vertex->uv.x, vertex->uv.y, .color = tinted(pen, vertex->color)};
}

static void add_whole(const weft_pen *pen, const weft_triangles_desc *desc)
{
    for (size_t i = 0; i < desc->vertex_count; i++)
        add_vertex(pen, &desc->vertices[i]);
    uint16_t *indices = pen->queue->indices.items + pen->queue->indices.count;
    for (size_t i = 0; i < index_count(desc); i++)
        indices[i] = (uint16_t)index_at(desc, i);
    pen->queue->indices.count += (uint32_t)index_count(desc);
}

/* Adds triangles from index `next` on while they fit in a page, and returns where it stopped.
 * `copies` holds, for each of the user's vertices, one past the place of its latest copy. */
static size_t add_part(const weft_pen *pen, const weft_triangles_desc *desc, size_t next,
                       uint32_t *copies)
{
    weft_queue *queue = pen->queue;
    uint32_t base = queue->vertices.count;
    size_t end =
        index_count(desc) - next < WEFT_PAGE_INDICES ? index_count(desc) : next + WEFT_PAGE_INDICES;
    for (; next < end; next++) {
        if (next % 3 == 0 && queue->vertices.count - base > WEFT_PAGE_VERTICES - 3)
            break;
        uint32_t index = index_at(desc, next);
        if (copies[index] <= base) {
            add_vertex(pen, &desc->vertices[index]);
            copies[index] = queue->vertices.count;
        }
        queue->indices.items[queue->indices.count++] = (uint16_t)(copies[index] - 1 - base);
    }
    return next;
}

/* Makes a command of the geometry that was added since `mesh` began. */
static bool close_mesh(weft_queue *queue, weft_mesh mesh, weft_command command)
{
    mesh.vertex_count = queue->vertices.count - mesh.first_vertex;
    mesh.index_count = queue->indices.count - mesh.first_index;
    command.first = queue->meshes.count;
    command.count = 1;
    return weft_array_push(&queue->meshes, mesh) && weft_queue_add(queue, command);
}

bool weft_pen_triangles(const weft_pen *pen, uint32_t material, const weft_triangles_desc *desc,
                        weft_indices *scratch)
{
    weft_queue *queue = pen->queue;
    size_t total = index_count(desc);
    bool fits = desc->vertex_count <= WEFT_PAGE_VERTICES && total <= WEFT_PAGE_INDICES;
    if (!weft_array_make_room(&queue->indices, total) ||
        !weft_array_reserve(scratch, fits ? 0 : desc->vertex_count))
        return false;
    if (!fits)
        memset(scratch->items, 0, desc->vertex_count * sizeof *scratch->items);

    weft_command command = weft_pen_command(pen, WEFT_COMMAND_TRIANGLES, material, desc->global_z);
    command.flags = desc->unbatched ? WEFT_COMMAND_UNBATCHED : 0;
    for (size_t next = 0; next < total; command.flags |= WEFT_COMMAND_CONTINUED) {
        weft_mesh mesh = {.first_vertex = queue->vertices.count,
                          .first_index = queue->indices.count,
                          .source = pen->source};
        if (!weft_array_make_room(&queue->vertices, fits ? desc->vertex_count : WEFT_PAGE_VERTICES))
            return false;
        next = fits ? (add_whole(pen, desc), total) : add_part(pen, desc, next, scratch->items);
        if (!close_mesh(queue, mesh, command))
            return false;
    }
    return true;
}
