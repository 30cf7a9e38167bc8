/* Writes a posed skeleton straight into the queue. Neighbouring slots of one material make one
 * command, so the batcher handles a few for each skeleton instead of dozens. */
#include "skeletons.h"

enum {
    /* A command is never split between draws, so a long one would leave pages part empty. */
    LONGEST_MERGE = 4096
};

typedef struct drawing {
    weft_skeleton *skeleton;
    const weft_pen *pen;
    weft_queue *queue;
    weft_wide_affine transform;
    weft_command command;
    weft_mesh mesh;           /* of the command that is open */
    f32x4 paint;              /* the colour, the dark colour and the tag, twice */
    const weft_showing *clip; /* whose polygon the clipper has */
} drawing;

void weft_skeleton_drop_materials(weft_skeleton *skeleton)
{
    for (uint32_t i = 0; i < skeleton->material_count; i++) {
        if (skeleton->materials[i])
            weft_material_release(&skeleton->scene->renderer->materials, skeleton->materials[i]);
        skeleton->materials[i] = 0;
    }
}

static uint32_t material_for(weft_skeleton *skeleton, uint32_t page, weft_blend blend)
{
    uint32_t *material = &skeleton->materials[page * WEFT_SLOT_BLENDS + blend];
    if (*material)
        return *material;
    weft_material_key key = skeleton->material_key;
    key.texture = weft_cast_at(skeleton->troupe, skeleton->cast)->textures.items[page];
    key.blend = blend == WEFT_BLEND_NORMAL ? key.blend : blend;
    return weft_material_hold(skeleton->scene->renderer, material, key) ? *material : 0;
}

static bool close_command(drawing *d)
{
    weft_queue *queue = d->queue;
    weft_mesh mesh = d->mesh;
    mesh.vertex_count = queue->vertices.count - mesh.first_vertex;
    mesh.index_count = queue->indices.count - mesh.first_index;
    d->mesh.first_vertex = queue->vertices.count;
    d->mesh.first_index = queue->indices.count;
    d->skeleton->drawn.vertices += mesh.vertex_count;
    d->skeleton->drawn.indices += mesh.index_count;
    d->command.first = queue->meshes.count;
    return !mesh.index_count ||
           (weft_array_push(&queue->meshes, mesh) && weft_queue_add(queue, d->command));
}

/* Also for one vertex more, since they are written in pairs. */
static inline bool make_room(drawing *d, uint32_t material, uint32_t vertices, uint32_t indices)
{
    weft_queue *queue = d->queue;
    bool goes_on = material == d->command.material &&
                   queue->vertices.count - d->mesh.first_vertex + vertices <= LONGEST_MERGE &&
                   queue->indices.count - d->mesh.first_index + indices <= 6 * LONGEST_MERGE;
    if (!goes_on && !close_command(d))
        return false;
    d->command.material = material;
    return weft_array_make_room(&queue->vertices, vertices + 1) &&
           weft_array_make_room(&queue->indices, indices);
}

/* Two vertices are three vectors. */
WEFT_ALWAYS_INLINE void write_pair(weft_gpu_vertex *out, f32x4 positions, f32x4 uvs, f32x4 paint)
{
    f32x4_store(out, f32x4_shuffle(positions, uvs, 0, 1, 0, 1));
    f32x4_store((char *)out + 16, f32x4_shuffle(paint, positions, 0, 1, 2, 3));
    f32x4_store((char *)out + 32, f32x4_shuffle(uvs, paint, 2, 3, 0, 1));
}

static bool add_whole(drawing *d, uint32_t material, const weft_showing *showing)
{
    const weft_attachment *attachment = showing->attachment;
    const weft_vec2 *points = showing->points, *uvs = showing->image->uvs;
    weft_queue *queue = d->queue;
    uint32_t count = attachment->outline.count;
    if (!make_room(d, material, count, attachment->index_count))
        return false;
    const weft_wide_affine transform = d->transform;
    const f32x4 paint = d->paint;
    weft_gpu_vertex *out = queue->vertices.items + queue->vertices.count;
    for (uint32_t i = 0; i < count; i += 2) {
        weft_prefetch_ahead(out + i);
        weft_prefetch_ahead(points + i);
        write_pair(out + i, weft_transform_pair(&transform, f32x4_load(points + i)),
                   f32x4_load(uvs + i), paint);
    }
    weft_rebase_indices(queue->indices.items + queue->indices.count, attachment->indices,
                        attachment->index_count,
                        (uint16_t)(queue->vertices.count - d->mesh.first_vertex));
    queue->vertices.count += count;
    queue->indices.count += attachment->index_count;
    return true;
}

static bool add_fan(drawing *d, uint32_t material, const weft_corner *corners, uint32_t count)
{
    weft_queue *queue = d->queue;
    if (!make_room(d, material, count, 3 * (count - 2)))
        return false;
    uint32_t base = queue->vertices.count - d->mesh.first_vertex;
    for (uint32_t i = 0; i < count; i++)
        write_pair(&queue->vertices.items[queue->vertices.count++],
                   weft_transform_pair(&d->transform, f32x4_load_pair(&corners[i].point)),
                   f32x4_load_pair(&corners[i].uv), d->paint);
    for (uint32_t i = 2; i < count; i++) {
        const uint16_t triangle[] = {(uint16_t)base, (uint16_t)(base + i - 1),
                                     (uint16_t)(base + i)};
        memcpy(queue->indices.items + queue->indices.count, triangle, sizeof triangle);
        queue->indices.count += 3;
    }
    return true;
}

static bool add_clipped(drawing *d, uint32_t material, const weft_showing *showing)
{
    const weft_attachment *attachment = showing->attachment;
    const weft_vec2 *points = showing->points, *uvs = showing->image->uvs;
    weft_clipper *clipper = &d->skeleton->troupe->clipper;
    const weft_showing *clip = showing->clip;
    if (clip != d->clip &&
        !weft_clipper_set(clipper, clip->points, clip->attachment->outline.count))
        return false;
    d->clip = clip;
    for (uint32_t i = 0; i < attachment->index_count; i += 3) {
        const uint16_t *at = attachment->indices + i;
        const weft_corner triangle[] = {
            {points[at[0]], uvs[at[0]]}, {points[at[1]], uvs[at[1]]}, {points[at[2]], uvs[at[2]]}};
        for (uint32_t piece = 0, count; piece < clipper->pieces.count; piece++) {
            const weft_corner *corners = weft_clipper_cut(clipper, piece, triangle, &count);
            if (count >= 3 && !add_fan(d, material, corners, count))
                return false;
        }
    }
    return true;
}

static void to_bytes(f32x4 channels, uint8_t *out, int count)
{
    int32_t whole[4];
    f32x4_truncate(f32x4_add(f32x4_mul(channels, f32x4_splat(255)), f32x4_splat(0.5f)), whole);
    for (int i = 0; i < count; i++)
        out[i] = (uint8_t)whole[i];
}

/* False if the slot is transparent. */
static bool mix_paint(drawing *d, const weft_showing *showing, bool has_dark)
{
    f32x4 light = f32x4_mul(f32x4_load(showing->light), f32x4_load(&d->pen->tint));
    f32x4 alpha = f32x4_shuffle(light, light, 3, 3, 3, 3);
    f32x4 factors = f32x4_add(f32x4_mul(alpha, f32x4_make(1, 1, 1, 0)), f32x4_make(0, 0, 0, 1));
    uint8_t bytes[8] = {0};
    to_bytes(f32x4_mul(light, factors), bytes, 4);
    if (has_dark)
        to_bytes(
            f32x4_mul(f32x4_make(showing->dark[0], showing->dark[1], showing->dark[2], 0), alpha),
            bytes + 4, 3);
    d->paint = f32x4_load_pair(bytes);
    return bytes[3] != 0;
}

static bool draw_slot(drawing *d, const weft_showing *showing)
{
    weft_skeleton *skeleton = d->skeleton;
    const weft_rig_slot *slot = &skeleton->puppet.rig->slots.items[showing->slot];
    if (!weft_skeleton_draws(skeleton, showing->attachment) ||
        !mix_paint(d, showing, slot->has_dark))
        return true;
    uint32_t material = material_for(skeleton, showing->image->page, slot->blend);
    skeleton->drawn.meshes++;
    return material && (weft_skeleton_clip_of(skeleton, showing) ? add_clipped(d, material, showing)
                                                                 : add_whole(d, material, showing));
}

bool weft_skeleton_draw(weft_scene *scene, uint32_t node)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    const weft_pen *pen = &scene->renderer->pen;
    skeleton->drawn = (weft_tally){0};
    skeleton->drawn_in = scene->pass;
    if (weft_puppet_is_blank(&skeleton->puppet))
        return true;

    weft_material_key key = weft_node_key(scene, node);
    if (!weft_same_bytes(&key, &skeleton->material_key, sizeof key))
        weft_skeleton_drop_materials(skeleton);
    skeleton->material_key = key;

    weft_affine mirror = {skeleton->mirror.x, 0, 0, skeleton->mirror.y, 0, 0};
    drawing d = {
        skeleton,
        pen,
        pen->queue,
        weft_widen(weft_affine_multiply(pen->transform, mirror)),
        weft_pen_command(pen, WEFT_COMMAND_TRIANGLES, 0, 0),
        .mesh = {pen->queue->vertices.count, 0, pen->queue->indices.count, 0, pen->source}};
    d.command.count = 1;
    d.command.flags = weft_node_is(scene, node, WEFT_NODE_UNBATCHED) ? WEFT_COMMAND_UNBATCHED : 0;
    for (uint32_t i = 0; i < skeleton->puppet.showing_count; i++) {
        if (!draw_slot(&d, &skeleton->puppet.showings[i]))
            return false;
    }
    return close_command(&d);
}
