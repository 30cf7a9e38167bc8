/* Path constraints: bones stand at stations along a chain of Bézier segments. */
#include "puppet.h"

enum {
    COARSE_CHORDS = 4, /* that measure a segment */
    FINE_CHORDS = 10   /* that even out the speed within one */
};

#define SHORTEST_BONE 0.00001f

typedef struct segment {
    weft_vec2 from, leaving, arriving, to;
} segment;

typedef struct route {
    const weft_attachment *path;
    const weft_vec2 *points; /* in threes: a handle, a knot and a handle */
    const float *lengths;    /* up to the end of each segment */
    uint32_t segment_count;
    float length;
    int version;
    uint32_t current; /* the segment of the last station, and the one that `chords` measure */
    uint32_t measured;
    float chords[FINE_CHORDS];
} route;

static segment segment_at(const route *r, uint32_t index)
{
    const weft_vec2 *here = r->points + 3 * (size_t)index;
    const weft_vec2 *next = 3 * index + 3 < r->path->outline.count ? here + 3 : r->points;
    return (segment){here[1], here[2], next[0], next[1]};
}

static weft_vec2 point_at(const segment *s, float t)
{
    float u = 1 - t;
    weft_vec2 point = vec2_along(weft_vec2_scale(s->from, u * u * u), s->leaving, 3 * u * u * t);
    return vec2_along(vec2_along(point, s->arriving, 3 * u * t * t), s->to, t * t * t);
}

/* Leaves the running length at the end of each chord in `out`, and returns the last. */
static float measure(const segment *s, int chords, float *out)
{
    weft_vec2 last = s->from;
    float length = 0;
    for (int i = 0; i < chords; i++) {
        weft_vec2 next = point_at(s, (float)(i + 1) / (float)chords);
        out[i] = length += weft_vec2_length(weft_vec2_subtract(next, last));
        last = next;
    }
    return length;
}

/* Moves `*piece` to the first whose running length reaches `distance`, and gives the fraction of it
 * that is covered. */
static float walk(const float *lengths, uint32_t count, float distance, uint32_t *piece)
{
    if (*piece && distance <= lengths[*piece - 1])
        *piece = 0;
    while (*piece + 1 < count && distance > lengths[*piece])
        ++*piece;
    float start = *piece ? lengths[*piece - 1] : 0, length = lengths[*piece] - start;
    return length > 0 ? (distance - start) / length : 0;
}

static weft_station beyond(weft_vec2 end, weft_vec2 direction, float distance)
{
    float length = weft_vec2_length(direction);
    direction = length > 0 ? weft_vec2_scale(direction, 1 / length) : (weft_vec2){1, 0};
    return (weft_station){vec2_along(end, direction, distance), .tangent = direction};
}

static weft_station station_at(route *r, float distance)
{
    if (r->path->curve.closed) {
        distance = r->length > 0 ? distance - r->length * floorf(distance / r->length) : 0;
    } else if (distance < 0) {
        segment first = segment_at(r, 0);
        return beyond(first.from, weft_vec2_subtract(first.leaving, first.from), distance);
    } else if (distance > r->length) {
        segment last = segment_at(r, r->segment_count - 1);
        return beyond(last.to, weft_vec2_subtract(last.to, last.arriving), distance - r->length);
    }
    float t = walk(r->lengths, r->segment_count, distance, &r->current);
    segment s = segment_at(r, r->current);
    if (r->path->curve.constant_speed) {
        if (r->measured != r->current)
            (void)measure(&s, FINE_CHORDS, r->chords);
        r->measured = r->current;
        uint32_t chord = 0;
        t = walk(r->chords, FINE_CHORDS, t * r->chords[FINE_CHORDS - 1], &chord);
        t = ((float)chord + t) / FINE_CHORDS;
    }
    t = r->version <= 36 && t == 0 ? 0.0001f : t;
    weft_vec2 tangent = weft_vec2_subtract(s.leaving, s.from);
    if (r->version <= 36 || t >= 0.001f) {
        tangent = vec2_along(weft_vec2_scale(tangent, (1 - t) * (1 - t)),
                             weft_vec2_subtract(s.arriving, s.leaving), 2 * t * (1 - t));
        tangent = vec2_along(tangent, weft_vec2_subtract(s.to, s.arriving), t * t);
    }
    return (weft_station){point_at(&s, t), .tangent = tangent};
}

static bool survey(route *r, weft_puppet *puppet, uint32_t slot)
{
    const weft_attachment *path = puppet->work->choices[slot].attachment;
    if (!path || path->type != WEFT_PATH_SHAPE ||
        path->outline.count < (path->curve.closed ? 3u : 6u))
        return false;
    weft_place_outline(puppet, slot, puppet->work->path_points);
    *r = (route){path,
                 puppet->work->path_points,
                 path->curve.lengths,
                 path->outline.count / 3 - !path->curve.closed,
                 .version = puppet->rig->version,
                 .measured = WEFT_NO_INDEX};
    for (uint32_t i = 0; path->curve.constant_speed && i < r->segment_count; i++) {
        segment s = segment_at(r, i);
        puppet->work->path_lengths[i] = r->length += measure(&s, COARSE_CHORDS, r->chords);
        r->lengths = puppet->work->path_lengths;
    }
    r->length = r->lengths[r->segment_count - 1];
    return true;
}

/* The gap that a bone of this setup length and scale leaves; proportional gaps are scaled later. */
static float gap_for(const route *r, const weft_constraint *c, float spacing, float length,
                     float scale)
{
    bool is_scaled = c->path.turning == WEFT_TURNING_CHAIN_SCALE;
    bool is_point = length < SHORTEST_BONE;
    float otherwise = r->version >= 40 ? spacing : 0;
    switch (c->path.spacing) {
    case WEFT_SPACING_LENGTH:
        if (r->version == 35)
            return weft_max(length * scale + spacing, 0);
        return is_point ? otherwise : (length + spacing) * scale;
    case WEFT_SPACING_FIXED:
        if (r->version == 35 || (r->version == 36 && !is_scaled))
            return spacing;
        return is_point ? otherwise : spacing * scale;
    case WEFT_SPACING_PERCENT:
        if (is_scaled && is_point && r->version >= 36 && r->version < 40)
            return 0;
        return spacing * r->length * (is_scaled && r->version == 36 ? scale : 1);
    default:
        return is_point ? spacing : length * scale;
    }
}

static void set_stations(weft_puppet *puppet, route *r, const weft_constraint *c,
                         const weft_row *row)
{
    weft_station *stations = puppet->work->stations;
    uint32_t gaps = c->bone_count - (c->path.turning == WEFT_TURNING_TANGENT);
    float sum = 0, factor = 1;
    for (uint32_t i = 0; i < gaps; i++) {
        float length = puppet->rig->bones.items[c->bones[i]].length;
        float scale = weft_vec2_length(puppet->bases[c->bones[i]].x);
        stations[i].gap = gap_for(r, c, row->path.spacing, length, scale);
        sum += length < SHORTEST_BONE ? 0 : length * scale;
    }
    if (c->path.spacing == WEFT_SPACING_PROPORTIONAL)
        factor = r->length * (sum > 0 ? row->path.spacing / sum : 1 / (float)(gaps + 1));

    float distance = row->path.position, stored = r->path->curve.lengths[r->segment_count - 1];
    if (c->path.percent)
        distance *= r->length;
    else if ((r->version == 37 || r->version == 38) && stored > 0)
        distance *= r->length / stored;
    for (uint32_t i = 0; i <= gaps; i++) {
        float gap = i < gaps ? stations[i].gap * factor : 0;
        stations[i] = station_at(r, distance);
        stations[i].gap = gap;
        distance += gap;
    }
}

/* Puts bone `i` at the cursor, and returns where the next one starts. */
static weft_vec2 stand(weft_puppet *puppet, const weft_constraint *c, const weft_row *row,
                       uint32_t i, weft_vec2 cursor)
{
    const weft_station *here = &puppet->work->stations[i];
    weft_basis *basis = &puppet->bases[c->bones[i]];
    float mix = row->path.rotate, offset = c->path.rotation;
    float length = puppet->rig->bones.items[c->bones[i]].length * weft_vec2_length(basis->x);
    weft_vec2 next = here[1].point, span = weft_vec2_subtract(next, cursor);
    basis->origin.x += row->path.x * (cursor.x - basis->origin.x);
    basis->origin.y += row->path.y * (cursor.y - basis->origin.y);
    if (c->path.turning == WEFT_TURNING_CHAIN_SCALE && length >= SHORTEST_BONE)
        basis->x = weft_vec2_scale(basis->x, 1 + mix * (weft_vec2_length(span) / length - 1));
    if (mix <= 0)
        return next;

    float heading = weft_angle_of(c->path.turning == WEFT_TURNING_TANGENT ? here->tangent
                                  : here->gap == 0                        ? here[1].tangent
                                                                          : span);
    if (c->path.turning == WEFT_TURNING_CHAIN && offset == 0)
        next = vec2_along(
            next, weft_vec2_subtract(weft_vec2_scale(weft_turn_by(puppet, heading), length), span),
            mix);
    if (!(weft_basis_area(&puppet->bases[puppet->rig->slots.items[c->target].bone]) > 0))
        offset = -offset;
    weft_vec2 turn =
        weft_turn_by(puppet, mix * weft_folded(heading - weft_angle_of(basis->x) + offset));
    basis->x = vec2_turn(basis->x, turn);
    basis->y = vec2_turn(basis->y, turn);
    return next;
}

bool weft_apply_path(weft_puppet *puppet, const weft_constraint *c, const weft_row *row)
{
    route r;
    if ((row->path.rotate == 0 && row->path.x == 0 && row->path.y == 0) ||
        !survey(&r, puppet, c->target))
        return false;
    set_stations(puppet, &r, c, row);
    weft_vec2 cursor = puppet->work->stations[0].point;
    for (uint32_t i = 0; i < c->bone_count; i++)
        cursor = stand(puppet, c, row, i, cursor);
    return true;
}
