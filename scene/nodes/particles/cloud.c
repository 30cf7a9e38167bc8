/* Births, and the removal of the dead. */
#include "cloud.h"

#include "engine/math/vec2.h"

enum {
    SLACK = 4,
    TIDY_BLOCK = 512
};

/* A column holds a colour's bytes, which must not pass through a float register. */
typedef union cell {
    float number;
    uint8_t channels[4];
    uint32_t bits;
} cell;

static bool is_used(const weft_cloud *cloud, int column)
{
    return column < WEFT_COLUMN_ROTATION ||
           (column < WEFT_COLUMN_HUB_X ? cloud->is_turned : cloud->has_hubs);
}

static bool make_room(weft_cloud *cloud, uint32_t extra)
{
    uint32_t wanted = cloud->count + extra + SLACK;
    if (wanted <= cloud->stride)
        return true;
    /* An odd number of cache lines, so that the columns do not compete for the same sets. */
    uint32_t stride = ((wanted + wanted / 2) / 16 | 1) * 16 + 32;
    float *cells = weft_allocate((size_t)stride * WEFT_COLUMNS, sizeof *cells);
    if (!cells)
        return false;
    for (int column = 0; cloud->count && column < WEFT_COLUMNS; column++)
        memcpy(cells + (size_t)column * stride, weft_cloud_column(cloud, (weft_column)column),
               cloud->count * sizeof *cells);
    weft_free(cloud->cells);
    cloud->cells = cells;
    cloud->stride = stride;
    return true;
}

/* The last vector's spare lanes must count as dead. */
static void seal(weft_cloud *cloud)
{
    f32x4_store(weft_cloud_column(cloud, WEFT_COLUMN_AGE) + cloud->count, f32x4_splat(1));
    f32x4_store(weft_cloud_column(cloud, WEFT_COLUMN_LIFE) + cloud->count, f32x4_splat(1));
}

/* The generator is Knuth's linear congruential one, whose top bits are good. */
static inline float pick(weft_cloud *cloud, weft_spread spread)
{
    if (spread.variance == 0)
        return spread.value;
    cloud->random = cloud->random * 6364136223846793005u + 1442695040888963407u;
    return spread.value + spread.variance * ((float)(int32_t)(cloud->random >> 40) * 0x1p-23f - 1);
}

static float turns_of(float degrees)
{
    return weft_clamp(degrees / 360, -1e6f, 1e6f);
}

typedef struct birth {
    weft_cloud *cloud;
    const weft_recipe *recipe;
    const weft_litter *litter;
    float scale, heading, handedness; /* of the litter's place */
    cell cells[WEFT_COLUMNS];
} birth;

static void pick_color(birth *b, weft_column column, const weft_spread spreads[4])
{
    float channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = weft_clamp(pick(b->cloud, spreads[i]), 0, 1);
    f32x4_narrow_to_bytes(f32x4_mul(f32x4_load(channels), f32x4_widen_bytes(&b->litter->color)),
                          b->cells[column].channels);
}

/* Fills a column and its change with a length that is never negative. Returns the greater end. */
static float pick_ramp(birth *b, weft_column column, weft_spread start, const weft_spread *end)
{
    float from = weft_clamp(pick(b->cloud, start), 0, INFINITY) * b->scale;
    float to = end ? weft_clamp(pick(b->cloud, *end), 0, INFINITY) * b->scale : from;
    b->cells[column].number = from;
    b->cells[column + 1].number = to - from;
    return from > to ? from : to;
}

static void pick_looks(birth *b, float angle, float life)
{
    const weft_recipe *recipe = b->recipe;
    const weft_recipe_numbers *n = &recipe->numbers;
    float size =
        pick_ramp(b, WEFT_COLUMN_SIZE, n->size, recipe->constant_size ? NULL : &n->end_size);
    b->cloud->largest = size > b->cloud->largest ? size : b->cloud->largest;

    pick_color(b, WEFT_COLUMN_COLOR, n->color);
    b->cells[WEFT_COLUMN_END_COLOR] = b->cells[WEFT_COLUMN_COLOR];
    b->cells[WEFT_COLUMN_END_COLOR].channels[3] = 0;
    if (!recipe->fades_out)
        pick_color(b, WEFT_COLUMN_END_COLOR, n->end_color);

    float rotation = pick(b->cloud, n->rotation);
    float change = recipe->turns_to_end ? pick(b->cloud, n->end_rotation) - rotation
                                        : pick(b->cloud, n->spin) * life;
    rotation = b->heading + b->handedness * (rotation + (recipe->faces_heading ? angle : 0));
    b->cells[WEFT_COLUMN_ROTATION].number = turns_of(rotation);
    b->cells[WEFT_COLUMN_ROTATION_CHANGE].number = turns_of(b->handedness * change);
    b->cloud->is_turned |= rotation != 0 || change != 0;
}

static void pick_orbit(birth *b, float angle, float life)
{
    const weft_recipe_numbers *n = &b->recipe->numbers;
    b->cells[WEFT_COLUMN_BEARING].number = turns_of(b->heading + b->handedness * angle);
    b->cells[WEFT_COLUMN_BEARING_CHANGE].number =
        turns_of(b->handedness * pick(b->cloud, n->orbit) * life);
    pick_ramp(b, WEFT_COLUMN_RADIUS, n->radius, b->recipe->constant_radius ? NULL : &n->end_radius);
}

static weft_vec2 turned_by(weft_affine m, weft_vec2 v)
{
    return (weft_vec2){m.a * v.x + m.c * v.y, m.b * v.x + m.d * v.y};
}

static void pick_flight(birth *b, float angle)
{
    const weft_recipe_numbers *n = &b->recipe->numbers;
    float both[4];
    f32x4_store(both,
                weft_sine_of_turns(f32x4_add(f32x4_splat(turns_of(angle)), f32x4_pair(0.25f, 0))));
    weft_vec2 speed = weft_vec2_scale((weft_vec2){both[0], both[1]}, pick(b->cloud, n->speed));
    speed = turned_by(b->litter->place, speed);
    b->cells[WEFT_COLUMN_SPEED_X].number = speed.x;
    b->cells[WEFT_COLUMN_SPEED_Y].number = speed.y;
    b->cells[WEFT_COLUMN_RADIAL].number = pick(b->cloud, n->radial) * b->scale;
    b->cells[WEFT_COLUMN_TANGENTIAL].number =
        pick(b->cloud, n->tangential) * b->scale * b->handedness;
}

static void bear_one(birth *b, float delay)
{
    const weft_recipe_numbers *n = &b->recipe->numbers;
    weft_cloud *cloud = b->cloud;
    float life = pick(cloud, n->life), angle = pick(cloud, n->angle);
    if (life < 1e-6f)
        return;
    weft_affine place = b->litter->place;
    weft_vec2 hub = vec2_along((weft_vec2){place.tx, place.ty}, b->litter->velocity, delay);
    weft_vec2 at = {pick(cloud, n->area[0]), 0};
    at.y = pick(cloud, n->area[1]);
    at = weft_vec2_add(hub, turned_by(place, at));
    b->cells[WEFT_COLUMN_AGE].number = -delay;
    b->cells[WEFT_COLUMN_LIFE].number = life;
    b->cells[WEFT_COLUMN_X].number = at.x;
    b->cells[WEFT_COLUMN_Y].number = at.y;
    b->cells[WEFT_COLUMN_HUB_X].number = hub.x;
    b->cells[WEFT_COLUMN_HUB_Y].number = hub.y;
    pick_looks(b, angle, life);
    if (b->recipe->orbits)
        pick_orbit(b, angle, life);
    else
        pick_flight(b, angle);

    /* Rotations are always written, since any later birth may be the first that is turned. */
    float *out = cloud->cells + cloud->count++;
    const size_t stride = cloud->stride,
                 columns = cloud->has_hubs ? WEFT_COLUMNS : WEFT_COLUMN_HUB_X;
    for (size_t column = 0; column < columns; column++)
        memcpy(out + column * stride, &b->cells[column], sizeof(cell));
    cloud->living++;
}

bool weft_cloud_bear(weft_cloud *cloud, const weft_recipe *recipe, const weft_litter *litter)
{
    uint32_t room = recipe->max_count - cloud->living;
    uint32_t count = litter->count < room ? litter->count : room;
    if (!count)
        return true;
    if (!make_room(cloud, count))
        return false;
    const weft_recipe_numbers *n = &recipe->numbers;
    cloud->has_hubs =
        recipe->orbits || weft_spread_reach(n->radial) + weft_spread_reach(n->tangential) > 0;
    weft_affine m = litter->place;
    birth b = {cloud,
               recipe,
               litter,
               weft_mean_scale(m),
               .handedness = m.a * m.d < m.b * m.c ? -1 : 1,
               .heading = weft_vec2_angle((weft_vec2){m.a, m.b})};
    for (uint32_t i = 0; i < count; i++)
        bear_one(&b, litter->delay + litter->interval * (float)i);
    seal(cloud);
    return true;
}

/* Moves the living among `count` from `first` down to `to`, and returns how many they are. */
static uint32_t squeeze(weft_cloud *cloud, uint32_t first, uint32_t count, uint32_t to)
{
    const float *ages = weft_cloud_column(cloud, WEFT_COLUMN_AGE) + first;
    const float *lives = weft_cloud_column(cloud, WEFT_COLUMN_LIFE) + first;
    uint16_t living[TIDY_BLOCK];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        living[kept] = (uint16_t)i;
        kept += ages[i] < lives[i];
    }
    for (int column = 0; column < WEFT_COLUMNS; column++) {
        float *cells = weft_cloud_column(cloud, (weft_column)column);
        if (!is_used(cloud, column))
            continue;
        if (kept == count)
            memmove(cells + to, cells + first, count * sizeof(cell));
        for (uint32_t i = 0; kept < count && i < kept; i++)
            memmove(cells + to + i, cells + first + living[i], sizeof(cell));
    }
    return kept;
}

void weft_cloud_tidy(weft_cloud *cloud)
{
    if (cloud->count - cloud->living <= cloud->count / 8)
        return;
    uint32_t kept = 0;
    for (uint32_t first = 0; cloud->living && first < cloud->count; first += TIDY_BLOCK) {
        uint32_t left = cloud->count - first;
        kept += squeeze(cloud, first, left < TIDY_BLOCK ? left : TIDY_BLOCK, kept);
    }
    cloud->count = kept;
    cloud->largest = kept ? cloud->largest : 0;
    seal(cloud);
}
