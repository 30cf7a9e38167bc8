/* What a stretch of commands reads beside its geometry: texels and uniform values. While those and
 * the geometry stay as they are, so does the picture. */
#ifndef RENDERER_QUEUE_DEPENDENCIES_H
#define RENDERER_QUEUE_DEPENDENCIES_H

#include "engine/base/array.h"

struct weft_renderer;

typedef struct weft_dependencies {
    weft_indices materials;
    bool known;
    uint64_t revision;
} weft_dependencies;

/* Of the frame's commands from `first` on. Gives up, quietly, where they have many materials. */
bool weft_dependencies_record(struct weft_renderer *renderer, weft_dependencies *inputs,
                              uint32_t first);

bool weft_dependencies_unchanged(const struct weft_renderer *renderer,
                                 const weft_dependencies *inputs);

void weft_dependencies_clear(struct weft_renderer *renderer, weft_dependencies *inputs);
void weft_dependencies_free(struct weft_renderer *renderer, weft_dependencies *inputs);

#endif
