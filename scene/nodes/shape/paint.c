/* Gives tessellated triangles their colours. A gradient is drawn with vertex colours too, so it
 * needs no texture: the triangles are split along its stops. For a radial gradient they are first
 * split into wedges, within which the distance from the centre is nearly linear. */
#include "tessellation.h"

#include "engine/base/failure.h"

enum {
    MAX_STOPS = 64,
    MIN_WEDGES = 16,
    MAX_WEDGES = 128
};

typedef struct painter {
    const weft_gradient *gradient;
    weft_vec2 axis; /* for a linear gradient, a dot product with this gives the offset */
    weft_triangles *out;
} painter;

bool weft_check_gradient(const weft_gradient *gradient)
{
    if (!gradient->stop_count)
        return true;
    if (gradient->stop_count > MAX_STOPS || !gradient->stops)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a gradient needs an array of 1 to %d stops",
                         MAX_STOPS);
    float length = weft_vec2_length(weft_vec2_subtract(gradient->to, gradient->from));
    float extent = gradient->radius != 0 ? gradient->radius : length;
    if (!(extent >= 1e-6f &&
          extent + length + weft_vec2_length(gradient->from) < 4 * WEFT_MAX_SHAPE_COORDINATE))
        return weft_fail(
            WEFT_ERROR_ARGUMENT,
            "a gradient needs a radius above 0, or `from` apart from `to`, all finite");
    for (size_t i = 0; i < gradient->stop_count; i++) {
        float offset = gradient->stops[i].offset;
        if (!(offset >= (i ? gradient->stops[i - 1].offset : 0) && offset <= 1))
            return weft_fail(WEFT_ERROR_ARGUMENT,
                             "a gradient's offsets must rise from 0 to 1, but stop %zu is at %g", i,
                             (double)offset);
    }
    return true;
}

static float offset_at(const painter *p, weft_vec2 point)
{
    weft_vec2 delta = weft_vec2_subtract(point, p->gradient->from);
    return p->gradient->radius > 0 ? weft_vec2_length(delta) / p->gradient->radius
                                   : weft_vec2_dot(delta, p->axis);
}

static uint8_t mix_channel(uint8_t from, uint8_t to, float fraction)
{
    return (uint8_t)((float)from + (float)(to - from) * fraction + 0.5f);
}

static weft_color with_coverage(weft_color color, float coverage)
{
    color.a = mix_channel(0, color.a, weft_clamp(coverage, 0, 1));
    return color;
}

/* Band n ends at stop n. Colours are interpolated premultiplied, to match how the rasteriser will
 * interpolate between the vertices. */
static weft_color color_in_band(const painter *p, size_t band, const weft_vertex *vertex)
{
    const weft_gradient_stop *stops = p->gradient->stops;
    if (band == 0 || band == p->gradient->stop_count)
        return with_coverage(stops[band - (band > 0)].color, vertex->uv.x);
    weft_color from = stops[band - 1].color, to = stops[band].color;
    float fraction =
        (vertex->uv.y - stops[band - 1].offset) / (stops[band].offset - stops[band - 1].offset);
    fraction = weft_clamp(fraction, 0, 1);
    float alpha = (float)from.a * (1 - fraction) + (float)to.a * fraction;
    float weight = alpha > 0 ? fminf((float)to.a * fraction / alpha, 1) : 0;
    return with_coverage(
        (weft_color){mix_channel(from.r, to.r, weight), mix_channel(from.g, to.g, weight),
                     mix_channel(from.b, to.b, weight), mix_channel(from.a, to.a, fraction)},
        vertex->uv.x);
}

/* Splits a polygon at each stop, and paints the pieces. Each corner's gradient offset is kept in
 * uv.y, by which a split lies exactly on its stop, so the bands on both sides agree. */
static bool paint_bands(const painter *p, weft_convex rest)
{
    for (uint32_t i = 0; i < rest.count; i++)
        rest.corners[i].uv.y = offset_at(p, rest.corners[i].position);
    for (size_t band = 0; rest.count; band++) {
        float end = band < p->gradient->stop_count ? p->gradient->stops[band].offset : INFINITY;
        float heights[WEFT_MAX_CONVEX_CORNERS];
        for (uint32_t i = 0; i < rest.count; i++)
            heights[i] = rest.corners[i].uv.y - end;
        weft_convex piece;
        weft_convex_split(&rest, heights, &piece, &rest);
        for (uint32_t i = 0; i < piece.count; i++)
            piece.corners[i].color = color_in_band(p, band, &piece.corners[i]);
        if (!weft_triangles_add_convex(p->out, &piece))
            return false;
    }
    return true;
}

/* Recursively halves the wedge of `sweep` degrees from `start`, until it is in `wedges` parts. */
static bool paint_wedges(const painter *p, const weft_convex *polygon, float start, float sweep,
                         int wedges)
{
    if (!polygon->count || wedges == 1)
        return paint_bands(p, *polygon);
    weft_convex before, after;
    weft_convex_cut(polygon, p->gradient->from, weft_sincos(start + sweep / 2 + 90), &before,
                    &after);
    return paint_wedges(p, &before, start, sweep / 2, wedges / 2) &&
           paint_wedges(p, &after, start + sweep / 2, sweep / 2, wedges / 2);
}

/* Returns enough wedges to keep the outermost ring within half a pixel of a circle. */
static int count_wedges(const weft_gradient *gradient, weft_pixel_scale pixel_scale)
{
    float pixels = gradient->radius * weft_stretch_largest(pixel_scale.stretch);
    int wedges = MIN_WEDGES;
    while (wedges < MAX_WEDGES && (float)(wedges * wedges) < 10 * pixels)
        wedges *= 2;
    return gradient->radius > 0 ? wedges : 1;
}

static bool paint_flat(const weft_triangles *covered, weft_color color, weft_triangles *out)
{
    uint32_t base = out->vertices.count;
    if (!weft_array_make_room(&out->vertices, covered->vertices.count) ||
        !weft_array_make_room(&out->indices, covered->indices.count))
        return false;
    for (uint32_t i = 0; i < covered->vertices.count; i++) {
        weft_vertex vertex = covered->vertices.items[i];
        vertex.color = with_coverage(color, vertex.uv.x);
        out->vertices.items[out->vertices.count++] = vertex;
    }
    for (uint32_t i = 0; i < covered->indices.count; i++)
        out->indices.items[out->indices.count++] = base + covered->indices.items[i];
    return true;
}

/* Whether every vertex is within one band, so that no triangle needs to be split. */
static bool is_single_band(const painter *p, const weft_triangles *covered)
{
    const weft_gradient *gradient = p->gradient;
    bool is_within = gradient->radius == 0 && gradient->stop_count == 2 &&
                     gradient->stops[0].offset < gradient->stops[1].offset;
    for (uint32_t i = 0; is_within && i < covered->vertices.count; i++) {
        const weft_vertex *vertex = &covered->vertices.items[i];
        float offset = offset_at(p, vertex->position);
        is_within = vertex->uv.x == 0 ||
                    (offset >= gradient->stops[0].offset && offset <= gradient->stops[1].offset);
    }
    return is_within;
}

static bool paint_single_band(const painter *p, const weft_triangles *covered)
{
    uint32_t base = p->out->vertices.count;
    if (!paint_flat(covered, (weft_color){0}, p->out))
        return false;
    for (uint32_t i = base; i < p->out->vertices.count; i++) {
        weft_vertex *vertex = &p->out->vertices.items[i];
        vertex->uv.y = offset_at(p, vertex->position);
        vertex->color = color_in_band(p, 1, vertex);
    }
    return true;
}

bool weft_paint(const weft_triangles *covered, weft_color color, const weft_gradient *gradient,
                weft_pixel_scale pixel_scale, weft_triangles *out)
{
    if (!gradient->stop_count)
        return paint_flat(covered, color, out);
    weft_vec2 axis = weft_vec2_subtract(gradient->to, gradient->from);
    painter p = {gradient, weft_vec2_scale(axis, 1 / fmaxf(weft_vec2_dot(axis, axis), 1e-12f)),
                 out};
    if (is_single_band(&p, covered))
        return paint_single_band(&p, covered);
    int wedges = count_wedges(gradient, pixel_scale);
    bool ok = true;
    for (uint32_t i = 0; ok && i < covered->indices.count; i += 3) {
        weft_convex triangle =
            weft_convex_of_triangle(covered->vertices.items, covered->indices.items + i);
        ok = paint_wedges(&p, &triangle, 0, 360, wedges);
    }
    return ok;
}
