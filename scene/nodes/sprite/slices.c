/* Draws a laid-out sprite, cell by cell of its two axes. A cell is a quad, unless the frame is a
 * polygon or a radial progress cuts it. */
#include "spans.h"
#include "sprites.h"

#include "engine/geometry/convex.h"

enum {
    MAX_TILES = 1 << 18
};

typedef struct scratch {
    WEFT_ARRAY(weft_quad) quads;
    weft_triangles triangles;
} scratch;

typedef struct slicer {
    const weft_sprite_layout *layout;
    weft_frame_entry frame;
    weft_axis x, y;
    weft_triangles_desc polygon;
    scratch *out;
} slicer;

weft_vec2 weft_layout_size(const weft_sprite_layout *layout, const weft_frame_entry *frame)
{
    return (weft_vec2){layout->size.x < 0 ? frame->size.x : layout->size.x,
                       layout->size.y < 0 ? frame->size.y : layout->size.y};
}

static weft_insets insets_of(const weft_sprite_layout *layout, const weft_frame_entry *frame)
{
    weft_rect middle = frame->middle;
    if (!weft_insets_are_zero(layout->insets) || weft_rect_is_zero(middle))
        return layout->insets;
    return (weft_insets){fmaxf(middle.x, 0), fmaxf(middle.y, 0),
                         fmaxf(frame->size.x - middle.x - middle.width, 0),
                         fmaxf(frame->size.y - middle.y - middle.height, 0)};
}

bool weft_layout_is_quad(const weft_sprite_layout *layout, const weft_frame_entry *frame)
{
    const float *corners = frame->corners;
    return !frame->is_polygon && !layout->tiled && !layout->reveal &&
           weft_insets_are_zero(insets_of(layout, frame)) && corners[0] == 0 && corners[1] == 0 &&
           corners[6] == frame->size.x && corners[7] == frame->size.y;
}

static weft_range ordered(float a, float b)
{
    return (weft_range){fminf(a, b), fmaxf(a, b)};
}

static weft_range window_of(const weft_sprite_layout *layout, weft_reveal forwards,
                            weft_reveal backwards, float size)
{
    return (weft_range){layout->reveal == backwards ? size * (1 - layout->progress) : 0,
                        layout->reveal == forwards ? size * layout->progress : size};
}

static slicer make_slicer(const weft_scene *scene, const weft_sprite_layout *layout,
                          weft_sprite_source source)
{
    slicer s = {layout, .frame = weft_sprite_source_frame(scene, source)};
    const float *corners = s.frame.corners, *uv = s.frame.uv;
    weft_vec2 size = weft_layout_size(layout, &s.frame), picture = s.frame.size;
    weft_insets in = insets_of(layout, &s.frame);
    bool wraps =
        layout->tiled && !source.frame && weft_insets_are_zero(in) && uv[2] - uv[0] == 1 &&
        uv[3] - uv[1] == 1 &&
        weft_texture_wrap_of(weft_scene_renderer(scene), s.frame.texture) == WEFT_WRAP_REPEAT;
    s.x = (weft_axis){picture.x,
                      size.x,
                      {in.left, in.right},
                      layout->tiled,
                      layout->tile_offset.x,
                      wraps,
                      .kept = ordered(corners[0], corners[6]),
                      .window = window_of(layout, WEFT_REVEAL_RIGHT, WEFT_REVEAL_LEFT, size.x)};
    s.y = (weft_axis){picture.y,
                      size.y,
                      {in.top, in.bottom},
                      layout->tiled,
                      layout->tile_offset.y,
                      wraps,
                      .kept = ordered(corners[1], corners[7]),
                      .window = window_of(layout, WEFT_REVEAL_DOWN, WEFT_REVEAL_UP, size.y)};
    return s;
}

bool weft_layout_check(const weft_scene *scene, const weft_sprite_layout *layout,
                       weft_sprite_source source)
{
    if (!layout->tiled)
        return true;
    slicer s = make_slicer(scene, layout, source);
    float tiles =
        fmaxf(weft_axis_span_count(&s.x) - 2, 1) * fmaxf(weft_axis_span_count(&s.y) - 2, 1);
    return tiles <= MAX_TILES ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "%.0f tiles are past a sprite's limit of %d; a whole texture that repeats "
                     "has none",
                     (double)tiles, MAX_TILES);
}

/* Keeps what a hand has swept, which is at most two convex parts. */
static bool add_piece(const slicer *s, const weft_convex *piece)
{
    weft_triangles *out = &s->out->triangles;
    if (s->layout->reveal < WEFT_REVEAL_CLOCKWISE)
        return weft_triangles_add_convex(out, piece);
    float way = s->layout->reveal == WEFT_REVEAL_CLOCKWISE ? 1 : -1;
    weft_vec2 hub = {s->x.size / 2, s->y.size / 2};
    weft_vec2 ahead = weft_sincos(360 * s->layout->progress);
    weft_convex halves[2], unswept;
    weft_convex_cut(piece, hub, (weft_vec2){-way, 0}, &halves[0], &halves[1]);
    int last = s->layout->progress > 0.5f;
    weft_convex_cut(&halves[last], hub, (weft_vec2){ahead.x * way, ahead.y}, &halves[last],
                    &unswept);
    return weft_triangles_add_convex(out, &halves[0]) &&
           (!last || weft_triangles_add_convex(out, &halves[1]));
}

static bool add_polygon_cell(const slicer *s, weft_sprite_span x, weft_sprite_span y)
{
    if (x.from.low == x.from.high || y.from.low == y.from.high)
        return true;
    weft_vec2 near = {x.from.low, y.from.low}, far = {x.from.high, y.from.high};
    bool ok = true;
    for (size_t i = 0; ok && i < s->polygon.index_count; i += 3) {
        weft_convex rest,
            piece = weft_convex_of_triangle(s->polygon.vertices, s->polygon.indices + i);
        weft_convex_cut(&piece, near, (weft_vec2){1, 0}, &rest, &piece);
        weft_convex_cut(&piece, far, (weft_vec2){1, 0}, &piece, &rest);
        weft_convex_cut(&piece, near, (weft_vec2){0, 1}, &rest, &piece);
        weft_convex_cut(&piece, far, (weft_vec2){0, 1}, &piece, &rest);
        for (uint32_t j = 0; j < piece.count; j++) {
            weft_vec2 *at = &piece.corners[j].position;
            *at = (weft_vec2){weft_range_map(at->x, x.from, x.to),
                              weft_range_map(at->y, y.from, y.to)};
        }
        ok = add_piece(s, &piece);
    }
    return ok;
}

/* In a frame that is stored turned, u runs along y. */
static weft_quad quad_of_cell(const weft_frame_entry *frame, weft_sprite_span x, weft_sprite_span y)
{
    const float *corners = frame->corners;
    bool turned = corners[0] != corners[2];
    weft_range us = {frame->uv[0], frame->uv[2]}, vs = {frame->uv[1], frame->uv[3]};
    weft_range along_u = {corners[turned], corners[6 + turned]};
    weft_range along_v = {corners[!turned], corners[6 + !turned]};
    weft_range u = turned ? y.from : x.from, v = turned ? x.from : y.from;
    weft_vec2 first = {weft_range_map(u.low, along_u, us), weft_range_map(v.low, along_v, vs)};
    weft_vec2 last = {weft_range_map(u.high, along_u, us), weft_range_map(v.high, along_v, vs)};
    weft_vec2 below = {x.to.low, y.to.high}, beside = {x.to.high, y.to.low};
    return (weft_quad){{{x.to.low, y.to.low},
                        turned ? beside : below,
                        turned ? below : beside,
                        {x.to.high, y.to.high}},
                       {first.x, first.y, last.x - first.x, last.y - first.y},
                       WEFT_WHITE};
}

static bool add_cell(const slicer *s, weft_sprite_span x, weft_sprite_span y)
{
    if (s->frame.is_polygon)
        return add_polygon_cell(s, x, y);
    weft_quad quad = quad_of_cell(&s->frame, x, y);
    if (s->layout->reveal < WEFT_REVEAL_CLOCKWISE)
        return weft_array_push(&s->out->quads, quad);
    weft_vec2 near = {quad.uv.x, quad.uv.y},
              far = {near.x + quad.uv.width, near.y + quad.uv.height};
    return add_piece(s, &(weft_convex){{{quad.corners[0], near, WEFT_WHITE},
                                        {quad.corners[1], {near.x, far.y}, WEFT_WHITE},
                                        {quad.corners[3], far, WEFT_WHITE},
                                        {quad.corners[2], {far.x, near.y}, WEFT_WHITE}},
                                       4});
}

static bool add_cells(const slicer *s)
{
    uint32_t rows = (uint32_t)weft_axis_span_count(&s->y);
    uint32_t columns = (uint32_t)weft_axis_span_count(&s->x);
    weft_sprite_span x, y;
    for (uint32_t row = 0; row < rows; row++) {
        if (!weft_axis_span(&s->y, row, &y))
            continue;
        for (uint32_t column = 0; column < columns; column++) {
            if (weft_axis_span(&s->x, column, &x) && !add_cell(s, x, y))
                return false;
        }
    }
    return true;
}

bool weft_layout_draw(weft_scene *scene, uint32_t sprite, const weft_geometry_writer *writer,
                      uint32_t material)
{
    const weft_sprite_state *state = weft_sprite_state_of(scene, sprite);
    slicer s = make_slicer(scene, &state->layout, state->source);
    if (state->layout.progress == 0 || s.x.kept.low == s.x.kept.high ||
        s.y.kept.low == s.y.kept.high)
        return true;
    s.x.is_smoothed = s.y.is_smoothed =
        !weft_material_is_nearest(weft_scene_renderer(scene), material) && !s.frame.is_polygon;
    if (s.frame.is_polygon)
        s.polygon = weft_frame_polygon(scene, state->source.frame);
    s.out = weft_feature_state(scene, &weft_sprite_feature);
    s.out->quads.count = 0;
    weft_triangles_clear(&s.out->triangles);
    if (!add_cells(&s))
        return false;

    weft_triangles_desc triangles = weft_triangles_describe(&s.out->triangles);
    weft_quads_desc quads = {.quads = s.out->quads.items, .count = s.out->quads.count};
    return quads.count ? weft_writer_quads(writer, material, &quads)
                       : weft_writer_triangles(writer, material, &triangles);
}

static void free_scratch(weft_scene *scene, void *state)
{
    (void)scene;
    scratch *kept = state;
    weft_array_free(&kept->quads);
    weft_triangles_free(&kept->triangles);
}

const weft_feature weft_sprite_feature = {WEFT_FEATURE_SPRITE, .state_size = sizeof(scratch),
                                          .release = free_scratch};
