/* The texture cache. */
#ifndef WEFT_TEXTURES_H
#define WEFT_TEXTURES_H

#include "backend.h"

struct weft_renderer;

typedef struct weft_texture_entry {
    weft_gpu_texture gpu;
    char *path; /* NULL if it was made from pixels */
    /* Its texels, for a new context. NULL while it is blank or as its file has it, or was drawn
     * into. */
    weft_color *copy;
    bool was_drawn_into, is_lost;
    uint64_t revision; /* counts its updates, and the groups that draw into it */
    uint8_t sampler;
    bool from_premultiplied;
    bool owned; /* the engine holds a reference until the user destroys it */
} weft_texture_entry;

/* A new reference to the texture that `desc` describes, or 0. */
uint32_t weft_texture_acquire(struct weft_renderer *renderer, const weft_texture_desc *desc);

/* Turns a reference into the engine's own, which keeps the texture cached while nothing uses it. */
void weft_texture_disown(struct weft_renderer *renderer, uint32_t index);
void weft_texture_release(struct weft_renderer *renderer, uint32_t index);

/* texels.c */

/* Replaces texels with premultiplied ones, which must fit. */
bool weft_texture_write(struct weft_renderer *renderer, uint32_t index, int x, int y,
                        weft_image image);

/* Says that the GPU is about to change its texels. */
void weft_texture_note_painting(struct weft_renderer *renderer, uint32_t index);

/* Makes it again in a new context. */
bool weft_texture_restore(struct weft_renderer *renderer, uint32_t index);

/* textures.c */

bool weft_check_filter(weft_filter filter);
uint32_t weft_texture_binding(const struct weft_renderer *renderer, uint32_t index,
                              weft_filter filter);
uint32_t weft_texture_stack_shape(const struct weft_renderer *renderer, uint32_t binding);

void weft_texture_cache_free(struct weft_renderer *renderer);

#endif
