/* What the inspector asks of skeletons, in builds with and without them. */
#ifndef WEFT_CENSUS_H
#define WEFT_CENSUS_H

#include <weft/base.h>

struct weft_scene;

/* What a skeleton gave to the last frame. */
typedef struct weft_tally {
    uint32_t node, meshes, vertices, indices;
} weft_tally;

/* Moves on to the next skeleton, or from all zeros to the first. False past the last. */
bool weft_next_tally(const struct weft_scene *scene, weft_tally *tally);

#endif
