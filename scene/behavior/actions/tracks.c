/* Curves and frames. Both become keys in order of progress when the action is run. */
#include "runner.h"

#include "scene/nodes/sheet/sheets.h"

#include "engine/math/vec2.h"
#include "scene/nodes/sprite/sprites.h"

enum {
    PIECES = 24 /* straight ones, from each point of a curve to the next */
};

/* The Catmull-Rom spline from b to c. */
static float spline(float a, float b, float c, float d, float t)
{
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static weft_vec2 point_on_curve(const weft_vec2 *points, size_t count, size_t piece)
{
    size_t last = count - 1, from = piece / PIECES;
    if (from == last)
        return points[last];
    bool is_closed = vec2_equal(points[0], points[last]);
    weft_vec2 a = points[from > 0 ? from - 1 : is_closed ? last - 1 : 0];
    weft_vec2 b = points[from], c = points[from + 1];
    weft_vec2 d = points[from + 2 <= last ? from + 2 : is_closed ? 1 : last];
    float t = (float)(piece % PIECES) / PIECES;
    return (weft_vec2){spline(a.x, b.x, c.x, d.x, t), spline(a.y, b.y, c.y, d.y, t)};
}

/* Each of these two gives its keys a distance or a time from the start, and gives the whole. */
static bool add_curve(weft_runner *runner, const weft_action_part *part, double *length)
{
    const weft_vec2 *points = part->with.source;
    size_t count = part->as.point_count, pieces = (count - 1) * PIECES;
    if (!weft_array_make_room(&runner->keys, pieces + 1))
        return false;
    weft_vec2 before = points[0];
    for (size_t i = 0; i <= pieces; i++) {
        weft_vec2 point = point_on_curve(points, count, i);
        if (!weft_check_vec2(point, "a curve"))
            return false;
        *length += (double)hypotf(point.x - before.x, point.y - before.y);
        runner->keys.items[runner->keys.count++] = (weft_track_key){(float)*length, .point = point};
        before = point;
    }
    return true;
}

static bool add_frames(weft_scene *scene, weft_runner *runner, const weft_action_part *part,
                       double *length)
{
    const float default_frame_seconds = 0.1f;
    weft_frame_sequence clip = {0};
    bool ok = weft_node_scene_as(runner->node, &weft_sprite_class) &&
              weft_sheet_sequence(scene, part->as.sheet, part->with.source, &clip);
    for (uint32_t i = 0; ok && i < clip.steps.count; i++) {
        weft_timed_frame step = clip.steps.items[i];
        weft_frame frame = {weft_pool_id(weft_scene_frames(scene), step.frame)};
        ok = weft_array_push(&runner->keys, (weft_track_key){(float)*length, .frame = frame});
        *length += (double)(step.seconds < 0 ? default_frame_seconds : step.seconds);
    }
    weft_array_free(&clip.steps);
    return ok;
}

bool weft_track_make(weft_scene *scene, weft_runner *runner, weft_live_part *live)
{
    double length = 0;
    live->first_key = runner->keys.count;
    if (!(live->part.kind == WEFT_PART_FOLLOW ? add_curve(runner, &live->part, &length)
                                              : add_frames(scene, runner, &live->part, &length)))
        return false;
    live->key_count = runner->keys.count - live->first_key;
    for (uint32_t i = live->first_key; (float)length > 0 && i < runner->keys.count; i++)
        runner->keys.items[i].progress /= (float)length;
    return true;
}

/* The last key that has been reached, or else the first. */
static uint32_t find_key(const weft_track_key *keys, uint32_t count, float progress)
{
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(keys[middle].progress <= progress ? &low : &high) = middle;
    }
    return low;
}

bool weft_track_apply(const weft_runner *runner, const weft_live_part *live, float progress)
{
    const weft_track_key *keys = runner->keys.items + live->first_key;
    if (live->part.kind == WEFT_PART_FRAMES) {
        /* Right on the change from one frame to the next, show the later in time. */
        const float slack = live->part.backwards ? -1e-6f : 1e-6f;
        weft_frame frame = keys[find_key(keys, live->key_count, progress + slack)].frame;
        return (frame.id == weft_sprite_frame(runner->node).id &&
                !weft_sprite_is_playing(runner->node)) ||
               weft_sprite_set_frame(runner->node, frame);
    }
    /* An easing that overshoots carries on along the first or the last piece. */
    const weft_track_key *from = keys + find_key(keys, live->key_count - 1, progress),
                         *to = from + 1;
    if (progress == 1 || to->progress == from->progress)
        return weft_node_set_position(runner->node, to->point);
    float share = (progress - from->progress) / (to->progress - from->progress);
    return weft_node_set_position(runner->node, weft_vec2_lerp(from->point, to->point, share));
}
