/* An emitter's particles, as columns of numbers that are worked on four at a time. They stay in
 * order of birth, so none ever pops in front of another: the dead keep their places, drawn as
 * nothing, until there are enough of them to be worth squeezing out. */
#ifndef SCENE_NODES_PARTICLES_CLOUD_H
#define SCENE_NODES_PARTICLES_CLOUD_H

#include "recipe.h"
#include "renderer/queue/geometry_writer.h"

/* A change is over the whole life. Angles are in turns. */
typedef enum weft_column {
    WEFT_COLUMN_AGE, /* below zero for one that is born later in this step */
    WEFT_COLUMN_LIFE,
    WEFT_COLUMN_X,
    WEFT_COLUMN_Y,
    WEFT_COLUMN_SPEED_X,
    WEFT_COLUMN_SPEED_Y,
    WEFT_COLUMN_SIZE,
    WEFT_COLUMN_SIZE_CHANGE,
    WEFT_COLUMN_COLOR, /* the bytes of a weft_color */
    WEFT_COLUMN_END_COLOR,
    /* Used only by particles that are turned. */
    WEFT_COLUMN_ROTATION,
    WEFT_COLUMN_ROTATION_CHANGE,
    /* Used only by those that circle, or are pushed from, their emitter. */
    WEFT_COLUMN_HUB_X,
    WEFT_COLUMN_HUB_Y,
    WEFT_COLUMN_RADIAL,
    WEFT_COLUMN_TANGENTIAL,
    WEFT_COLUMNS,

    WEFT_COLUMN_BEARING = WEFT_COLUMN_SPEED_X,
    WEFT_COLUMN_BEARING_CHANGE = WEFT_COLUMN_SPEED_Y,
    WEFT_COLUMN_RADIUS = WEFT_COLUMN_RADIAL,
    WEFT_COLUMN_RADIUS_CHANGE = WEFT_COLUMN_TANGENTIAL
} weft_column;

typedef struct weft_cloud {
    float *cells;
    uint32_t stride;        /* from column to column, with a vector's room past the last particle */
    uint32_t count, living; /* the count is with the dead */
    bool is_turned, has_hubs;
    float largest; /* size */
    uint64_t random;
} weft_cloud;

static inline float *weft_cloud_column(const weft_cloud *cloud, weft_column column)
{
    return cloud->cells + (size_t)column * cloud->stride;
}

static inline f32x4 weft_cloud_load(const weft_cloud *cloud, weft_column column, uint32_t first)
{
    return f32x4_load(weft_cloud_column(cloud, column) + first);
}

/* A column's value `progress` of the way through life, from it and the column after it. */
static inline f32x4 weft_cloud_ramp(const weft_cloud *cloud, weft_column column, uint32_t first,
                                    f32x4 progress)
{
    return f32x4_add_product(weft_cloud_load(cloud, column, first),
                             weft_cloud_load(cloud, column + 1, first), progress);
}

/* Within four millionths, for up to a few million turns. */
static inline f32x4 weft_sine_of_turns(f32x4 turns)
{
    const f32x4 rounder = f32x4_splat(0x1.8p23f), half = f32x4_splat(0.5f);
    f32x4 t = f32x4_sub(turns, f32x4_sub(f32x4_add(turns, rounder), rounder));
    t = f32x4_min(t, f32x4_sub(half, t));
    t = f32x4_max(t, f32x4_sub(f32x4_splat(-0.5f), t));
    f32x4 square = f32x4_mul(t, t), sum = f32x4_splat(42.058694f);
    sum = f32x4_add_product(f32x4_splat(-76.705860f), sum, square);
    sum = f32x4_add_product(f32x4_splat(81.605249f), sum, square);
    sum = f32x4_add_product(f32x4_splat(-41.341702f), sum, square);
    return f32x4_mul(f32x4_add_product(f32x4_splat(6.2831853f), sum, square), t);
}

static inline f32x4 weft_cosine_of_turns(f32x4 turns)
{
    return weft_sine_of_turns(f32x4_add(turns, f32x4_splat(0.25f)));
}

/* cloud.c */

typedef struct weft_litter {
    uint32_t count;        /* of which as many are born as there is room for */
    weft_affine place;     /* from the emitter's space to the particles' */
    weft_vec2 velocity;    /* of that place */
    float delay, interval; /* seconds until the first birth, and between births */
    weft_color color;
} weft_litter;

bool weft_cloud_bear(weft_cloud *cloud, const weft_recipe *recipe, const weft_litter *litter);

/* Squeezes out the dead, if they are many. */
void weft_cloud_tidy(weft_cloud *cloud);

/* motion.c */

typedef struct weft_census {
    weft_box box; /* around their centres */
    uint32_t living;
} weft_census;

/* Moves the particles from `first` on. `scale` is that of the emitter in their space. */
weft_census weft_cloud_move(weft_cloud *cloud, const weft_recipe *recipe, uint32_t first,
                            float seconds, float scale);

/* quads.c */

/* All that turns a cloud into quads. */
typedef struct weft_cloud_view {
    const weft_cloud *cloud;
    float corners[8]; /* of a particle of size one */
    float uv[4];
    bool is_straight;
    weft_affine transform;
    weft_tint tint;
    weft_indices sources; /* the emitter, once for each particle that is promised */
} weft_cloud_view;

/* If the writer defers the quads, the view is read again when the frame is uploaded. */
bool weft_cloud_draw(weft_cloud_view *view, const weft_geometry_writer *writer, uint32_t material);

#endif
