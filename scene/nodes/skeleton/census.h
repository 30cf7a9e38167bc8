/* What the inspector asks of skeletons, in builds with and without them. */
#ifndef SCENE_NODES_SKELETON_CENSUS_H
#define SCENE_NODES_SKELETON_CENSUS_H

#include <weft/base.h>

struct weft_scene;

/* What a skeleton gave to the last frame. */
typedef struct weft_skeleton_stats {
    uint32_t node, meshes, vertices, indices;
} weft_skeleton_stats;

/* Moves on to the next skeleton, or from all zeros to the first. False past the last. */
bool weft_skeleton_next_stats(const struct weft_scene *scene, weft_skeleton_stats *tally);

#endif
