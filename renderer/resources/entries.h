/* What stands behind the handles of textures and shaders. Only the renderer sees these. */
#ifndef RENDERER_RESOURCES_ENTRIES_H
#define RENDERER_RESOURCES_ENTRIES_H

#include "renderer/backend.h"
#include "shaders.h"
#include "textures.h"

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

/* The uniform of that name, or NULL with nothing reported. */
const weft_uniform *weft_shader_uniform(const struct weft_renderer *renderer, uint32_t index,
                                        const char *name);

/* Lists the shader's extra textures in the order of their units, and returns their number. */
uint32_t weft_shader_textures(const struct weft_renderer *renderer, uint32_t index,
                              uint32_t textures[WEFT_MAX_DRAW_TEXTURES - 1]);

#endif
