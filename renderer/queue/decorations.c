/* Grows a quad to hold its decorations, or copies geometry as silhouettes. */
#include "decorations.h"

#include "engine/math/vec2.h"
#include "renderer/resources/renderer_state.h"

/* The upper half of a float, rounded. */
static uint32_t upper_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits + 0x8000) >> 16;
}

/* Twelve of those, whose exponent counts from 2^-16. A radius of 0 is 0. */
static uint32_t pack_radius(float texels)
{
    return texels > 0 ? upper_bits(weft_clamp(texels, 0x1p-15f, 0x1p15f)) - (111u << 7) : 0;
}

/* One side of a quad, and its decorations along that. */
typedef struct quad_axis {
    weft_vec2 edge;
    float radius, offset; /* in texels */
    float low, high;      /* the grown quad, in lengths of the edge */
} quad_axis;

/* `shift` is the shadow's, in lengths of the edge. Growing by whole units keeps the quad's texels
 * where they were on a screen that snaps. */
static quad_axis measure_axis(weft_vec2 edge, float texels, float outline, float shift)
{
    float length = weft_vec2_length(edge), offset = shift * length;
    return (quad_axis){edge, outline * fabsf(texels) / length, shift * texels,
                       -ceilf(outline + fmaxf(-offset, 0)) / length,
                       1 + ceilf(outline + fmaxf(offset, 0)) / length};
}

static bool grow_quad(weft_packed_quad *quad, weft_primitive *primitive, weft_vec2 texture_size,
                      weft_decorations decorations)
{
    const float *c = quad->corners;
    const weft_vec2 origin = {c[0], c[1]}, across = {c[4] - c[0], c[5] - c[1]},
                    down = {c[2] - c[0], c[3] - c[1]}, shadow = decorations.shadow;
    const weft_rect uv = {quad->uv[0], quad->uv[1], quad->uv[2] - quad->uv[0],
                          quad->uv[3] - quad->uv[1]};
    const float area = across.x * down.y - across.y * down.x;
    const float slant = fabsf(c[6] - c[4] - down.x) + fabsf(c[7] - c[5] - down.y);
    if (!isnormal(area) || slant > 1e-3f * weft_vec2_length(down) || uv.width * uv.height == 0)
        return false;
    const quad_axis u = measure_axis(across, uv.width * texture_size.x, decorations.outline,
                                     (shadow.x * down.y - shadow.y * down.x) / area);
    const quad_axis v = measure_axis(down, uv.height * texture_size.y, decorations.outline,
                                     (shadow.y * across.x - shadow.x * across.y) / area);
    if (!isfinite(u.high - u.low + v.high - v.low))
        return false;
    for (size_t i = 0; i < 4; i++) {
        float along_u = i & 2 ? u.high : u.low, along_v = i & 1 ? v.high : v.low;
        quad->corners[2 * i] = origin.x + along_u * u.edge.x + along_v * v.edge.x;
        quad->corners[2 * i + 1] = origin.y + along_u * u.edge.y + along_v * v.edge.y;
    }
    memcpy(quad->uv,
           (const float[]){uv.x + u.low * uv.width, uv.y + v.low * uv.height,
                           uv.x + u.high * uv.width, uv.y + v.high * uv.height},
           sizeof quad->uv);
    const uint32_t offset =
        vec2_equal(shadow, (weft_vec2){0}) ? 0 : upper_bits(u.offset) | upper_bits(v.offset) << 16;
    memcpy(&primitive->dark, &offset, sizeof offset);
    primitive->flags |=
        WEFT_PRIMITIVE_DECORATED | pack_radius(u.radius) << 8 | pack_radius(v.radius) << 20;
    return true;
}

static bool grow_lone_quad(const weft_renderer *renderer, weft_queue *queue, weft_command command,
                           weft_decorations decorations)
{
    const weft_material_key key = weft_material_at(&renderer->materials, command.material)->key;
    if (command.kind != WEFT_COMMAND_QUADS || command.count != 1 || key.shader)
        return false;
    weft_packed_quad *quad = &queue->quads.items[command.first];
    weft_primitive *primitive = &queue->primitives.items[quad->primitive];
    return weft_same_bytes(&primitive->dark, &(weft_color){0}, sizeof primitive->dark) &&
           weft_same_bytes(primitive->frame, quad->uv, sizeof quad->uv) &&
           grow_quad(quad, primitive, weft_texture_size_of(renderer, key.texture), decorations);
}

/* How one copy differs from the original. */
typedef struct silhouette {
    weft_vec2 offset;
    uint32_t flags;
} silhouette;

static bool copy_primitives(weft_queue *queue, uint32_t first, uint32_t count, uint32_t flags)
{
    if (!weft_array_make_room(&queue->primitives, count))
        return false;
    for (uint32_t i = first; i < first + count; i++) {
        weft_primitive *copy = &queue->primitives.items[queue->primitives.count++];
        *copy = queue->primitives.items[i];
        copy->flags |= flags;
    }
    return true;
}

static bool copy_quads(weft_queue *queue, weft_command *command, silhouette copy)
{
    const uint32_t first = command->first, count = command->count;
    const uint32_t primitive = queue->quads.items[first].primitive,
                   shift = queue->primitives.count - primitive;
    if (!weft_array_make_room(&queue->quads, count) ||
        !copy_primitives(queue, primitive,
                         queue->quads.items[first + count - 1].primitive + 1 - primitive,
                         copy.flags))
        return false;
    command->first = queue->quads.count;
    for (uint32_t i = first; i < first + count; i++) {
        weft_packed_quad *quad = &queue->quads.items[queue->quads.count++];
        *quad = queue->quads.items[i];
        quad->primitive += shift;
        for (size_t k = 0; k < 8; k++)
            quad->corners[k] += k % 2 ? copy.offset.y : copy.offset.x;
    }
    return true;
}

static bool copy_mesh(weft_queue *queue, weft_command *command, silhouette copy)
{
    const weft_mesh from = queue->meshes.items[command->first];
    const weft_mesh to = {queue->vertices.count, from.vertex_count,       from.first_index,
                          from.index_count,      queue->primitives.count, from.primitive_count};
    if (!weft_array_make_room(&queue->vertices, from.vertex_count) ||
        !copy_primitives(queue, from.first_primitive, from.primitive_count, copy.flags))
        return false;
    for (uint32_t i = 0; i < from.vertex_count; i++) {
        weft_gpu_vertex *vertex = &queue->vertices.items[queue->vertices.count++];
        *vertex = queue->vertices.items[from.first_vertex + i];
        vertex->x += copy.offset.x;
        vertex->y += copy.offset.y;
        vertex->primitive += to.first_primitive - from.first_primitive;
    }
    command->first = queue->meshes.count;
    return weft_array_push(&queue->meshes, to);
}

static bool copy_commands(weft_queue *queue, uint32_t first, uint32_t end, silhouette copy)
{
    bool ok = true;
    for (uint32_t i = first; ok && i < end; i++) {
        weft_command command = queue->commands.items[i];
        ok = (command.kind == WEFT_COMMAND_QUADS ? copy_quads : copy_mesh)(queue, &command, copy) &&
             weft_queue_add(queue, command);
    }
    return ok;
}

static bool copy_around(weft_queue *queue, uint32_t first, uint32_t end, float radius, int count)
{
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        weft_vec2 offset = weft_vec2_scale(weft_sincos(360 * (float)i / (float)count), radius);
        ok = copy_commands(queue, first, end, (silhouette){offset, WEFT_PRIMITIVE_OUTLINE});
    }
    return ok;
}

/* The originals are copied last, so that the queue's last command still has its last quads. */
static bool add_silhouettes(weft_queue *queue, uint32_t first, weft_decorations decorations,
                            int copies)
{
    const uint32_t end = queue->commands.count;
    if ((!vec2_equal(decorations.shadow, (weft_vec2){0}) &&
         !copy_commands(queue, first, end,
                        (silhouette){decorations.shadow, WEFT_PRIMITIVE_SHADOW})) ||
        !copy_around(queue, first, end, decorations.outline, copies) ||
        !copy_around(queue, first, end, decorations.outline / 2, copies > 8 ? 8 : 0) ||
        !copy_commands(queue, first, end, (silhouette){.flags = 0}))
        return false;
    memmove(queue->commands.items + first, queue->commands.items + end,
            (queue->commands.count - end) * sizeof(weft_command));
    queue->commands.count -= end - first;
    return true;
}

bool weft_writer_add_decorations(const weft_renderer *renderer, const weft_geometry_writer *writer,
                                 uint32_t first, weft_decorations decorations)
{
    weft_queue *queue = writer->queue;
    for (uint32_t i = first; i < queue->commands.count; i++) {
        const weft_command *command = &queue->commands.items[i];
        if (command->kind > WEFT_COMMAND_TRIANGLES || command->flags & WEFT_COMMAND_DEFERRED)
            return true;
    }
    const weft_affine m = writer->transform;
    const weft_vec2 shadow = decorations.shadow;
    const weft_decorations placed = {
        decorations.outline * sqrtf(fabsf(m.a * m.d - m.b * m.c)),
        {m.a * shadow.x + m.c * shadow.y, m.b * shadow.x + m.d * shadow.y}};
    if (queue->commands.count == first ||
        (queue->commands.count == first + 1 &&
         grow_lone_quad(renderer, queue, queue->commands.items[first], placed)))
        return true;
    return add_silhouettes(queue, first, placed,
                           decorations.outline > 2   ? 16
                           : decorations.outline > 0 ? 8
                                                     : 0);
}
