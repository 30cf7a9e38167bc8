/* Writes particles as quads, either into the command queue or, for a large emitter, directly into
 * the vertex buffer. The arithmetic is the same either way, so the pixels are too. */
#include "particle_buffer.h"

#include "engine/math/sincos_simd.h"

enum {
    BLOCK_SIZE = 64
};

/* The values that are computed four at a time, for a block of particles. */
typedef struct staging {
    weft_vec2 centers[BLOCK_SIZE];
    weft_color colors[BLOCK_SIZE];
    float cosine[BLOCK_SIZE], sine[BLOCK_SIZE]; /* times the size, which is zero for the dead */
} staging;

/* The values that are the same for every particle. */
typedef struct constants {
    f32x4 left, right;                 /* the corners, in the writer's space */
    f32x4 rotated_left, rotated_right; /* the same corners, rotated by 90 degrees */
    f32x4 uv;
    f32x4 a, b, c, d, tx, ty; /* of the transform */
    f32x4 tint[4];
    f32x4 min_alpha; /* 255 turns premultiplication off */
} constants;

static f32x4 rotate_90(f32x4 points)
{
    return f32x4_mul(f32x4_shuffle(points, points, 1, 0, 3, 2), f32x4_pair(-1, 1));
}

static constants make_constants(const weft_particle_draw_data *data)
{
    weft_simd_affine m = weft_simd_affine_make(data->transform);
    f32x4 left = f32x4_load(data->corners), right = f32x4_load(data->corners + 4);
    weft_affine to = data->transform;
    weft_tint t = data->tint;
    float fade = t.a / 255;
    return (constants){weft_linear_pair(&m, left),
                       weft_linear_pair(&m, right),
                       weft_linear_pair(&m, rotate_90(left)),
                       weft_linear_pair(&m, rotate_90(right)),
                       f32x4_load(data->uv),
                       f32x4_splat(to.a),
                       f32x4_splat(to.b),
                       f32x4_splat(to.c),
                       f32x4_splat(to.d),
                       f32x4_splat(to.tx),
                       f32x4_splat(to.ty),
                       {f32x4_splat(t.r * fade), f32x4_splat(t.g * fade), f32x4_splat(t.b * fade),
                        f32x4_splat(t.a)},
                       f32x4_splat(data->has_straight_alpha ? 255 : 0)};
}

/* Interpolates one channel of four colours. */
WEFT_ALWAYS_INLINE f32x4 lerp_channel(f32x4 start, f32x4 end, f32x4 progress, int channel)
{
    f32x4 from = f32x4_byte_of_lanes(start, channel);
    return f32x4_add_product(from, f32x4_sub(f32x4_byte_of_lanes(end, channel), from), progress);
}

WEFT_ALWAYS_INLINE f32x4 colors_of(const constants *k, f32x4 start, f32x4 end, f32x4 progress)
{
    f32x4 alpha = lerp_channel(start, end, progress, 3), weight = f32x4_max(alpha, k->min_alpha);
    return f32x4_lanes_of_bytes(
        f32x4_mul(lerp_channel(start, end, progress, 0), f32x4_mul(weight, k->tint[0])),
        f32x4_mul(lerp_channel(start, end, progress, 1), f32x4_mul(weight, k->tint[1])),
        f32x4_mul(lerp_channel(start, end, progress, 2), f32x4_mul(weight, k->tint[2])),
        f32x4_mul(alpha, k->tint[3]));
}

WEFT_ALWAYS_INLINE void stage(weft_particle_buffer buffer, const constants *k, uint32_t first,
                              uint32_t count, bool has_rotation, staging *out)
{
    for (uint32_t i = 0, at = first; i < count; i += 4, at += 4) {
        f32x4 age = weft_particle_load(&buffer, WEFT_COLUMN_AGE, at);
        f32x4 life = weft_particle_load(&buffer, WEFT_COLUMN_LIFE, at);
        f32x4 progress = f32x4_min(f32x4_div(age, life), f32x4_splat(1));
        f32x4_store(out->colors + i,
                    colors_of(k, weft_particle_load(&buffer, WEFT_COLUMN_COLOR, at),
                              weft_particle_load(&buffer, WEFT_COLUMN_END_COLOR, at), progress));

        f32x4 x = weft_particle_load(&buffer, WEFT_COLUMN_X, at);
        f32x4 y = weft_particle_load(&buffer, WEFT_COLUMN_Y, at);
        f32x4 center_x = f32x4_add_product(f32x4_add_product(k->tx, x, k->a), y, k->c);
        f32x4 center_y = f32x4_add_product(f32x4_add_product(k->ty, x, k->b), y, k->d);
        f32x4 upper_half = f32x4_shuffle(center_x, center_y, 2, 3, 2, 3);
        f32x4_store(out->centers + i, f32x4_interleave(center_x, center_y));
        f32x4_store(out->centers + i + 2, f32x4_shuffle(upper_half, upper_half, 0, 2, 1, 3));

        f32x4 size = f32x4_where_less(age, life,
                                      weft_particle_lerp(&buffer, WEFT_COLUMN_SIZE, at, progress));
        if (has_rotation) {
            f32x4 rotation = weft_particle_lerp(&buffer, WEFT_COLUMN_ROTATION, at, progress);
            f32x4_store(out->sine + i, f32x4_mul(size, weft_sine_of_turns(rotation)));
            size = f32x4_mul(size, weft_cosine_of_turns(rotation));
        }
        f32x4_store(out->cosine + i, size);
    }
}

/* The destination: `vertices` or `quads`, whichever is not NULL. */
typedef struct destination {
    weft_gpu_vertex *vertices;
    weft_packed_quad *quads;
    uint32_t primitive;
} destination;

WEFT_ALWAYS_INLINE void write_range(const weft_particle_draw_data *data, uint32_t first,
                                    uint32_t count, destination out, bool to_vertices,
                                    bool has_rotation)
{
    const constants k = make_constants(data);
    for (uint32_t end = first + count; first < end; first += BLOCK_SIZE) {
        uint32_t block_count = end - first < BLOCK_SIZE ? end - first : BLOCK_SIZE;
        staging s;
        stage(*data->buffer, &k, first, block_count, has_rotation, &s);
        for (size_t i = 0; i < block_count; i++) {
            f32x4 center = f32x4_load_pair(s.centers + i), cosine = f32x4_splat(s.cosine[i]);
            f32x4 left = f32x4_add_product(center, k.left, cosine);
            f32x4 right = f32x4_add_product(center, k.right, cosine);
            if (has_rotation) {
                left = f32x4_add_product(left, k.rotated_left, f32x4_splat(s.sine[i]));
                right = f32x4_add_product(right, k.rotated_right, f32x4_splat(s.sine[i]));
            }

            if (to_vertices) {
                weft_write_vertices(out.vertices, left, right, k.uv,
                                    weft_vertex_words(s.colors[i], out.primitive));
                out.vertices += 4;
                continue;
            }
            *out.quads = (weft_packed_quad){.color = s.colors[i], .primitive = out.primitive};
            f32x4_store(out.quads->corners, left);
            f32x4_store(out.quads->corners + 4, right);
            f32x4_store(out.quads++->uv, k.uv);
        }
    }
}

WEFT_HOT_LOOP static void write_vertices(const void *owner, uint32_t first, uint32_t count,
                                         uint32_t primitive, weft_gpu_vertex *out)
{
    const weft_particle_draw_data *data = owner;
    if (data->buffer->has_rotation)
        write_range(data, first, count, (destination){out, NULL, primitive}, true, true);
    else
        write_range(data, first, count, (destination){out, NULL, primitive}, true, false);
}

static void write_all_quads(const void *owner, uint32_t primitive, weft_packed_quad *out)
{
    const weft_particle_draw_data *data = owner;
    write_range(data, 0, data->buffer->count, (destination){NULL, out, primitive}, false,
                data->buffer->has_rotation);
}

bool weft_particle_buffer_draw(weft_particle_draw_data *data, const weft_geometry_writer *writer,
                               uint32_t material)
{
    const weft_particle_buffer *buffer = data->buffer;
    data->transform = writer->transform;
    data->tint = writer->tint;
    if (!buffer->living)
        return true;
    if (weft_writer_can_defer(writer, buffer->count))
        return weft_writer_defer(writer, material, data->uv,
                                 (weft_deferred_quads){.count = buffer->count,
                                                       .owner = data,
                                                       .write_vertices = write_vertices,
                                                       .write_quads = write_all_quads});

    weft_command_builder builder = weft_builder_begin(writer);
    if (!weft_builder_reserve_quads(&builder, buffer->count) ||
        !weft_builder_begin_primitive(&builder, data->uv, (weft_color){0}))
        return false;
    weft_packed_quad *quads = weft_builder_add_quads(&builder, buffer->count);
    write_all_quads(data, builder.primitive, quads);
    const float *ages = weft_particle_column(buffer, WEFT_COLUMN_AGE);
    const float *lives = weft_particle_column(buffer, WEFT_COLUMN_LIFE);
    uint32_t living = 0;
    for (uint32_t i = 0; i < buffer->count; i++) {
        quads[living] = quads[i];
        living += ages[i] < lives[i];
    }
    weft_builder_truncate_quads(&builder, living);
    return weft_builder_end_quads(&builder, material);
}
