/* Physics constraints: a bone lags behind its animation on damped springs, which advance in ticks
 * of a fixed length. Angles here are radians. */
#include "puppet.h"

#define LONGEST_STEP 10.0f /* seconds; the springs sleep through the rest of a longer one */

typedef struct motion {
    const weft_puppet *puppet;
    const weft_constraint *constraint;
    const weft_row *row;
    weft_physics_state *state;
    float length; /* of the bone */
    float tick, damping, limit;
    int ticks;
} motion;

void weft_physics_reset(weft_puppet *puppet, uint32_t constraint)
{
    weft_span_of all = puppet->rig->kinds[WEFT_PHYSICS];
    for (uint32_t i = 0; i < all.count; i++) {
        if (constraint == WEFT_NO_INDEX || constraint == all.first + i)
            puppet->physics[i] = (weft_physics_state){0};
    }
}

void weft_physics_carry(weft_puppet *puppet, weft_vec2 shift)
{
    for (uint32_t i = 0; i < puppet->rig->kinds[WEFT_PHYSICS].count; i++) {
        puppet->physics[i].before = weft_vec2_subtract(puppet->physics[i].before, shift);
        puppet->physics[i].after = weft_vec2_subtract(puppet->physics[i].after, shift);
    }
}

static void tick(const motion *m, weft_spring *spring, float force)
{
    spring->speed +=
        (force - m->row->physics.strength * spring->offset) * m->tick / m->row->physics.mass;
    spring->offset += spring->speed * m->tick;
    spring->speed *= m->damping;
}

static weft_vec2 limited(const motion *m, weft_vec2 v)
{
    return (weft_vec2){weft_clamp(v.x, -m->limit, m->limit), weft_clamp(v.y, -m->limit, m->limit)};
}

static void lag_position(const motion *m, weft_vec2 position)
{
    weft_physics_state *state = m->state;
    float scale = m->puppet->rig->reference_scale;
    weft_vec2 lag = limited(
        m, weft_vec2_scale(weft_vec2_subtract(state->before, position), m->row->physics.inertia));
    state->before = position;
    if (m->constraint->physics.x > 0) {
        state->x.offset += lag.x;
        for (int i = 0; i < m->ticks; i++)
            tick(m, &state->x, m->row->physics.wind * scale);
    }
    if (m->constraint->physics.y > 0) {
        state->y.offset += lag.y;
        for (int i = 0; i < m->ticks; i++)
            tick(m, &state->y, -m->row->physics.gravity * scale);
    }
}

static weft_vec2 shifted(const motion *m, weft_vec2 position)
{
    float mix = m->row->physics.mix;
    return (weft_vec2){position.x + m->state->x.offset * mix * m->constraint->physics.x,
                       position.y + m->state->y.offset * mix * m->constraint->physics.y};
}

/* In degrees: where the bone points once its spring has turned it from `heading`. */
static float swung(const motion *m, float heading)
{
    float amount =
        (m->constraint->physics.rotate + m->constraint->physics.shear_x) * m->row->physics.mix;
    return heading + amount * m->state->angle.offset / WEFT_RADIANS_PER_DEGREE;
}

static void lag_tip(const motion *m, weft_vec2 axis, weft_vec2 position)
{
    const weft_constraint *c = m->constraint;
    weft_physics_state *state = m->state;
    bool swings = c->physics.rotate > 0 || c->physics.shear_x > 0,
         stretches = c->physics.scale_x > 0;
    float inertia = m->row->physics.inertia, wind = m->row->physics.wind,
          gravity = m->row->physics.gravity;
    float heading = weft_angle_of(axis), length = m->length * weft_vec2_length(axis);
    weft_vec2 lag = limited(m, weft_vec2_subtract(state->after, position));
    state->after = position;
    if (swings)
        state->angle.offset +=
            inertia * WEFT_RADIANS_PER_DEGREE *
            weft_wrapped(weft_angle_of(weft_vec2_add(lag, state->bone)) - swung(m, heading));
    if (stretches && length > 0)
        state->stretch.offset +=
            inertia * weft_vec2_dot(lag, weft_turn_by(m->puppet, swung(m, heading))) / length;
    for (int i = 0; (swings || stretches) && i < m->ticks; i++) {
        weft_vec2 way = weft_turn_by(m->puppet, swung(m, heading));
        if (stretches)
            tick(m, &state->stretch, wind * way.x - gravity * way.y);
        if (swings)
            tick(m, &state->angle,
                 -(wind * way.y + gravity * way.x) * m->length / m->puppet->rig->reference_scale);
    }
}

static void count_ticks(motion *m, float seconds)
{
    weft_physics_state *state = m->state;
    seconds = weft_min(seconds + state->skipped, LONGEST_STEP);
    state->skipped = 0;
    state->unspent += seconds;
    m->tick = 1 / m->constraint->physics.rate;
    m->ticks = (int)(state->unspent / m->tick);
    state->unspent -= (float)m->ticks * m->tick;
    m->damping = powf(m->row->physics.damping, 60 * m->tick);
    m->limit = m->constraint->physics.limit * seconds;
}

/* A pose in which no time passes shows the springs as they are, and leaves them to feel any change
 * in the next. */
bool weft_apply_physics(weft_puppet *puppet, uint32_t constraint, float seconds)
{
    const weft_rig *rig = puppet->rig;
    const weft_constraint *c = &rig->constraints.items[constraint];
    weft_physics_state *state = &puppet->physics[constraint - rig->kinds[WEFT_PHYSICS].first];
    motion m = {puppet, c, &puppet->work->rows[weft_constraint_row(rig, constraint)], state,
                .length = rig->bones.items[c->target].length};
    weft_basis *basis = &puppet->bases[c->target];
    float mix = m.row->physics.mix;
    if (mix == 0) {
        state->skipped += seconds;
        return false;
    }
    bool moves = state->is_running && seconds > 0;
    weft_vec2 rest = basis->origin;
    if (moves) {
        count_ticks(&m, seconds);
        lag_position(&m, rest);
        lag_tip(&m, basis->x, shifted(&m, rest));
    }
    /* Springs that have run away start again, rather than hide the skeleton. */
    bool starts = !state->is_running || !isfinite(state->x.offset + state->y.offset +
                                                  state->angle.offset + state->stretch.offset);
    if (starts)
        *state = (weft_physics_state){true, .before = rest, .after = rest};
    basis->origin = shifted(&m, rest);
    float swing = state->angle.offset * mix / WEFT_RADIANS_PER_DEGREE;
    basis->y = vec2_turn(basis->y, weft_turn_by(puppet, swing * c->physics.rotate));
    basis->x =
        vec2_turn(basis->x, weft_turn_by(puppet, swing * (c->physics.rotate + c->physics.shear_x)));
    basis->x = weft_vec2_scale(basis->x, 1 + state->stretch.offset * mix * c->physics.scale_x);
    if (starts || moves)
        state->bone = weft_vec2_scale(basis->x, m.length);
    return true;
}
