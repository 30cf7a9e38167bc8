/* Spawns particles into a buffer, and compacts it by removing the dead. */
#include "particle_buffer.h"

#include "engine/math/sincos_simd.h"
#include "engine/math/vec2.h"

enum {
    PADDING = 4,
    COMPACTION_BLOCK = 512
};

/* One entry of a column. It may hold a colour's bytes, which must not pass through a float
 * register. */
typedef union cell {
    float number;
    uint8_t channels[4];
    uint32_t bits;
} cell;

static bool is_used(const weft_particle_buffer *buffer, int column)
{
    return column < WEFT_COLUMN_ROTATION ||
           (column < WEFT_COLUMN_ORIGIN_X ? buffer->has_rotation : buffer->has_origins);
}

static bool make_room(weft_particle_buffer *buffer, uint32_t extra)
{
    uint32_t wanted = buffer->count + extra + PADDING;
    if (wanted <= buffer->stride)
        return true;
    /* A column spans an odd number of cache lines, so that the columns do not compete for the same
     * cache sets. */
    uint32_t stride = ((wanted + wanted / 2) / 16 | 1) * 16 + 32;
    float *cells = weft_allocate((size_t)stride * WEFT_COLUMNS, sizeof *cells);
    if (!cells)
        return false;
    for (int column = 0; buffer->count && column < WEFT_COLUMNS; column++)
        memcpy(cells + (size_t)column * stride, weft_particle_column(buffer, (weft_column)column),
               buffer->count * sizeof *cells);
    weft_free(buffer->cells);
    buffer->cells = cells;
    buffer->stride = stride;
    return true;
}

/* Marks the lanes past the last particle as dead, since the last vector includes them. */
static void pad_with_dead(weft_particle_buffer *buffer)
{
    f32x4_store(weft_particle_column(buffer, WEFT_COLUMN_AGE) + buffer->count, f32x4_splat(1));
    f32x4_store(weft_particle_column(buffer, WEFT_COLUMN_LIFE) + buffer->count, f32x4_splat(1));
}

/* Draws a value from the spread. The generator is Knuth's linear congruential one, so only its top
 * bits are used. */
static inline float sample(weft_particle_buffer *buffer, weft_spread spread)
{
    if (spread.variance == 0)
        return spread.value;
    buffer->random = buffer->random * 6364136223846793005u + 1442695040888963407u;
    return spread.value + spread.variance * ((float)(int32_t)(buffer->random >> 40) * 0x1p-23f - 1);
}

static float turns_of(float degrees)
{
    return weft_clamp(degrees / 360, -1e6f, 1e6f);
}

typedef struct spawner {
    weft_particle_buffer *buffer;
    const weft_emitter_config *config;
    const weft_spawn_desc *spawn;
    float scale, rotation, handedness; /* of the spawn transform; handedness is -1 if it mirrors */
    cell cells[WEFT_COLUMNS];
} spawner;

static void sample_color(spawner *s, weft_column column, const weft_spread spreads[4])
{
    float channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = weft_clamp(sample(s->buffer, spreads[i]), 0, 1);
    f32x4_narrow_to_bytes(f32x4_mul(f32x4_load(channels), f32x4_widen_bytes(&s->spawn->color)),
                          s->cells[column].channels);
}

/* Samples a length that is never negative into a column and its _CHANGE column. Returns the greater
 * of its start and end. */
static float sample_length(spawner *s, weft_column column, weft_spread start,
                           const weft_spread *end)
{
    float from = weft_clamp(sample(s->buffer, start), 0, INFINITY) * s->scale;
    float to = end ? weft_clamp(sample(s->buffer, *end), 0, INFINITY) * s->scale : from;
    s->cells[column].number = from;
    s->cells[column + 1].number = to - from;
    return from > to ? from : to;
}

static void sample_appearance(spawner *s, float angle, float life)
{
    const weft_emitter_config *config = s->config;
    const weft_emitter_numbers *n = &config->numbers;
    float size =
        sample_length(s, WEFT_COLUMN_SIZE, n->size, config->constant_size ? NULL : &n->end_size);
    s->buffer->max_size = size > s->buffer->max_size ? size : s->buffer->max_size;

    sample_color(s, WEFT_COLUMN_COLOR, n->color);
    s->cells[WEFT_COLUMN_END_COLOR] = s->cells[WEFT_COLUMN_COLOR];
    s->cells[WEFT_COLUMN_END_COLOR].channels[3] = 0;
    if (!config->fades_out)
        sample_color(s, WEFT_COLUMN_END_COLOR, n->end_color);

    float rotation = sample(s->buffer, n->rotation);
    float change = config->has_end_rotation ? sample(s->buffer, n->end_rotation) - rotation
                                            : sample(s->buffer, n->spin) * life;
    rotation = s->rotation + s->handedness * (rotation + (config->faces_heading ? angle : 0));
    s->cells[WEFT_COLUMN_ROTATION].number = turns_of(rotation);
    s->cells[WEFT_COLUMN_ROTATION_CHANGE].number = turns_of(s->handedness * change);
    s->buffer->has_rotation |= rotation != 0 || change != 0;
}

static void sample_orbit(spawner *s, float angle, float life)
{
    const weft_emitter_numbers *n = &s->config->numbers;
    s->cells[WEFT_COLUMN_ANGLE].number = turns_of(s->rotation + s->handedness * angle);
    s->cells[WEFT_COLUMN_ANGLE_CHANGE].number =
        turns_of(s->handedness * sample(s->buffer, n->orbit) * life);
    sample_length(s, WEFT_COLUMN_RADIUS, n->radius,
                  s->config->constant_radius ? NULL : &n->end_radius);
}

static weft_vec2 transform_vector(weft_affine m, weft_vec2 v)
{
    return (weft_vec2){m.a * v.x + m.c * v.y, m.b * v.x + m.d * v.y};
}

static void sample_launch(spawner *s, float angle)
{
    const weft_emitter_numbers *n = &s->config->numbers;
    float direction[4];
    f32x4_store(direction,
                weft_sine_of_turns(f32x4_add(f32x4_splat(turns_of(angle)), f32x4_pair(0.25f, 0))));
    weft_vec2 velocity =
        weft_vec2_scale((weft_vec2){direction[0], direction[1]}, sample(s->buffer, n->speed));
    velocity = transform_vector(s->spawn->transform, velocity);
    s->cells[WEFT_COLUMN_VELOCITY_X].number = velocity.x;
    s->cells[WEFT_COLUMN_VELOCITY_Y].number = velocity.y;
    s->cells[WEFT_COLUMN_RADIAL].number = sample(s->buffer, n->radial) * s->scale;
    s->cells[WEFT_COLUMN_TANGENTIAL].number =
        sample(s->buffer, n->tangential) * s->scale * s->handedness;
}

static void spawn_one(spawner *s, float delay)
{
    const weft_emitter_numbers *n = &s->config->numbers;
    weft_particle_buffer *buffer = s->buffer;
    float life = sample(buffer, n->life), angle = sample(buffer, n->angle);
    if (life < 1e-6f)
        return;
    weft_affine transform = s->spawn->transform;
    weft_vec2 origin =
        vec2_mul_add((weft_vec2){transform.tx, transform.ty}, s->spawn->velocity, delay);
    weft_vec2 at = {sample(buffer, n->area[0]), 0};
    at.y = sample(buffer, n->area[1]);
    at = weft_vec2_add(origin, transform_vector(transform, at));
    s->cells[WEFT_COLUMN_AGE].number = -delay;
    s->cells[WEFT_COLUMN_LIFE].number = life;
    s->cells[WEFT_COLUMN_X].number = at.x;
    s->cells[WEFT_COLUMN_Y].number = at.y;
    s->cells[WEFT_COLUMN_ORIGIN_X].number = origin.x;
    s->cells[WEFT_COLUMN_ORIGIN_Y].number = origin.y;
    sample_appearance(s, angle, life);
    if (s->config->orbits)
        sample_orbit(s, angle, life);
    else
        sample_launch(s, angle);

    /* Rotations are always written, since a later particle may be the first to set has_rotation. */
    float *out = buffer->cells + buffer->count++;
    const size_t stride = buffer->stride,
                 columns = buffer->has_origins ? WEFT_COLUMNS : WEFT_COLUMN_ORIGIN_X;
    for (size_t column = 0; column < columns; column++)
        memcpy(out + column * stride, &s->cells[column], sizeof(cell));
    buffer->living++;
}

bool weft_particle_buffer_spawn(weft_particle_buffer *buffer, const weft_emitter_config *config,
                                const weft_spawn_desc *spawn)
{
    uint32_t room = config->max_count - buffer->living;
    uint32_t count = spawn->count < room ? spawn->count : room;
    if (!count)
        return true;
    if (!make_room(buffer, count))
        return false;
    const weft_emitter_numbers *n = &config->numbers;
    buffer->has_origins =
        config->orbits || weft_spread_max(n->radial) + weft_spread_max(n->tangential) > 0;
    weft_affine m = spawn->transform;
    spawner s = {buffer,
                 config,
                 spawn,
                 weft_mean_scale(m),
                 .handedness = m.a * m.d < m.b * m.c ? -1 : 1,
                 .rotation = weft_vec2_angle((weft_vec2){m.a, m.b})};
    for (uint32_t i = 0; i < count; i++)
        spawn_one(&s, spawn->delay + spawn->interval * (float)i);
    pad_with_dead(buffer);
    return true;
}

/* Moves the living particles of the `count` at `first` down to index `to`, and returns how many
 * there are. */
static uint32_t compact_block(weft_particle_buffer *buffer, uint32_t first, uint32_t count,
                              uint32_t to)
{
    const float *ages = weft_particle_column(buffer, WEFT_COLUMN_AGE) + first;
    const float *lives = weft_particle_column(buffer, WEFT_COLUMN_LIFE) + first;
    uint16_t living[COMPACTION_BLOCK];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        living[kept] = (uint16_t)i;
        kept += ages[i] < lives[i];
    }
    for (int column = 0; column < WEFT_COLUMNS; column++) {
        float *cells = weft_particle_column(buffer, (weft_column)column);
        if (!is_used(buffer, column))
            continue;
        if (kept == count)
            memmove(cells + to, cells + first, count * sizeof(cell));
        for (uint32_t i = 0; kept < count && i < kept; i++)
            memmove(cells + to + i, cells + first + living[i], sizeof(cell));
    }
    return kept;
}

void weft_particle_buffer_compact(weft_particle_buffer *buffer)
{
    if (buffer->count - buffer->living <= buffer->count / 8)
        return;
    uint32_t kept = 0;
    for (uint32_t first = 0; buffer->living && first < buffer->count; first += COMPACTION_BLOCK) {
        uint32_t left = buffer->count - first;
        kept +=
            compact_block(buffer, first, left < COMPACTION_BLOCK ? left : COMPACTION_BLOCK, kept);
    }
    buffer->count = kept;
    buffer->max_size = kept ? buffer->max_size : 0;
    pad_with_dead(buffer);
}
