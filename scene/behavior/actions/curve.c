/* weft_move_along(): a track that follows a Catmull-Rom spline at a constant speed. The spline is
 * flattened into line segments, and each key's progress is its arc length. */
#include "encoding.h"
#include "engine/math/vec2.h"
#include "track.h"

enum {
    MAX_POINTS = 4096,
    SEGMENTS = 24 /* from each point of the curve to the next */
};

/* The Catmull-Rom spline from b to c. */
static float spline(float a, float b, float c, float d, float t)
{
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static weft_vec2 point_on_curve(const weft_vec2 *points, size_t count, size_t segment)
{
    size_t last = count - 1, from = segment / SEGMENTS;
    if (from == last)
        return points[last];
    bool is_closed = vec2_equal(points[0], points[last]);
    weft_vec2 a = points[from > 0 ? from - 1 : is_closed ? last - 1 : 0];
    weft_vec2 b = points[from], c = points[from + 1];
    weft_vec2 d = points[from + 2 <= last ? from + 2 : is_closed ? 1 : last];
    float t = (float)(segment % SEGMENTS) / SEGMENTS;
    return (weft_vec2){spline(a.x, b.x, c.x, d.x, t), spline(a.y, b.y, c.y, d.y, t)};
}

static bool add_points(weft_node node, const weft_action_part *part, weft_track_keys *keys,
                       double *length)
{
    (void)node;
    const weft_vec2 *points = part->source;
    size_t count = (size_t)part->as.track.argument, segments = (count - 1) * SEGMENTS;
    if (!weft_array_make_room(keys, segments + 1))
        return false;
    weft_vec2 previous = points[0];
    for (size_t i = 0; i <= segments; i++) {
        weft_vec2 point = point_on_curve(points, count, i);
        if (!weft_check_vec2(point, "a curve"))
            return false;
        *length += (double)hypotf(point.x - previous.x, point.y - previous.y);
        keys->items[keys->count++] = (weft_track_key){(float)*length, .point = point};
        previous = point;
    }
    return true;
}

/* An easing that overshoots carries on along the first or the last segment. */
static bool set_position(weft_node node, const weft_action_part *part, const weft_track_key *keys,
                         float progress)
{
    const weft_track_key *from =
        keys + weft_track_find_key(keys, part->as.track.key_count - 1, progress);
    const weft_track_key *to = from + 1;
    if (progress == 1 || to->progress == from->progress)
        return weft_node_set_position(node, to->point);
    float fraction = (progress - from->progress) / (to->progress - from->progress);
    return weft_node_set_position(node, weft_vec2_lerp(from->point, to->point, fraction));
}

weft_action weft_move_along(const weft_vec2 *points, size_t count, float seconds)
{
    static const weft_track_class curve_track = {add_points, set_position};
    if (!points || count < 2 || count > MAX_POINTS)
        return weft_invalid_action("weft_move_along() takes from 2 to 4096 points");
    return weft_track_action(&curve_track, points, count, seconds);
}
