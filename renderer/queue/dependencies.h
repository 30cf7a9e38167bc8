/* Tracks what a range of commands reads besides its geometry: texels and uniform values. As long as
 * these and the geometry are unchanged, the commands draw the same image, which may be cached. */
#ifndef RENDERER_QUEUE_DEPENDENCIES_H
#define RENDERER_QUEUE_DEPENDENCIES_H

#include "engine/base/array.h"

struct weft_renderer;

typedef struct weft_dependencies {
    weft_indices materials;
    bool known;
    uint64_t revision;
} weft_dependencies;

/* Records the dependencies of the frame's commands from `first` on. If they use too many materials,
 * it still succeeds, but the dependencies always count as changed. */
bool weft_dependencies_record(struct weft_renderer *renderer, weft_dependencies *dependencies,
                              uint32_t first);

bool weft_dependencies_unchanged(const struct weft_renderer *renderer,
                                 const weft_dependencies *dependencies);

void weft_dependencies_clear(struct weft_renderer *renderer, weft_dependencies *dependencies);
void weft_dependencies_free(struct weft_renderer *renderer, weft_dependencies *dependencies);

#endif
