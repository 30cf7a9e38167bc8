/* Particle emitters and trails. Both are drawn as ordinary geometry, and batch with sprites. */
#ifndef WEFT_PARTICLES_H
#define WEFT_PARTICLES_H

#include <weft/node.h>
#include <weft/sheet.h>

/* A random range. Each particle gets its own value, uniformly distributed from value - variance to
 * value + variance. Write one that does not vary as {2, 0} or {.value = 2}, because Clang's -Wextra
 * warns about {2}. */
typedef struct weft_spread {
    float value, variance;
} weft_spread;

/* The coordinate space in which particles, or a trail's points, stay once they are emitted. */
typedef enum weft_particle_space {
    WEFT_SPACE_DEFAULT, /* the file's space if there is a file, else the world */
    WEFT_SPACE_WORLD,
    WEFT_SPACE_PARENT, /* they move with the node's parent, but not with the node */
    WEFT_SPACE_LOCAL   /* they move with the node */
} weft_particle_space;

typedef struct weft_particles_desc {
    const char *name;
    weft_vec2 position;

    /* A cocos2d .plist or a .pex file, which is read once for each path. It replaces the fields
     * from `blend` to `orbit`. */
    const char *file;
    /* The image, chosen as for a sprite. The default is the file's image, or else a soft disc. */
    const char *image;
    weft_texture texture;
    weft_frame frame;
    const char *atlas, *frame_name;
    weft_filter filter;

    weft_particle_space space;
    uint64_t seed;          /* default: the next of a sequence that every run repeats */
    int burst;              /* particles to emit at the start */
    float prewarm;          /* seconds to simulate before it is first shown */
    bool stopped;           /* emits only bursts until weft_particles_set_emitting() */
    bool destroy_when_done; /* once it is not emitting and its last particle has died */

    weft_blend blend;
    float rate;       /* particles per second; by default there are only bursts */
    float duration;   /* seconds of emitting; default for ever */
    int max_count;    /* the most that can be alive; default and limit 1,048,576 */
    weft_spread life; /* seconds; default 1 */
    weft_vec2 area;   /* how far from the origin a particle can start, on each axis */

    /* Each of these changes linearly from its start to its end over a particle's life. */
    weft_spread size, end_size;               /* the width; by default from 16 to 0 */
    bool constant_size;                       /* ignores `end_size` */
    weft_color color, color_variance;         /* default white */
    weft_color end_color, end_color_variance; /* by default each fades out in its own colour */
    weft_spread rotation, spin;               /* degrees, and degrees per second */
    bool faces_heading;                       /* adds the particle's `angle` to its rotation */

    weft_spread angle; /* degrees clockwise; 0 points right, and {0, 180} is any direction */

    /* A gravity emitter launches its particles at `angle`. */
    weft_spread speed;
    weft_vec2 gravity;
    weft_spread radial, tangential; /* acceleration away from the emitter, and clockwise round it */
    float drag;                     /* speed falls by a factor of e in 1 / drag seconds */

    /* Setting either radius makes a radius emitter, whose particles circle it, starting at
     * `angle`. */
    weft_spread radius, end_radius;
    weft_spread orbit; /* degrees per second */
} weft_particles_desc;

/* Creates one node that holds an emitter and all its particles. The same seed and the same time
 * steps give the same particles. */
WEFT_API weft_node weft_particles_create(weft_node parent, const weft_particles_desc *desc);

typedef struct weft_burst_desc {
    int count;          /* default 1 */
    weft_vec2 position; /* in the emitter's space */
    float rotation;     /* degrees by which this burst is rotated */
    weft_color color;   /* multiplies its colours; default white */
} weft_burst_desc;

/* Emits particles immediately, even if the emitter is stopped. A burst costs only its particles, so
 * one emitter can serve every impact in a game. */
WEFT_API bool weft_particles_burst(weft_node particles, const weft_burst_desc *desc);

/* Stopping an emitter lets its living particles finish. Starting a stopped emitter restarts its
 * duration. */
WEFT_API bool weft_particles_set_emitting(weft_node particles, bool emitting);

/* Whether it is emitting. This is also false while its rate is 0. */
WEFT_API bool weft_particles_emitting(weft_node particles);

/* The rate is in particles per second, from 0 to 1e9. */
WEFT_API bool weft_particles_set_rate(weft_node particles, float rate);
WEFT_API float weft_particles_rate(weft_node particles);

/* Returns the number of living particles. */
WEFT_API size_t weft_particles_count(weft_node particles);

typedef struct weft_trail_desc {
    const char *name;
    weft_vec2 position;
    weft_particle_space space; /* the world, or the parent */
    float life;                /* seconds that a point lasts; default 0.5 */
    float width, end_width;    /* in that space; by default from 8 to 0 */
    weft_color color;          /* default white */
    weft_color end_color;      /* default: `color`, faded out */
    float spacing;             /* the minimum distance between points; default 2 */
    weft_blend blend;
    /* An optional image, which is stretched along the trail with its right edge at the head. */
    const char *image;
    weft_texture texture;
} weft_trail_desc;

/* Creates a ribbon along the path that the node has recently taken. Make it a child of the node
 * that moves. */
WEFT_API weft_node weft_trail_create(weft_node parent, const weft_trail_desc *desc);

/* Discards the recorded path. */
WEFT_API bool weft_trail_clear(weft_node trail);

#endif
