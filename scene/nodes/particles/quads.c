/* Turns particles into quads: in the queue, or for a large cloud straight in the vertex buffer. The
 * arithmetic is the same either way. */
#include "cloud.h"

enum {
    RUN = 64
};

/* What is worked out four at a time, for a run of particles. */
typedef struct staging {
    weft_vec2 centers[RUN];
    weft_color colors[RUN];
    float cosine[RUN], sine[RUN]; /* times the size, which is zero for the dead */
} staging;

/* What is the same for every particle. */
typedef struct brush {
    f32x4 left, right;               /* corners, in the view's space, */
    f32x4 turned_left, turned_right; /* and a quarter turn on */
    f32x4 uv;
    f32x4 a, b, c, d, tx, ty; /* of the transform */
    f32x4 tint[4];
    f32x4 least_alpha; /* that a colour is multiplied by */
} brush;

static f32x4 quarter_turn(f32x4 points)
{
    return f32x4_mul(f32x4_shuffle(points, points, 1, 0, 3, 2), f32x4_pair(-1, 1));
}

static brush make_brush(const weft_cloud_view *view)
{
    weft_simd_affine m = weft_simd_affine_make(view->transform);
    f32x4 left = f32x4_load(view->corners), right = f32x4_load(view->corners + 4);
    weft_affine to = view->transform;
    weft_tint t = view->tint;
    float fade = t.a / 255;
    return (brush){weft_linear_pair(&m, left),
                   weft_linear_pair(&m, right),
                   weft_linear_pair(&m, quarter_turn(left)),
                   weft_linear_pair(&m, quarter_turn(right)),
                   f32x4_load(view->uv),
                   f32x4_splat(to.a),
                   f32x4_splat(to.b),
                   f32x4_splat(to.c),
                   f32x4_splat(to.d),
                   f32x4_splat(to.tx),
                   f32x4_splat(to.ty),
                   {f32x4_splat(t.r * fade), f32x4_splat(t.g * fade), f32x4_splat(t.b * fade),
                    f32x4_splat(t.a)},
                   f32x4_splat(view->is_straight ? 255 : 0)};
}

/* One channel of four colours. */
WEFT_ALWAYS_INLINE f32x4 mix(f32x4 start, f32x4 end, f32x4 progress, int channel)
{
    f32x4 from = f32x4_byte_of_lanes(start, channel);
    return f32x4_add_product(from, f32x4_sub(f32x4_byte_of_lanes(end, channel), from), progress);
}

WEFT_ALWAYS_INLINE f32x4 colors_of(const brush *b, f32x4 start, f32x4 end, f32x4 progress)
{
    f32x4 alpha = mix(start, end, progress, 3), weight = f32x4_max(alpha, b->least_alpha);
    return f32x4_lanes_of_bytes(
        f32x4_mul(mix(start, end, progress, 0), f32x4_mul(weight, b->tint[0])),
        f32x4_mul(mix(start, end, progress, 1), f32x4_mul(weight, b->tint[1])),
        f32x4_mul(mix(start, end, progress, 2), f32x4_mul(weight, b->tint[2])),
        f32x4_mul(alpha, b->tint[3]));
}

WEFT_ALWAYS_INLINE void stage(weft_cloud cloud, const brush *b, uint32_t first, uint32_t count,
                              bool is_turned, staging *out)
{
    for (uint32_t i = 0, at = first; i < count; i += 4, at += 4) {
        f32x4 age = weft_cloud_load(&cloud, WEFT_COLUMN_AGE, at);
        f32x4 life = weft_cloud_load(&cloud, WEFT_COLUMN_LIFE, at);
        f32x4 progress = f32x4_min(f32x4_div(age, life), f32x4_splat(1));
        f32x4_store(out->colors + i,
                    colors_of(b, weft_cloud_load(&cloud, WEFT_COLUMN_COLOR, at),
                              weft_cloud_load(&cloud, WEFT_COLUMN_END_COLOR, at), progress));

        f32x4 x = weft_cloud_load(&cloud, WEFT_COLUMN_X, at);
        f32x4 y = weft_cloud_load(&cloud, WEFT_COLUMN_Y, at);
        f32x4 across = f32x4_add_product(f32x4_add_product(b->tx, x, b->a), y, b->c);
        f32x4 down = f32x4_add_product(f32x4_add_product(b->ty, x, b->b), y, b->d);
        f32x4 later = f32x4_shuffle(across, down, 2, 3, 2, 3);
        f32x4_store(out->centers + i, f32x4_interleave(across, down));
        f32x4_store(out->centers + i + 2, f32x4_shuffle(later, later, 0, 2, 1, 3));

        f32x4 size =
            f32x4_where_less(age, life, weft_cloud_ramp(&cloud, WEFT_COLUMN_SIZE, at, progress));
        if (is_turned) {
            f32x4 rotation = weft_cloud_ramp(&cloud, WEFT_COLUMN_ROTATION, at, progress);
            f32x4_store(out->sine + i, f32x4_mul(size, weft_sine_of_turns(rotation)));
            size = f32x4_mul(size, weft_cosine_of_turns(rotation));
        }
        f32x4_store(out->cosine + i, size);
    }
}

/* Where a run goes: to vertices, or else to quads. */
typedef struct sink {
    weft_gpu_vertex *vertices;
    uint8_t tag;
    weft_packed_quad *quads;
    uint32_t source;
} sink;

WEFT_ALWAYS_INLINE void write_run(const weft_cloud_view *view, uint32_t first, uint32_t count,
                                  sink out, bool to_vertices, bool is_turned)
{
    const brush b = make_brush(view);
    const f32x4 tags = weft_tag_vector(out.tag);
    for (uint32_t end = first + count; first < end; first += RUN) {
        uint32_t run = end - first < RUN ? end - first : RUN;
        staging s;
        stage(*view->cloud, &b, first, run, is_turned, &s);
        for (size_t i = 0; i < run; i++) {
            f32x4 center = f32x4_load_pair(s.centers + i), cosine = f32x4_splat(s.cosine[i]);
            f32x4 left = f32x4_add_product(center, b.left, cosine);
            f32x4 right = f32x4_add_product(center, b.right, cosine);
            if (is_turned) {
                left = f32x4_add_product(left, b.turned_left, f32x4_splat(s.sine[i]));
                right = f32x4_add_product(right, b.turned_right, f32x4_splat(s.sine[i]));
            }

            if (to_vertices) {
                weft_write_vertices(out.vertices, left, right, b.uv, s.colors + i, tags);
                out.vertices += 4;
                continue;
            }
            *out.quads = (weft_packed_quad){.color = s.colors[i], .source = out.source};
            f32x4_store(out.quads->corners, left);
            f32x4_store(out.quads->corners + 4, right);
            f32x4_store(out.quads++->uv, b.uv);
        }
    }
}

WEFT_HOT_LOOP static void write_vertices(const void *owner, const uint32_t *sources, uint32_t count,
                                         weft_gpu_vertex *out, uint8_t tag)
{
    const weft_cloud_view *view = owner;
    uint32_t first = (uint32_t)(sources - view->sources.items);
    if (view->cloud->is_turned)
        write_run(view, first, count, (sink){out, .tag = tag}, true, true);
    else
        write_run(view, first, count, (sink){out, .tag = tag}, true, false);
}

static void write_all_quads(const void *owner, const uint32_t *sources, uint32_t count,
                            weft_packed_quad *out)
{
    const weft_cloud_view *view = owner;
    write_run(view, 0, count, (sink){.quads = out, .source = *sources}, false,
              view->cloud->is_turned);
}

static bool defer(weft_cloud_view *view, const weft_geometry_writer *writer, uint32_t material)
{
    uint32_t count = view->cloud->count;
    if (!weft_array_reserve(&view->sources, count))
        return false;
    while (view->sources.count < count)
        view->sources.items[view->sources.count++] = writer->source;
    return weft_writer_defer(writer, material,
                             (weft_deferred_quads){0, count, view->sources.items, view,
                                                   write_vertices, write_all_quads});
}

bool weft_cloud_draw(weft_cloud_view *view, const weft_geometry_writer *writer, uint32_t material)
{
    const weft_cloud *cloud = view->cloud;
    view->transform = writer->transform;
    view->tint = writer->tint;
    if (!cloud->living)
        return true;
    if (weft_writer_can_defer(writer, cloud->count))
        return defer(view, writer, material);

    weft_command_builder builder = weft_builder_begin(writer);
    if (!weft_builder_reserve_quads(&builder, cloud->count))
        return false;
    weft_packed_quad *quads = weft_builder_add_quads(&builder, cloud->count);
    write_all_quads(view, &writer->source, cloud->count, quads);
    const float *ages = weft_cloud_column(cloud, WEFT_COLUMN_AGE);
    const float *lives = weft_cloud_column(cloud, WEFT_COLUMN_LIFE);
    uint32_t living = 0;
    for (uint32_t i = 0; i < cloud->count; i++) {
        quads[living] = quads[i];
        living += ages[i] < lives[i];
    }
    weft_builder_truncate_quads(&builder, living);
    return weft_builder_end_quads(&builder, material);
}
