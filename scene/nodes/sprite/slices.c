/* Turns a sprite's layout into geometry. Each axis is divided into spans: the first border, the
 * middle or each of its tiles, and the second border. Every pair of an x span and a y span is a
 * cell. A cell is one quad, unless the frame is a polygon or a radial progress cuts it into
 * triangles. */
#include "sprites.h"

#include "engine/geometry/convex.h"

#include <math.h>

enum {
    MAX_TILES = 1 << 18
};

typedef struct range {
    float low, high;
} range;

/* Maps a range of the image to a range of the sprite, along one axis. */
typedef struct axis_span {
    range source; /* in the untrimmed image; it may have no length */
    range dest;   /* in the sprite */
} axis_span;

typedef struct slice_axis {
    float image_size, size;
    float borders[2];
    bool tiled;
    float tile_offset;
    bool wraps;     /* the sampler repeats the texture, so one span covers all the tiles */
    float texel;    /* its length if the texture filter is linear, or else 0 */
    range trimmed;  /* the part of the image that the packer kept */
    range revealed; /* the part of the sprite that a linear progress reveals */
} slice_axis;

/* One for each scene, reused by every sprite that is drawn. */
typedef struct scratch {
    WEFT_ARRAY(weft_quad) quads;
    weft_triangles triangles;
} scratch;

typedef struct slicer {
    const weft_sprite_layout *layout;
    weft_frame_entry frame;
    slice_axis x, y;
    weft_triangles_desc polygon;
    scratch *out;
} slicer;

/* Spans */

/* The point of `dest` that corresponds to a point of `source`. It is exact at both ends. */
static float map_range(float point, range source, range dest)
{
    return point == source.high ? dest.high
                                : dest.low + (point - source.low) * (dest.high - dest.low) /
                                                 (source.high - source.low);
}

/* The range that two borders leave of `length`. Borders that do not fit shrink in proportion. */
static range middle_between(float first, float last, float length)
{
    if (first + last <= length)
        return (range){first, fmaxf(length - last, first)};
    /* Huge borders would overflow a float. */
    float meeting = (float)((double)length * first / ((double)first + last));
    return (range){meeting, meeting};
}

static axis_span middle_of(const slice_axis *axis)
{
    range source = middle_between(axis->borders[0], axis->borders[1], axis->image_size);
    return (axis_span){source,
                       middle_between(source.low, axis->image_size - source.high, axis->size)};
}

/* 0 if the middle is stretched. */
static float tile_length(const slice_axis *axis, axis_span middle)
{
    return axis->tiled ? middle.source.high - middle.source.low : 0;
}

/* How much of the first tile is hidden. */
static float tile_phase(const slice_axis *axis, float period)
{
    float shift = fmodf(axis->tile_offset, period);
    return shift > 0 ? period - shift : -shift;
}

/* The count is a float because it can be huge before weft_sprite_layout_check() has refused it. */
static float span_count(const slice_axis *axis)
{
    axis_span middle = middle_of(axis);
    float period = tile_length(axis, middle);
    if (period == 0 || axis->wraps)
        return 3;
    return 2 + ceilf((middle.dest.high - middle.dest.low + tile_phase(axis, period)) / period);
}

/* Intersects `primary` with `limits`, and shrinks `counterpart` in proportion. Returns false if
 * nothing is left. */
static bool trim_range(range *primary, range *counterpart, range limits)
{
    if (primary->low == primary->high)
        return primary->low >= limits.low && primary->low <= limits.high;
    range overlap = {fmaxf(primary->low, limits.low), fminf(primary->high, limits.high)};
    *counterpart = (range){map_range(overlap.low, *primary, *counterpart),
                           map_range(overlap.high, *primary, *counterpart)};
    *primary = overlap;
    return overlap.low < overlap.high;
}

static axis_span middle_span(const slice_axis *axis, axis_span middle, uint32_t tile)
{
    axis_span span = middle;
    float period = tile_length(axis, middle), length = middle.dest.high - middle.dest.low;
    if (period > 0 && axis->wraps) {
        span.source = (range){tile_phase(axis, period), tile_phase(axis, period) + length};
    } else if (period > 0) {
        float start = middle.dest.low - tile_phase(axis, period);
        span.dest = (range){start + period * (float)tile, start + period * (float)(tile + 1)};
        if (!trim_range(&span.dest, &span.source, middle.dest))
            span.dest.high = span.dest.low;
    } else if (axis->texel > 0 && length > span.source.high - span.source.low) {
        /* Sample from texel centre to texel centre, or the borders would bleed into the middle. */
        float inset = fminf(axis->texel, span.source.high - span.source.low) / 2;
        span.source.low += axis->borders[0] > 0 ? inset : 0;
        span.source.high -= axis->borders[1] > 0 ? inset : 0;
    }
    return span;
}

/* Returns false if none of the span is visible. */
static bool get_span(const slice_axis *axis, uint32_t index, axis_span *span)
{
    axis_span middle = middle_of(axis);
    if (index == 0)
        *span = (axis_span){{0, middle.source.low}, {0, middle.dest.low}};
    else if ((float)index + 1 == span_count(axis))
        *span = (axis_span){{middle.source.high, axis->image_size}, {middle.dest.high, axis->size}};
    else
        *span = middle_span(axis, middle, index - 1);
    return span->dest.low < span->dest.high &&
           (axis->wraps || trim_range(&span->source, &span->dest, axis->trimmed)) &&
           trim_range(&span->dest, &span->source, axis->revealed);
}

/* Layouts */

weft_vec2 weft_sprite_layout_size(const weft_sprite_layout *layout, const weft_frame_entry *frame)
{
    return (weft_vec2){layout->size.x < 0 ? frame->size.x : layout->size.x,
                       layout->size.y < 0 ? frame->size.y : layout->size.y};
}

/* The sprite's own insets, or else the frame's nine-patch borders. */
static weft_insets insets_of(const weft_sprite_layout *layout, const weft_frame_entry *frame)
{
    weft_rect middle = frame->middle;
    if (!weft_insets_are_zero(layout->insets) || weft_rect_is_zero(middle))
        return layout->insets;
    return (weft_insets){fmaxf(middle.x, 0), fmaxf(middle.y, 0),
                         fmaxf(frame->size.x - middle.x - middle.width, 0),
                         fmaxf(frame->size.y - middle.y - middle.height, 0)};
}

bool weft_sprite_layout_is_quad(const weft_sprite_layout *layout, const weft_frame_entry *frame)
{
    const float *corners = frame->corners;
    return !frame->is_polygon && !layout->tiled && !layout->reveal &&
           weft_insets_are_zero(insets_of(layout, frame)) && corners[0] == 0 && corners[1] == 0 &&
           corners[6] == frame->size.x && corners[7] == frame->size.y;
}

static range range_between(float a, float b)
{
    return (range){fminf(a, b), fmaxf(a, b)};
}

static range revealed_range(const weft_sprite_layout *layout, weft_reveal forwards,
                            weft_reveal backwards, float size)
{
    return (range){layout->reveal == backwards ? size * (1 - layout->progress) : 0,
                   layout->reveal == forwards ? size * layout->progress : size};
}

static slicer make_slicer(const weft_scene *scene, const weft_sprite_layout *layout,
                          weft_sprite_source source)
{
    slicer s = {layout, .frame = weft_sprite_source_frame(scene, source)};
    const float *corners = s.frame.corners, *uv = s.frame.uv;
    weft_vec2 size = weft_sprite_layout_size(layout, &s.frame), image_size = s.frame.size;
    weft_insets insets = insets_of(layout, &s.frame);
    bool wraps =
        layout->tiled && !source.frame && weft_insets_are_zero(insets) && uv[2] - uv[0] == 1 &&
        uv[3] - uv[1] == 1 &&
        weft_texture_wrap_of(weft_scene_renderer(scene), s.frame.texture) == WEFT_WRAP_REPEAT;
    s.x = (slice_axis){image_size.x,
                       size.x,
                       {insets.left, insets.right},
                       layout->tiled,
                       layout->tile_offset.x,
                       wraps,
                       .trimmed = range_between(corners[0], corners[6]),
                       .revealed =
                           revealed_range(layout, WEFT_REVEAL_RIGHT, WEFT_REVEAL_LEFT, size.x)};
    s.y =
        (slice_axis){image_size.y,
                     size.y,
                     {insets.top, insets.bottom},
                     layout->tiled,
                     layout->tile_offset.y,
                     wraps,
                     .trimmed = range_between(corners[1], corners[7]),
                     .revealed = revealed_range(layout, WEFT_REVEAL_DOWN, WEFT_REVEAL_UP, size.y)};
    return s;
}

bool weft_sprite_layout_check(const weft_scene *scene, const weft_sprite_layout *layout,
                              weft_sprite_source source)
{
    if (!layout->tiled)
        return true;
    slicer s = make_slicer(scene, layout, source);
    float tiles = fmaxf(span_count(&s.x) - 2, 1) * fmaxf(span_count(&s.y) - 2, 1);
    return tiles <= MAX_TILES ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "%.0f tiles are past a sprite's limit of %d; a whole texture that repeats "
                     "has none",
                     (double)tiles, MAX_TILES);
}

/* Cells */

/* Adds a convex polygon. A radial progress keeps only the sector that it has swept. That sector can
 * be concave, so each half of the sprite is cut separately. */
static bool add_convex(const slicer *s, const weft_convex *piece)
{
    weft_triangles *out = &s->out->triangles;
    if (s->layout->reveal < WEFT_REVEAL_CLOCKWISE)
        return weft_triangles_add_convex(out, piece);
    float direction = s->layout->reveal == WEFT_REVEAL_CLOCKWISE ? 1 : -1;
    weft_vec2 center = {s->x.size / 2, s->y.size / 2};
    weft_vec2 sweep = weft_sincos(360 * s->layout->progress);
    weft_convex halves[2], unswept;
    weft_convex_cut(piece, center, (weft_vec2){-direction, 0}, &halves[0], &halves[1]);
    int last = s->layout->progress > 0.5f;
    weft_convex_cut(&halves[last], center, (weft_vec2){sweep.x * direction, sweep.y}, &halves[last],
                    &unswept);
    return weft_triangles_add_convex(out, &halves[0]) &&
           (!last || weft_triangles_add_convex(out, &halves[1]));
}

/* Cuts each triangle of the frame's polygon to the cell's part of the image, and maps it to the
 * cell. */
static bool add_polygon_cell(const slicer *s, axis_span x, axis_span y)
{
    if (x.source.low == x.source.high || y.source.low == y.source.high)
        return true;
    weft_vec2 low = {x.source.low, y.source.low}, high = {x.source.high, y.source.high};
    bool ok = true;
    for (size_t i = 0; ok && i < s->polygon.index_count; i += 3) {
        weft_convex outside,
            piece = weft_convex_of_triangle(s->polygon.vertices, s->polygon.indices + i);
        weft_convex_cut(&piece, low, (weft_vec2){1, 0}, &outside, &piece);
        weft_convex_cut(&piece, high, (weft_vec2){1, 0}, &piece, &outside);
        weft_convex_cut(&piece, low, (weft_vec2){0, 1}, &outside, &piece);
        weft_convex_cut(&piece, high, (weft_vec2){0, 1}, &piece, &outside);
        for (uint32_t j = 0; j < piece.count; j++) {
            weft_vec2 *at = &piece.corners[j].position;
            *at =
                (weft_vec2){map_range(at->x, x.source, x.dest), map_range(at->y, y.source, y.dest)};
        }
        ok = add_convex(s, &piece);
    }
    return ok;
}

/* In a frame that the packer rotated, u runs along y. */
static weft_quad quad_of_cell(const weft_frame_entry *frame, axis_span x, axis_span y)
{
    const float *corners = frame->corners;
    bool rotated = corners[0] != corners[2];
    range us = {frame->uv[0], frame->uv[2]}, vs = {frame->uv[1], frame->uv[3]};
    range along_u = {corners[rotated], corners[6 + rotated]};
    range along_v = {corners[!rotated], corners[6 + !rotated]};
    range u = rotated ? y.source : x.source, v = rotated ? x.source : y.source;
    weft_vec2 first = {map_range(u.low, along_u, us), map_range(v.low, along_v, vs)};
    weft_vec2 last = {map_range(u.high, along_u, us), map_range(v.high, along_v, vs)};
    weft_vec2 bottom_left = {x.dest.low, y.dest.high}, top_right = {x.dest.high, y.dest.low};
    return (weft_quad){{{x.dest.low, y.dest.low},
                        rotated ? top_right : bottom_left,
                        rotated ? bottom_left : top_right,
                        {x.dest.high, y.dest.high}},
                       {first.x, first.y, last.x - first.x, last.y - first.y},
                       WEFT_WHITE};
}

static bool add_cell(const slicer *s, axis_span x, axis_span y)
{
    if (s->frame.is_polygon)
        return add_polygon_cell(s, x, y);
    weft_quad quad = quad_of_cell(&s->frame, x, y);
    if (s->layout->reveal < WEFT_REVEAL_CLOCKWISE)
        return weft_array_push(&s->out->quads, quad);
    weft_vec2 low = {quad.uv.x, quad.uv.y}, high = {low.x + quad.uv.width, low.y + quad.uv.height};
    return add_convex(s, &(weft_convex){{{quad.corners[0], low, WEFT_WHITE},
                                         {quad.corners[1], {low.x, high.y}, WEFT_WHITE},
                                         {quad.corners[3], high, WEFT_WHITE},
                                         {quad.corners[2], {high.x, low.y}, WEFT_WHITE}},
                                        4});
}

static bool add_cells(const slicer *s)
{
    uint32_t rows = (uint32_t)span_count(&s->y);
    uint32_t columns = (uint32_t)span_count(&s->x);
    axis_span x, y;
    for (uint32_t row = 0; row < rows; row++) {
        if (!get_span(&s->y, row, &y))
            continue;
        for (uint32_t column = 0; column < columns; column++) {
            if (get_span(&s->x, column, &x) && !add_cell(s, x, y))
                return false;
        }
    }
    return true;
}

bool weft_sprite_layout_draw(weft_scene *scene, uint32_t sprite, const weft_geometry_writer *writer,
                             uint32_t material)
{
    const weft_sprite_state *state = weft_sprite_state_of(scene, sprite);
    slicer s = make_slicer(scene, &state->layout, state->source);
    if (state->layout.progress == 0 || s.x.trimmed.low == s.x.trimmed.high ||
        s.y.trimmed.low == s.y.trimmed.high)
        return true;
    if (!weft_material_is_nearest(weft_scene_renderer(scene), material) && !s.frame.is_polygon)
        s.x.texel = s.y.texel = 1 / s.frame.density;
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
    scratch *buffers = state;
    weft_array_free(&buffers->quads);
    weft_triangles_free(&buffers->triangles);
}

const weft_feature weft_sprite_feature = {WEFT_FEATURE_SPRITE, .state_size = sizeof(scratch),
                                          .release = free_scratch};
