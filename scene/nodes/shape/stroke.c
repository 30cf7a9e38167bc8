/* Strokes a contour as one ladder: each rung spans the stroke, and joins and caps are only further
 * rungs. So no point is covered twice, unless the stroke really does run over itself. */
#include "tessellation.h"

#define PI 3.14159265f

enum {
    LEFT,
    RIGHT,
    MAX_ROUND_STEPS = 128
};

/* One end of a rung: a point on the stroke's edge, and the fringe there. */
typedef struct rail {
    weft_vec2 edge, fringe;
} rail;

typedef struct ladder {
    weft_triangles *out;
    weft_pixel_scale grain;
    weft_nib nib;
    float half, coverage;
    float round_step; /* radians */
    uint32_t rungs;
    uint32_t first[2], last[2]; /* the inner vertices of those rungs */
    rail rails[2];              /* of the last */
} ladder;

static bool span(ladder *l, const uint32_t from[2], const uint32_t to[2])
{
    return (from[LEFT] == to[LEFT] ||
            weft_triangles_add(l->out, from[LEFT], from[RIGHT], to[LEFT])) &&
           (from[RIGHT] == to[RIGHT] ||
            weft_triangles_add(l->out, to[RIGHT], to[LEFT], from[RIGHT])) &&
           weft_fringe_join(l->out, l->grain, from[LEFT], to[LEFT]) &&
           weft_fringe_join(l->out, l->grain, from[RIGHT], to[RIGHT]);
}

/* `one` is on the side `side`, and `other` opposite. */
static bool add_rung(ladder *l, int side, rail one, rail other)
{
    const uint32_t before[2] = {l->last[LEFT], l->last[RIGHT]};
    for (int i = LEFT; i <= RIGHT; i++) {
        rail end = i == side ? one : other;
        if (l->rungs && vec2_equal(end.edge, l->rails[i].edge) &&
            vec2_equal(end.fringe, l->rails[i].fringe))
            continue;
        l->rails[i] = end;
        l->last[i] = l->out->vertices.count;
        if (!weft_fringe_add(l->out, weft_vec2_subtract(end.edge, end.fringe),
                             weft_vec2_add(end.edge, end.fringe), l->coverage))
            return false;
    }
    if (l->rungs++)
        return span(l, before, l->last);
    memcpy(l->first, l->last, sizeof l->first);
    return true;
}

/* Out from `point` along `normal`, where the edge goes on to have `next_normal`. */
static rail rail_at(const ladder *l, weft_vec2 point, weft_vec2 normal, weft_vec2 next_normal)
{
    return (rail){vec2_along(point, normal, l->half), weft_fringe(l->grain, normal, next_normal)};
}

static rail straight_rail(const ladder *l, weft_vec2 point, weft_vec2 normal)
{
    return rail_at(l, point, normal, normal);
}

static rail mitered_rail(const ladder *l, weft_vec2 point, weft_vec2 normal, weft_vec2 next_normal)
{
    float stretch = l->half / (1 + weft_vec2_dot(normal, next_normal));
    return (rail){vec2_along(point, weft_vec2_add(normal, next_normal), stretch),
                  weft_fringe(l->grain, normal, next_normal)};
}

static weft_vec2 opposite(weft_vec2 a)
{
    return weft_vec2_scale(a, -1);
}

static int round_steps(const ladder *l, float radians)
{
    return (int)weft_clamp(ceilf(radians / l->round_step), 1, MAX_ROUND_STEPS);
}

static bool add_cap(ladder *l, weft_vec2 point, weft_vec2 heading, bool opens)
{
    weft_vec2 left = vec2_left(heading), right = opposite(left);
    weft_vec2 beyond = opens ? opposite(heading) : heading;
    if (l->nib.cap != WEFT_CAP_ROUND) {
        point = vec2_along(point, beyond, l->nib.cap == WEFT_CAP_SQUARE ? l->half : 0);
        return add_rung(l, LEFT, rail_at(l, point, left, beyond),
                        rail_at(l, point, right, beyond)) &&
               weft_fringe_join(l->out, l->grain, l->last[LEFT], l->last[RIGHT]);
    }
    bool ok = true;
    for (int i = 0, steps = round_steps(l, PI / 2); ok && i <= steps; i++) {
        weft_vec2 turn = weft_sincos(90 * (float)(opens ? i : steps - i) / (float)steps);
        weft_vec2 tip = weft_vec2_scale(beyond, turn.x);
        ok = add_rung(l, LEFT, straight_rail(l, point, vec2_along(tip, left, turn.y)),
                      straight_rail(l, point, vec2_along(tip, right, turn.y)));
    }
    return ok;
}

typedef struct corner {
    weft_vec2 point, heading;
    int side;           /* the outer one */
    weft_vec2 from, to; /* the normals on that side */
} corner;

/* Swings the outer end of the rung round the corner, while the inner stays at `pivot`. */
static bool add_outer_side(ladder *l, const corner *c, rail pivot)
{
    float cosine = weft_vec2_dot(c->from, c->to), angle = acosf(fmaxf(fminf(cosine, 1), -1));
    bool within_limit = (1 + cosine) * WEFT_MITER_LIMIT * WEFT_MITER_LIMIT >= 2;
    if (angle <= l->round_step * 1.5f || (l->nib.join == WEFT_JOIN_MITER && within_limit))
        return add_rung(l, c->side, mitered_rail(l, c->point, c->from, c->to), pivot);
    if (l->nib.join != WEFT_JOIN_ROUND) {
        weft_vec2 bevel = cosine > -0.999f ? vec2_unit(weft_vec2_add(c->from, c->to)) : c->heading;
        return add_rung(l, c->side, rail_at(l, c->point, c->from, bevel), pivot) &&
               add_rung(l, c->side, rail_at(l, c->point, c->to, bevel), pivot);
    }
    bool ok = true;
    for (int i = 0, steps = round_steps(l, angle); ok && i <= steps; i++) {
        float turned = angle * (float)i / (float)steps;
        weft_vec2 normal =
            vec2_along(weft_vec2_scale(c->from, cosf(turned)), c->heading, sinf(turned));
        ok = add_rung(l, c->side, straight_rail(l, c->point, normal), pivot);
    }
    return ok;
}

/* `room` is how much of the edges on either side the join may use. */
static bool add_join(ladder *l, weft_vec2 point, weft_vec2 heading, weft_vec2 next_heading,
                     float room)
{
    float sine = vec2_cross(heading, next_heading), outwards = sine >= 0 ? 1 : -1;
    corner c = {point, heading, sine >= 0 ? LEFT : RIGHT,
                weft_vec2_scale(vec2_left(heading), outwards),
                weft_vec2_scale(vec2_left(next_heading), outwards)};
    float closeness = 1 + weft_vec2_dot(heading, next_heading);
    if (closeness > 1e-3f && l->half * fabsf(sine) <= room * closeness)
        return add_outer_side(l, &c, mitered_rail(l, point, opposite(c.from), opposite(c.to)));

    /* The inner edges do not meet in time, so each runs to its end, and there they overlap. */
    return add_rung(l, c.side, straight_rail(l, point, c.from),
                    straight_rail(l, point, opposite(c.from))) &&
           add_outer_side(l, &c, (rail){.edge = point}) &&
           add_rung(l, c.side, straight_rail(l, point, c.to),
                    straight_rail(l, point, opposite(c.to)));
}

static bool stroke_contour(ladder *l, const weft_vec2 *points, uint32_t count, bool closed)
{
    l->rungs = 0;
    if (count == 1)
        return l->nib.cap == WEFT_CAP_BUTT || (add_cap(l, points[0], (weft_vec2){1, 0}, true) &&
                                               add_cap(l, points[0], (weft_vec2){1, 0}, false));
    bool ok =
        closed || add_cap(l, points[0], vec2_unit(weft_vec2_subtract(points[1], points[0])), true);
    for (uint32_t i = !closed; ok && i < count - !closed; i++) {
        weft_vec2 before = weft_vec2_subtract(points[i], points[(i ? i : count) - 1]);
        weft_vec2 after = weft_vec2_subtract(points[i + 1 < count ? i + 1 : 0], points[i]);
        /* An edge is shared by two joins, unless it ends the contour. */
        float room = fminf(weft_vec2_length(before) / (closed || i > 1 ? 2.0f : 1.0f),
                           weft_vec2_length(after) / (closed || i + 2 < count ? 2.0f : 1.0f));
        ok = add_join(l, points[i], vec2_unit(before), vec2_unit(after), room);
    }
    weft_vec2 end = points[count - 1];
    return ok &&
           (closed ? span(l, l->last, l->first)
                   : add_cap(l, end, vec2_unit(weft_vec2_subtract(end, points[count - 2])), false));
}

bool weft_stroke(const weft_contours *contours, weft_nib nib, weft_pixel_scale grain,
                 weft_triangles *out)
{
    /* A stroke thinner than a pixel is drawn a pixel wide, and that much fainter. */
    float width = fmaxf(nib.width, 1 / fminf(grain.scale.x, grain.scale.y));
    float pixels = width / 2 * fmaxf(grain.scale.x, grain.scale.y);
    ladder l = {out,
                grain,
                nib,
                width / 2,
                grain.aliased ? 1 : nib.width / width,
                .round_step = sqrtf(8 * WEFT_FLATNESS / pixels)};
    bool ok = true;
    for (uint32_t i = 0; ok && i < contours->list.count; i++) {
        const weft_contour *contour = &contours->list.items[i];
        ok = stroke_contour(&l, contours->points.items + contour->first, contour->count,
                            contour->closed);
    }
    return ok;
}
