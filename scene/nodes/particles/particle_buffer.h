/* The particles of one emitter, stored as a structure of arrays: one column of floats for each
 * attribute, so that SIMD code works on four particles at a time.
 *
 * Each step spawns new particles at the end (particle_buffer.c), moves them all (motion.c), and
 * later writes a quad for each (quads.c). Size, colour and rotation are not integrated, but are
 * interpolated from the particle's age when it is drawn. Particles stay in the order in which they
 * were spawned, so none ever pops in front of another. Dead particles keep their slots, with a size
 * of zero, until there are enough of them to make compaction worthwhile. */
#ifndef SCENE_NODES_PARTICLES_PARTICLE_BUFFER_H
#define SCENE_NODES_PARTICLES_PARTICLE_BUFFER_H

#include "emitter_config.h"
#include "renderer/queue/geometry_writer.h"

/* A _CHANGE column holds the change over the particle's whole life. Angles are in turns, of 360
 * degrees each. */
typedef enum weft_column {
    WEFT_COLUMN_AGE, /* negative if it spawns later in this step */
    WEFT_COLUMN_LIFE,
    WEFT_COLUMN_X,
    WEFT_COLUMN_Y,
    WEFT_COLUMN_VELOCITY_X,
    WEFT_COLUMN_VELOCITY_Y,
    WEFT_COLUMN_SIZE,
    WEFT_COLUMN_SIZE_CHANGE,
    WEFT_COLUMN_COLOR, /* the bytes of a weft_color */
    WEFT_COLUMN_END_COLOR,
    /* These are used only if has_rotation is set. */
    WEFT_COLUMN_ROTATION,
    WEFT_COLUMN_ROTATION_CHANGE,
    /* These are used only if has_origins is set. The origin is where the emitter was when the
     * particle spawned, and is the centre of its orbit or of its radial acceleration. */
    WEFT_COLUMN_ORIGIN_X,
    WEFT_COLUMN_ORIGIN_Y,
    WEFT_COLUMN_RADIAL,
    WEFT_COLUMN_TANGENTIAL,
    WEFT_COLUMNS,

    /* A radius emitter reuses the columns that only a gravity emitter needs. */
    WEFT_COLUMN_ANGLE = WEFT_COLUMN_VELOCITY_X,
    WEFT_COLUMN_ANGLE_CHANGE = WEFT_COLUMN_VELOCITY_Y,
    WEFT_COLUMN_RADIUS = WEFT_COLUMN_RADIAL,
    WEFT_COLUMN_RADIUS_CHANGE = WEFT_COLUMN_TANGENTIAL
} weft_column;

typedef struct weft_particle_buffer {
    float *cells;
    uint32_t stride;        /* floats per column, with room for a vector past the end */
    uint32_t count, living; /* `count` includes the dead */
    bool has_rotation, has_origins;
    float max_size; /* the greatest size that any of them reaches */
    uint64_t random;
} weft_particle_buffer;

static inline float *weft_particle_column(const weft_particle_buffer *buffer, weft_column column)
{
    return buffer->cells + (size_t)column * buffer->stride;
}

static inline f32x4 weft_particle_load(const weft_particle_buffer *buffer, weft_column column,
                                       uint32_t first)
{
    return f32x4_load(weft_particle_column(buffer, column) + first);
}

/* Interpolates four particles' values at the fraction `progress` of their lives. The next column
 * must be this one's _CHANGE column. */
static inline f32x4 weft_particle_lerp(const weft_particle_buffer *buffer, weft_column column,
                                       uint32_t first, f32x4 progress)
{
    return f32x4_add_product(weft_particle_load(buffer, column, first),
                             weft_particle_load(buffer, column + 1, first), progress);
}

/* particle_buffer.c */

typedef struct weft_spawn_desc {
    uint32_t count;        /* no more are spawned than max_count allows */
    weft_affine transform; /* from the emitter's space to the simulation space */
    weft_vec2 velocity;    /* of the emitter, in the simulation space */
    float delay, interval; /* seconds until the first spawn, and between spawns */
    weft_color color;
} weft_spawn_desc;

bool weft_particle_buffer_spawn(weft_particle_buffer *buffer, const weft_emitter_config *config,
                                const weft_spawn_desc *spawn);

/* Removes the dead particles if they are more than an eighth of all. */
void weft_particle_buffer_compact(weft_particle_buffer *buffer);

/* motion.c */

typedef struct weft_particle_bounds {
    weft_box box; /* around the centres of the living particles */
    uint32_t living;
} weft_particle_bounds;

/* Advances the particles from index `first` on. `scale` is the emitter's scale in the simulation
 * space, and multiplies gravity. */
weft_particle_bounds weft_particle_buffer_simulate(weft_particle_buffer *buffer,
                                                   const weft_emitter_config *config,
                                                   uint32_t first, float seconds, float scale);

/* quads.c */

/* Everything that is needed to write a buffer's particles as quads. */
typedef struct weft_particle_draw_data {
    const weft_particle_buffer *buffer;
    float corners[8]; /* of a particle of size one */
    float uv[4];
    bool has_straight_alpha;
    weft_affine transform;
    weft_tint tint;
} weft_particle_draw_data;

/* If the writer defers the quads, `data` is read again when the frame is uploaded. */
bool weft_particle_buffer_draw(weft_particle_draw_data *data, const weft_geometry_writer *writer,
                               uint32_t material);

#endif
