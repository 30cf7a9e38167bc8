/* Builds outlines, and flattens them into contours. */
#include "outline.h"

#include "engine/base/failure.h"

enum {
    ARC_STEP = 45, /* degrees per cubic, for an error of 4e-6 of the radius */
    MAX_CURVE_EDGES = 256
};

static bool add_step(weft_outline *outline, weft_outline_step step)
{
    const weft_vec2 points[] = {step.to, step.controls[0], step.controls[1]};
    for (size_t i = 0; i < WEFT_COUNT_OF(points); i++) {
        if (!(fabsf(points[i].x) <= WEFT_MAX_SHAPE_COORDINATE &&
              fabsf(points[i].y) <= WEFT_MAX_SHAPE_COORDINATE))
            return weft_fail(WEFT_ERROR_ARGUMENT,
                             "a shape's points must be finite and within 1e9, unlike (%g, %g)",
                             (double)points[i].x, (double)points[i].y);
    }
    if (outline->count == WEFT_MAX_OUTLINE_STEPS)
        return weft_fail(WEFT_ERROR_LIMIT, "a shape has at most %d points; split it",
                         WEFT_MAX_OUTLINE_STEPS);
    return weft_array_push(outline, step);
}

bool weft_outline_add(weft_outline *outline, weft_verb verb, weft_vec2 to)
{
    return add_step(outline, (weft_outline_step){verb, to, {to, to}});
}

bool weft_outline_curve(weft_outline *outline, weft_vec2 first, weft_vec2 second, weft_vec2 to)
{
    return add_step(outline, (weft_outline_step){WEFT_VERB_CURVE, to, {first, second}});
}

bool weft_outline_arc(weft_outline *outline, weft_affine ellipse, float start, float sweep)
{
    int pieces = (int)ceilf(fabsf(sweep) / ARC_STEP);
    if (!pieces)
        return true;
    float step = sweep / (float)pieces,
          tangent_length = tanf(step * WEFT_RADIANS_PER_DEGREE / 4) * 4 / 3;
    weft_vec2 from = weft_sincos(start);
    for (int i = 1; i <= pieces; i++) {
        weft_vec2 to = weft_sincos(start + step * (float)i);
        if (!weft_outline_curve(
                outline,
                weft_affine_apply(ellipse,
                                  vec2_mul_add(from, vec2_left_perp(from), -tangent_length)),
                weft_affine_apply(ellipse, vec2_mul_add(to, vec2_left_perp(to), tangent_length)),
                weft_affine_apply(ellipse, to)))
            return false;
        from = to;
    }
    return true;
}

weft_box weft_outline_box(const weft_outline *outline)
{
    weft_box box = outline->count ? WEFT_EMPTY_BOX : vec2_box((weft_vec2){0});
    for (uint32_t i = 0; i < outline->count; i++) {
        const weft_outline_step *step = &outline->items[i];
        box = weft_box_union(
            box, weft_box_around(f32x4_load_pair(&step->to), f32x4_load(step->controls)));
    }
    return box;
}

/* Points closer than this are merged, since the edge between them would have no reliable
 * direction. */
static bool coincide(weft_vec2 a, weft_vec2 b, float scale)
{
    return (fabsf(a.x - b.x) + fabsf(a.y - b.y)) * scale < 0.01f;
}

static bool add_point(weft_contours *contours, weft_vec2 point, float scale)
{
    weft_contour *contour = weft_array_last(&contours->list);
    if (contour->count && coincide(*weft_array_last(&contours->points), point, scale))
        return true;
    contour->count++;
    return weft_array_push(&contours->points, point);
}

/* Flattens a cubic. The number of edges comes from Wang's formula. */
static bool add_curve(weft_contours *contours, weft_vec2 from, const weft_outline_step *step,
                      float scale, uint32_t max_edges)
{
    weft_vec2 b = step->controls[0], c = step->controls[1];
    float deviation = fmaxf(weft_vec2_length(vec2_mul_add(weft_vec2_add(from, c), b, -2)),
                            weft_vec2_length(vec2_mul_add(weft_vec2_add(b, step->to), c, -2)));
    int edges =
        (int)fminf(ceilf(sqrtf(0.75f * deviation * scale / WEFT_FLATNESS)), (float)max_edges);
    for (int i = 1; i < edges; i++) {
        float t = (float)i / (float)edges;
        weft_vec2 middle = weft_vec2_lerp(b, c, t);
        weft_vec2 point =
            weft_vec2_lerp(weft_vec2_lerp(weft_vec2_lerp(from, b, t), middle, t),
                           weft_vec2_lerp(middle, weft_vec2_lerp(c, step->to, t), t), t);
        if (!add_point(contours, point, scale))
            return false;
    }
    return add_point(contours, step->to, scale);
}

static void close_contour(weft_contours *contours, float scale)
{
    weft_contour *contour = weft_array_last(&contours->list);
    const weft_vec2 *points = contours->points.items + contour->first;
    contour->closed = true;
    while (contour->count > 1 && coincide(points[0], points[contour->count - 1], scale)) {
        contour->count--;
        contours->points.count--;
    }
}

bool weft_outline_flatten(const weft_outline *outline, float scale, uint32_t budget,
                          weft_contours *contours)
{
    uint32_t curves = 0;
    for (uint32_t i = 0; i < outline->count; i++)
        curves += outline->items[i].verb == WEFT_VERB_CURVE;
    uint32_t max_edges = curves > budget / MAX_CURVE_EDGES ? budget / curves : MAX_CURVE_EDGES;

    contours->points.count = contours->list.count = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < outline->count; i++) {
        const weft_outline_step *step = &outline->items[i];
        if (step->verb == WEFT_VERB_MOVE)
            ok = weft_array_push(&contours->list, (weft_contour){.first = contours->points.count});
        if (step->verb == WEFT_VERB_CLOSE)
            close_contour(contours, scale);
        else if (step->verb == WEFT_VERB_CURVE)
            ok = add_curve(contours, step[-1].to, step, scale, max_edges);
        else
            ok = ok && add_point(contours, step->to, scale);
    }
    return ok;
}
