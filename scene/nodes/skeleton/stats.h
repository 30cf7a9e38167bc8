/* Per-skeleton draw statistics for the inspector, in builds with and without skeletons. */
#ifndef SCENE_NODES_SKELETON_STATS_H
#define SCENE_NODES_SKELETON_STATS_H

#include <weft/base.h>

struct weft_scene;

/* The geometry that one skeleton contributed to the last frame. */
typedef struct weft_skeleton_stats {
    uint32_t node, meshes, vertices, indices;
} weft_skeleton_stats;

/* Advances `stats` to the next skeleton, or to the first if it is zeroed. Returns false after the
 * last. */
bool weft_skeleton_next_stats(const struct weft_scene *scene, weft_skeleton_stats *stats);

#endif
