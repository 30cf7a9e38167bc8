/* Writes a posed skeleton straight into the queue. Neighbouring slots of one material make one
 * command, so the batcher handles a few for each skeleton instead of dozens. */
#include "skeletons.h"

enum {
    /* A command is never split between draws, so a long one would leave pages part empty. */
    LONGEST_MERGE = 4096
};

typedef struct drawing {
    weft_skeleton *skeleton;
    const weft_geometry_writer *writer;
    weft_simd_affine transform;
    weft_command_builder builder;
    uint32_t material;        /* of the command that is being built */
    f32x4 paint;              /* the colour, the dark colour and the tag, twice */
    const weft_showing *clip; /* whose polygon the clipper has */
} drawing;

void weft_skeleton_drop_materials(weft_skeleton *skeleton)
{
    for (uint32_t i = 0; i < skeleton->material_count; i++)
        weft_material_drop(weft_scene_renderer(skeleton->scene), &skeleton->materials[i]);
}

static uint32_t material_for(weft_skeleton *skeleton, uint32_t page, weft_blend blend)
{
    uint32_t *material = &skeleton->materials[page * WEFT_SLOT_BLENDS + blend];
    if (*material)
        return *material;
    weft_material_key key = skeleton->material_key;
    key.texture = weft_cast_at(skeleton->troupe, skeleton->cast)->textures.items[page];
    key.blend = blend == WEFT_BLEND_NORMAL ? key.blend : blend;
    return weft_material_hold(weft_scene_renderer(skeleton->scene), material, key) ? *material : 0;
}

static bool close_command(drawing *d)
{
    d->skeleton->drawn.vertices += weft_builder_vertex_count(&d->builder);
    d->skeleton->drawn.indices += weft_builder_index_count(&d->builder);
    return weft_builder_end_mesh(&d->builder, d->material);
}

/* Also for one vertex more, since they are written in pairs. */
static inline bool make_room(drawing *d, uint32_t material, uint32_t vertices, uint32_t indices)
{
    bool goes_on = material == d->material &&
                   weft_builder_vertex_count(&d->builder) + vertices <= LONGEST_MERGE &&
                   weft_builder_index_count(&d->builder) + indices <= 6 * LONGEST_MERGE;
    if (!goes_on && !close_command(d))
        return false;
    d->material = material;
    return weft_builder_reserve_mesh(&d->builder, vertices + 1, indices);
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
    uint32_t count = attachment->outline.count;
    if (!make_room(d, material, count, attachment->index_count))
        return false;
    const weft_simd_affine transform = d->transform;
    const f32x4 paint = d->paint;
    uint16_t base = (uint16_t)weft_builder_vertex_count(&d->builder);
    weft_gpu_vertex *out = weft_builder_add_vertices(&d->builder, count);
    for (uint32_t i = 0; i < count; i += 2) {
        weft_prefetch_ahead(out + i);
        weft_prefetch_ahead(points + i);
        write_pair(out + i, weft_transform_pair(&transform, f32x4_load(points + i)),
                   f32x4_load(uvs + i), paint);
    }
    weft_rebase_indices(weft_builder_add_indices(&d->builder, attachment->index_count),
                        attachment->indices, attachment->index_count, base);
    return true;
}

static bool add_fan(drawing *d, uint32_t material, const weft_corner *corners, uint32_t count)
{
    if (!make_room(d, material, count, 3 * (count - 2)))
        return false;
    uint32_t base = weft_builder_vertex_count(&d->builder);
    for (uint32_t i = 0; i < count; i++)
        write_pair(weft_builder_add_vertices(&d->builder, 1),
                   weft_transform_pair(&d->transform, f32x4_load_pair(&corners[i].point)),
                   f32x4_load_pair(&corners[i].uv), d->paint);
    for (uint32_t i = 2; i < count; i++) {
        const uint16_t triangle[] = {(uint16_t)base, (uint16_t)(base + i - 1),
                                     (uint16_t)(base + i)};
        memcpy(weft_builder_add_indices(&d->builder, 3), triangle, sizeof triangle);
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
    f32x4 light = f32x4_mul(f32x4_load(showing->light), f32x4_load(&d->writer->tint));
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

bool weft_skeleton_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    skeleton->drawn = (weft_skeleton_stats){0};
    skeleton->drawn_in = weft_scene_frame_number(scene);
    if (weft_puppet_is_blank(&skeleton->puppet))
        return true;

    weft_material_key key = weft_material_key_of(scene, node);
    if (!weft_same_bytes(&key, &skeleton->material_key, sizeof key))
        weft_skeleton_drop_materials(skeleton);
    skeleton->material_key = key;

    weft_affine mirror = {skeleton->mirror.x, 0, 0, skeleton->mirror.y, 0, 0};
    drawing d = {skeleton, writer,
                 weft_simd_affine_make(weft_affine_multiply(writer->transform, mirror)),
                 .builder = weft_builder_begin(writer)};
    for (uint32_t i = 0; i < skeleton->puppet.showing_count; i++) {
        if (!draw_slot(&d, &skeleton->puppet.showings[i]))
            return false;
    }
    return close_command(&d);
}
