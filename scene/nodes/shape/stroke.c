/* Tessellates a stroke as one strip of cross-sections, each of which spans its width. Joins and
 * caps are just further cross-sections, so no point is covered twice unless the stroke really
 * overlaps itself. */
#include "tessellation.h"

#define PI 3.14159265f

enum {
    LEFT,
    RIGHT,
    MAX_ROUND_STEPS = 128
};

/* One end of a cross-section: a point on the stroke's edge, and the fringe offset there. */
typedef struct edge_point {
    weft_vec2 edge, fringe;
} edge_point;

typedef struct stroker {
    weft_triangles *out;
    weft_pixel_scale pixel_scale;
    weft_stroke_style style;
    float half_width, coverage;
    float round_step; /* radians */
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

/* Adds a cross-section. `one` is its end on `side`, and `other` is the opposite end. */
static bool add_section(stroker *s, int side, edge_point one, edge_point other)
{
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
               weft_fringe_join(s->out, s->pixel_scale, s->last[LEFT], s->last[RIGHT]);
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

/* `room` is the length of each neighbouring edge that the join may use. */
static bool add_join(stroker *s, weft_vec2 point, weft_vec2 direction, weft_vec2 next_direction,
                     float room)
{
    float sine = vec2_cross(direction, next_direction), outwards = sine >= 0 ? 1 : -1;
    corner c = {point, direction, sine >= 0 ? LEFT : RIGHT,
                weft_vec2_scale(vec2_left_perp(direction), outwards),
                weft_vec2_scale(vec2_left_perp(next_direction), outwards)};
    float one_plus_cosine = 1 + weft_vec2_dot(direction, next_direction);
    if (one_plus_cosine > 1e-3f && s->half_width * fabsf(sine) <= room * one_plus_cosine)
        return add_outer_side(s, &c, mitered_edge(s, point, opposite(c.from), opposite(c.to)));

    /* The inner edges do not meet within that length, so each runs to its end, and they overlap. */
    return add_section(s, c.side, straight_edge(s, point, c.from),
                       straight_edge(s, point, opposite(c.from))) &&
           add_outer_side(s, &c, (edge_point){.edge = point}) &&
           add_section(s, c.side, straight_edge(s, point, c.to),
                       straight_edge(s, point, opposite(c.to)));
}

static bool stroke_contour(stroker *s, const weft_vec2 *points, uint32_t count, bool closed)
{
    s->section_count = 0;
    if (count == 1)
        return s->style.cap == WEFT_CAP_BUTT || (add_cap(s, points[0], (weft_vec2){1, 0}, true) &&
                                                 add_cap(s, points[0], (weft_vec2){1, 0}, false));
    bool ok =
        closed || add_cap(s, points[0], vec2_unit(weft_vec2_subtract(points[1], points[0])), true);
    for (uint32_t i = !closed; ok && i < count - !closed; i++) {
        weft_vec2 before = weft_vec2_subtract(points[i], points[(i ? i : count) - 1]);
        weft_vec2 after = weft_vec2_subtract(points[i + 1 < count ? i + 1 : 0], points[i]);
        /* An edge is shared by two joins, unless it ends the contour. */
        float room = fminf(weft_vec2_length(before) / (closed || i > 1 ? 2.0f : 1.0f),
                           weft_vec2_length(after) / (closed || i + 2 < count ? 2.0f : 1.0f));
        ok = add_join(s, points[i], vec2_unit(before), vec2_unit(after), room);
    }
    weft_vec2 end = points[count - 1];
    return ok &&
           (closed ? connect_sections(s, s->last, s->first)
                   : add_cap(s, end, vec2_unit(weft_vec2_subtract(end, points[count - 2])), false));
}

bool weft_stroke(const weft_contours *contours, weft_stroke_style style,
                 weft_pixel_scale pixel_scale, weft_triangles *out)
{
    /* A stroke that is thinner than a pixel is drawn a pixel wide, and fainter to match. */
    float width = fmaxf(style.width, 1 / fminf(pixel_scale.scale.x, pixel_scale.scale.y));
    float pixels = width / 2 * fmaxf(pixel_scale.scale.x, pixel_scale.scale.y);
    stroker s = {out,
                 pixel_scale,
                 style,
                 width / 2,
                 pixel_scale.aliased ? 1 : style.width / width,
                 .round_step = sqrtf(8 * WEFT_FLATNESS / pixels)};
    bool ok = true;
    for (uint32_t i = 0; ok && i < contours->list.count; i++) {
        const weft_contour *contour = &contours->list.items[i];
        ok = stroke_contour(&s, contours->points.items + contour->first, contour->count,
                            contour->closed);
    }
    return ok;
}
