/* Moves particles, four at a time. Under gravity alone, and in orbit, the path is exact whatever
 * the time steps are. */
#include "particle_buffer.h"

#include "engine/math/sincos_simd.h"

typedef enum motion_mode {
    BALLISTIC,
    ACCELERATED, /* gravity, plus radial and tangential acceleration */
    ORBITING
} motion_mode;

typedef struct forces {
    f32x4 seconds, gravity_x, gravity_y, drag;
} forces;

typedef struct vec2x4 {
    f32x4 x, y;
} vec2x4;

static inline void store(const weft_particle_buffer *buffer, weft_column column, uint32_t first,
                         f32x4 value)
{
    f32x4_store(weft_particle_column(buffer, column) + first, value);
}

WEFT_ALWAYS_INLINE vec2x4 orbit(const weft_particle_buffer *buffer, uint32_t i, f32x4 progress)
{
    f32x4 angle = weft_particle_lerp(buffer, WEFT_COLUMN_ANGLE, i, progress);
    f32x4 radius = weft_particle_lerp(buffer, WEFT_COLUMN_RADIUS, i, progress);
    return (vec2x4){f32x4_add_product(weft_particle_load(buffer, WEFT_COLUMN_ORIGIN_X, i), radius,
                                      weft_cosine_of_turns(angle)),
                    f32x4_add_product(weft_particle_load(buffer, WEFT_COLUMN_ORIGIN_Y, i), radius,
                                      weft_sine_of_turns(angle))};
}

/* Adds radial and tangential acceleration. They are evaluated halfway through the step, which keeps
 * orbits from spiralling out. */
WEFT_ALWAYS_INLINE vec2x4 add_local_acceleration(const weft_particle_buffer *buffer, uint32_t i,
                                                 vec2x4 at, vec2x4 acceleration, f32x4 seconds)
{
    f32x4 half = f32x4_mul(seconds, f32x4_splat(0.5f));
    at.x = f32x4_add_product(at.x, weft_particle_load(buffer, WEFT_COLUMN_VELOCITY_X, i), half);
    at.y = f32x4_add_product(at.y, weft_particle_load(buffer, WEFT_COLUMN_VELOCITY_Y, i), half);
    f32x4 x = f32x4_sub(at.x, weft_particle_load(buffer, WEFT_COLUMN_ORIGIN_X, i));
    f32x4 y = f32x4_sub(at.y, weft_particle_load(buffer, WEFT_COLUMN_ORIGIN_Y, i));
    f32x4 square = f32x4_add_product(f32x4_add_product(f32x4_splat(1e-12f), x, x), y, y);
    f32x4 inverse_length = f32x4_div(f32x4_splat(1), f32x4_sqrt(square));
    f32x4 radial = f32x4_mul(weft_particle_load(buffer, WEFT_COLUMN_RADIAL, i), inverse_length);
    f32x4 tangential =
        f32x4_mul(weft_particle_load(buffer, WEFT_COLUMN_TANGENTIAL, i), inverse_length);
    return (vec2x4){
        f32x4_sub(f32x4_add_product(acceleration.x, x, radial), f32x4_mul(y, tangential)),
        f32x4_add_product(f32x4_add_product(acceleration.y, y, radial), x, tangential)};
}

/* Advances one axis by the mean of its old and new velocities. */
WEFT_ALWAYS_INLINE f32x4 integrate_axis(const weft_particle_buffer *buffer, weft_column velocity,
                                        uint32_t i, f32x4 at, f32x4 acceleration, f32x4 seconds,
                                        f32x4 damping)
{
    f32x4 before = weft_particle_load(buffer, velocity, i);
    f32x4 after = f32x4_mul(f32x4_add_product(before, acceleration, seconds), damping);
    store(buffer, velocity, i, after);
    return f32x4_add_product(at, f32x4_add(before, after), f32x4_mul(seconds, f32x4_splat(0.5f)));
}

WEFT_ALWAYS_INLINE vec2x4 next_position(const weft_particle_buffer *buffer, uint32_t i,
                                        const forces *f, motion_mode mode, f32x4 age, f32x4 life)
{
    const f32x4 one = f32x4_splat(1);
    if (mode == ORBITING)
        return orbit(buffer, i, f32x4_min(f32x4_div(age, life), one));
    f32x4 seconds = f32x4_min(age, f->seconds);
    f32x4 damping = f32x4_max(f32x4_sub(one, f32x4_mul(f->drag, seconds)), f32x4_splat(0));
    vec2x4 at = {weft_particle_load(buffer, WEFT_COLUMN_X, i),
                 weft_particle_load(buffer, WEFT_COLUMN_Y, i)};
    vec2x4 acceleration = {f->gravity_x, f->gravity_y};
    if (mode == ACCELERATED)
        acceleration = add_local_acceleration(buffer, i, at, acceleration, seconds);
    return (vec2x4){
        integrate_axis(buffer, WEFT_COLUMN_VELOCITY_X, i, at.x, acceleration.x, seconds, damping),
        integrate_axis(buffer, WEFT_COLUMN_VELOCITY_Y, i, at.y, acceleration.y, seconds, damping)};
}

static float min_lane(f32x4 a)
{
    float lanes[4];
    f32x4_store(lanes, a);
    return fminf(fminf(lanes[0], lanes[1]), fminf(lanes[2], lanes[3]));
}

/* The buffer is passed by value, so that the compiler knows that stores to its cells do not change
 * it. */
WEFT_ALWAYS_INLINE weft_particle_bounds simulate(weft_particle_buffer buffer, uint32_t first,
                                                 forces f, motion_mode mode)
{
    const f32x4 far = f32x4_splat(0x1p100f);
    f32x4 left = far, top = far, right = far, bottom = far, living = f32x4_splat(0);
    for (uint32_t i = first; i < buffer.count; i += 4) {
        f32x4 life = weft_particle_load(&buffer, WEFT_COLUMN_LIFE, i);
        f32x4 age = f32x4_add(weft_particle_load(&buffer, WEFT_COLUMN_AGE, i), f.seconds);
        vec2x4 at = next_position(&buffer, i, &f, mode, age, life);
        store(&buffer, WEFT_COLUMN_AGE, i, age);
        store(&buffer, WEFT_COLUMN_X, i, at.x);
        store(&buffer, WEFT_COLUMN_Y, i, at.y);

        /* A dead particle is offset so far that it cannot extend any side of the box. */
        f32x4 alive = f32x4_where_less(age, life, far), away = f32x4_sub(far, alive);
        living = f32x4_add(living, alive);
        left = f32x4_min(f32x4_add(away, at.x), left);
        top = f32x4_min(f32x4_add(away, at.y), top);
        right = f32x4_min(f32x4_sub(away, at.x), right);
        bottom = f32x4_min(f32x4_sub(away, at.y), bottom);
    }
    float counts[4];
    f32x4_store(counts, f32x4_div(living, far));
    return (weft_particle_bounds){
        f32x4_make(min_lane(left), min_lane(top), min_lane(right), min_lane(bottom)),
        (uint32_t)(counts[0] + counts[1] + counts[2] + counts[3])};
}

WEFT_HOT_LOOP static weft_particle_bounds
simulate_any(const weft_particle_buffer *buffer, uint32_t first, const forces *f, motion_mode mode)
{
    return mode == BALLISTIC     ? simulate(*buffer, first, *f, BALLISTIC)
           : mode == ACCELERATED ? simulate(*buffer, first, *f, ACCELERATED)
                                 : simulate(*buffer, first, *f, ORBITING);
}

weft_particle_bounds weft_particle_buffer_simulate(weft_particle_buffer *buffer,
                                                   const weft_emitter_config *config,
                                                   uint32_t first, float seconds, float scale)
{
    const weft_emitter_numbers *n = &config->numbers;
    /* The fraction of velocity that drag removes in the whole step, divided by the step's
     * length. */
    float drag = n->drag > 0 && seconds > 0 ? -expm1f(-n->drag * seconds) / seconds : 0;
    forces f = {f32x4_splat(seconds), f32x4_splat(n->gravity.x * scale),
                f32x4_splat(n->gravity.y * scale), f32x4_splat(drag)};
    return simulate_any(buffer, first, &f,
                        config->orbits        ? ORBITING
                        : buffer->has_origins ? ACCELERATED
                                              : BALLISTIC);
}
