/* Blend modes that need the colour beneath them. A node draws with a shader for the mode, and first
 * has the target copied into a texture that the scene shares. The copy is a command, so it comes at
 * the same point at every batching level. What is drawn between two copies blends with the backdrop
 * alone, and not with itself. */
#ifndef SCENE_NODES_CONTAINERS_BACKDROP_H
#define SCENE_NODES_CONTAINERS_BACKDROP_H

#include "scene/graph/node_kind.h"

typedef enum weft_backdrop_blend {
    WEFT_BACKDROP_OVERLAY,
    WEFT_BACKDROP_DARKEN,
    WEFT_BACKDROP_LIGHTEN,
    WEFT_BACKDROP_COLOR_DODGE,
    WEFT_BACKDROP_COLOR_BURN,
    WEFT_BACKDROP_HARD_LIGHT,
    WEFT_BACKDROP_SOFT_LIGHT,
    WEFT_BACKDROP_DIFFERENCE,
    WEFT_BACKDROP_BLEND_COUNT
} weft_backdrop_blend;

/* The shader, which the scene owns, or 0 after a report. */
uint32_t weft_backdrop_shader(weft_scene *scene, weft_backdrop_blend blend);

/* Call this in the draw function of a VOLATILE node, before anything uses the shader. */
bool weft_backdrop_copy(weft_scene *scene, weft_backdrop_blend blend);

#endif
