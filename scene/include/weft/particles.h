/* What moving things leave behind: particles and trails. Both are ordinary geometry, and batch with
 * sprites. */
#ifndef WEFT_PARTICLES_H
#define WEFT_PARTICLES_H

#include <weft/node.h>
#include <weft/sheet.h>

/* Each particle draws its own number, evenly from value - variance to value + variance. Write
 * one that does not vary as {2, 0} or {.value = 2}: Clang's -Wextra warns of {2}. */
typedef struct weft_spread {
    float value, variance;
} weft_spread;

/* What the particles, or a trail's points, keep their places in once they are born. */
typedef enum weft_particle_space {
    WEFT_SPACE_DEFAULT, /* what the file says, else the world */
    WEFT_SPACE_WORLD,
    WEFT_SPACE_PARENT, /* they move with the node's parent, but not with the node */
    WEFT_SPACE_LOCAL   /* they move with the node */
} weft_particle_space;

typedef struct weft_particles_desc {
    const char *name;
    weft_vec2 position;

    /* A cocos .plist or a .pex, read once for each path. It replaces `blend` to `orbit`. */
    const char *file;
    /* The picture, named as a sprite's is. Default: the file's, else a soft disc. */
    const char *image;
    weft_texture texture;
    weft_frame frame;
    const char *atlas, *frame_name;
    weft_filter filter;

    weft_particle_space space;
    uint64_t seed;          /* default: the next of a series that is the same in every run */
    int burst;              /* particles to emit at once */
    float prewarm;          /* seconds to have been running already */
    bool stopped;           /* emits only bursts until weft_particles_set_emitting() */
    bool destroy_when_done; /* once it is not emitting and its last particle has died */

    weft_blend blend;
    float rate;       /* particles a second; by default there are only bursts */
    float duration;   /* seconds of emitting; default for ever */
    int max_count;    /* alive at once, beyond which none are born; default and limit 1,048,576 */
    weft_spread life; /* seconds; default 1 */
    weft_vec2 area;   /* how far from the origin a init can be, each way */

    /* Each of these goes evenly from its start to its end over a particle's life. */
    weft_spread size, end_size;               /* the width; by default from 16 to 0 */
    bool constant_size;                       /* ignores `end_size` */
    weft_color color, color_variance;         /* default white */
    weft_color end_color, end_color_variance; /* by default each fades out in its own colour */
    weft_spread rotation, spin;               /* degrees, and degrees a second */
    bool faces_heading;                       /* adds the particle's `angle` to its rotation */

    weft_spread angle; /* degrees clockwise; 0 is rightwards, and {0, 180} is every way */

    /* A gravity emitter throws its particles at that angle... */
    weft_spread speed;
    weft_vec2 gravity;
    weft_spread radial, tangential; /* acceleration away from the emitter, and clockwise round it */
    float drag;                     /* speed falls by a factor of e in 1 / drag seconds */

    /* ...and a radius emitter, which is one with either radius, has them circle from there. */
    weft_spread radius, end_radius;
    weft_spread orbit; /* degrees a second */
} weft_particles_desc;

/* An emitter and all its particles. The same seed and steps give the same particles. */
WEFT_API weft_node weft_particles_create(weft_node parent, const weft_particles_desc *desc);

typedef struct weft_burst_desc {
    int count;          /* default 1 */
    weft_vec2 position; /* in the emitter's space */
    float rotation;     /* degrees by which this burst is turned */
    weft_color color;   /* multiplies its colours; default white */
} weft_burst_desc;

/* Emits at once, stopped or not. One emitter can serve every hit in a game: a burst costs only its
 * particles. */
WEFT_API bool weft_particles_burst(weft_node particles, const weft_burst_desc *desc);

/* Stopping lets the living finish. Starting an emitter that has stopped begins its duration anew.
 */
WEFT_API bool weft_particles_set_emitting(weft_node particles, bool emitting);

/* False too while its rate is 0. */
WEFT_API bool weft_particles_emitting(weft_node particles);

/* Particles a second, up to 1e9. */
WEFT_API bool weft_particles_set_rate(weft_node particles, float rate);

/* Of the living. */
WEFT_API size_t weft_particles_count(weft_node particles);

typedef struct weft_trail_desc {
    const char *name;
    weft_vec2 position;
    weft_particle_space space; /* the world, or the parent */
    float life;                /* seconds that a point lasts; default 0.5 */
    float width, end_width;    /* in that space; by default from 8 to 0 */
    weft_color color;          /* default white */
    weft_color end_color;      /* default: `color`, faded out */
    float spacing;             /* the least distance between points; default 2 */
    weft_blend blend;
    /* Stretched along it, with its right edge at the head. Default: none. */
    const char *image;
    weft_texture texture;
} weft_trail_desc;

/* A ribbon along the path that the node has lately taken. Make it a child of what moves. */
WEFT_API weft_node weft_trail_create(weft_node parent, const weft_trail_desc *desc);

/* Forgets the path, as after a jump. */
WEFT_API bool weft_trail_clear(weft_node trail);

#endif
