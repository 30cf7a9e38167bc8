/* Path constraints: bones are placed at sample points along a chain of Bézier segments. */
#include "instance.h"

enum {
    COARSE_CHORDS = 4, /* to measure a segment's length */
    FINE_CHORDS = 10   /* to reparameterize a segment by arc length */
};

#define MIN_BONE_LENGTH 0.00001f

typedef struct segment {
    weft_vec2 from, control1, control2, to;
} segment;

typedef struct path_sampler {
    const weft_attachment *path;
    const weft_vec2 *points; /* in threes: a handle, a knot and a handle */
    const float *lengths;    /* up to the end of each segment */
    uint32_t segment_count;
    float length;
    int version;
    uint32_t current; /* the segment of the last sample */
    uint32_t measured;
    float chords[FINE_CHORDS];
} path_sampler;

static segment segment_at(const path_sampler *r, uint32_t index)
{
    const weft_vec2 *here = r->points + 3 * (size_t)index;
    const weft_vec2 *next = 3 * index + 3 < r->path->vertices.count ? here + 3 : r->points;
    return (segment){here[1], here[2], next[0], next[1]};
}

static weft_vec2 point_at(const segment *s, float t)
{
    float u = 1 - t;
    weft_vec2 point = vec2_mul_add(weft_vec2_scale(s->from, u * u * u), s->control1, 3 * u * u * t);
    return vec2_mul_add(vec2_mul_add(point, s->control2, 3 * u * t * t), s->to, t * t * t);
}

/* Stores the cumulative length at the end of each chord in `out`, and returns the total. */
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

/* Moves `*piece` to the first piece whose cumulative length reaches `distance`, and returns the
 * fraction of that piece that is covered. */
static float find_piece(const float *lengths, uint32_t count, float distance, uint32_t *piece)
{
    if (*piece && distance <= lengths[*piece - 1])
        *piece = 0;
    while (*piece + 1 < count && distance > lengths[*piece])
        ++*piece;
    float start = *piece ? lengths[*piece - 1] : 0, length = lengths[*piece] - start;
    return length > 0 ? (distance - start) / length : 0;
}

static weft_path_sample extrapolate(weft_vec2 end, weft_vec2 direction, float distance)
{
    float length = weft_vec2_length(direction);
    direction = length > 0 ? weft_vec2_scale(direction, 1 / length) : (weft_vec2){1, 0};
    return (weft_path_sample){vec2_mul_add(end, direction, distance), .tangent = direction};
}

static weft_path_sample sample_at(path_sampler *r, float distance)
{
    if (r->path->curve.closed) {
        distance = r->length > 0 ? distance - r->length * floorf(distance / r->length) : 0;
    } else if (distance < 0) {
        segment first = segment_at(r, 0);
        return extrapolate(first.from, weft_vec2_subtract(first.control1, first.from), distance);
    } else if (distance > r->length) {
        segment last = segment_at(r, r->segment_count - 1);
        return extrapolate(last.to, weft_vec2_subtract(last.to, last.control2),
                           distance - r->length);
    }
    float t = find_piece(r->lengths, r->segment_count, distance, &r->current);
    segment s = segment_at(r, r->current);
    if (r->path->curve.constant_speed) {
        if (r->measured != r->current)
            (void)measure(&s, FINE_CHORDS, r->chords);
        r->measured = r->current;
        uint32_t chord = 0;
        t = find_piece(r->chords, FINE_CHORDS, t * r->chords[FINE_CHORDS - 1], &chord);
        t = ((float)chord + t) / FINE_CHORDS;
    }
    t = r->version <= 36 && t == 0 ? 0.0001f : t;
    weft_vec2 tangent = weft_vec2_subtract(s.control1, s.from);
    if (r->version <= 36 || t >= 0.001f) {
        tangent = vec2_mul_add(weft_vec2_scale(tangent, (1 - t) * (1 - t)),
                               weft_vec2_subtract(s.control2, s.control1), 2 * t * (1 - t));
        tangent = vec2_mul_add(tangent, weft_vec2_subtract(s.to, s.control2), t * t);
    }
    return (weft_path_sample){point_at(&s, t), .tangent = tangent};
}

static bool init_sampler(path_sampler *r, weft_skeleton_instance *instance, uint32_t slot)
{
    const weft_attachment *path = instance->scratch->slot_states[slot].attachment;
    if (!path || path->type != WEFT_PATH_ATTACHMENT ||
        path->vertices.count < (path->curve.closed ? 3u : 6u))
        return false;
    weft_skin_attachment(instance, slot, instance->scratch->path_points);
    *r = (path_sampler){path,
                        instance->scratch->path_points,
                        path->curve.lengths,
                        path->vertices.count / 3 - !path->curve.closed,
                        .version = instance->def->version,
                        .measured = WEFT_NO_INDEX};
    for (uint32_t i = 0; path->curve.constant_speed && i < r->segment_count; i++) {
        segment s = segment_at(r, i);
        instance->scratch->path_lengths[i] = r->length += measure(&s, COARSE_CHORDS, r->chords);
        r->lengths = instance->scratch->path_lengths;
    }
    r->length = r->lengths[r->segment_count - 1];
    return true;
}

/* The distance from one sample to the next, for a bone of this setup length and scale. Proportional
 * spacing is scaled by the caller. */
static float gap_for(const path_sampler *r, const weft_constraint *c, float spacing, float length,
                     float scale)
{
    bool is_scaled = c->path.rotate_mode == WEFT_ROTATE_MODE_CHAIN_SCALE;
    bool is_point = length < MIN_BONE_LENGTH;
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

static void sample_path(weft_skeleton_instance *instance, path_sampler *r, const weft_constraint *c,
                        const weft_property_block *block)
{
    weft_path_sample *path_samples = instance->scratch->path_samples;
    uint32_t gaps = c->bone_count - (c->path.rotate_mode == WEFT_ROTATE_MODE_TANGENT);
    float sum = 0, factor = 1;
    for (uint32_t i = 0; i < gaps; i++) {
        float length = instance->def->bones.items[c->bones[i]].length;
        float scale = weft_vec2_length(instance->matrices[c->bones[i]].x);
        path_samples[i].gap = gap_for(r, c, block->path.spacing, length, scale);
        sum += length < MIN_BONE_LENGTH ? 0 : length * scale;
    }
    if (c->path.spacing == WEFT_SPACING_PROPORTIONAL)
        factor = r->length * (sum > 0 ? block->path.spacing / sum : 1 / (float)(gaps + 1));

    float distance = block->path.position, stored = r->path->curve.lengths[r->segment_count - 1];
    if (c->path.percent)
        distance *= r->length;
    else if ((r->version == 37 || r->version == 38) && stored > 0)
        distance *= r->length / stored;
    for (uint32_t i = 0; i <= gaps; i++) {
        float gap = i < gaps ? path_samples[i].gap * factor : 0;
        path_samples[i] = sample_at(r, distance);
        path_samples[i].gap = gap;
        distance += gap;
    }
}

/* Puts bone `i` at the cursor, and returns where the next one starts. */
static weft_vec2 place_on_path(weft_skeleton_instance *instance, const weft_constraint *c,
                               const weft_property_block *block, uint32_t i, weft_vec2 cursor)
{
    const weft_path_sample *here = &instance->scratch->path_samples[i];
    weft_bone_matrix *matrix = &instance->matrices[c->bones[i]];
    float mix = block->path.rotate, offset = c->path.rotation;
    float length = instance->def->bones.items[c->bones[i]].length * weft_vec2_length(matrix->x);
    weft_vec2 next = here[1].point, span = weft_vec2_subtract(next, cursor);
    matrix->origin.x += block->path.x * (cursor.x - matrix->origin.x);
    matrix->origin.y += block->path.y * (cursor.y - matrix->origin.y);
    if (c->path.rotate_mode == WEFT_ROTATE_MODE_CHAIN_SCALE && length >= MIN_BONE_LENGTH)
        matrix->x = weft_vec2_scale(matrix->x, 1 + mix * (weft_vec2_length(span) / length - 1));
    if (mix <= 0)
        return next;

    float heading = weft_angle_of(c->path.rotate_mode == WEFT_ROTATE_MODE_TANGENT ? here->tangent
                                  : here->gap == 0                                ? here[1].tangent
                                                                                  : span);
    if (c->path.rotate_mode == WEFT_ROTATE_MODE_CHAIN && offset == 0)
        next = vec2_mul_add(
            next,
            weft_vec2_subtract(weft_vec2_scale(weft_direction_at(instance, heading), length), span),
            mix);
    if (instance->def->version >= 35 &&
        !(weft_bone_determinant(&instance->matrices[instance->def->slots.items[c->target].bone]) >
          0))
        offset = -offset;
    weft_vec2 rotation = weft_direction_at(
        instance, mix * weft_wrap_degrees_once(heading - weft_angle_of(matrix->x) + offset));
    matrix->x = vec2_rotate_by(matrix->x, rotation);
    matrix->y = vec2_rotate_by(matrix->y, rotation);
    return next;
}

bool weft_apply_path(weft_skeleton_instance *instance, const weft_constraint *c,
                     const weft_property_block *block)
{
    path_sampler r;
    if ((block->path.rotate == 0 && block->path.x == 0 && block->path.y == 0) ||
        !init_sampler(&r, instance, c->target))
        return false;
    sample_path(instance, &r, c, block);
    weft_vec2 cursor = instance->scratch->path_samples[0].point;
    for (uint32_t i = 0; i < c->bone_count; i++)
        cursor = place_on_path(instance, c, block, i, cursor);
    return true;
}
