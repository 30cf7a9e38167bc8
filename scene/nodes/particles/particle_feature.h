/* The state that a scene's emitters and trails share.
 *
 * An emitter (emitter.c) is configured by a weft_emitter_config, which comes from a descriptor or
 * from a file, and keeps its particles in a weft_particle_buffer. A trail (trail.c) keeps a list of
 * points. Both leave their geometry in a simulation space, which is usually the world's and not the
 * node's, so the node's extent changes whenever the node moves. The feature therefore lists these
 * nodes, and computes their extents just before each visit. It also caches emitter files and their
 * textures. */
#ifndef SCENE_NODES_PARTICLES_PARTICLE_FEATURE_H
#define SCENE_NODES_PARTICLES_PARTICLE_FEATURE_H

#include "emitter_config.h"
#include "engine/base/watches.h"
#include "engine/geometry/convex.h"
#include "scene/director/feature.h"

typedef struct weft_emitter_file {
    weft_emitter_config config;
    uint32_t texture;  /* 0 until an emitter needs it */
    uint32_t index;    /* in the cache, which keeps it as long as the scene */
    uint32_t revision; /* counts its reloads */
    weft_watch *watch;
} weft_emitter_file;

typedef struct weft_particle_state {
    weft_pool files;             /* of weft_emitter_file; set up on first use */
    uint32_t disc;               /* the default texture; 0 until it is needed */
    uint64_t seeds;              /* how many default seeds have been used */
    WEFT_ARRAY(weft_node) nodes; /* those with geometry; some may be destroyed */
    weft_triangles ribbon;       /* scratch space for drawing a trail */
} weft_particle_state;

/* Both of these return NULL or 0 after a report. */

/* Reads the file, or finds it in the cache. The result is valid until the next call. */
const weft_emitter_file *weft_emitter_file_load(weft_scene *scene, const char *path,
                                                bool with_texture);
uint32_t weft_particle_disc_texture(weft_scene *scene);

/* The space in which a node's geometry stays, and the geometry's bounds there. It must be the first
 * member of the node's state. */
typedef struct weft_simulation_space {
    weft_particle_space space;
    float box[4];          /* a weft_box around the points, in that space */
    float margin;          /* how far the geometry extends beyond them */
    weft_affine transform; /* from the node's space, at the last visit */
    bool is_ribbon;        /* the node's origin is one of the points */
    bool is_listed, has_changed;
    /* Work that waits until the node is positioned, at the latest until its first visit. */
    bool (*deferred_start)(weft_scene *scene, uint32_t node);
} weft_simulation_space;

/* Returns the transform from the node's space to its simulation space, as the node is drawn. */
weft_affine weft_to_simulation_space(const weft_scene *scene, uint32_t node);

/* Returns a copy of the node's writer that takes positions in the simulation space. */
weft_geometry_writer weft_simulation_writer(const weft_scene *scene, uint32_t node,
                                            const weft_geometry_writer *given);

/* Says that the geometry has changed, and that `box` is now around its points. */
bool weft_simulation_set_bounds(weft_scene *scene, uint32_t node, weft_box box);

/* Calls `deferred_start`, if that is still pending. */
bool weft_simulation_start(weft_scene *scene, uint32_t node);

extern const weft_feature weft_particles_feature;

#endif
