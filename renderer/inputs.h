/* What a stretch of commands reads beside its geometry: texels and uniform values. While those and
 * the geometry stay as they are, so does the picture. */
#ifndef WEFT_INPUTS_H
#define WEFT_INPUTS_H

#include "array.h"

struct weft_renderer;

typedef struct weft_inputs {
    weft_indices materials;
    bool known;
    uint64_t revision;
} weft_inputs;

/* Of the frame's commands from `first` on. Gives up, quietly, where they have many materials. */
bool weft_inputs_note(struct weft_renderer *renderer, weft_inputs *inputs, uint32_t first);

bool weft_inputs_unchanged(const struct weft_renderer *renderer, const weft_inputs *inputs);

void weft_inputs_forget(struct weft_renderer *renderer, weft_inputs *inputs);
void weft_inputs_free(struct weft_renderer *renderer, weft_inputs *inputs);

#endif
