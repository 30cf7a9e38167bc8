/* What a scene's emitters and trails share. */
#ifndef SCENE_NODES_PARTICLES_EFFECTS_H
#define SCENE_NODES_PARTICLES_EFFECTS_H

#include "engine/geometry/convex.h"
#include "recipe.h"
#include "scene/director/feature.h"

typedef struct weft_emitter_file {
    weft_recipe recipe;
    uint32_t texture; /* 0 until it is wanted */
} weft_emitter_file;

typedef struct weft_effects {
    weft_pool files;             /* of weft_emitter_file, once one is read */
    uint32_t disc;               /* a texture, once it is wanted */
    uint64_t seeds;              /* given out so far */
    WEFT_ARRAY(weft_node) wakes; /* the nodes that are listed; some may be gone */
    weft_triangles ribbon;
} weft_effects;

/* effects.c. Both are NULL or 0 after a report. */

/* Valid until the next call. */
const weft_emitter_file *weft_effects_file(weft_scene *scene, const char *path, bool with_texture);
uint32_t weft_effects_disc(weft_scene *scene);

/* wake.c */

/* Geometry that stays in a space other than its node's. The node's state begins with this. Its
 * extent is set just before each visit, when the node can move no more. */
typedef struct weft_wake {
    weft_particle_space space;
    float box[4];      /* a weft_box around its points, in that space */
    float margin;      /* of the geometry beyond them */
    weft_affine place; /* at the last visit */
    bool is_ribbon;    /* the node's origin is one of the points */
    bool is_listed, has_changed;
    /* What is put off until the node has been placed, and at the latest until its first visit. */
    bool (*ripen)(weft_scene *scene, uint32_t node);
} weft_wake;

/* From the node's space to the wake's. */
weft_affine weft_wake_place(const weft_scene *scene, uint32_t node);

/* The renderer's writer, set to the wake's space. */
weft_geometry_writer weft_wake_pen(const weft_scene *scene, uint32_t node,
                                   const weft_geometry_writer *given);

/* Says that it now has other geometry, around this box. */
bool weft_wake_change(weft_scene *scene, uint32_t node, weft_box box);

/* Does what was put off, if that is still to do. */
bool weft_wake_ripen(weft_scene *scene, uint32_t node);

bool weft_wakes_settle(weft_scene *scene, void *effects);

extern const weft_feature weft_particles_feature;

#endif
