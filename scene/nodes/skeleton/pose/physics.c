/* Physics constraints: a bone lags behind its animation on damped springs, which are integrated
 * with a fixed time step, the tick. The springs' angles are in radians. */
#include "instance.h"

#define MAX_STEP 10.0f /* seconds; the rest of a longer step is not simulated */

typedef struct simulation {
    const weft_skeleton_instance *instance;
    const weft_constraint *constraint;
    const weft_property_block *block;
    weft_physics_state *state;
    float length; /* of the bone */
    float tick, damping, limit;
    int ticks;
} simulation;

void weft_physics_reset(weft_skeleton_instance *instance, uint32_t constraint)
{
    weft_table_range all = instance->def->kinds[WEFT_PHYSICS];
    for (uint32_t i = 0; i < all.count; i++) {
        if (constraint == WEFT_NO_INDEX || constraint == all.first + i)
            instance->physics[i] = (weft_physics_state){0};
    }
}

void weft_physics_translate(weft_skeleton_instance *instance, weft_vec2 shift)
{
    for (uint32_t i = 0; i < instance->def->kinds[WEFT_PHYSICS].count; i++) {
        instance->physics[i].before = weft_vec2_subtract(instance->physics[i].before, shift);
        instance->physics[i].after = weft_vec2_subtract(instance->physics[i].after, shift);
    }
}

static void tick(const simulation *m, weft_spring *spring, float force)
{
    spring->speed +=
        (force - m->block->physics.strength * spring->offset) * m->tick / m->block->physics.mass;
    spring->offset += spring->speed * m->tick;
    spring->speed *= m->damping;
}

static weft_vec2 limited(const simulation *m, weft_vec2 v)
{
    return (weft_vec2){weft_clamp(v.x, -m->limit, m->limit), weft_clamp(v.y, -m->limit, m->limit)};
}

static void lag_position(const simulation *m, weft_vec2 position)
{
    weft_physics_state *state = m->state;
    float scale = m->instance->def->reference_scale;
    weft_vec2 lag = limited(
        m, weft_vec2_scale(weft_vec2_subtract(state->before, position), m->block->physics.inertia));
    state->before = position;
    if (m->constraint->physics.x > 0) {
        state->x.offset += lag.x;
        for (int i = 0; i < m->ticks; i++)
            tick(m, &state->x, m->block->physics.wind * scale);
    }
    if (m->constraint->physics.y > 0) {
        state->y.offset += lag.y;
        for (int i = 0; i < m->ticks; i++)
            tick(m, &state->y, -m->block->physics.gravity * scale);
    }
}

static weft_vec2 shifted(const simulation *m, weft_vec2 position)
{
    float mix = m->block->physics.mix;
    return (weft_vec2){position.x + m->state->x.offset * mix * m->constraint->physics.x,
                       position.y + m->state->y.offset * mix * m->constraint->physics.y};
}

/* The bone's direction in degrees, after its angular spring has rotated it from `heading`. */
static float swing_angle(const simulation *m, float heading)
{
    float amount =
        (m->constraint->physics.rotate + m->constraint->physics.shear_x) * m->block->physics.mix;
    return heading + amount * m->state->angle.offset / WEFT_RADIANS_PER_DEGREE;
}

static void lag_tip(const simulation *m, weft_vec2 axis, weft_vec2 position)
{
    const weft_constraint *c = m->constraint;
    weft_physics_state *state = m->state;
    bool swings = c->physics.rotate > 0 || c->physics.shear_x > 0,
         stretches = c->physics.scale_x > 0;
    float inertia = m->block->physics.inertia, wind = m->block->physics.wind,
          gravity = m->block->physics.gravity;
    float heading = weft_angle_of(axis), length = m->length * weft_vec2_length(axis);
    weft_vec2 lag = limited(m, weft_vec2_subtract(state->after, position));
    state->after = position;
    if (swings)
        state->angle.offset += inertia * WEFT_RADIANS_PER_DEGREE *
                               weft_wrap_degrees(weft_angle_of(weft_vec2_add(lag, state->bone)) -
                                                 swing_angle(m, heading));
    if (stretches && length > 0)
        state->stretch.offset +=
            inertia * weft_vec2_dot(lag, weft_direction_at(m->instance, swing_angle(m, heading))) /
            length;
    for (int i = 0; (swings || stretches) && i < m->ticks; i++) {
        weft_vec2 direction = weft_direction_at(m->instance, swing_angle(m, heading));
        if (stretches)
            tick(m, &state->stretch, wind * direction.x - gravity * direction.y);
        if (swings)
            tick(m, &state->angle,
                 -(wind * direction.y + gravity * direction.x) * m->length /
                     m->instance->def->reference_scale);
    }
}

static void count_ticks(simulation *m, float seconds)
{
    weft_physics_state *state = m->state;
    seconds = weft_min(seconds + state->skipped, MAX_STEP);
    state->skipped = 0;
    state->remainder += seconds;
    m->tick = 1 / m->constraint->physics.rate;
    m->ticks = (int)(state->remainder / m->tick);
    state->remainder -= (float)m->ticks * m->tick;
    m->damping = powf(m->block->physics.damping, 60 * m->tick);
    m->limit = m->constraint->physics.limit * seconds;
}

/* If `seconds` is 0, the springs are applied but not advanced. They react to any change of pose in
 * the next step. */
bool weft_apply_physics(weft_skeleton_instance *instance, uint32_t constraint, float seconds)
{
    const weft_skeleton_def *def = instance->def;
    const weft_constraint *c = &def->constraints.items[constraint];
    weft_physics_state *state = &instance->physics[constraint - def->kinds[WEFT_PHYSICS].first];
    simulation m = {instance, c, &instance->scratch->blocks[weft_constraint_block(def, constraint)],
                    state, .length = def->bones.items[c->target].length};
    weft_bone_matrix *matrix = &instance->matrices[c->target];
    float mix = m.block->physics.mix;
    if (mix == 0) {
        state->skipped += seconds;
        return false;
    }
    bool moves = state->is_running && seconds > 0;
    weft_vec2 rest = matrix->origin;
    if (moves) {
        count_ticks(&m, seconds);
        lag_position(&m, rest);
        lag_tip(&m, matrix->x, shifted(&m, rest));
    }
    /* A simulation that has diverged is restarted, since values that are not finite would hide the
     * skeleton. */
    bool starts = !state->is_running || !isfinite(state->x.offset + state->y.offset +
                                                  state->angle.offset + state->stretch.offset);
    if (starts)
        *state = (weft_physics_state){true, .before = rest, .after = rest};
    matrix->origin = shifted(&m, rest);
    float swing = state->angle.offset * mix / WEFT_RADIANS_PER_DEGREE;
    matrix->y = vec2_rotate_by(matrix->y, weft_direction_at(instance, swing * c->physics.rotate));
    matrix->x = vec2_rotate_by(
        matrix->x, weft_direction_at(instance, swing * (c->physics.rotate + c->physics.shear_x)));
    matrix->x = weft_vec2_scale(matrix->x, 1 + state->stretch.offset * mix * c->physics.scale_x);
    if (starts || moves)
        state->bone = weft_vec2_scale(matrix->x, m.length);
    return true;
}
