/* Moves particles, four at a time. Under gravity alone, and in orbit, a path is exact whatever the
 * steps. */
#include "cloud.h"

typedef enum motion {
    FALLING,
    PUSHED, /* also by radial and tangential acceleration */
    ORBITING
} motion;

typedef struct forces {
    f32x4 seconds, gravity_x, gravity_y, drag;
} forces;

typedef struct pair {
    f32x4 x, y;
} pair;

static inline void store(const weft_cloud *cloud, weft_column column, uint32_t first, f32x4 value)
{
    f32x4_store(weft_cloud_column(cloud, column) + first, value);
}

WEFT_ALWAYS_INLINE pair orbit(const weft_cloud *cloud, uint32_t i, f32x4 progress)
{
    f32x4 bearing = weft_cloud_ramp(cloud, WEFT_COLUMN_BEARING, i, progress);
    f32x4 radius = weft_cloud_ramp(cloud, WEFT_COLUMN_RADIUS, i, progress);
    return (pair){f32x4_add_product(weft_cloud_load(cloud, WEFT_COLUMN_HUB_X, i), radius,
                                    weft_cosine_of_turns(bearing)),
                  f32x4_add_product(weft_cloud_load(cloud, WEFT_COLUMN_HUB_Y, i), radius,
                                    weft_sine_of_turns(bearing))};
}

/* The forces are taken halfway through the step, which keeps orbits from spiralling out. */
WEFT_ALWAYS_INLINE pair push(const weft_cloud *cloud, uint32_t i, pair at, pair pull, f32x4 seconds)
{
    f32x4 half = f32x4_mul(seconds, f32x4_splat(0.5f));
    at.x = f32x4_add_product(at.x, weft_cloud_load(cloud, WEFT_COLUMN_SPEED_X, i), half);
    at.y = f32x4_add_product(at.y, weft_cloud_load(cloud, WEFT_COLUMN_SPEED_Y, i), half);
    f32x4 x = f32x4_sub(at.x, weft_cloud_load(cloud, WEFT_COLUMN_HUB_X, i));
    f32x4 y = f32x4_sub(at.y, weft_cloud_load(cloud, WEFT_COLUMN_HUB_Y, i));
    f32x4 square = f32x4_add_product(f32x4_add_product(f32x4_splat(1e-12f), x, x), y, y);
    f32x4 shrink = f32x4_div(f32x4_splat(1), f32x4_sqrt(square));
    f32x4 out = f32x4_mul(weft_cloud_load(cloud, WEFT_COLUMN_RADIAL, i), shrink);
    f32x4 round = f32x4_mul(weft_cloud_load(cloud, WEFT_COLUMN_TANGENTIAL, i), shrink);
    return (pair){f32x4_sub(f32x4_add_product(pull.x, x, out), f32x4_mul(y, round)),
                  f32x4_add_product(f32x4_add_product(pull.y, y, out), x, round)};
}

/* One axis goes on at the mean of its old and new speeds. */
WEFT_ALWAYS_INLINE f32x4 fly(const weft_cloud *cloud, weft_column speed, uint32_t i, f32x4 at,
                             f32x4 pull, f32x4 seconds, f32x4 damping)
{
    f32x4 before = weft_cloud_load(cloud, speed, i);
    f32x4 after = f32x4_mul(f32x4_add_product(before, pull, seconds), damping);
    store(cloud, speed, i, after);
    return f32x4_add_product(at, f32x4_add(before, after), f32x4_mul(seconds, f32x4_splat(0.5f)));
}

WEFT_ALWAYS_INLINE pair travel(const weft_cloud *cloud, uint32_t i, const forces *f, motion how,
                               f32x4 age, f32x4 life)
{
    const f32x4 one = f32x4_splat(1);
    if (how == ORBITING)
        return orbit(cloud, i, f32x4_min(f32x4_div(age, life), one));
    f32x4 seconds = f32x4_min(age, f->seconds);
    f32x4 damping = f32x4_max(f32x4_sub(one, f32x4_mul(f->drag, seconds)), f32x4_splat(0));
    pair at = {weft_cloud_load(cloud, WEFT_COLUMN_X, i), weft_cloud_load(cloud, WEFT_COLUMN_Y, i)};
    pair pull = {f->gravity_x, f->gravity_y};
    if (how == PUSHED)
        pull = push(cloud, i, at, pull, seconds);
    return (pair){fly(cloud, WEFT_COLUMN_SPEED_X, i, at.x, pull.x, seconds, damping),
                  fly(cloud, WEFT_COLUMN_SPEED_Y, i, at.y, pull.y, seconds, damping)};
}

static float least_lane(f32x4 a)
{
    float lanes[4];
    f32x4_store(lanes, a);
    return fminf(fminf(lanes[0], lanes[1]), fminf(lanes[2], lanes[3]));
}

/* The cloud comes by value, so that stores to its cells cannot be taken to change it. */
WEFT_ALWAYS_INLINE weft_census move(weft_cloud cloud, uint32_t first, forces f, motion how)
{
    const f32x4 far = f32x4_splat(0x1p100f);
    f32x4 left = far, top = far, right = far, bottom = far, living = f32x4_splat(0);
    for (uint32_t i = first; i < cloud.count; i += 4) {
        f32x4 life = weft_cloud_load(&cloud, WEFT_COLUMN_LIFE, i);
        f32x4 age = f32x4_add(weft_cloud_load(&cloud, WEFT_COLUMN_AGE, i), f.seconds);
        pair at = travel(&cloud, i, &f, how, age, life);
        store(&cloud, WEFT_COLUMN_AGE, i, age);
        store(&cloud, WEFT_COLUMN_X, i, at.x);
        store(&cloud, WEFT_COLUMN_Y, i, at.y);

        /* The dead count as far within every side of the box. */
        f32x4 alive = f32x4_where_less(age, life, far), away = f32x4_sub(far, alive);
        living = f32x4_add(living, alive);
        left = f32x4_min(f32x4_add(away, at.x), left);
        top = f32x4_min(f32x4_add(away, at.y), top);
        right = f32x4_min(f32x4_sub(away, at.x), right);
        bottom = f32x4_min(f32x4_sub(away, at.y), bottom);
    }
    float counts[4];
    f32x4_store(counts, f32x4_div(living, far));
    return (weft_census){
        f32x4_make(least_lane(left), least_lane(top), least_lane(right), least_lane(bottom)),
        (uint32_t)(counts[0] + counts[1] + counts[2] + counts[3])};
}

WEFT_HOT_LOOP static weft_census move_any(const weft_cloud *cloud, uint32_t first, const forces *f,
                                          motion how)
{
    return how == FALLING  ? move(*cloud, first, *f, FALLING)
           : how == PUSHED ? move(*cloud, first, *f, PUSHED)
                           : move(*cloud, first, *f, ORBITING);
}

weft_census weft_cloud_move(weft_cloud *cloud, const weft_recipe *recipe, uint32_t first,
                            float seconds, float scale)
{
    const weft_recipe_numbers *n = &recipe->numbers;
    /* The share of speed that a whole step takes, by the second. */
    float drag = n->drag > 0 && seconds > 0 ? -expm1f(-n->drag * seconds) / seconds : 0;
    forces f = {f32x4_splat(seconds), f32x4_splat(n->gravity.x * scale),
                f32x4_splat(n->gravity.y * scale), f32x4_splat(drag)};
    return move_any(cloud, first, &f,
                    recipe->orbits    ? ORBITING
                    : cloud->has_hubs ? PUSHED
                                      : FALLING);
}
