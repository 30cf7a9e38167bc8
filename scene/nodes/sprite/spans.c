/* The spans of an axis. */
#include "spans.h"

#include <math.h>

float weft_range_map(float point, weft_range from, weft_range to)
{
    return point == from.high
               ? to.high
               : to.low + (point - from.low) * (to.high - to.low) / (from.high - from.low);
}

/* What the borders leave of `length`, which they shrink to fit. */
static weft_range between(float first, float last, float length)
{
    if (first + last <= length)
        return (weft_range){first, fmaxf(length - last, first)};
    /* Huge borders would overflow a float. */
    float meeting = (float)((double)length * first / ((double)first + last));
    return (weft_range){meeting, meeting};
}

static weft_sprite_span middle_of(const weft_axis *axis)
{
    weft_range from = between(axis->borders[0], axis->borders[1], axis->picture);
    return (weft_sprite_span){from, between(from.low, axis->picture - from.high, axis->size)};
}

static float pitch_of(const weft_axis *axis, weft_sprite_span middle)
{
    return axis->tiled ? middle.from.high - middle.from.low : 0;
}

/* How much of the first tile is hidden. */
static float phase_of(const weft_axis *axis, float pitch)
{
    float rest = fmodf(axis->tile_offset, pitch);
    return rest > 0 ? pitch - rest : -rest;
}

float weft_axis_span_count(const weft_axis *axis)
{
    weft_sprite_span middle = middle_of(axis);
    float pitch = pitch_of(axis, middle);
    if (pitch == 0 || axis->wraps)
        return 3;
    return 2 + ceilf((middle.to.high - middle.to.low + phase_of(axis, pitch)) / pitch);
}

/* Narrows `cut` to `limits`, and its counterpart with it. */
static bool narrow(weft_range *cut, weft_range *counterpart, weft_range limits)
{
    if (cut->low == cut->high)
        return cut->low >= limits.low && cut->low <= limits.high;
    weft_range left = {fmaxf(cut->low, limits.low), fminf(cut->high, limits.high)};
    *counterpart = (weft_range){weft_range_map(left.low, *cut, *counterpart),
                                weft_range_map(left.high, *cut, *counterpart)};
    *cut = left;
    return left.low < left.high;
}

static weft_sprite_span middle_span(const weft_axis *axis, weft_sprite_span middle, uint32_t tile)
{
    weft_sprite_span span = middle;
    float pitch = pitch_of(axis, middle), length = middle.to.high - middle.to.low;
    if (pitch > 0 && axis->wraps) {
        span.from = (weft_range){phase_of(axis, pitch), phase_of(axis, pitch) + length};
    } else if (pitch > 0) {
        float start = middle.to.low - phase_of(axis, pitch);
        span.to = (weft_range){start + pitch * (float)tile, start + pitch * (float)(tile + 1)};
        if (!narrow(&span.to, &span.from, middle.to))
            span.to.high = span.to.low;
    } else if (axis->is_smoothed && length > span.from.high - span.from.low) {
        /* From texel centre to texel centre, or the borders would smear into the middle. */
        float inset = fminf(0.5f, (span.from.high - span.from.low) / 2);
        span.from.low += axis->borders[0] > 0 ? inset : 0;
        span.from.high -= axis->borders[1] > 0 ? inset : 0;
    }
    return span;
}

bool weft_axis_span(const weft_axis *axis, uint32_t index, weft_sprite_span *span)
{
    weft_sprite_span middle = middle_of(axis);
    if (index == 0)
        *span = (weft_sprite_span){{0, middle.from.low}, {0, middle.to.low}};
    else if ((float)index + 1 == weft_axis_span_count(axis))
        *span = (weft_sprite_span){{middle.from.high, axis->picture}, {middle.to.high, axis->size}};
    else
        *span = middle_span(axis, middle, index - 1);
    return span->to.low < span->to.high &&
           (axis->wraps || narrow(&span->from, &span->to, axis->kept)) &&
           narrow(&span->to, &span->from, axis->window);
}
