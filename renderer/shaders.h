/* Users' shaders, and the cache of programs that they share. */
#ifndef WEFT_SHADERS_H
#define WEFT_SHADERS_H

#include "backend.h"

struct weft_renderer;

typedef struct weft_program_entry {
    weft_gpu_program gpu;
    char *source;
} weft_program_entry;

typedef struct weft_shader_entry {
    uint32_t program;
    weft_uniform_value *values;
    size_t values_size; /* in bytes */
    uint64_t stamp;     /* new with every change of values */
    bool changed;       /* since the materials were resolved */
    bool owned;         /* the engine holds a reference until the user destroys it */
} weft_shader_entry;

typedef struct weft_shader_cache {
    weft_pool pool, programs;
    uint64_t last_stamp;
} weft_shader_cache;

void weft_shader_release(struct weft_renderer *renderer, uint32_t index);

/* Lets the shader live only as long as something draws with it. Its handle stays valid till then.
 */
void weft_shader_let_go(struct weft_renderer *renderer, uint32_t index);

/* The uniform of that name, or NULL with nothing reported. */
const weft_uniform *weft_shader_uniform(const struct weft_renderer *renderer, uint32_t index,
                                        const char *name);

/* Lists the shader's extra textures in the order of their units, and returns their number. */
uint32_t weft_shader_textures(const struct weft_renderer *renderer, uint32_t index,
                              uint32_t textures[WEFT_MAX_DRAW_TEXTURES - 1]);

void weft_shader_cache_free(struct weft_renderer *renderer);

#endif
