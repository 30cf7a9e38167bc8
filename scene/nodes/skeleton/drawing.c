/* Writes a posed skeleton straight into the command queue, and counts what it wrote. Consecutive
 * slots with the same material form one command, so the batcher handles a few commands for each
 * skeleton instead of dozens. */
#include "skeleton_node.h"

#include <weft/director.h>

enum {
    /* A command is never split between draws, so a long one would leave vertex pages partly
     * empty. */
    MAX_MERGED_VERTICES = 4096
};

typedef struct draw_context {
    weft_skeleton *skeleton;
    const weft_geometry_writer *writer;
    weft_simd_affine transform;
    weft_command_builder builder;
    uint32_t material;  /* of the command that is being built */
    const float *frame; /* of the slot that is being drawn, and its colours */
    weft_color color, dark;
    f32x4 colors;                /* the colour and the primitive, twice */
    const weft_posed_slot *clip; /* whose polygon the clipper has */
} draw_context;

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
    key.texture = weft_skeleton_asset_at(skeleton->cache, skeleton->asset)->textures.items[page];
    key.blend = blend == WEFT_BLEND_NORMAL ? key.blend : blend;
    return weft_material_hold(weft_scene_renderer(skeleton->scene), material, key) ? *material : 0;
}

static bool close_command(draw_context *d)
{
    d->skeleton->drawn.vertices += weft_builder_vertex_count(&d->builder);
    d->skeleton->drawn.indices += weft_builder_index_count(&d->builder);
    return weft_builder_end_mesh(&d->builder, d->material);
}

/* Starts a new command if it must. Reserves one extra vertex, since they are written in pairs. */
static inline bool reserve(draw_context *d, uint32_t material, uint32_t vertices, uint32_t indices)
{
    bool can_merge = material == d->material &&
                     weft_builder_vertex_count(&d->builder) + vertices <= MAX_MERGED_VERTICES &&
                     weft_builder_index_count(&d->builder) + indices <= 6 * MAX_MERGED_VERTICES;
    if (!can_merge && !close_command(d))
        return false;
    d->material = material;
    if (!weft_builder_reserve_mesh(&d->builder, vertices + 1, indices) ||
        !weft_builder_begin_primitive(&d->builder, d->frame, d->dark))
        return false;
    d->colors = weft_vertex_words(d->color, d->builder.primitive);
    return true;
}

/* Writes two vertices with three vector stores. */
WEFT_ALWAYS_INLINE void write_pair(weft_gpu_vertex *out, f32x4 positions, f32x4 uvs, f32x4 colors)
{
    f32x4_store(out, f32x4_shuffle(positions, uvs, 0, 1, 0, 1));
    f32x4_store((char *)out + 16, f32x4_shuffle(colors, positions, 0, 1, 2, 3));
    f32x4_store((char *)out + 32, f32x4_shuffle(uvs, colors, 2, 3, 0, 1));
}

static bool add_unclipped(draw_context *d, uint32_t material, const weft_posed_slot *posed)
{
    const weft_attachment *attachment = posed->attachment;
    const weft_vec2 *points = posed->points, *uvs = posed->image->uvs;
    uint32_t count = attachment->vertices.count;
    if (!reserve(d, material, count, attachment->index_count))
        return false;
    const weft_simd_affine transform = d->transform;
    const f32x4 colors = d->colors;
    uint16_t base = (uint16_t)weft_builder_vertex_count(&d->builder);
    weft_gpu_vertex *out = weft_builder_add_vertices(&d->builder, count);
    for (uint32_t i = 0; i < count; i += 2) {
        weft_prefetch_ahead(out + i);
        weft_prefetch_ahead(points + i);
        write_pair(out + i, weft_transform_pair(&transform, f32x4_load(points + i)),
                   f32x4_load(uvs + i), colors);
    }
    weft_rebase_indices(weft_builder_add_indices(&d->builder, attachment->index_count),
                        attachment->indices, attachment->index_count, base);
    return true;
}

static bool add_fan(draw_context *d, uint32_t material, const weft_vertex *vertices, uint32_t count)
{
    if (!reserve(d, material, count, 3 * (count - 2)))
        return false;
    uint32_t base = weft_builder_vertex_count(&d->builder);
    for (uint32_t i = 0; i < count; i++)
        write_pair(weft_builder_add_vertices(&d->builder, 1),
                   weft_transform_pair(&d->transform, f32x4_load_pair(&vertices[i].position)),
                   f32x4_load_pair(&vertices[i].uv), d->colors);
    for (uint32_t i = 2; i < count; i++) {
        const uint16_t triangle[] = {(uint16_t)base, (uint16_t)(base + i - 1),
                                     (uint16_t)(base + i)};
        memcpy(weft_builder_add_indices(&d->builder, 3), triangle, sizeof triangle);
    }
    return true;
}

static bool add_clipped(draw_context *d, uint32_t material, const weft_posed_slot *posed)
{
    const weft_attachment *attachment = posed->attachment;
    const weft_vec2 *points = posed->points, *uvs = posed->image->uvs;
    weft_clipper *clipper = &d->skeleton->cache->clipper;
    const weft_posed_slot *clip = posed->clip;
    if (clip != d->clip &&
        !weft_clipper_set(clipper, clip->points, clip->attachment->vertices.count))
        return false;
    d->clip = clip;
    for (uint32_t i = 0; i < attachment->index_count; i += 3) {
        const uint16_t *at = attachment->indices + i;
        const weft_vertex triangle[] = {{points[at[0]], .uv = uvs[at[0]]},
                                        {points[at[1]], .uv = uvs[at[1]]},
                                        {points[at[2]], .uv = uvs[at[2]]}};
        for (uint32_t piece = 0, count; piece < clipper->pieces.count; piece++) {
            const weft_vertex *vertices = weft_clipper_clip(clipper, piece, triangle, &count);
            if (count >= 3 && !add_fan(d, material, vertices, count))
                return false;
        }
    }
    return true;
}

static void to_bytes(f32x4 channels, uint8_t *out, int count)
{
    int32_t rounded[4];
    f32x4_truncate(f32x4_add(f32x4_mul(channels, f32x4_splat(255)), f32x4_splat(0.5f)), rounded);
    for (int i = 0; i < count; i++)
        out[i] = (uint8_t)rounded[i];
}

/* Packs the slot's premultiplied colours. Returns false if the slot is
 * transparent. */
static bool pack_colors(draw_context *d, const weft_posed_slot *posed, bool has_dark)
{
    f32x4 tint = f32x4_load(&d->writer->tint);
    f32x4 light = f32x4_mul(f32x4_load(posed->light), tint);
    f32x4 alpha = f32x4_shuffle(light, light, 3, 3, 3, 3);
    f32x4 factors = f32x4_add(f32x4_mul(alpha, f32x4_make(1, 1, 1, 0)), f32x4_make(0, 0, 0, 1));
    uint8_t bytes[8] = {0};
    to_bytes(f32x4_mul(light, factors), bytes, 4);
    if (has_dark) {
        f32x4 dark = f32x4_make(posed->dark[0], posed->dark[1], posed->dark[2], 0);
        to_bytes(f32x4_mul(f32x4_mul(dark, tint), alpha), bytes + 4, 3);
    }
    memcpy(&d->color, bytes, sizeof d->color);
    memcpy(&d->dark, bytes + 4, sizeof d->dark);
    return bytes[3] != 0;
}

static bool draw_slot(draw_context *d, const weft_posed_slot *posed)
{
    weft_skeleton *skeleton = d->skeleton;
    const weft_slot_def *slot = &skeleton->instance.def->slots.items[posed->slot];
    if (!weft_skeleton_draws(skeleton, posed->attachment) || !pack_colors(d, posed, slot->has_dark))
        return true;
    uint32_t material = material_for(skeleton, posed->image->page, slot->blend);
    skeleton->drawn.meshes++;
    d->frame = posed->image->frame;
    return material && (weft_skeleton_clip_of(skeleton, posed) ? add_clipped(d, material, posed)
                                                               : add_unclipped(d, material, posed));
}

bool weft_skeleton_draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    weft_skeleton *skeleton = weft_node_kind_state(scene, node);
    skeleton->drawn = (weft_skeleton_stats){0};
    skeleton->drawn_frame = weft_scene_frame_number(scene);
    if (weft_instance_is_empty(&skeleton->instance))
        return true;

    weft_material_key key = weft_material_key_of(scene, node);
    if (!weft_same_bytes(&key, &skeleton->material_key, sizeof key))
        weft_skeleton_drop_materials(skeleton);
    skeleton->material_key = key;

    weft_affine mirror = {skeleton->mirror.x, 0, 0, skeleton->mirror.y, 0, 0};
    draw_context d = {skeleton, writer,
                      weft_simd_affine_make(weft_affine_multiply(writer->transform, mirror)),
                      .builder = weft_builder_begin(writer)};
    for (uint32_t i = 0; i < skeleton->instance.posed_slot_count; i++) {
        if (!draw_slot(&d, &skeleton->instance.posed_slots[i]))
            return false;
    }
    return close_command(&d);
}

/* Statistics */

/* A skeleton whose draw function was not called in this frame was either retained or culled. */
static bool is_in_frame(const weft_scene *scene, const weft_skeleton *skeleton)
{
    weft_box extent = weft_box_of_rect(WEFT_IDENTITY, weft_extent_of(scene, skeleton->node));
    return skeleton->drawn_frame == weft_scene_frame_number(scene) ||
           (skeleton->drawn.meshes && weft_node_is_shown(scene, skeleton->node) &&
            weft_box_overlaps(extent, weft_box_query(weft_node_views(scene, skeleton->node).box)));
}

bool weft_skeleton_next_stats(const weft_scene *scene, weft_skeleton_stats *stats)
{
    for (uint32_t node = stats->node;
         (node = weft_next_of_class(scene, &weft_skeleton_class, node));) {
        if (!weft_director_node(weft_scene_engine(scene), node).id)
            continue;
        const weft_skeleton *skeleton = weft_node_kind_state(scene, node);
        *stats = is_in_frame(scene, skeleton) ? skeleton->drawn : (weft_skeleton_stats){0};
        stats->node = node;
        return true;
    }
    return false;
}
