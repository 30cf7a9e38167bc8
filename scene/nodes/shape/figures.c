/* Validates the figure in a shape's descriptor, and builds its outline. */
#include "outline.h"

#include "engine/base/failure.h"

static bool close_outline(weft_outline *outline)
{
    return !outline->count || weft_outline_add(outline, WEFT_VERB_CLOSE, outline->items[0].to);
}

/* Appends an arc, joined to the outline so far by a line. */
static bool add_arc(weft_outline *outline, weft_vec2 center, weft_vec2 radii, float start,
                    float sweep)
{
    weft_affine ellipse = {radii.x, 0, 0, radii.y, center.x, center.y};
    return weft_outline_add(outline, outline->count ? WEFT_VERB_LINE : WEFT_VERB_MOVE,
                            weft_affine_apply(ellipse, weft_sincos(start))) &&
           weft_outline_arc(outline, ellipse, start, sweep);
}

static bool rect(weft_outline *outline, weft_vec2 size, float radius)
{
    float r = fminf(radius, fminf(size.x, size.y) / 2);
    const weft_vec2 centers[] = {
        {size.x - r, size.y - r}, {r, size.y - r}, {r, r}, {size.x - r, r}};
    for (int i = 0; i < 4; i++) {
        if (!add_arc(outline, centers[i], (weft_vec2){r, r}, 90 * (float)i, r > 0 ? 90 : 0))
            return false;
    }
    return close_outline(outline);
}

static bool ellipse(weft_outline *outline, weft_vec2 radii)
{
    return add_arc(outline, (weft_vec2){0}, radii, 0, 360) && close_outline(outline);
}

static bool arc(weft_outline *outline, const weft_shape_desc *desc, bool is_pie)
{
    weft_vec2 radii = {desc->radius, desc->radius};
    if (fabsf(desc->sweep) >= 360)
        return ellipse(outline, radii);
    if (desc->sweep == 0)
        return true;
    return (!is_pie || weft_outline_add(outline, WEFT_VERB_MOVE, (weft_vec2){0})) &&
           add_arc(outline, (weft_vec2){0}, radii, fmodf(desc->start_angle, 360), desc->sweep) &&
           (!is_pie || close_outline(outline));
}

static bool polyline(weft_outline *outline, const weft_vec2 *points, size_t count)
{
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = weft_outline_add(outline, i ? WEFT_VERB_LINE : WEFT_VERB_MOVE, points[i]);
    return ok;
}

/* Returns a control point of a Catmull-Rom spline. Each tangent is scaled by the length of its own
 * segment, so that uneven segments make no loops. */
static weft_vec2 spline_control(weft_vec2 previous, weft_vec2 point, weft_vec2 next)
{
    float span = weft_vec2_length(weft_vec2_subtract(next, point));
    float total = span + weft_vec2_length(weft_vec2_subtract(point, previous));
    return total > 0 ? vec2_mul_add(point, weft_vec2_subtract(next, previous), span / total / 3)
                     : point;
}

static bool spline(weft_outline *outline, const weft_vec2 *points, size_t count)
{
    bool closed = count > 3 && vec2_equal(points[0], points[count - 1]);
    bool ok = polyline(outline, points, count > 0);
    for (size_t i = 1; ok && i < count; i++) {
        weft_vec2 before = points[i > 1 ? i - 2 : closed ? count - 2 : 0];
        weft_vec2 after = points[i + 1 < count ? i + 1 : closed ? 1 : i];
        ok = weft_outline_curve(outline, spline_control(before, points[i - 1], points[i]),
                                spline_control(after, points[i], points[i - 1]), points[i]);
    }
    return ok && (!closed || close_outline(outline));
}

static bool bezier(weft_outline *outline, const weft_vec2 *points, size_t count)
{
    if (count && count % 3 != 1)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a Bezier curve takes a start and then three points a cubic, not %zu",
                         count);
    bool ok = polyline(outline, points, count > 0);
    for (size_t i = 1; ok && i < count; i += 3)
        ok = weft_outline_curve(outline, points[i], points[i + 1], points[i + 2]);
    return ok;
}

static bool check_figure(const weft_shape_desc *desc)
{
    if (!weft_check_rect(weft_rect_of_size(desc->size), "a shape") ||
        !weft_check_finite((const float[]){desc->radius, desc->start_angle, desc->sweep}, 3,
                           "a shape's radius and angles"))
        return false;
    if (desc->radius < 0)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a shape's radius cannot be negative");
    if (desc->point_count && !desc->points)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%zu points were promised, but NULL given",
                         desc->point_count);
    if (desc->point_count > WEFT_MAX_OUTLINE_STEPS)
        return weft_fail(WEFT_ERROR_LIMIT, "a shape has at most %d points; split it",
                         WEFT_MAX_OUTLINE_STEPS);
    if (desc->figure == WEFT_FIGURE_RECT && (desc->point_count || desc->path))
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a shape with points or a path needs a figure other than a rectangle");
    return true;
}

bool weft_outline_of_figure(weft_outline *outline, const weft_shape_desc *desc)
{
    if (!check_figure(desc))
        return false;
    switch (desc->figure) {
    case WEFT_FIGURE_RECT:
        return rect(outline, desc->size, desc->radius);
    case WEFT_FIGURE_CIRCLE:
        return ellipse(outline, (weft_vec2){desc->radius, desc->radius});
    case WEFT_FIGURE_ELLIPSE:
        return ellipse(outline, weft_vec2_scale(desc->size, 0.5f));
    case WEFT_FIGURE_ARC:
    case WEFT_FIGURE_PIE:
        return arc(outline, desc, desc->figure == WEFT_FIGURE_PIE);
    case WEFT_FIGURE_POLYLINE:
        return polyline(outline, desc->points, desc->point_count);
    case WEFT_FIGURE_POLYGON:
        return polyline(outline, desc->points, desc->point_count) && close_outline(outline);
    case WEFT_FIGURE_SPLINE:
        return spline(outline, desc->points, desc->point_count);
    case WEFT_FIGURE_BEZIER:
        return bezier(outline, desc->points, desc->point_count);
    case WEFT_FIGURE_PATH:
        return weft_outline_of_svg(outline, desc->path ? desc->path : "");
    }
    return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_FIGURE_ value", (int)desc->figure);
}
