/* The shaders that filters, masks and lights draw with. */
#ifndef SCENE_RENDER_BUILT_IN_SHADER_H
#define SCENE_RENDER_BUILT_IN_SHADER_H

#include "embedded.h"
#include "renderer/resources/shaders.h"
#include "scene/graph/node_kind.h"

extern const weft_embedded_file weft_shader_files[];

/* A new shader of the file of that name in shaders/, with one reference. 0 after a report. */
static inline uint32_t weft_built_in_shader(weft_renderer *renderer, const char *name)
{
    weft_shader_desc desc = {.source = weft_embedded_text(weft_shader_files, name)};
    uint32_t shader = weft_id_index(weft_shader_create(weft_renderer_engine(renderer), &desc).id);
    if (shader) {
        weft_shader_retain(renderer, shader);
        weft_shader_disown(renderer, shader);
    }
    return shader;
}

#endif
