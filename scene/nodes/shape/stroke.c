/* Tessellates a stroke as one strip of cross-sections, each of which spans its width. Joins and
 * caps are just further cross-sections, so no point is covered twice unless the stroke really
 * overlaps itself. The pen is round in the node's units, so it is stretched with the node. */
#include "tessellation.h"

#include <stdlib.h>

#define PI 3.14159265f

enum {
    LEFT,
    RIGHT,
    MAX_ROUND_STEPS = 128,
    MAX_NEIGHBOURS = 16 /* points that are examined on each side of an edge */
};

/* One end of a cross-section: a point on the stroke's edge, and the fringe offset there. */
typedef struct edge_point {
    weft_vec2 edge, fringe;
} edge_point;

typedef struct stroker {
    weft_triangles *out;
    weft_pixel_scale pixel_scale;
    weft_stroke_style style;
    weft_strip *strip; /* collects the sections; NULL under a uniform scale */
    weft_principal_axes axes;
    float half_width;
    float coverage, next_coverage; /* up to the next section, and after it */
    float round_step;              /* radians */
    bool is_uneven;                /* the edges of this join differ much in coverage */
    uint32_t section_count;
    uint32_t first[2], last[2]; /* inner vertices of the first and last sections */
    edge_point ends[2];         /* of the last section */
} stroker;

static bool connect_sections(stroker *s, const uint32_t from[2], const uint32_t to[2])
{
    return (from[LEFT] == to[LEFT] ||
            weft_triangles_add(s->out, from[LEFT], from[RIGHT], to[LEFT])) &&
           (from[RIGHT] == to[RIGHT] ||
            weft_triangles_add(s->out, to[RIGHT], to[LEFT], from[RIGHT])) &&
           weft_fringe_join(s->out, s->pixel_scale, from[LEFT], to[LEFT]) &&
           weft_fringe_join(s->out, s->pixel_scale, from[RIGHT], to[RIGHT]);
}

static bool add_to_strip(stroker *s, weft_vec2 left, weft_vec2 right)
{
    float coverage = s->coverage;
    s->coverage = s->next_coverage;
    return weft_array_push(&s->strip->sides[LEFT],
                           (weft_strip_point){left, .coverage = coverage}) &&
           weft_array_push(&s->strip->sides[RIGHT], (weft_strip_point){.at = right});
}

/* Adds a cross-section. `one` is its end on `side`, and `other` is the opposite end. */
static bool add_section(stroker *s, int side, edge_point one, edge_point other)
{
    if (s->strip)
        return side == LEFT ? add_to_strip(s, one.edge, other.edge)
                            : add_to_strip(s, other.edge, one.edge);
    const uint32_t before[2] = {s->last[LEFT], s->last[RIGHT]};
    for (int i = LEFT; i <= RIGHT; i++) {
        edge_point end = i == side ? one : other;
        if (s->section_count && vec2_equal(end.edge, s->ends[i].edge) &&
            vec2_equal(end.fringe, s->ends[i].fringe))
            continue;
        s->ends[i] = end;
        s->last[i] = s->out->vertices.count;
        if (!weft_fringe_add(s->out, weft_vec2_subtract(end.edge, end.fringe),
                             weft_vec2_add(end.edge, end.fringe), s->coverage))
            return false;
    }
    if (s->section_count++)
        return connect_sections(s, before, s->last);
    memcpy(s->first, s->last, sizeof s->first);
    return true;
}

/* Returns the edge point along `normal` from `point`, where the edge continues with
 * `next_normal`. */
static edge_point edge_at(const stroker *s, weft_vec2 point, weft_vec2 normal,
                          weft_vec2 next_normal)
{
    return (edge_point){vec2_mul_add(point, normal, s->half_width),
                        weft_fringe(s->pixel_scale, normal, next_normal)};
}

static edge_point straight_edge(const stroker *s, weft_vec2 point, weft_vec2 normal)
{
    return edge_at(s, point, normal, normal);
}

static edge_point mitered_edge(const stroker *s, weft_vec2 point, weft_vec2 normal,
                               weft_vec2 next_normal)
{
    float stretch = s->half_width / (1 + weft_vec2_dot(normal, next_normal));
    return (edge_point){vec2_mul_add(point, weft_vec2_add(normal, next_normal), stretch),
                        weft_fringe(s->pixel_scale, normal, next_normal)};
}

static weft_vec2 opposite(weft_vec2 a)
{
    return weft_vec2_scale(a, -1);
}

static int round_steps(const stroker *s, float radians)
{
    return (int)weft_clamp(ceilf(radians / s->round_step), 1, MAX_ROUND_STEPS);
}

static bool add_cap(stroker *s, weft_vec2 point, weft_vec2 direction, bool is_start)
{
    weft_vec2 left = vec2_left_perp(direction), right = opposite(left);
    weft_vec2 outward = is_start ? opposite(direction) : direction;
    if (s->style.cap != WEFT_CAP_ROUND) {
        point = vec2_mul_add(point, outward, s->style.cap == WEFT_CAP_SQUARE ? s->half_width : 0);
        return add_section(s, LEFT, edge_at(s, point, left, outward),
                           edge_at(s, point, right, outward)) &&
               (s->strip ||
                weft_fringe_join(s->out, s->pixel_scale, s->last[LEFT], s->last[RIGHT]));
    }
    bool ok = true;
    for (int i = 0, steps = round_steps(s, PI / 2); ok && i <= steps; i++) {
        weft_vec2 rotation = weft_sincos(90 * (float)(is_start ? i : steps - i) / (float)steps);
        weft_vec2 tip = weft_vec2_scale(outward, rotation.x);
        ok = add_section(s, LEFT, straight_edge(s, point, vec2_mul_add(tip, left, rotation.y)),
                         straight_edge(s, point, vec2_mul_add(tip, right, rotation.y)));
    }
    return ok;
}

typedef struct corner {
    weft_vec2 point, direction;
    int side;           /* the outer side of the bend */
    weft_vec2 from, to; /* the normals on that side */
} corner;

/* Sweeps the outer end of the cross-section round the corner, while the inner end stays at
 * `pivot`. */
static bool add_outer_side(stroker *s, const corner *c, edge_point pivot)
{
    float cosine = weft_vec2_dot(c->from, c->to), angle = acosf(fmaxf(fminf(cosine, 1), -1));
    bool within_limit = (1 + cosine) * WEFT_MITER_LIMIT * WEFT_MITER_LIMIT >= 2;
    if (angle <= s->round_step * 1.5f || (s->style.join == WEFT_JOIN_MITER && within_limit))
        return add_section(s, c->side, mitered_edge(s, c->point, c->from, c->to), pivot);
    if (s->style.join != WEFT_JOIN_ROUND) {
        weft_vec2 bevel =
            cosine > -0.999f ? vec2_unit(weft_vec2_add(c->from, c->to)) : c->direction;
        return add_section(s, c->side, edge_at(s, c->point, c->from, bevel), pivot) &&
               add_section(s, c->side, edge_at(s, c->point, c->to, bevel), pivot);
    }
    bool ok = true;
    for (int i = 0, steps = round_steps(s, angle); ok && i <= steps; i++) {
        float swept = angle * (float)i / (float)steps;
        weft_vec2 normal =
            vec2_mul_add(weft_vec2_scale(c->from, cosf(swept)), c->direction, sinf(swept));
        ok = add_section(s, c->side, straight_edge(s, c->point, normal), pivot);
    }
    return ok;
}

/* Where a thin edge meets a thick one at a steep angle, the whole corner is as solid as the thick
 * one. So each edge ends square, across from `pivot`. */
static bool add_solid_corner(stroker *s, const corner *c, edge_point pivot)
{
    edge_point before = {.edge = vec2_mul_add(pivot.edge, c->from, 2 * s->half_width)};
    edge_point after = {.edge = vec2_mul_add(pivot.edge, c->to, 2 * s->half_width)};
    return add_section(s, c->side, before, pivot) && add_outer_side(s, c, pivot) &&
           add_section(s, c->side, after, pivot);
}

/* `room` is the length of each neighbouring edge that the join may use. */
static bool add_join(stroker *s, weft_vec2 point, weft_vec2 direction, weft_vec2 next_direction,
                     float room)
{
    float sine = vec2_cross(direction, next_direction), outwards = sine >= 0 ? 1 : -1;
    corner c = {point, direction, sine >= 0 ? LEFT : RIGHT,
                weft_vec2_scale(vec2_left_perp(direction), outwards),
                weft_vec2_scale(vec2_left_perp(next_direction), outwards)};
    float one_plus_cosine = 1 + weft_vec2_dot(direction, next_direction);
    if (one_plus_cosine > 1e-3f && s->half_width * fabsf(sine) <= room * one_plus_cosine) {
        edge_point pivot = mitered_edge(s, point, opposite(c.from), opposite(c.to));
        return s->is_uneven && one_plus_cosine < 1.5f ? add_solid_corner(s, &c, pivot)
                                                      : add_outer_side(s, &c, pivot);
    }

    /* The inner edges do not meet within that length, so each runs to its end, and they overlap. */
    return add_section(s, c.side, straight_edge(s, point, c.from),
                       straight_edge(s, point, opposite(c.from))) &&
           add_outer_side(s, &c, (edge_point){.edge = point}) &&
           add_section(s, c.side, straight_edge(s, point, c.to),
                       straight_edge(s, point, opposite(c.to)));
}

/* Returns how far, in pixels, the contour goes on in the squashed direction from point `from`,
 * while it stays near `middle` in the other. `step` is 1 or -1. A third of the pen's radius is what
 * agrees best with the exact coverage. */
static float squashed_extent(const stroker *s, const weft_vec2 *points, int64_t count, bool closed,
                             int64_t from, int step, weft_vec2 middle)
{
    float reach = weft_max(s->half_width * weft_vec2_length(s->axes.major), 0.5f) / 3;
    weft_vec2 last = {0}; /* along the major axis and the minor one */
    for (int64_t i = from; llabs(i - from) < MAX_NEIGHBOURS; i += step) {
        if (!closed && (i < 0 || i >= count))
            return fabsf(last.y);
        weft_vec2 offset = weft_vec2_subtract(points[(i % count + count) % count], middle);
        weft_vec2 next = {weft_vec2_dot(offset, s->axes.major),
                          weft_vec2_dot(offset, s->axes.minor)};
        if (fabsf(next.y) < fabsf(last.y))
            return fabsf(last.y);
        if (fabsf(next.x) > reach)
            return fabsf(last.y + (next.y - last.y) * (copysignf(reach, next.x) - last.x) /
                                      (next.x - last.x));
        last = next;
    }
    return INFINITY;
}

/* Returns the thickness of the stroke at an edge, in pixels, up to 1. That is its width, unless the
 * contour itself has been squashed to less there, as at the tip of a flattened circle. */
static float coverage_of_edge(const stroker *s, const weft_vec2 *points, uint32_t count,
                              bool closed, uint32_t edge)
{
    weft_vec2 from = points[edge], to = points[(edge + 1) % count],
              middle = weft_vec2_lerp(from, to, 0.5f);
    weft_vec2 normal = vec2_left_perp(vec2_unit(weft_vec2_subtract(to, from)));
    float coverage = weft_min(s->style.width * weft_pixels_across(s->pixel_scale, normal), 1);
    float extent = s->style.width * weft_vec2_length(s->axes.minor);
    if (extent < coverage)
        extent += squashed_extent(s, points, count, closed, edge, -1, middle) +
                  squashed_extent(s, points, count, closed, edge + 1, 1, middle);
    return weft_min(extent, coverage);
}

/* Sets the coverage for a join or a cap between edges of these coverages. */
static void set_coverage(stroker *s, float before, float after)
{
    s->coverage = before;
    s->next_coverage = weft_max(before, after);
    s->is_uneven = s->next_coverage > 1.25f * weft_min(before, after);
}

static bool add_join_at(stroker *s, const weft_vec2 *points, uint32_t count, bool closed,
                        uint32_t i)
{
    weft_vec2 before = weft_vec2_subtract(points[i], points[(i ? i : count) - 1]);
    weft_vec2 after = weft_vec2_subtract(points[i + 1 < count ? i + 1 : 0], points[i]);
    /* An edge is shared by two joins, unless it ends the contour. */
    float room = fminf(weft_vec2_length(before) / (closed || i > 1 ? 2.0f : 1.0f),
                       weft_vec2_length(after) / (closed || i + 2 < count ? 2.0f : 1.0f));
    return add_join(s, points[i], vec2_unit(before), vec2_unit(after), room);
}

static bool add_end(stroker *s, const weft_vec2 *points, uint32_t count, bool is_start)
{
    const weft_vec2 *edge = is_start ? points : points + count - 2;
    return add_cap(s, edge[!is_start], vec2_unit(weft_vec2_subtract(edge[1], edge[0])), is_start);
}

static bool add_dot(stroker *s, weft_vec2 point)
{
    return s->style.cap == WEFT_CAP_BUTT || (add_cap(s, point, (weft_vec2){1, 0}, true) &&
                                             add_cap(s, point, (weft_vec2){1, 0}, false));
}

static bool stroke_uniform(stroker *s, const weft_vec2 *points, uint32_t count, bool closed)
{
    s->section_count = 0;
    if (count == 1)
        return add_dot(s, points[0]);
    bool ok = closed || add_end(s, points, count, true);
    for (uint32_t i = !closed; ok && i < count - !closed; i++)
        ok = add_join_at(s, points, count, closed, i);
    return ok &&
           (closed ? connect_sections(s, s->last, s->first) : add_end(s, points, count, false));
}

static bool stroke_stretched(stroker *s, const weft_vec2 *points, uint32_t count, bool closed)
{
    s->strip->sides[LEFT].count = s->strip->sides[RIGHT].count = 0;
    s->axes = weft_principal_axes_of(s->pixel_scale);
    if (count == 1) {
        s->coverage = s->next_coverage =
            weft_min(s->style.width * weft_vec2_length(s->axes.minor), 1);
        return add_dot(s, points[0]) &&
               weft_strip_tessellate(s->strip, false, s->pixel_scale, s->out);
    }
    float coverage = coverage_of_edge(s, points, count, closed, closed ? count - 1 : 0);
    set_coverage(s, coverage, coverage);
    bool ok = closed || add_end(s, points, count, true);
    for (uint32_t i = !closed; ok && i < count - !closed; i++) {
        float before = coverage;
        coverage = coverage_of_edge(s, points, count, closed, i);
        set_coverage(s, before, coverage);
        ok = add_join_at(s, points, count, closed, i);
    }
    set_coverage(s, coverage, coverage);
    return ok &&
           (closed ? add_to_strip(s, s->strip->sides[LEFT].items[0].at,
                                  s->strip->sides[RIGHT].items[0].at)
                   : add_end(s, points, count, false)) &&
           weft_strip_tessellate(s->strip, closed, s->pixel_scale, s->out);
}

bool weft_stroke(weft_strip *strip, const weft_contours *contours, weft_stroke_style style,
                 weft_pixel_scale pixel_scale, weft_triangles *out)
{
    /* A stroke that is thinner than a pixel is drawn a pixel wide, and fainter to match. Unless the
     * scale is uniform that depends on its direction, and is left to the fringe. */
    bool is_uniform = weft_stretch_is_uniform(pixel_scale.stretch);
    float scale = weft_stretch_largest(pixel_scale.stretch), width = fmaxf(style.width, 1 / scale);
    stroker s = {out,
                 pixel_scale,
                 style,
                 is_uniform ? NULL : strip,
                 .half_width = (is_uniform ? width : style.width) / 2,
                 .coverage = pixel_scale.aliased ? 1 : style.width / width,
                 .round_step = sqrtf(8 * WEFT_FLATNESS / (width / 2 * scale))};
    bool ok = true;
    for (uint32_t i = 0; ok && i < contours->list.count; i++) {
        const weft_contour *contour = &contours->list.items[i];
        ok = (is_uniform ? stroke_uniform : stroke_stretched)(
            &s, contours->points.items + contour->first, contour->count, contour->closed);
    }
    return ok;
}
